"""Concept-oriented termbases: TBX 2008, TBX v3 (DCA and DCT) and MultiTerm XML in, TBX out."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from lxml import etree
from lxml.builder import E  # type: ignore[import-not-found]
from msgspec.structs import asdict

from qelens.files.columns import fold_name
from qelens.files.directions import as_asked, choose_languages
from qelens.files.glossary_tables import ONE_WAY, Entry, note_unknown_statuses
from qelens.files.headings import language_of
from qelens.files.output import replacing
from qelens.files.reading import NOT_XML, InputFile
from qelens.files.statuses import Field, field_named, is_understood, status_from, status_named, yes_or_no
from qelens.files.xml_stream import XML_LANG, Element, line_of, name_of, stream_units
from qelens.records import Languages, Status, Term
from qelens.text.languages import parse_tag

TERMBASE_ROOTS = ("martif", "tbx", "mtf")

_SECTIONS = ("langSet", "langSec", "languageGrp")
_TERM_GROUPS = ("tig", "ntig", "termSec", "termGrp")
_TBX_STATUSES: dict[Status, str] = {
    "preferred": "preferredTerm-admn-sts",
    "admitted": "admittedTerm-admn-sts",
    "forbidden": "deprecatedTerm-admn-sts",
    "do-not-translate": "preferredTerm-admn-sts",
    "rejected": "notRecommendedTerm-admn-sts",
}
# What TBX has no field for goes in a note, which every dialect allows.
_NOTE_PREFIX = "qelens: "
_DAMAGED_NOTE = "a note that qelens wrote is damaged. Remove it."


class _Name(NamedTuple):
    """One term of one language."""

    text: str
    status: Status | None
    details: dict[str, Any]
    line: int | None
    # Statuses that are not understood.
    unknown: list[str]


def read_termbase(file: InputFile) -> Iterator[Entry]:
    concepts, declared = [], None
    for concept in stream_units(file, "termEntry", "conceptEntry", "conceptGrp"):
        declared = parse_tag(concept.getroottree().getroot().get(XML_LANG, ""))
        if status_from(_fields(concept, _SECTIONS)) in ("forbidden", "rejected"):
            file.passed_over["entries that are marked as withdrawn"] += 1
        else:
            concepts.append(_names_by_language(file, concept))
    if not concepts:
        return
    languages = choose_languages(file, [tag for names in concepts for tag in names], declared)
    used = (name for names in concepts for name in names.get(languages[1], ()))
    note_unknown_statuses(file, (value for name in used for value in name.unknown))
    for names in concepts:
        sources, targets = names.pop(languages[0], []), names.pop(languages[1], [])
        if others := sum(map(len, names.values())):
            file.passed_over["terms in other languages"] += others
        terms = list(_terms(file, sources, targets))
        if not terms and not (sources and targets):
            file.passed_over[f"entries without both {languages[0]} and {languages[1]}"] += 1
        yield from ((term, *as_asked(file, languages)) for term in terms)


def _terms(file: InputFile, sources: list[_Name], targets: list[_Name]) -> Iterator[Term]:
    # Of synonyms with no status, the first is preferred, unless another is marked so.
    marked = [name for name in targets if name.status == "preferred"]
    unmarked = sorted((name for name in targets if not name.status), key=lambda name: bool(name.unknown))
    best = next(iter(marked or unmarked), None)
    for source in sources:
        # A source term has a note of ours when an export is read backwards.
        if "do-not-translate" in (source.status, source.details.get("status")):
            yield Term(source.text, status="do-not-translate")
        elif source.details.get("status") == "rejected" or source.details.get("origin") == "mined":
            file.passed_over[ONE_WAY] += 1
        else:
            for target in targets:
                status = target.status or ("preferred" if target is best else "admitted")
                fields = {"source": source.text, "target": target.text, "status": status}
                try:
                    yield msgspec.convert(fields | target.details, Term)
                except msgspec.ValidationError as error:
                    raise file.error(_DAMAGED_NOTE, target.line) from error


def _names_by_language(file: InputFile, concept: Element) -> dict[str, list[_Name]]:
    names: dict[str, list[_Name]] = {}
    # An entry's `approved` is about the entry, and makes no synonym preferred.
    is_kept = status_from(_fields(concept, _SECTIONS)) == "do-not-translate"
    for section in concept.iter(*(f"{{*}}{name}" for name in _SECTIONS)):
        inherited = "do-not-translate" if is_kept else status_from(_fields(section, _TERM_GROUPS))
        label = next(section.iter("{*}language"), section)
        code = label.get(XML_LANG) or label.get("lang") or label.get("locale", "")
        tag = parse_tag(code) or language_of(label.get("type") or code)
        for term in section.iter("{*}term"):
            group = next(term.iterancestors("{*}tig", "{*}ntig", "{*}termSec"), term.getparent())
            text = "".join(map(str, term.itertext())).strip()
            if tag and text and group is not None:
                names.setdefault(tag, []).append(_name(file, text, term, group, inherited))
            else:
                file.passed_over["terms with no text or no language"] += 1
    return names


def _name(file: InputFile, text: str, term: Element, group: Element, inherited: Status | None) -> _Name:
    fields = list(_fields(group))
    status = status_from(fields)
    if inherited != "preferred" and status in (None, "preferred"):
        status = inherited or status
    unknown = [value for field, value in fields if field != "usage" and not is_understood(field, value)]
    details = _details(file, group)
    for name, value in _named_values(group):
        if fold_name(name) == "casesensitive" and yes_or_no(value):
            details.setdefault("case_sensitive", True)
    # In a termbase, a rejected term is one that must not be used.
    return _Name(text, "forbidden" if status == "rejected" else status, details, line_of(term), unknown)


def _fields(holder: Element, without: Sequence[str] = ()) -> Iterator[tuple[Field, str]]:
    return ((field, value) for name, value in _named_values(holder, without) if (field := field_named(name)))


def _named_values(holder: Element, without: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """DCA and MultiTerm name a field in `type`. DCT names it in the tag."""
    for child in holder.iterchildren(etree.Element):
        if name_of(child) not in without:
            for field in child.iter(etree.Element):
                if value := (field.text or "").strip():
                    yield field.get("type") or name_of(field), value


def _details(file: InputFile, holder: Element) -> dict[str, Any]:
    for note in holder.iterchildren("{*}note"):
        if note.text and note.text.startswith(_NOTE_PREFIX + "{"):
            try:
                return msgspec.json.decode(note.text.removeprefix(_NOTE_PREFIX), type=dict[str, Any])
            except msgspec.DecodeError as error:
                raise file.error(_DAMAGED_NOTE, line_of(note)) from error
    return {}


def write_tbx(path: Path, terms: Iterable[Term], languages: Languages) -> None:
    """As TBX 2008, the version that the most tools import."""
    with replacing(path) as scratch, scratch.open("wb") as file, etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        xml.write_doctype('<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">')
        with xml.element("martif", {"type": "TBX", "xml:lang": languages[0]}):
            xml.write("\n", E.martifHeader(E.fileDesc(E.sourceDesc(E.p("qelens")))), pretty_print=True)
            with xml.element("text"), xml.element("body"):
                for source, group in groupby(terms, lambda term: term.source):
                    xml.write("\n", _entry(source, group, languages), pretty_print=True)


def _entry(source: str, terms: Iterable[Term], languages: Languages) -> Element:
    entry: Element = E.termEntry(
        E.langSet({XML_LANG: languages[0]}, E.tig(E.term(_writable(source)))),
        E.langSet({XML_LANG: languages[1]}, *map(_term_group, terms)),
    )
    return entry


def _term_group(term: Term) -> Element:
    # To other tools, a term that stays untranslated is its own translation.
    text, status = _writable(term.target or term.source), _TBX_STATUSES[term.status]
    group: Element = E.tig(E.term(text), E.termNote(status, type="administrativeStatus"))
    without_note = asdict(Term(_writable(term.source), text, status_named(status) or "preferred"))
    if details := {name: value for name, value in asdict(term).items() if value != without_note[name]}:
        note = json.dumps(details, ensure_ascii=False)
        group.append(E.note(_NOTE_PREFIX + NOT_XML.sub(lambda odd: json.dumps(odd[0])[1:-1], note)))
    return group


def _writable(text: str) -> str:
    return NOT_XML.sub("\ufffd", text).strip()
