"""XLIFF 1.2 and 2.x, with the states and locks that Trados, memoQ and Phrase add to it."""

from collections.abc import Iterator
from typing import NamedTuple

from qelens.files.inline_codes import has_text, is_code, texts_with_codes
from qelens.files.reading import NO_TRANSLATION, InputFile
from qelens.files.xml_stream import XML_LANG, Element, line_of, name_of, refuse_entities, stream_all
from qelens.records import Segment, State
from qelens.text.languages import parse_tag

SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"

_NOT_STARTED = {"new", "needs-translation", "initial", "NotStarted", "Unspecified"}
_UNCONFIRMED = _NOT_STARTED | {
    *("Draft", "RejectedTranslation", "RejectedSignOff"),
    *("PreTranslated", "PartiallyEdited", "MachineTranslated", "AssembledFromFragments", "Rejected"),
}
_APPROVED = {
    *("final", "signed-off", "reviewed", "ApprovedTranslation", "ApprovedSignOff"),
    *("Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"),
}


class Placed(NamedTuple):
    """A segment and the elements that hold it."""

    segment: Segment
    unit: Element
    target: Element


class _Part(NamedTuple):
    key: str | None
    source: Element
    target: Element | None
    # The tool's own word for how far the translation is.
    status: str
    left_out: str | None


def read_xliff(file: InputFile) -> Iterator[Segment]:
    return (placed.segment for placed in placed_segments(file))


def placed_segments(file: InputFile, *, keep: bool = False) -> Iterator[Placed]:
    """`keep` leaves the whole document in memory."""
    for number, unit in enumerate(stream_all(file, "trans-unit", "unit", keep=keep), 1):
        refuse_entities(file, unit)
        parts = _parts_2(file, unit) if name_of(unit) == "unit" else _parts_1(file, unit)
        source_lang = _inherited(unit, "source-language") or _inherited(unit, "srcLang")
        target_lang = _inherited(unit, "target-language") or _inherited(unit, "trgLang")
        for key, source, target, status, left_out in parts:
            if left_out or not has_text(source):
                file.passed_over[left_out or "with no source text"] += 1
            elif target is None or (status in _NOT_STARTED and not has_text(target)):
                file.passed_over[NO_TRANSLATION] += 1
            else:
                segment = Segment(
                    *texts_with_codes(file, source, target),
                    file.name,
                    line_of(target),
                    key or number,
                    _state(status),
                    parse_tag(source_lang or source.get(XML_LANG, "")),
                    parse_tag(target_lang or target.get(XML_LANG) or _inherited(target, XML_LANG)),
                )
                yield Placed(segment, unit, target)


def child(parent: Element, name: str) -> Element | None:
    """The first child of that name in the parent's own namespace: extensions reuse XLIFF's names."""
    return next(parent.iterchildren(parent.tag.removesuffix(name_of(parent)) + name), None)


def _state(status: str) -> State:
    if status in _APPROVED:
        return "approved"
    return "fuzzy" if status in _UNCONFIRMED or status.startswith("needs-") else "translated"


def _inherited(element: Element, attribute: str) -> str:
    values = (holder.get(attribute) for holder in (element, *element.iterancestors()))
    return next(filter(None, values), "")


def _source_of(file: InputFile, holder: Element) -> Element:
    if (source := child(holder, "source")) is None:
        raise file.error(f"<{name_of(holder)}> has no <source>. Export the file again.", line_of(holder))
    return source


def _parts_1(file: InputFile, unit: Element) -> Iterator[_Part]:
    source, target = _source_of(file, unit), child(unit, "target")
    extensions = {str(name).rpartition("}")[2]: str(value) for name, value in unit.items()}
    left_out = "not to be translated" if _inherited(unit, "translate") == "no" else None
    if extensions.get("locked") in ("locked", "true", "yes"):
        left_out = "locked"
    status = extensions.get("status") or ("" if target is None else target.get("state", ""))
    status = "final" if unit.get("approved") == "yes" else status
    sources, targets = _marked_segments(child(unit, "seg-source")), _marked_segments(target)
    if not sources or (target is not None and not targets and has_text(target)):
        yield _Part(unit.get("id"), source, target, status, left_out)
        return
    definitions = {seg.get("id"): seg for seg in unit.iterfind(f"{SDL}seg-defs/{SDL}seg")}
    for mid, mark in sources.items():
        # Trados numbers segments through the document, and writes a split one as "3 a" and "3 b".
        number = mid.replace("_x0020_", " ")
        if (definition := definitions.get(number)) is not None:
            locked = "locked" if definition.get("locked") == "true" else None
            translated = targets.get(mid)
            yield _Part(number, mark, translated, definition.get("conf", "Unspecified"), locked or left_out)
        else:
            key = f"{unit.get('id')}/{mid}" if len(sources) > 1 else unit.get("id")
            yield _Part(key, mark, targets.get(mid), status, left_out)


def _marked_segments(holder: Element | None) -> dict[str, Element]:
    marks = [] if holder is None else [mark for mark in holder.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {mark.get("mid", str(number)): mark for number, mark in enumerate(marks, 1)}


def _parts_2(file: InputFile, unit: Element) -> Iterator[_Part]:
    holders = list(unit.iterchildren("{*}segment", "{*}ignorable"))
    several = sum(name_of(holder) == "segment" for holder in holders) > 1
    # The unit's own setting, then those of the annotations that are open. The innermost holds.
    translate: dict[str | None, bool] = {"": _inherited(unit, "translate") != "no"}
    number = 0
    for holder in holders:
        source = _source_of(file, holder)
        settings = list(_translate_settings(source, translate))
        if name_of(holder) == "segment":
            number += 1
            key = f"{unit.get('id')}/{holder.get('id', number)}" if several else unit.get("id")
            left_out = "not to be translated" if settings and not any(settings) else None
            if holder.get("subState", "").endswith(":locked"):
                left_out = "locked"
            yield _Part(key, source, child(holder, "target"), holder.get("state", ""), left_out)


def _translate_settings(element: Element, translate: dict[str | None, bool]) -> Iterator[bool]:
    """Whether each run of text is to be translated. An <sm> holds until its <em>, even in another segment."""
    if (element.text or "").strip():
        yield next(reversed(translate.values()))
    for inner in element:
        if setting := inner.get("translate"):
            translate[inner.get("id")] = setting != "no"
        if not is_code(inner):
            yield from _translate_settings(inner, translate)
        if ended := inner.get({"mrk": "id", "em": "startRef"}.get(name_of(inner), "none")):
            translate.pop(ended, None)
        if (inner.tail or "").strip():
            yield next(reversed(translate.values()))
