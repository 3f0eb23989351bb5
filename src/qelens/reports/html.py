"""The HTML report, and the data from which it and the review page draw a job."""

import codecs
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from markupsafe import Markup

from qelens.records import Estimate, Finding, Languages
from qelens.reports.marks import Side, gravest_first, is_right_to_left, marked_runs
from qelens.reports.overview import Overview
from qelens.reports.pages import write_page
from qelens.reports.patterns import TermLookup

Key = TypeVar("Key", bound=Hashable)

# The data is written a piece at a time, since as one string it takes four bytes a character.
_PIECE = 1 << 20
_TERM_KINDS = {"aligned", "misaligned", "forbidden"}


class _Numbering(dict[Key, int], Generic[Key]):
    """Gives each distinct value a number, so that what recurs in a job is sent once."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


def write_html(path: Path, job: Iterable[Estimate], overview: Overview, known_terms: TermLookup) -> None:
    data = {"overview": overview_data(overview), "segments": segment_data(enumerate(job), known_terms)}
    # With no "<" in it, no text can end the script element that holds the data.
    embedded = msgspec.json.encode(data).replace(b"<", rb"\u003c")
    pieces = codecs.iterdecode(
        (embedded[at : at + _PIECE] for at in range(0, len(embedded), _PIECE)), "utf-8"
    )
    write_page(
        path, "report.html", title=overview.title, signature=overview.signature, data=map(Markup, pieces)
    )


def overview_data(overview: Overview) -> Mapping[str, Any]:
    summary = overview.summary
    return {
        "total": summary.total,
        "files": list(summary.files.items()),
        "languages": [(*entry, entry[2].mean_quality) for entry in summary.by_language],
        "quality": summary.mean_quality,
        "termScore": summary.mean_term_score,
        "histogram": summary.histogram,
        "alarms": summary.alarms_by_kind,
        "failingTerms": overview.patterns.failing_terms,
        "inconsistencies": overview.patterns.inconsistencies,
        "passedOver": list(overview.passed_over.items()),
    }


def segment_data(job: Iterable[tuple[int, Estimate]], known_terms: TermLookup) -> Mapping[str, Any]:
    """Numbered segments in the packed form that `unpack` in segment.js reads."""
    origins: _Numbering[tuple[str | None, Languages]] = _Numbering()
    terms: _Numbering[tuple[str, Languages]] = _Numbering()
    notes: _Numbering[tuple[object, ...]] = _Numbering()

    def note(finding: Finding, languages: Languages) -> int:
        source = finding.source and finding.source.text
        translation = finding.translation and finding.translation.text
        term = terms[source, languages] if source and finding.kind in _TERM_KINDS else None
        expected = tuple(finding.expected)
        return notes[finding.kind, finding.severity, finding.message, source, translation, expected, term]

    rows = []
    for number, estimate in job:
        languages, findings = estimate.languages, gravest_first(estimate.findings)
        row = (
            (number, origins[estimate.file, languages], estimate.line, estimate.id, *_context(estimate)),
            (estimate.verdict, estimate.quality, estimate.term_score, estimate.effort),
            _runs(estimate.source, findings, "source"),
            _runs(estimate.translation, findings, "translation"),
            [note(finding, languages) for finding in findings],
        )
        rows.append(msgspec.Raw(msgspec.json.encode(row)))
    return {
        "origins": [(file, *map(language_data, languages)) for file, languages in origins],
        "terms": [known_terms(text, languages) for text, languages in terms],
        "notes": list(notes),
        "rows": rows,
    }


def language_data(tag: str) -> Mapping[str, str]:
    """The attributes of an element that holds text in this language."""
    return {"lang": tag, "dir": "rtl" if is_right_to_left(tag) else "ltr"}


def _context(estimate: Estimate) -> tuple[object, ...]:
    return (estimate.notes, estimate.max_length) if estimate.notes or estimate.max_length else ()


def _runs(text: str, findings: list[Finding], side: Side) -> list[str | tuple[str, int]]:
    return [run if owner is None else (run, owner) for run, owner in marked_runs(text, findings, side)]
