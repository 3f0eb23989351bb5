"""The files that `-o` names: rows stream out as they come, and reports are written at the end."""

import heapq
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from qelens.errors import UsageError
from qelens.files.output import Deliveries, check_writable, replacing
from qelens.printable import printable_json
from qelens.records import Estimate, Finding, Languages, Verdict
from qelens.reports.marks import describe, gravest_first
from qelens.reports.overview import Overview
from qelens.reports.patterns import PatternFinder, Patterns, TermLookup
from qelens.reports.summary import Summary, worst_first

STANDARD_OUTPUT = Path("-")

_Write = Callable[[Estimate], object]
# The alarms for which a segment fails.
Failing = Callable[[Estimate], list[Finding]]
_REPORT_FORMATS = (".xlsx", ".html")
_SARIF_ENDINGS = (".sarif", ".sarif.json")
# The texts come first, so that the table is a corpus too.
_COLUMNS = (
    *("source", "translation", "source_lang", "target_lang", "file", "line", "id"),
    *("verdict", "quality", "term_score", "effort", "findings"),
)
_REVIEW_COLUMNS = ("notes", "max_length", "postedit")


class _Rows(NamedTuple):
    path: Path
    write: _Write
    # Closing it puts the file in its place.
    closing: ExitStack


class Outputs:
    """`add` each segment, then `finish`. If `stack` closes before that, no file has changed."""

    def __init__(
        self,
        stack: ExitStack,
        paths: Sequence[Path],
        known_terms: TermLookup,
        only: Verdict | None,
        worst: int | None,
        failing: Failing,
    ) -> None:
        """`worst` is the number of segments for the terminal's report, or None if there is no such report."""
        self.deliveries = Deliveries()
        self._reports = reports = [path for path in paths if path.suffix.lower() in _REPORT_FORMATS]
        for path in reports:
            check_writable(path)
        self._rows: list[_Rows] = []
        for path in paths:
            if path not in reports:
                closing = stack.enter_context(ExitStack())
                self._rows.append(
                    _Rows(path, closing.enter_context(_row_writer(path, only, failing)), closing)
                )
        self._known_terms = known_terms
        self._only = only
        self._worst = worst or 0
        self._summary = Summary()
        self._patterns = PatternFinder(known_terms) if reports or worst is not None else None
        self._kept: list[Estimate] = []

    def add(self, estimate: Estimate) -> None:
        self._summary.add(estimate)
        if self._patterns:
            self._patterns.add(estimate)
        if self._only not in (None, estimate.verdict):
            return
        self._write(self._rows, estimate)
        if self._reports or self._worst:
            self._kept.append(estimate)
        if not self._reports and len(self._kept) > 2 * self._worst + 100:
            self._kept = self.worst()

    def add_alarms_of_job(self, estimate: Estimate) -> None:
        """For a segment that was added before: what only the whole job shows. Only CI's formats list it."""
        if self._only in (None, estimate.verdict):
            self._write([rows for rows in self._rows if _is_for_ci(rows.path)], estimate)

    def worst(self) -> list[Estimate]:
        return heapq.nsmallest(self._worst, self._kept, key=worst_first)

    def finish(
        self,
        passed_over: Mapping[str, int],
        missing: Mapping[Languages, int],
        signature: str,
        with_terms: Collection[Languages],
    ) -> Overview:
        for languages, count in missing.items():
            self._summary.languages[languages].missing += count
        patterns = self._patterns.finish() if self._patterns else Patterns()
        overview = Overview(self._summary, patterns, passed_over, signature, with_terms)
        for rows in self._rows:
            with self.deliveries.attempt(None if rows.path == STANDARD_OUTPUT else rows.path):
                rows.closing.close()
        for path in self._reports:
            with self.deliveries.attempt(path):
                self._write_report(path, overview)
        return overview

    def _write(self, outputs: list[_Rows], estimate: Estimate) -> None:
        for rows in outputs:
            try:
                rows.write(estimate)
            except OSError as error:
                self._give_up(rows, error)

    def _give_up(self, failed: _Rows, error: OSError) -> None:
        """The run goes on while it has another output."""
        self._rows = [rows for rows in self._rows if rows is not failed]
        with self.deliveries.attempt(), failed.closing:
            raise error
        if not (self._rows or self._reports):
            self.deliveries.raise_failures()

    def _write_report(self, path: Path, overview: Overview) -> None:
        if path.suffix.lower() == ".html":
            from qelens.reports.html import write_html

            write_html(path, self._kept, overview, self._known_terms)
        else:
            from qelens.reports.workbook import write_workbook

            write_workbook(path, self._kept, overview)


def _is_for_ci(path: Path) -> bool:
    return path.name.lower().endswith((*_SARIF_ENDINGS, ".xml"))


def _row_writer(path: Path, only: Verdict | None, failing: Failing) -> AbstractContextManager[_Write]:
    if path == STANDARD_OUTPUT or path.suffix.lower() == ".jsonl":
        return _json_lines(path)
    if path.suffix.lower() in (".csv", ".tsv"):
        return _table(path, is_corpus=only == "pass" and path.suffix.lower() == ".tsv")
    if path.name.lower().endswith(_SARIF_ENDINGS):
        from qelens.reports.sarif import writing_sarif

        return writing_sarif(path)
    if path.suffix.lower() == ".xml":
        from qelens.reports.junit import writing_junit

        return writing_junit(path, failing)
    if path.suffix.lower() in (".xlf", ".xliff"):
        from qelens.files.review_xliff import writing_review_xliff

        return writing_review_xliff(path)
    raise UsageError(
        f"-o {path}: the name must end in .jsonl, .csv, .tsv, .xlsx, .html, .xlf, .sarif or .xml."
    )


@contextmanager
def _json_lines(path: Path) -> Iterator[_Write]:
    if path == STANDARD_OUTPUT:
        stream = sys.stdout.buffer
        yield lambda estimate: stream.write(printable_json(msgspec.json.encode(estimate)) + b"\n")
        stream.flush()
    else:
        encode, line = msgspec.json.Encoder().encode_into, bytearray()

        def write(estimate: Estimate) -> None:
            encode(estimate, line)
            file.write(line)
            file.write(b"\n")

        with replacing(path) as scratch, scratch.open("wb", buffering=1 << 17) as file:
            yield write


@contextmanager
def _table(path: Path, *, is_corpus: bool) -> Iterator[_Write]:
    from qelens.files.delimited import writing_corpus, writing_table

    if is_corpus:
        with writing_corpus(path, _COLUMNS) as write_row:
            yield lambda estimate: write_row(_cells(estimate))
    else:
        with writing_table(path, _COLUMNS + _REVIEW_COLUMNS) as write_row:
            yield lambda each: write_row((*_cells(each), " | ".join(each.notes), each.max_length, ""))


def _cells(estimate: Estimate) -> Sequence[object]:
    return (
        *(
            estimate.source,
            estimate.translation,
            *estimate.languages,
            estimate.file,
            estimate.line,
            estimate.id,
        ),
        *(estimate.verdict, estimate.quality, estimate.term_score, estimate.effort),
        " | ".join(map(describe, gravest_first(estimate.alarms))),
    )
