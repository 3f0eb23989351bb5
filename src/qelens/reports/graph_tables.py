"""A graph's content, for the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from qelens.graph.decisions import Summary
from qelens.graph.rows import Build, Pending
from qelens.printable import printable_lines
from qelens.records import Languages, Term

# Sentences a segment, from which the two rates differ enough to give both.
_PARAGRAPH = 1.5
# A share of fewer errors than this says nothing.
_FEWEST_PLANTED = 20


def describe_build(build: Build) -> str:
    lines = [
        f"Mined {build.terms:,} terms with {build.translations:,} translations from {build.segments:,} pairs."
    ]
    vetting = build.vetting
    if vetting.thresholds is None:
        lines.append("Terms are not vetted: every missing term is an alarm.")
    if vetting.held_out:
        share = vetting.false_alarms / vetting.held_out
        lines.append(
            f"Expect false alarms on {share:.1%} of sound segments like the memory's, and on at most "
            f"{_upper_bound(share, vetting.held_out):.1%} (measured on {vetting.held_out:,} held-out pairs)."
        )
        if vetting.sentences > _PARAGRAPH * vetting.held_out:
            lines.append(
                f"Those are paragraphs: that is {vetting.false_alarms / vetting.sentences:.1%} of sentences."
            )
    elif vetting.thresholds is not None:
        lines.append("False alarms were not measured: the memory is too small, or an older qelens built it.")
    if vetting.caught is not None and vetting.planted >= _FEWEST_PLANTED:
        lines.append(
            f"In those pairs, {vetting.planted:,} names and phrases were then put word for word or in a "
            f"near-synonym, and it caught {vetting.caught:.0%} of those."
        )
    lines.append("Built with: " + ", ".join(f"{part} {model}" for part, model in build.models.items()) + ".")
    return "\n".join(lines)


def describe_pair(languages: Languages, counts: Mapping[str, int], build: Build | None) -> str:
    rows = ", ".join(f"{count:,} {origin}" for origin, count in counts.items() if origin != "terms")
    summary = f"{' to '.join(languages)}: {counts['terms']:,} terms. Translations: {rows}."
    return f"{summary}\n{describe_build(build)}\n" if build else f"{summary}\n"


def show_terms(terms: Sequence[Term]) -> None:
    _show(
        ("Source", "Translation", "Status", "Origin", "Count", "Example"),
        [
            (
                term.source,
                term.target,
                term.status,
                term.origin,
                f"{term.count:,} of {term.segments:,}" if term.segments else "",
                f"{term.example_source}\n{term.example_translation}" if term.example_source else "",
            )
            for term in terms
        ],
    )


def show_decisions(history: Sequence[Summary]) -> None:
    _show(
        ("Number", "Decision", "Source", "Translation"),
        [
            (
                str(one.decision),
                one.action,
                f"{one.terms:,} terms" if one.action == "import" else one.source,
                one.target,
            )
            for one in history
        ],
    )


def show_pending(queue: Sequence[Pending]) -> None:
    _show(
        ("Source", "Seen", "Machine's suggestion", "Example"),
        [
            (
                term.source,
                f"{term.count:,}",
                term.suggestion or "",
                f"{term.example_source}\n{term.example_translation}",
            )
            for term in queue
        ],
    )


def _upper_bound(share: float, size: int) -> float:
    """The top of Wilson's 95% interval."""
    spread = 1.96**2 / size
    return (share + spread / 2 + sqrt(spread * share * (1 - share) + spread**2 / 4)) / (1 + spread)


def _show(header: Sequence[str], rows: Sequence[Iterable[str]]) -> None:
    table = Table(*header, box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(Text(printable_lines(cell)) for cell in row))
    if rows:
        Console().print(table)
