"""Which source text goes with each key of a translation, and which keys it lacks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from qelens.files.formats.document import Message
from qelens.files.reading import InputFile
from qelens.lazy import lazy_pattern
from qelens.records import Context, Plural, Segment
from qelens.text.plural_forms import CATEGORIES, plural_categories

# Fluent may name a variant by its number.
_EXACT = {"0": "zero", "1": "one", "2": "two"}
_MOST_FORMS = 20
_MOST_LEVELS = 8
_ENDINGS = ("]", *CATEGORIES)
_VARIANT = lazy_pattern(rf"(?s)(.*)(\[)([^\[\]]*)(\])|(.*)([._])({'|'.join(CATEGORIES)})()")


class _Variant(NamedTuple):
    """A key such as `files[few]` or `files_few`, in its parts."""

    message: str
    opening: str
    name: str
    closing: str

    @property
    def is_ordinal(self) -> bool:
        return self.message.endswith("_ordinal")

    def key_of(self, name: str) -> str:
        return f"{self.message}{self.opening}{name}{self.closing}"


class _Keys:
    """One file's messages. Where a key is repeated, programs take the last."""

    def __init__(self, messages: list[Message]) -> None:
        self.messages = {message.key: message for message in messages}
        # The names of each message's variants, and the one that stands for them all.
        self.variants: dict[str, list[str]] = {}
        self.general: dict[str, Message] = {}
        self.varying = {key: message for key, message in self.messages.items() if key.endswith(_ENDINGS)}
        for message in self.varying.values():
            for depth, variant in enumerate(_variants(message.key)):
                self.variants.setdefault(variant.message, []).extend([] if depth else [variant.name])
                if message.is_default or (variant.name == "other" and not depth):
                    self.general[variant.message] = message
        for key, message in list(self.general.items()):
            # `reason.other`, with no other form and no number in it, is an ordinary key.
            if (
                len(self.variants[key]) == 1
                and not re.search(r"[{%]", message.text)
                and message.key[-1] != "]"
            ):
                del self.general[key]

    def standing_for(self, key: str) -> Message | None:
        return self.general.get(key) or self.messages.get(key)


def join(
    originals: list[Message],
    translated: list[Message],
    file: InputFile,
    languages: tuple[str | None, str | None],
) -> list[Segment]:
    sources, translations = _Keys(originals), _Keys(translated)
    file.passed_over.update(["whose key comes again later"] * (len(translated) - len(translations.messages)))
    segments = []
    for key, message in translations.messages.items():
        source = sources.messages.get(key) or _nearest(key, sources, translations)
        if left_out := message.left_out or (source and source.left_out):
            file.passed_over[left_out] += 1
        elif source is None:
            file.passed_over["whose key the source lacks"] += 1
        else:
            plural = _plural(key, sources, translations) if key in translations.varying else None
            context = _context(source.context, message.context, plural)
            where = file.name, message.line, key
            segments.append(
                Segment(source.text, message.text, *where, message.state, *languages, None, context)
            )
    for key, source in sources.messages.items():
        if source.left_out:
            file.passed_over.update([] if key in translations.messages else [source.left_out])
        elif key in sources.varying or key not in translations.messages:
            for lacking in _lacking(source, sources, translations, languages[1] or ""):
                where = file.name, None, lacking
                file.lacks(Segment(source.text, "", *where, "translated", *languages, None, source.context))
    return segments


def with_plurals(messages: list[Message]) -> Iterator[Message]:
    """For a translation with no source at hand: its own general form stands in for the source's."""
    keys = _Keys(messages)
    for message in messages:
        yield replace(
            message, context=_context(message.context, message.context, _plural(message.key, keys, keys))
        )


def _variants(key: str) -> list[_Variant]:
    """From the innermost: `a[x][one]` is a variant of `a[x]`, which is one of `a`."""
    found: list[_Variant] = []
    while (
        len(found) < _MOST_LEVELS
        and key.endswith("]" if found else _ENDINGS)
        and (parts := _VARIANT.fullmatch(key))
    ):
        found.append(_Variant(*(part for part in parts.groups() if part is not None)))
        key = found[-1].message
    return found


def _nearest(key: str, sources: _Keys, translations: _Keys) -> Message | None:
    """A translation may have variants that its source lacks, or be one text where the source has several."""
    if key in sources.general:
        return sources.general[key]
    for variant in _variants(key):
        # `step_two` is no form of `step`, unless there is a `step_other`.
        known = variant.message in sources.general or variant.message in translations.general
        if known and (source := sources.standing_for(variant.message)):
            return source
    return None


def _plural(key: str, sources: _Keys, translations: _Keys) -> Plural | None:
    for variant in _variants(key)[:1]:
        known = variant.message in sources.general or variant.message in translations.general
        source = sources.standing_for(variant.message) or _nearest(key, sources, translations)
        names = translations.variants[variant.message][:_MOST_FORMS]
        # `[macos]` beside `[other]` says that the choice is not by number.
        if known and source and all(name in CATEGORIES or name.isdigit() for name in names):
            exact = [_EXACT[name] for name in names if name in _EXACT and _EXACT[name] not in names]
            forms = (*exact, *(name for name in names if name in CATEGORIES))
            form = f"={variant.name}" if variant.name.isdigit() else variant.name
            return Plural(form, forms, source.text, ordinal=variant.is_ordinal) if forms else None
    return None


def _lacking(source: Message, sources: _Keys, translations: _Keys, language: str) -> Iterator[str]:
    """A translation needs the plural forms of its own language, not those of the source."""
    variants = _variants(source.key)
    general = sources.general.get(variants[-1].message) if variants else None
    if general and general.is_default:
        # Its format falls back by itself, so only the whole message can be missing.
        if source is general and not _is_there(variants, translations):
            yield variants[-1].message
    elif variants and variants[0].message in sources.general and variants[0].name in CATEGORIES:
        variant = variants[0]
        # The plural rule reports the forms that a message lacks. Variants within a variant are optional.
        is_begun = variant.message in translations.messages or variant.message in translations.variants
        if (
            variant.name == "other"
            and not is_begun
            and not (len(variants) > 1 and _is_there(variants, translations))
        ):
            yield from map(variant.key_of, plural_categories(language, ordinal=variant.is_ordinal))
    elif not translations.standing_for(source.key):
        yield source.key


def _is_there(variants: list[_Variant], translations: _Keys) -> bool:
    return translations.standing_for(variants[-1].message) is not None


def _context(source: Context, own: Context, plural: Plural | None) -> Context:
    """Notes and limits are mostly in the source file alone."""
    if not plural and (source is own or source == own):
        return source
    return replace(
        own,
        flags=tuple(dict.fromkeys(source.flags + own.flags)),
        notes=source.notes or own.notes,
        max_length=source.max_length or own.max_length,
        plural=own.plural or plural,
        protected=source.protected,
        arguments=source.arguments,
    )
