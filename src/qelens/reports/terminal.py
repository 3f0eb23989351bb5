"""The report for a terminal or a CI log."""

from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from qelens.errors import place
from qelens.printable import printable
from qelens.records import Estimate, Finding
from qelens.reports.marks import Side, describe, gravest_first, marked_runs
from qelens.reports.overview import Overview
from qelens.reports.patterns import Patterns
from qelens.reports.plain_lines import language_lines, summary_lines

_LISTED = 8
_CONTEXT = 100
_STYLES = {"critical": "bold red", "major": "red", "minor": "yellow", "none": "green"}


def print_report(console: Console, worst: Sequence[Estimate], overview: Overview) -> None:
    flawed = [estimate for estimate in worst if estimate.alarms or estimate.quality < 100]
    # The summary comes last, where it stays in view.
    sections = [
        ("Worst segments", [line for estimate in flawed for line in _segment(estimate)][:-1]),
        ("Terms that fail most often", list(_failing_terms(overview.patterns))),
        ("Translated in different ways (no alarm)", list(_inconsistencies(overview.patterns))),
        ("Languages", list(map(Text, language_lines(overview.summary)))),
        (
            "Summary",
            [*map(Text, summary_lines(overview.summary)), Text(overview.signature, "dim")],
        ),
    ]
    blocks = [Text("\n").join([Text(title, "bold underline"), *lines]) for title, lines in sections if lines]
    console.print(Text("\n\n").join(blocks), soft_wrap=True)


def _segment(estimate: Estimate) -> Iterator[Text]:
    scores = f"id {estimate.id}, {estimate.verdict}, quality {estimate.quality:.0f}"
    yield Text.assemble((printable(f"{place(estimate.file, estimate.line)}: "), "bold"), printable(scores))
    findings = [finding for finding in gravest_first(estimate.findings) if finding.severity != "info"]
    yield Text.assemble(("  source       ", "dim"), _marked(estimate.source, findings, "source"))
    yield Text.assemble(("  translation  ", "dim"), _marked(estimate.translation, findings, "translation"))
    alarms = [finding for finding in findings if finding.is_alarm]
    for alarm in alarms[:_LISTED]:
        yield Text(f"  {printable(describe(alarm))}", _STYLES[alarm.severity])
    yield from _remainder(alarms)
    yield Text()


def _marked(text: str, findings: list[Finding], side: Side) -> Text:
    marked = Text()
    for run, owner in marked_runs(text, findings, side):
        shown = _brief(run)
        if owner is None:
            marked.append(shown)
        else:
            # Brackets, because logs have no colour.
            finding = findings[owner]
            marked.append(f"[[{shown}]]" if finding.is_alarm else shown, _STYLES[finding.severity])
    marked.truncate(20 * _CONTEXT, overflow="ellipsis")
    return marked


def _failing_terms(patterns: Patterns) -> Iterator[Text]:
    for term in patterns.failing_terms[:_LISTED]:
        expected = f", expected {' | '.join(term.expected)}" if term.expected else ""
        yield Text(printable(f"  {term.source}: {term.failures:,} of {term.occurrences:,}{expected}"))
    yield from _remainder(patterns.failing_terms)


def _inconsistencies(patterns: Patterns) -> Iterator[Text]:
    for what in ("term", "segment"):
        entries = [entry for entry in patterns.inconsistencies if entry.what == what]
        for entry in entries[:_LISTED]:
            ways = " | ".join(f"{_brief(text)} ({count:,})" for text, count in entry.translations[:4])
            yield Text.assemble((f"  {what} ", "dim"), f"{_brief(entry.source)}: {ways}")
        yield from _remainder(entries)


def _remainder(entries: Sequence[object]) -> Iterator[Text]:
    if len(entries) > _LISTED:
        yield Text("  and more: -o report.html lists them", "dim")


def _brief(text: str) -> str:
    return printable(text if len(text) < 3 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}")
