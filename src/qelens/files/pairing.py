"""A file of translations joined to its source file, by key."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from qelens.files.formats import PO, XLIFF, Format
from qelens.files.formats.document import Message, refusing
from qelens.files.formats.keyed_join import join
from qelens.files.layouts import language_in_path
from qelens.files.reading import InputFile
from qelens.records import Segment
from qelens.text.languages import base_language

# `cart.empty`, `cart_empty` or `cart-is-empty`, but not `e-mail`.
_LOOKS_LIKE_A_KEY = re.compile(
    r"(?a)[A-Za-z][A-Za-z0-9-]*+(?:[._][A-Za-z0-9-]++)+|[a-z]++(?:-[a-z0-9]++){2,}"
)
_MAY_BE_KEYED = PO, XLIFF
_UNJOINED = "whose source is a key (give the file as -t, and the one with their texts as -s)"
_SEGMENTS_SAMPLED = 50
_FEWEST_KEYS = 3


def paired(
    sources: InputFile,
    source_format: Format,
    translations: InputFile,
    target_format: Format,
    languages: Callable[[], tuple[str | None, str | None]],
) -> Iterator[Segment]:
    """`languages` is called once both files have been read, and so have their own `language`."""
    originals, translated = _messages(sources, source_format), _messages(translations, target_format)
    if hasattr(target_format.code, "keyed_alike"):
        originals = target_format.code.keyed_alike(originals, translated)
    return iter(join(originals, translated, translations, languages()))


def sources_are_keys(segments: Iterable[Segment]) -> bool:
    """Whether a bilingual file has `cart.empty` where its source text would be, as Symfony's have."""
    sample = list(islice(segments, _SEGMENTS_SAMPLED))
    keys = [s for s in sample if s.source != s.translation and _LOOKS_LIKE_A_KEY.fullmatch(s.source)]
    return 2 * len(keys) > len(sample)


def key_in_source(segment: Segment) -> str | None:
    """The id that a segment is scored under, if its file's sources are keys."""
    return _key_of(segment) if segment.source and " " not in segment.source else None


def joined_if_keyed(file: InputFile, its_format: Format) -> Iterator[Segment]:
    """A bilingual file's segments. If its sources are keys, their texts come from the file beside it."""
    segments = its_format.read(file)
    if its_format not in _MAY_BE_KEYED:
        return segments
    head = list(islice(segments, _SEGMENTS_SAMPLED))
    if not sources_are_keys(head):
        return chain(head, segments)
    source_lang = file.options.languages[0] or head[0].source_lang or "en"
    target_lang = head[0].target_lang or language_in_path(file.path) or ""
    if base_language(source_lang) == base_language(target_lang):
        file.passed_over["source texts of keys"] += sum(1 for _ in chain(head, segments))
        return iter(())
    if (path := _source_file(file.path, source_lang, target_lang)) is None:
        if len(head) < _FEWEST_KEYS:
            return iter(head)
        file.note(f"its sources are keys, and no file in {source_lang} is beside it.")
        file.passed_over[_UNJOINED] += sum(1 for _ in chain(head, segments))
        return iter(())
    file.note(f"its sources are keys, so their texts are taken from {path}.")
    file.passed_over.clear()
    file.missing.clear()
    return paired(
        InputFile(path, file.options), its_format, file, its_format, lambda: (source_lang, target_lang)
    )


def _source_file(path: Path, source_lang: str, target_lang: str) -> Path | None:
    """The same path with the source's language for the last mention of the translation's."""
    tag = "|".join(dict.fromkeys([target_lang.replace("-", "[-_]"), base_language(target_lang)]))
    whole = str(path if path.parent.name else path.absolute())
    mentions = re.finditer(rf"(?i)(?<![a-z])(?:{tag})(?:[-_][a-z]{{2}})?(?![a-z])", whole)
    for mention in reversed(list(mentions)):
        for name in source_lang, source_lang.replace("-", "_"), base_language(source_lang):
            if (other := Path(whole[: mention.start()] + name + whole[mention.end() :])).is_file():
                return other
    return None


def _messages(file: InputFile, its_format: Format) -> list[Message]:
    if not its_format.bilingual:
        return list(its_format.messages(file))
    segments = list(its_format.read(file.afresh())) if its_format in _MAY_BE_KEYED else []
    if not sources_are_keys(segments) and not (segments and all(s.source == s.id for s in segments)):
        raise file.error("holds both languages. Give it alone, without -s and -t.")
    file.language = segments[0].target_lang
    return [
        Message(_key_of(s), s.translation, s.line, refusing("keyed"), s.context, s.state) for s in segments
    ]


def _key_of(segment: Segment) -> str:
    form = re.search(r"\[\d+\]$", str(segment.id))
    return segment.source + (form[0] if form else "")
