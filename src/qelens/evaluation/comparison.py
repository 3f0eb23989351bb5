"""Ranking MT systems on the same sources, with paired intervals and the places where they differ most."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from qelens.errors import InputError
from qelens.evaluation.kobe import Mentions, count_mentions, kobe_score
from qelens.printable import counted
from qelens.progress import Progress, no_progress
from qelens.records import MAX_SEGMENT_LENGTH, Estimate, Languages, Segment
from qelens.scoring.assessment import NO_MODEL
from qelens.scoring.judge import term_weights
from qelens.scoring.scorer import Scorer
from qelens.stats.agreement import Numbers
from qelens.stats.bootstrap import Interval, resamples
from qelens.text.analysis import analyser_for

_LISTED = 20


class System(Struct, frozen=True):
    name: str
    # One more than the number of systems that are clearly better, so that tied systems share a rank.
    rank: int
    quality: Interval
    # None where no term of the graph or the glossary occurs.
    term_score: Interval | None
    kobe: Interval | None
    review_share: float
    # Segments that only other systems translated. They count as empty.
    missing: int


class SegmentGap(Struct, frozen=True):
    first: Estimate
    second: Estimate


class TermGap(Struct, frozen=True):
    """How often each of two systems used a known translation of a source term."""

    term: str
    expected: list[str]
    first: int
    second: int


class Difference(Struct, frozen=True):
    """`first` less `second`; `first` has the higher mean quality."""

    first: str
    second: str
    quality: Interval
    term_score: Interval | None
    kobe: Interval | None
    tied: bool
    # Given for systems that are next to each other in the ranking.
    segments: list[SegmentGap] = []
    terms: list[TermGap] = []


class Comparison(Struct, frozen=True):
    languages: Languages
    segments: int
    systems: list[System]
    differences: list[Difference]
    signature: str
    # Why the ranking may mislead.
    warnings: list[str] = []


class _Scored(NamedTuple):
    name: str
    estimates: list[Estimate]
    # Quality, term score and KoBE in columns: first on all the segments, then on each resample.
    figures: Numbers


def compare(
    scorer: Scorer, outputs: Mapping[str, Sequence[Segment]], progress: Progress = no_progress
) -> Comparison:
    """`outputs` holds the segments of each system, under its name."""
    paired = _paired(outputs)
    every_source = next(iter(paired.values()))
    languages = scorer.default_languages.of(every_source[0])
    tallied = _score_distinct(scorer, paired, progress)
    scored = []
    for name, segments in paired.items():
        estimates, tallies = zip(*(tallied[s.source, s.translation] for s in segments), strict=True)
        located = [
            replace(e, file=s.file, line=s.line, id=s.id) for e, s in zip(estimates, segments, strict=True)
        ]
        scored.append(_Scored(name, located, _resampled_figures(np.array(tallies))))
    scored.sort(key=lambda system: -system.figures[0, 0])

    neighbours = {(first.name, second.name) for first, second in pairwise(scored)}
    differences = [
        _difference(first, second, in_detail=(first.name, second.name) in neighbours)
        for first, second in combinations(scored, 2)
    ]
    losses = Counter(difference.second for difference in differences if not difference.tied)
    systems = [
        _system(system, losses[system.name] + 1, len(every_source) - len(outputs[system.name]))
        for system in scored
    ]
    warnings = [
        f"{system.name} has no translation for {counted(system.missing, 'segment')}. Each counts as empty."
        for system in systems
        if system.missing
    ]
    if scorer.assessor.model_name(languages) == NO_MODEL:
        checked = "terms and rules" if languages in scorer.terms.checks else "rules"
        warnings.append(
            f"Only {checked} were checked, so quality counts their alarms and says nothing of meaning or "
            "fluency. Systems that tie here may differ widely."
        )
    return Comparison(languages, len(every_source), systems, differences, scorer.signature, warnings)


def _paired(outputs: Mapping[str, Sequence[Segment]]) -> dict[str, list[Segment]]:
    """The same sources in the same order for every system, so that leaving out a hard one gains nothing."""
    by_source = {name: dict(_numbered(segments)) for name, segments in outputs.items()}
    everything = {key: segment for segments in by_source.values() for key, segment in segments.items()}
    for name, segments in by_source.items():
        if 2 * len(segments) <= len(everything):
            raise InputError(
                f"{name}: translates only {len(segments):,} of the {len(everything):,} sources in the files. "
                "Give translations of the same sources."
            )
    return {
        name: [
            segments.get(key) or replace(other, translation="", file=None)
            for key, other in everything.items()
        ]
        for name, segments in by_source.items()
    }


def _numbered(segments: Sequence[Segment]) -> Iterator[tuple[tuple[str, int], Segment]]:
    """Each segment, under its source and the number of times that source has come up."""
    seen: Counter[str] = Counter()
    for segment in segments:
        seen[segment.source] += 1
        yield (segment.source, seen[segment.source]), segment


def _score_distinct(
    scorer: Scorer, outputs: Mapping[str, Sequence[Segment]], progress: Progress
) -> dict[tuple[str, str], tuple[Estimate, list[float]]]:
    """Systems often agree word for word, so each pair of texts is scored once."""
    distinct = {(s.source, s.translation): s for row in zip(*outputs.values(), strict=True) for s in row}
    tallied = {}
    for texts, estimate in zip(distinct, scorer.score_all(distinct.values()), strict=True):
        mentions = Mentions(0, 0, 0)
        terms = scorer.terms.checks.get(estimate.languages)
        if terms and max(map(len, texts)) <= MAX_SEGMENT_LENGTH:
            source, translation = (
                analyser_for(tag).analyse(text) for tag, text in zip(estimate.languages, texts, strict=True)
            )
            mentions = count_mentions(terms.matcher, source, translation)
        tallied[texts] = (
            estimate,
            [
                estimate.quality,
                *term_weights(estimate.findings, scorer.settings.for_language(estimate.target_lang)),
                *mentions,
            ],
        )
        progress("Scoring", len(tallied), len(distinct))
    return tallied


def _resampled_figures(tallies: Numbers) -> Numbers:
    """Every system gets the same draws, which is what pairs the intervals of their differences."""
    rows = np.arange(len(tallies))
    means = [tallies.mean(axis=0)]
    means += [np.bincount(drawn, minlength=len(rows)) @ tallies / len(rows) for drawn in resamples(rows)]
    return np.array(
        [
            (quality, 100 * max(right / judged, 0) if judged else math.nan, kobe_score(Mentions(*mentions)))
            for quality, right, judged, *mentions in means
        ]
    )


def _intervals(figures: Numbers) -> tuple[Interval, Interval | None, Interval | None]:
    quality, terms, kobe = (Interval.around(column[0], column[1:]) for column in figures.T)
    return quality, None if math.isnan(terms.value) else terms, None if math.isnan(kobe.value) else kobe


def _system(system: _Scored, rank: int, missing: int) -> System:
    return System(
        system.name,
        rank,
        *_intervals(system.figures),
        review_share=float(np.mean([estimate.verdict == "review" for estimate in system.estimates])),
        missing=missing,
    )


def _difference(first: _Scored, second: _Scored, *, in_detail: bool) -> Difference:
    quality, terms, kobe = _intervals(first.figures - second.figures)
    # Resampling a handful of segments is too sure of itself: even five wins out of five can be chance.
    unequal = [
        SegmentGap(ours, theirs)
        for ours, theirs in zip(first.estimates, second.estimates, strict=True)
        if ours.quality != theirs.quality
    ]
    difference = Difference(
        first.name, second.name, quality, terms, kobe, tied=quality.low <= 0 or len(unequal) <= 5
    )
    if not in_detail:
        return difference
    unequal.sort(key=lambda gap: -abs(gap.first.quality - gap.second.quality))
    return replace(
        difference, segments=unequal[:_LISTED], terms=_term_gaps(first.estimates, second.estimates)
    )


def _term_gaps(first: Sequence[Estimate], second: Sequence[Estimate]) -> list[TermGap]:
    """The terms that either system got wrong, by how much more often one of them got it right."""
    right: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    expected: dict[str, list[str]] = {}
    for estimates in zip(first, second, strict=True):
        for side in (0, 1):
            for finding in estimates[side].findings:
                if finding.kind == "aligned" and finding.source:
                    right[side][finding.source.text.casefold()] += 1
                elif finding.kind in ("misaligned", "forbidden") and finding.source:
                    expected.setdefault(finding.source.text.casefold(), finding.expected)
    gaps = [TermGap(term, targets, right[0][term], right[1][term]) for term, targets in expected.items()]
    gaps.sort(key=lambda gap: -abs(gap.first - gap.second))
    return [gap for gap in gaps[:_LISTED] if gap.first != gap.second]
