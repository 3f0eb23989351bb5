"""Segments, findings and terms in the form that the pages draw. What recurs in a job is sent once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from qelens.records import Estimate, Finding, Kind, Languages, Origin, Severity, Status, Term, Verdict
from qelens.reports.marks import Side, gravest_first, is_right_to_left, marked_runs
from qelens.text.markup import find_markup

Key = TypeVar("Key", bound=Hashable)


class View(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Run(View, frozen=True):
    """A stretch of text that is more than plain."""

    text: str
    # Its place among the segment's findings.
    finding: int | None = None
    # A variable or a tag in right-to-left text. It must be kept whole, and left to right.
    code: bool = False


Text = list[str | Run]


class Language(View, frozen=True):
    """The attributes of an element that holds text in this language."""

    lang: str
    dir: Literal["ltr", "rtl"]

    @classmethod
    def of(cls, tag: str) -> "Language":
        return cls(tag, "rtl" if is_right_to_left(tag) else "ltr")


class Pair(View, frozen=True):
    source_language: Language
    target_language: Language

    @classmethod
    def of(cls, languages: Languages) -> "Pair":
        return cls(*map(Language.of, languages))


class Example(View, frozen=True):
    source: Text
    translation: Text

    @classmethod
    def of(cls, source: str | None, translation: str | None, languages: Languages) -> "Example | None":
        if not source:
            return None
        return cls(text_view(source, languages[0]), text_view(translation or "", languages[1]))


class TranslationView(View, frozen=True):
    target: str
    status: Status
    origin: Origin
    count: int
    example: Example | None = None


class TermView(View, frozen=True):
    source: str
    translations: list[TranslationView]
    type: str | None = None
    stopped: bool = False
    # Of a mined term: the segments of the memory that have it.
    segments: int | None = None
    # What a decision on it must name.
    version: str = ""

    @classmethod
    def of(cls, terms: Sequence[Term], languages: Languages, version: str = "") -> "TermView":
        stops = [term for term in terms if term.status == "rejected" and not term.target]
        translations = [
            TranslationView(
                *(term.target or term.source, term.status, term.origin, term.count),
                Example.of(term.example_source, term.example_translation, languages),
            )
            for term in terms
            if term not in stops
        ]
        segments = next((term.segments for term in terms if term.reliability is not None), None)
        return cls(terms[0].source, translations, terms[0].type, bool(stops), segments, version)


class FindingView(View, frozen=True):
    kind: Kind
    severity: Severity
    message: str
    source: str = ""
    translation: str = ""
    expected: tuple[str, ...] = ()
    # Its place in `terms`.
    term: int | None = None


class SegmentView(View, frozen=True):
    number: int
    # Places in `files`, `pairs` and `findings`.
    file: int
    pair: int
    findings: list[int]
    source: Text
    translation: Text
    verdict: Verdict
    quality: float
    term_score: float | None = None
    effort: float | None = None
    line: int | None = None
    # As text, since JavaScript rounds large numbers.
    id: str | None = None
    notes: tuple[str, ...] = ()
    max_length: int | None = None


class SegmentViews(View, frozen=True):
    """`segmentsIn` in static/segments.js puts the shared parts back into each segment."""

    files: list[str | None]
    pairs: list[Pair]
    terms: list[TermView | None]
    findings: list[FindingView]
    # Each a `SegmentView`. As JSON they take a fifth of the memory.
    segments: list[msgspec.Raw]


# The term that these words of a source are, or that these words of a translation stand for.
DescribeTerm = Callable[[Side, str, Languages], TermView | None]


class _Numbering(dict[Key, int], Generic[Key]):
    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


def segment_views(job: Iterable[tuple[int, Estimate]], describe: DescribeTerm) -> SegmentViews:
    files: _Numbering[str | None] = _Numbering()
    pairs: _Numbering[Languages] = _Numbering()
    terms: _Numbering[tuple[Side, str, Languages]] = _Numbering()
    findings: _Numbering[FindingView] = _Numbering()

    def view_of(finding: Finding, languages: Languages) -> FindingView:
        source, translation = (span.text if span else "" for span in (finding.source, finding.translation))
        term = None
        if source and finding.kind in ("aligned", "misaligned", "forbidden"):
            term = terms["source", source, languages]
        elif finding.kind == "added" and finding.detector == "terms":
            term = terms["translation", translation, languages]
        said = finding.kind, finding.severity, finding.message
        return FindingView(*said, source, translation, tuple(finding.expected), term)

    segments = []
    for number, estimate in job:
        languages, found = estimate.languages, gravest_first(estimate.findings)
        view = SegmentView(
            number,
            files[estimate.file],
            pairs[languages],
            [findings[view_of(finding, languages)] for finding in found],
            text_view(estimate.source, languages[0], found, "source"),
            text_view(estimate.translation, languages[1], found, "translation"),
            *(estimate.verdict, estimate.quality, estimate.term_score, estimate.effort, estimate.line),
            None if estimate.id is None else str(estimate.id),
            *(estimate.notes, estimate.max_length),
        )
        segments.append(msgspec.Raw(msgspec.json.encode(view)))
    described = [describe(*term) for term in terms]
    return SegmentViews(list(files), list(map(Pair.of, pairs)), described, list(findings), segments)


def text_view(text: str, language: str, findings: Sequence[Finding] = (), side: Side = "source") -> Text:
    runs = marked_runs(text, findings, side)
    if not is_right_to_left(language):
        return [run if owner is None else Run(run, owner) for run, owner in runs]
    # Starts and ends in turn, so a position after an odd number of them is inside a code.
    edges = [edge for markup in find_markup(text) for edge in (markup.start, markup.end)]
    view: Text = []
    start = 0
    for run, owner in runs:
        end = start + len(run)
        inner = edges[bisect_right(edges, start) : bisect_left(edges, end)]
        for first, stop in pairwise(dict.fromkeys([start, *inner, end])):
            is_code = bisect_right(edges, first) % 2 == 1
            view.append(
                Run(text[first:stop], owner, is_code) if is_code or owner is not None else text[first:stop]
            )
        start = end
    return view
