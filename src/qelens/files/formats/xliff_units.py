"""The segments of XLIFF 1.2 and 2.x, with the states and locks that Trados, memoQ and Phrase add to it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from qelens.files.formats.code_facts import kept_codes, with_code_facts
from qelens.files.formats.inline_codes import has_text, is_code, pieces_with_codes
from qelens.files.reading import NO_TRANSLATION, NOT_TRANSLATABLE, InputFile
from qelens.files.xml_stream import XML_LANG, Element, line_of, name_of, stream_units
from qelens.records import NO_CONTEXT, Context, Segment, State
from qelens.text.languages import parse_tag

SDL = "{http://sdl.com/FileTypes/SdlXliff/1.0}"
MEMOQ = "{MQXliff}"
PHRASE = "{http://www.memsource.com/mxlf/2.0}"

_NOT_STARTED = {"new", "needs-translation", "initial", "NotStarted", "Unspecified"}
_UNCONFIRMED = _NOT_STARTED | {
    *("Draft", "RejectedTranslation", "RejectedSignOff"),
    *("PreTranslated", "PartiallyEdited", "MachineTranslated", "AssembledFromFragments", "Rejected"),
}
_APPROVED = {
    *("final", "signed-off", "reviewed", "ApprovedTranslation", "ApprovedSignOff"),
    *("Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"),
}


class Part(Struct, frozen=True):
    segment: Segment
    unit: Element
    source: Element
    target: Element | None
    # Why it is not part of a job, in words that read well after a number.
    left_out: str | None


# An id, the source, the target, the tool's own word for its state, and any reason to leave it out.
_Part = tuple[str | None, Element, Element | None, str, str | None]


def parts_of(file: InputFile, *, keep: bool = False) -> Iterator[Part]:
    """`keep` leaves the whole document in memory."""
    group = source_lang = target_lang = translate = None
    number, counts_characters = 0, False
    # The `<file>` of XLIFF 2 that last said that its sizes are in characters.
    file_in_characters = None
    for unit in stream_units(file, "trans-unit", "unit", "profiles", long_texts=True, keep=keep):
        if (tag := unit.tag).endswith("profiles"):
            file_in_characters = (
                unit.getparent() if unit.get("generalProfile") == "xliff:codepoints" else None
            )
            continue
        number += 1
        if unit.getparent() is not group:
            group = unit.getparent()
            source_lang = parse_tag(_inherited(unit, "source-language") or _inherited(unit, "srcLang"))
            target_lang = parse_tag(_inherited(unit, "target-language") or _inherited(unit, "trgLang"))
            translate = _inherited(unit, "translate")
            counts_characters = (
                any(up is file_in_characters for up in unit.iterancestors())
                or _inherited(unit, "size-unit") == "char"
            )
        # Asking lxml for each one is slower.
        attributes = {str(name).rpartition("}")[2]: str(value) for name, value in unit.items()}
        translatable = attributes.get("translate", translate) != "no"
        if tag.endswith("trans-unit"):
            parts = list(_parts_1(file, unit, attributes, translatable=translatable))
        else:
            parts = list(_parts_2(file, unit, translatable=translatable))
        context = _context(unit, attributes, len(parts), counts_characters=counts_characters)
        in_unit = kept_codes([(part[1], part[2]) for part in parts]) if len(parts) > 1 else ()
        for key, source, target, status, left_out in parts:
            if not (left_out or has_text(source) or (target is not None and has_text(target))):
                left_out = "with no source text"
            elif not left_out and (target is None or (status in _NOT_STARTED and not has_text(target))):
                left_out = NO_TRANSLATION
            shown = source if target is None else target
            source_text, translation, known = source.text or "", shown.text or "", context
            if len(source) or len(shown):
                pieces = pieces_with_codes(source, shown)
                source_text, translation = map("".join, pieces)
                known = with_code_facts(context, unit, *pieces, in_unit)
            segment = Segment(
                source_text,
                "" if target is None else translation,
                file.name,
                line_of(shown),
                key or number,
                _state(status),
                source_lang or parse_tag(source.get(XML_LANG, "")),
                target_lang or (None if target is None else parse_tag(target.get(XML_LANG, ""))),
                context=known,
            )
            yield Part(segment, unit, source, target, left_out)


def prefix_for(namespace: str, element: Element) -> str | None:
    return next(
        (f"{name}:" for name, uri in element.nsmap.items() if name and f"{{{uri}}}" == namespace), None
    )


def children(parent: Element) -> dict[str, Element]:
    """By local name if in the parent's own namespace, else by full name: extensions reuse XLIFF's names."""
    namespace = parent.tag[: parent.tag.find("}") + 1]
    return {child.tag.removeprefix(namespace): child for child in parent}


def _context(unit: Element, attributes: dict[str, str], segments: int, *, counts_characters: bool) -> Context:
    """A width is in pixels unless the file says otherwise. A unit's limit is not that of its parts."""
    notes = _notes(unit) if len(unit) != 2 or not unit[1].tag.endswith("target") else ()
    # The program's own key, where the id is only a number.
    if (name := attributes.get("resname") or attributes.get("name")) and name != attributes.get("id"):
        notes = (*notes, f"Key: {name}")
    size = attributes.get("maxwidth") or attributes.get("sizeRestriction")
    if size and segments == 1 and unit.get("size-unit", "char" if counts_characters else "") == "char":
        # The least size may come first.
        limit = re.fullmatch(r"(?:\d+,)?(\d{1,9})", size)
        return Context(notes=notes, max_length=int(limit[1]) if limit else None)
    return Context(notes=notes) if notes else NO_CONTEXT


