"""Corrections put into one file's content. Nothing here touches the disk."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, load_rule
from qelens.errors import InputError
from qelens.files.edit_lists import Correction
from qelens.files.formats import TABLE, TMX, Format, format_named, format_of
from qelens.files.formats.document import Document, Edit, Unwritable
from qelens.files.pairing import key_in_source
from qelens.files.reading import InputFile
from qelens.records import Finding, Segment
from qelens.text.languages import base_language

# An id that counts entries, with any plural form.
_NUMBERED = re.compile(r"(?:^|[/!])\d+(\[\d+\])?$")


class Corrected(NamedTuple):
    content: bytes
    applied: list[Correction]
    # Those that the file has already.
    needless: list[Correction]
    refused: list[tuple[Correction, str]]


class _Change(NamedTuple):
    correction: Correction
    slot: int
    text: str
    edits: list[Edit]


def correct_file(file: InputFile, corrections: Sequence[Correction]) -> Corrected:
    """Each correction is applied or refused. What is applied has been read back from the new content."""
    result = Corrected(b"", [], [], [])
    try:
        result = result._replace(content=file.content())
        its_format = format_of(file)
    except InputError as error:
        result.refused.extend((correction, _unreadable(file, error)) for correction in corrections)
        return result
    # These are read one pair of languages at a time.
    by_pair: dict[object, list[Correction]] = {}
    for correction in corrections:
        by_pair.setdefault(its_format in (TABLE, TMX) and correction.segment.languages, []).append(correction)
    for group in by_pair.values():
        result = _correct(_reader(file, its_format, group[0].segment), file, group, result)
    return result


def _reader(file: InputFile, its_format: Format, scored: Segment) -> Callable[[bytes], Document]:
    """Opens any content as the file was read when it was scored."""
    options = replace(file.options, fallback_languages=scored.languages if all(scored.languages) else None)
    if its_format in (TABLE, TMX):
        options = replace(options, source_lang=scored.source_lang, target_lang=scored.target_lang)
    return lambda content: its_format.open(InputFile(file.path, options, content))


def _unreadable(file: InputFile, error: InputError) -> str:
    if format_named(file.path) or not file.path.is_file():
        return str(error).rstrip(".")
    return f"{file.name} is plain text, whose lines have no address"


def _correct(
    read: Callable[[bytes], Document], file: InputFile, corrections: list[Correction], result: Corrected
) -> Corrected:
    try:
        document = read(result.content)
    except InputError as error:
        result.refused.extend((correction, _unreadable(file, error)) for correction in corrections)
        return result
    finder = _Finder([slot.segment for slot in document.slots])
    by_slot: dict[int, list[_Change]] = {}
    for correction in corrections:
        try:
            text = _with_line_breaks_at_its_ends(correction)
            index = finder.find(correction.segment, text)
            slot = document.slots[index]
            if slot.segment.translation == text:
                result.needless.append(correction)
                continue
            edits = slot.translate(text)
            _refuse_broken_codes(replace(correction.segment, context=slot.segment.context), text)
            by_slot.setdefault(index, []).append(_Change(correction, index, text, edits))
        except Unwritable as error:
            result.refused.append((correction, str(error)))
    changes = []
    for first, *others in by_slot.values():
        if any(other.text != first.text for other in others):
            result.refused.extend(
                (c.correction, "another row corrects it otherwise") for c in (first, *others)
            )
        else:
            changes.append(first)
            result.needless.extend(other.correction for other in others)
    sound = _that_read_back(document, read, changes)
    kept = {change.slot for change in sound}
    result.applied.extend(change.correction for change in sound)
    reason = "the file would not read back with this text, and the others unchanged"
    result.refused.extend((change.correction, reason) for change in changes if change.slot not in kept)
    return result._replace(content=document.write(_edits(sound)))


class _Finder:
    """Finds a scored segment in its file, which may have changed since."""

    def __init__(self, segments: list[Segment]) -> None:
        self._segments = segments
        self._languages = {segment.target_lang for segment in segments}
        self._by_id: dict[str | None, list[int]] = {}
        self._by_source: dict[str, list[int]] = {}
        self._by_line: dict[tuple[int | None, str], list[int]] = {}
        for index, segment in enumerate(segments):
            for name in {str(segment.id), key_in_source(segment)}:
                self._by_id.setdefault(name, []).append(index)
            self._by_source.setdefault(_folded(segment.source), []).append(index)
            self._by_line.setdefault((segment.line, str(segment.id)), []).append(index)

    def find(self, scored: Segment, new: str) -> int:
        texts = _folded(scored.translation), _folded(new)
        named = self._by_id.get(str(scored.id), [])
        # Ids may repeat, and the numbers of entries shift when a catalogue gains one.
        number = _NUMBERED.search(str(scored.id)) if scored.source else None
        same_source = (
            index
            for index in self._by_source.get(_folded(scored.source), [])
            if number and str(self._segments[index].id).endswith(number[1] or "")
        )
        for candidates in self._by_line.get((scored.line, str(scored.id)), []), named, same_source:
            if found := [at for at in candidates if self._has_the_source(self._segments[at], scored)]:
                break
        unchanged = [index for index in found if _folded(self._segments[index].translation) in texts]
        if len(unchanged) == 1:
            return unchanged[0]
        if unchanged:
            raise Unwritable("the file now has several segments that it could be")
        reverse = scored.translation, scored.source
        if not found and any(
            (s.source, s.translation) == reverse for s in map(self._segments.__getitem__, named)
        ):
            raise Unwritable("the file was scored the other way round, so this text is its source")
        if found or any(self._is_in_language(self._segments[index], scored) for index in named):
            raise Unwritable("the file's text has changed since it was scored")
        raise Unwritable("the file has no such key or segment, so add it there")

    def _has_the_source(self, segment: Segment, scored: Segment) -> bool:
        is_elsewhere = not segment.source or key_in_source(segment) == scored.id
        return self._is_in_language(segment, scored) and (
            is_elsewhere or _folded(segment.source) == _folded(scored.source)
        )

    def _is_in_language(self, segment: Segment, scored: Segment) -> bool:
        """The run may have given the file a narrower tag than its own."""
        if scored.target_lang in self._languages:
            return segment.target_lang == scored.target_lang
        languages = {base_language(tag) for tag in (segment.target_lang, scored.target_lang) if tag}
        return len(languages) < 2


def _folded(text: str) -> str:
    """A table keeps no difference between kinds of line end."""
    return re.sub(r"\r\n?", "\n", text)


def _with_line_breaks_at_its_ends(correction: Correction) -> str:
    """One that both texts have is part of the layout, and cannot be seen in a cell."""
    source, new = correction.segment.source, correction.postedit
    texts = source, correction.segment.translation or source
    if not new.startswith("\n") and all(text.startswith("\n") for text in texts):
        new = "\n" + new
    if not new.endswith("\n") and all(text.endswith("\n") for text in texts):
        new += "\n"
    return new


def _refuse_broken_codes(scored: Segment, new: str) -> None:
    """A fault that the translation had before is not the correction's."""
    known = _faults(scored) if scored.translation.strip() else []
    for fault in _faults(replace(scored, translation=new)):
        if fault not in known:
            raise Unwritable(f"a tag or variable would break. {fault.removesuffix('.')}")


