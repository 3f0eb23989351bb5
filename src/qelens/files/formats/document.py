"""A file opened to be changed: a slot for each segment, and edits that leave every other byte as it is."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from qelens.errors import InputError
from qelens.files.reading import InputFile
from qelens.records import NO_CONTEXT, Context, Segment, State

_LINE_END = re.compile(r"\r\n?|\n")


class Unwritable(InputError):
    """A slot cannot take this text. The message reads on from "refused: "."""


class Edit(NamedTuple):
    """New text for `start:end`. `part` is the member of an archive, or the column of a table."""

    start: int
    end: int
    text: str
    part: str = ""


Translate = Callable[[str], list[Edit]]
CommentsOn = Callable[[Segment], list[str]]


class Slot(NamedTuple):
    """A segment's address in its file. One that is locked or not yet translated has a slot too."""

    segment: Segment
    translate: Translate
    # Segments that share one state give the same edits.
    mark: Callable[[State], list[Edit]] = lambda _: []


class Document(NamedTuple):
    slots: list[Slot]
    # The file's bytes with these edits, which must not overlap. They are not gzipped.
    write: Callable[[Iterable[Edit]], bytes]
    # Edits that make these qelens's only comments.
    comment: Callable[[CommentsOn], Iterable[Edit]] = lambda _: ()


class Message(Struct, frozen=True, gc=False):
    """One text of a monolingual file. A plural form's key is as `name[few]`, `name.few` or `name_few`."""

    key: str
    text: str
    line: int | None
    translate: Translate
    context: Context = NO_CONTEXT
    state: State = "translated"
    # Why it is not part of a job, in words that read well after a number.
    left_out: str | None = None
    # The variant that stands in for any that is not there, where a format has such a one.
    is_default: bool = False
    # The edits that say it is no longer fuzzy.
    confirm: Callable[[], list[Edit]] = list

    def slot(self, file: InputFile) -> Slot:
        segment = Segment("", self.text, file.name, self.line, self.key, self.state, context=self.context)
        translate = refusing(self.left_out) if self.left_out else self.translate
        return Slot(segment, translate, lambda _: self.confirm())


class Lines:
    """From an offset in a text to its line, and back."""

    def __init__(self, text: str) -> None:
        self.starts = [0, *(end.end() for end in _LINE_END.finditer(text))]

    def at(self, offset: int) -> int:
        return bisect_right(self.starts, offset)


def line_end_of(text: str) -> str:
    return end[0] if (end := _LINE_END.search(text)) else "\n"


def joined_surrogates(text: str) -> str:
    """Escapes spell an emoji as two surrogates."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def unicode_escapes(text: str) -> str:
    return "".join(f"\\u{unit}" for unit in text.encode("utf-16-be").hex(" ", 2).upper().split())


def respell(start: int, end: int, spell: Callable[[str], str]) -> Translate:
    """For a text that is one stretch of its file."""
    return lambda new: [Edit(start, end, spell(new))]


def refusing(state: str) -> Translate:
    def refuse(_: str) -> list[Edit]:
        raise Unwritable(f"the segment is {state}")

    return refuse


def text_document(
    file: InputFile, encoding: str, slots: Callable[[str], Iterable[Slot]], *, is_xml: bool = False
) -> Document:
    text, codec = file.text(encoding), file.exact_codec(encoding)

    def checked(slot: Slot) -> Slot:
        def translate(new: str) -> list[Edit]:
            edits = slot.translate(new)
            try:
                "".join(edit.text for edit in edits).encode(codec)
            except UnicodeEncodeError as error:
                lacking = error.object[error.start]
                raise Unwritable(f"the file is in {encoding}, which has no {lacking!r}") from error
            return edits

        return slot if is_xml else slot._replace(translate=translate)

    def write(edits: Iterable[Edit]) -> bytes:
        return b"".join(_spliced(file.content(), text, codec, edits))

    return Document(list(map(checked, slots(text))), write)


def _spliced(original: bytes, text: str, codec: str, edits: Iterable[Edit]) -> Iterator[bytes]:
    """Bytes are copied, not encoded again: a code page may have two spellings of one character."""
    mark = "\ufeff".encode(codec, "ignore")
    character, byte = 0, len(mark) if original.startswith(mark) else 0
    yield original[:byte]
    for start, end, new, _ in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        kept = len(text[character:start].encode(codec))
        yield original[byte : byte + kept]
        yield new.encode(codec, "xmlcharrefreplace")
        character, byte = end, byte + kept + len(text[start:end].encode(codec))
    yield original[byte:]
