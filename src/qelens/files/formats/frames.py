"""A message in which one part varies, read as a whole sentence for each variant."""

from msgspec.structs import replace

from qelens.files.formats.document import Edit, Message, Unwritable

# Each repeats the words around it.
MOST_VARIANTS = 100
TOO_MANY_VARIANTS = f"has a text past the limit of {MOST_VARIANTS} variants. Split it."


def framed(before: str, variant: Message, after: str) -> Message:
    """So a translation compares with its source, whichever words each has put inside the variants."""
    if not before and not after:
        return variant

    def translate(new: str) -> list[Edit]:
        if not (new.startswith(before) and new[len(before) :].endswith(after)):
            raise Unwritable("it changes words that several variants share, so make it in the file itself")
        return variant.translate(new[len(before) : len(new) - len(after)])

    return replace(variant, text=before + variant.text + after, translate=translate)