def _faults(segment: Segment) -> list[str]:
    known = replace(
        segment, source_lang=segment.source_lang or "und", target_lang=segment.target_lang or "und"
    )
    pair = Pair.of(known)
    checks = (load_rule(name) for name, rule in RULES.items() if rule.kind == "placeholder")
    return [finding.message for check in checks for finding in check(pair) if _breaks(finding)]


def _breaks(finding: Finding) -> bool:
    """What is `minor` is the editor's choice, except an added tag: the file may have no code for it."""
    adds_tag = finding.is_alarm and finding.translation is not None and finding.translation.text[0] == "<"
    return adds_tag or finding.severity in ("major", "critical")


def _that_read_back(
    document: Document, read: Callable[[bytes], Document], changes: list[_Change]
) -> list[_Change]:
    """Those that give the file just the texts that are meant. Halving finds any that do not."""

    def misread(tried: list[_Change]) -> set[int] | None:
        """The slots that have another text than they should. None if the file is broken."""
        texts = [slot.segment.translation for slot in document.slots]
        for change in tried:
            texts[change.slot] = change.text
        try:
            slots = zip(read(document.write(_edits(tried))).slots, texts, strict=True)
            return {index for index, (slot, text) in enumerate(slots) if slot.segment.translation != text}
        except (InputError, ValueError):
            return None

    def addable(kept: list[_Change], tried: list[_Change]) -> list[_Change]:
        wrong = misread(kept + tried) if tried else set()
        if wrong == set():
            return tried
        if wrong and wrong <= {change.slot for change in tried}:
            return addable(kept, [change for change in tried if change.slot not in wrong])
        if len(tried) == 1:
            return []
        first = addable(kept, tried[: len(tried) // 2])
        return first + addable(kept + first, tried[len(tried) // 2 :])

    return addable([], changes)


def _edits(changes: Iterable[_Change]) -> list[Edit]:
    return [edit for change in changes for edit in change.edits]