def _notes(unit: Element) -> tuple[str, ...]:
    notes = (
        note for note in unit.iter("{*}note") if "qelens" not in (note.get("from"), note.get("category"))
    )
    return tuple(note.text for note in notes if note.text)


@lru_cache
def _state(status: str) -> State:
    if status in _APPROVED:
        return "approved"
    return "fuzzy" if status in _UNCONFIRMED or status.startswith("needs-") else "translated"


def _inherited(unit: Element, attribute: str) -> str:
    return next(filter(None, (holder.get(attribute) for holder in unit.iterancestors())), "")


def _source_of(file: InputFile, holder: Element, inside: dict[str, Element]) -> Element:
    if "source" not in inside:
        raise file.error(f"<{name_of(holder)}> has no <source>. Export the file again.", line_of(holder))
    return inside["source"]


def _parts_1(
    file: InputFile, unit: Element, attributes: dict[str, str], *, translatable: bool
) -> Iterator[_Part]:
    inside = children(unit)
    source, target = _source_of(file, unit, inside), inside.get("target")
    left_out = None if translatable else NOT_TRANSLATABLE
    if attributes.get("locked") in ("locked", "true", "yes"):
        left_out = "locked"
    status = attributes.get("status") or ("" if target is None else target.get("state", ""))
    if attributes.get("confirmed") == "0":
        status = "new"
    status = "final" if attributes.get("approved") == "yes" else status
    sources = _marked_segments(inside["seg-source"]) if "seg-source" in inside else {}
    targets = sources and _marked_segments(target)
    if not sources or (target is not None and not targets and has_text(target)):
        yield attributes.get("id"), source, target, status, left_out
        return
    definitions = {seg.get("id"): seg for seg in unit.iter(f"{SDL}seg")}
    for mid, mark in sources.items():
        # Trados numbers segments through the document, and writes a split one as "3 a" and "3 b".
        number = mid.replace("_x0020_", " ")
        if (definition := definitions.get(number)) is not None:
            locked = "locked" if definition.get("locked") == "true" else None
            translated = targets.get(mid)
            yield number, mark, translated, definition.get("conf", "Unspecified"), locked or left_out
        else:
            key = f"{unit.get('id')}/{mid}" if len(sources) > 1 else unit.get("id")
            yield key, mark, targets.get(mid), status, left_out


def _marked_segments(holder: Element | None) -> dict[str, Element]:
    if holder is None:
        return {}
    marks = [mark for mark in holder.iter("{*}mrk") if mark.get("mtype") == "seg"]
    return {mark.get("mid", str(number)): mark for number, mark in enumerate(marks, 1)}


def _parts_2(file: InputFile, unit: Element, *, translatable: bool) -> Iterator[_Part]:
    holders = list(unit.iterchildren("{*}segment", "{*}ignorable"))
    several = sum(name_of(holder) == "segment" for holder in holders) > 1
    # The unit's own setting, then those of the annotations that are open. The innermost holds.
    translate: dict[str | None, bool] = {"": translatable}
    number = 0
    for holder in holders:
        inside = children(holder)
        source = _source_of(file, holder, inside)
        settings = list(_translate_settings(source, translate))
        if name_of(holder) == "segment":
            number += 1
            key = f"{unit.get('id')}/{holder.get('id', number)}" if several else unit.get("id")
            left_out = NOT_TRANSLATABLE if settings and not any(settings) else None
            if holder.get("subState", "").endswith(":locked"):
                left_out = "locked"
            target = inside.get("target")
            # The default state is `initial`, but many tools never state one, even of finished work.
            begun = target is not None and has_text(target)
            yield key, source, target, holder.get("state", "" if begun else "initial"), left_out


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
