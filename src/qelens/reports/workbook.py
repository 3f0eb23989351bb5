"""The xlsx review sheet: the segments worst first with their spans coloured, and the word counts."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any, get_args

from qelens.errors import UsageError
from qelens.files.workbooks import writing_workbook
from qelens.records import Estimate, Finding
from qelens.reports.marks import Side, describe, gravest_first, is_right_to_left, marked_runs
from qelens.reports.overview import Overview
from qelens.reports.summary import Workload, count_words, worst_first

# Excel's own limits; it counts a cell in UTF-16 units.
_MOST_ROWS = 1_048_575
_LONGEST_CELL = 32_767
_LARGEST_EXACT = 10**15 - 1
# XlsxWriter escapes these twice in a rich string, so a text that has one goes without colours.
_ESCAPED_IN_XLSX = re.compile(r"[\x00-\x08\x0b-\x1f]|_x[0-9a-fA-F]{4}_")

_SEGMENT_COLUMNS = {
    "id": 8,
    "source": 55,
    "translation": 55,
    "postedit": 55,
    "findings": 55,
    "notes": 30,
    "max_length": 13,
    "verdict": 10,
    "quality": 10,
    "term_score": 13,
    "effort": 9,
    "words": 9,
    "file": 24,
    "line": 8,
    "source_lang": 14,
    "target_lang": 14,
}
_COUNT_COLUMNS = {
    "file": 40,
    "segments": 12,
    "pass segments": 16,
    "review segments": 18,
    "words": 12,
    "pass words": 14,
    "review words": 16,
}
_LANGUAGE_COLUMNS = {
    "language": 16,
    **{title: width for title, width in _COUNT_COLUMNS.items() if title != "file"},
    "alarms": 10,
    "missing keys": 15,
    "missing forms": 16,
    "mean quality": 15,
}
_FAILING_COLUMNS = {"term": 30, "expected": 50, "failures": 12, "occurrences": 14}
_VARIED_COLUMNS = {"what": 10, "text": 55, "translated as": 55, "times": 9}


def write_workbook(
    path: Path, job: Sequence[Estimate], overview: Overview, postedits: Sequence[str] = ()
) -> None:
    if len(job) > _MOST_ROWS:
        raise UsageError(f"A sheet holds {_MOST_ROWS:,} rows at most. Add --only review, or write CSV.")
    counts = [*overview.summary.files.items(), ("total", overview.summary.total)]
    with writing_workbook(path, constant_memory=True) as workbook:
        book = _Book(workbook)
        book.add_segments(sorted(zip_longest(job, postedits), key=lambda row: worst_first(row[0])))
        book.add_table("Word counts", _COUNT_COLUMNS, [_count_row(*entry) for entry in counts])
        languages = [
            (
                *_count_row(name, totals),
                totals.alarms,
                totals.missing,
                totals.missing_forms,
                totals.mean_quality,
            )
            for name, _, totals in overview.summary.by_language
        ]
        book.add_table("Languages", _LANGUAGE_COLUMNS, languages)
        failing = [
            (term.source, " | ".join(term.expected), term.failures, term.occurrences)
            for term in overview.patterns.failing_terms
        ]
        book.add_table("Failing terms", _FAILING_COLUMNS, failing)
        varied = [
            (entry.what, entry.source, *translation)
            for entry in overview.patterns.inconsistencies
            for translation in entry.translations
        ]
        book.add_table("Inconsistencies", _VARIED_COLUMNS, varied)
        book.add_table("About", {"name": 40, "value": 100}, _about(overview))


class _Book:
    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        style = workbook.add_format
        self._header = style({"bold": True, "font_color": "#FFFFFF", "bg_color": "#2B3A55"})
        self._cell = style({"text_wrap": True, "valign": "top"})
        self._right_to_left = style({"text_wrap": True, "valign": "top", "reading_order": 2})
        # As text, so that a correction such as `1/2` or `- more` stays as it is typed.
        to_fill = {"text_wrap": True, "valign": "top", "num_format": "@", "bg_color": "#FFFBE6"}
        self._to_fill = {False: style(to_fill), True: style({**to_fill, "reading_order": 2})}
        self._aligned = style({"font_color": "#17713F"})
        self._misaligned = style({"font_color": "#C45500", "bold": True, "underline": 1})
        self._alarm = style({"font_color": "#C0182F", "bold": True, "underline": 1})

    def add_table(self, name: str, columns: dict[str, int], rows: Sequence[Sequence[object]]) -> None:
        sheet = self._add_sheet(name, columns, len(rows))
        for row, values in enumerate(rows, 1):
            self._write(sheet, row, enumerate(values))

    def add_segments(self, job: Sequence[tuple[Estimate, str | None]]) -> None:
        sheet = self._add_sheet("Segments", _SEGMENT_COLUMNS, len(job))
        for row, (estimate, postedit) in enumerate(job, 1):
            findings = [finding for finding in gravest_first(estimate.findings) if finding.severity != "info"]
            alarms = "\n".join(describe(finding) for finding in findings if finding.is_alarm)
            scores = estimate.verdict, estimate.quality, estimate.term_score, estimate.effort
            context = "\n".join(estimate.notes) or None, estimate.max_length
            where = estimate.file, estimate.line, *estimate.languages
            rest = alarms, *context, *scores, count_words(estimate.source), *where
            self._write(sheet, row, [(0, estimate.id), *enumerate(rest, 4)])
            to_fill = self._to_fill[is_right_to_left(estimate.target_lang)]
            # A correction that was cut to fit would be applied as it stands.
            if postedit and _fitted(postedit) == postedit:
                sheet.write_string(row, 3, postedit, to_fill)
            else:
                sheet.write_blank(row, 3, None, to_fill)
            for column, side in enumerate(get_args(Side), 1):
                cell = self._right_to_left if is_right_to_left(estimate.languages[column - 1]) else self._cell
                text = getattr(estimate, side)
                self._write_marked(sheet, (row, column), self._runs(text, findings, side), cell)

    def _add_sheet(self, name: str, columns: dict[str, int], rows: int) -> Any:
        sheet = self._workbook.add_worksheet(name)
        for column, (title, width) in enumerate(columns.items()):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, title, self._header)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, rows, len(columns) - 1)
        return sheet

    def _write(self, sheet: Any, row: int, cells: Iterable[tuple[int, object]]) -> None:
        # Never `sheet.write`, which would turn some texts into formulas and links.
        for column, value in cells:
            if isinstance(value, str) or (isinstance(value, int) and abs(value) > _LARGEST_EXACT):
                sheet.write_string(row, column, _fitted(str(value)), self._cell)
            elif value is not None:
                sheet.write_number(row, column, value, self._cell)

    def _runs(self, text: str, findings: list[Finding], side: Side) -> list[tuple[str, Any]]:
        if _fitted(text) != text or _ESCAPED_IN_XLSX.search(text):
            return [(_fitted(text), None)]
        styles = {"aligned": self._aligned, "misaligned": self._misaligned}
        return [
            (run, None if owner is None else styles.get(findings[owner].kind, self._alarm))
            for run, owner in marked_runs(text, findings, side)
        ]

    def _write_marked(self, sheet: Any, at: tuple[int, int], runs: list[tuple[str, Any]], cell: Any) -> None:
        if len(runs) == 1 and runs[0][1] and len(runs[0][0]) > 1:
            # A rich string needs two runs.
            text, style = runs[0]
            runs = [(text[:1], style), (text[1:], style)]
        if len(runs) > 1:
            sheet.write_rich_string(
                *at, *(part for text, style in runs for part in (style, text) if part), cell
            )
        elif runs:
            sheet.write_string(*at, runs[0][0], cell)


def _fitted(text: str) -> str:
    if len(text.encode("utf-16-le")) <= 2 * _LONGEST_CELL:
        return text
    return f"{text[: _LONGEST_CELL // 2 - 100]}… [cut: too long for a cell]"


def _count_row(file: str, load: Workload) -> Sequence[object]:
    segments = load.segments, load.segments - load.review_segments, load.review_segments
    return file, *segments, load.words, load.words - load.review_words, load.review_words


def _about(overview: Overview) -> list[tuple[str, object]]:
    summary = overview.summary
    return [
        ("signature", overview.signature),
        ("mean quality", round(summary.mean_quality, 1)),
        *((f"{kind} alarms", count) for kind, count in summary.alarms_by_kind),
        *((f"passed over: {reason}", count) for reason, count in overview.passed_over.items()),
    ]
