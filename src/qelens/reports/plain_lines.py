"""The lines of a report that have no colour, and so need no library for it."""

from qelens.errors import place
from qelens.printable import counted, printable
from qelens.records import Estimate, Finding
from qelens.reports.marks import describe
from qelens.reports.summary import Summary


def summary_lines(summary: Summary) -> list[str]:
    total = summary.total
    passed, passed_words = total.segments - total.review_segments, total.words - total.review_words
    scores = f"mean quality {summary.mean_quality:.1f}"
    if summary.mean_term_score is not None:
        scores += f", mean term score {summary.mean_term_score:.1f}"
    keys = sum(language.missing for language in summary.languages.values())
    forms = sum(language.missing_forms for language in summary.languages.values())
    alarms = ", ".join(f"{count:,} {kind}" for kind, count in summary.alarms_by_kind)
    return [
        f"{counted(total.segments, 'segment')}, {scores}",
        f"  pass    {counted(passed, 'segment')}, {counted(passed_words, 'source word')}",
        f"  review  {counted(total.review_segments, 'segment')}, "
        f"{counted(total.review_words, 'source word')}",
        f"  alarms  {alarms or 'none'}",
        *([f"  missing {counted(keys, 'key')}, {counted(forms, 'plural form')}"] if keys or forms else []),
    ]


def language_lines(summary: Summary) -> list[str]:
    """A table, if the job has several pairs."""
    if len(summary.languages) < 2:
        return []
    rows = [["language", "segments", "review", "alarms", "missing keys", "missing forms", "quality"]]
    for name, _, totals in summary.by_language:
        counts = totals.segments, totals.review_segments, totals.alarms, totals.missing, totals.missing_forms
        quality = "-" if totals.mean_quality is None else f"{totals.mean_quality:.1f}"
        rows.append([name, *(f"{count:,}" for count in counts), quality])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def alarm_line(estimate: Estimate, alarm: Finding) -> str:
    """In the form of a compiler's error, which editors and CI turn into a link."""
    return printable(f"{place(estimate.file, estimate.line)}: {describe(alarm)} (id {estimate.id})")
