"""A graph's content, for the terminal."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from qelens.graph.decisions import Summary
from qelens.graph.rows import Build, Pending, Trial
from qelens.printable import printable_lines
from qelens.records import Languages, Term


def describe_build(build: Build) -> str:
    lines = [
        f"Mined {build.terms:,} terms with {build.translations:,} translations from {build.segments:,} pairs."
    ]
    if build.trial.vetting is None:
        lines.append("Terms are not vetted: every missing term is an alarm.")
    trial = build.encoder_trial or build.trial
    if trial.false_alarm_rate is not None:
        lines.append(
            f"Expect false alarms on {trial.false_alarm_rate:.1%} of sound segments, and on at most "
            f"{_upper_bound(trial.false_alarm_rate, build.held_out):.1%}, in text like the memory's "
            f"(measured on {build.held_out:,} held-out pairs)."
        )
    if trial.caught:
        lines.append(f"Of the errors planted in those pairs, it caught {_caught(trial)}.")
    if build.encoder_trial and build.trial.caught:
        lines.append(
            f"Under --fast: {build.trial.false_alarm_rate:.1%} false alarms; {_caught(build.trial)}."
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


def _caught(trial: Trial) -> str:
    return ", ".join(f"{share:.0%} of {error}" for error, share in trial.caught.items()) + " terms"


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
