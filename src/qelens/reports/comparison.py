"""The report of `qelens compare`, for the terminal and as a page."""

from pathlib import Path

from qelens.evaluation.comparison import Comparison, Difference
from qelens.printable import printable
from qelens.reports.figures import table_lines, with_interval
from qelens.reports.marks import describe
from qelens.reports.pages import write_page
from qelens.reports.plots import Axis
from qelens.reports.views import Pair, text_view

_TERMS_IN_TERMINAL = 8
_SEGMENTS_IN_TERMINAL = 3
_WIDTH = 300


def comparison_lines(comparison: Comparison) -> list[str]:
    """The evidence for the two best systems, then the ranking, which stays in view."""
    return [
        *_evidence(comparison.differences[0]),
        *table_lines(_difference_table(comparison), 3),
        "",
        *table_lines(_ranking_table(comparison), 2),
        "",
        _legend(comparison),
    ]


def write_comparison_page(path: Path, comparison: Comparison) -> None:
    qualities = [system.quality for system in comparison.systems]
    write_page(
        path,
        "comparison.html",
        comparison=comparison,
        ranking=_ranking_table(comparison),
        axis=Axis.over(min(quality.low for quality in qualities), max(quality.high for quality in qualities)),
        legend=_legend(comparison),
        neighbours=_neighbours(comparison),
        neighbour_table=_difference_table(comparison),
        pair_table=_difference_table(comparison, every_pair=True),
        term_table=_term_table,
        text_view=text_view,
        pair=Pair.of(comparison.languages),
        describe=describe,
        signature=comparison.signature,
    )


def _legend(comparison: Comparison) -> str:
    return (
        f"{comparison.segments:,} segments, with 95% intervals. "
        "A rank is one more than the number of systems with clearly higher quality."
    )


def _ranking_table(comparison: Comparison) -> list[list[str]]:
    rows = [
        [
            str(system.rank),
            system.name,
            *(with_interval(figure, ".1f") for figure in (system.quality, system.term_score, system.kobe)),
            f"{system.review_share:.0%}",
        ]
        for system in comparison.systems
    ]
    return _without_empty_columns([["Rank", "System", "Quality", "Term score", "KoBE", "Review"], *rows])


def _difference_table(comparison: Comparison, *, every_pair: bool = False) -> list[list[str]]:
    rows = [
        [
            pair.first,
            "ties with" if pair.tied else "beats",
            pair.second,
            *(with_interval(figure, "+.2f") for figure in (pair.quality, pair.term_score, pair.kobe)),
        ]
        for pair in (comparison.differences if every_pair else _neighbours(comparison))
    ]
    return _without_empty_columns([["Paired difference", "", "", "Quality", "Term score", "KoBE"], *rows])


def _term_table(pair: Difference) -> list[list[str]]:
    rows = [[gap.term, " | ".join(gap.expected), f"{gap.first:,}", f"{gap.second:,}"] for gap in pair.terms]
    return [["Term", "Expected", f"Right in {pair.first}", f"Right in {pair.second}"], *rows]


def _evidence(pair: Difference) -> list[str]:
    lines = [printable(f"Where {pair.first} and {pair.second} differ most"), ""] if pair.segments else []
    for gap in pair.segments[:_SEGMENTS_IN_TERMINAL]:
        rows = [[f"id {gap.first.id}", "", gap.first.source[:_WIDTH]]]
        for name, estimate in (pair.first, gap.first), (pair.second, gap.second):
            rows.append([f"  {name}", f"{estimate.quality:.0f}", estimate.translation[:_WIDTH]])
            rows += [["", "", describe(alarm)] for alarm in estimate.alarms[:3]]
        lines += [*table_lines(rows, 3), ""]
    if pair.terms:
        lines += [*table_lines(_term_table(pair)[: _TERMS_IN_TERMINAL + 1], 2), ""]
    return lines


def _neighbours(comparison: Comparison) -> list[Difference]:
    position = {system.name: place for place, system in enumerate(comparison.systems)}
    return [pair for pair in comparison.differences if position[pair.second] == position[pair.first] + 1]


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    kept = [any(cell != "-" for cell in column[1:]) for column in zip(*rows, strict=True)]
    return [[cell for cell, keep in zip(row, kept, strict=True) if keep] for row in rows]
