"""JUnit XML, for the test tab of a CI service: a suite for each file, and a test for each segment."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO
from xml.sax.saxutils import escape, quoteattr

from qelens.errors import place
from qelens.files.output import replacing
from qelens.files.reading import NOT_XML
from qelens.records import Estimate, Finding
from qelens.reports.marks import describe, gravest_first

_Failing = Callable[[Estimate], list[Finding]]

_SPOOL_IN_MEMORY = 1 << 20


@contextmanager
def writing_junit(path: Path, failing: _Failing) -> Iterator[Callable[[Estimate], None]]:
    with (
        replacing(path) as scratch,
        scratch.open("wb") as file,
        SpooledTemporaryFile(_SPOOL_IN_MEMORY) as spool,
    ):
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="qelens">\n')
        suites = _Suites(file, spool, failing)
        yield suites.add
        suites.end_suite()
        file.write(b"</testsuites>\n")


class _Suites:
    """A suite starts with its counts, so its tests wait in `spool` until it ends."""

    def __init__(self, file: IO[bytes], spool: IO[bytes], failing: _Failing) -> None:
        self._file, self._spool, self._failing = file, spool, failing
        self._suite = ""
        self._names: Counter[str] = Counter()
        self._failures = 0

    def add(self, estimate: Estimate) -> None:
        file, name = estimate.file or "", f"{estimate.id} ({estimate.target_lang})"
        suite = file
        # These come after all the files, and are a second test of their segments.
        if any(finding.kind == "inconsistent" for finding in estimate.findings):
            suite, name = "consistency", f"{name} is consistent"
        if suite != self._suite:
            self.end_suite()
            self._suite = suite
        # Services keep only one test of each name.
        self._names[name] += 1
        name += f" #{self._names[name]}" if self._names[name] > 1 else ""
        test = f"<testcase classname={quoteattr(file)} name={quoteattr(name)}"
        if alarms := gravest_first(self._failing(estimate)):
            self._failures += 1
            texts = f"source: {estimate.source}", f"translation: {estimate.translation}"
            body = "\n".join([place(estimate.file, estimate.line), *map(describe, alarms), *texts])
            failure = f"<failure type={quoteattr(alarms[0].kind)} message={quoteattr(describe(alarms[0]))}>"
            self._spool.write(_encoded(f"{test}>{failure}{escape(body)}</failure></testcase>\n"))
        else:
            self._spool.write(_encoded(f"{test}/>\n"))

    def end_suite(self) -> None:
        if not self._names:
            return
        counts = f'tests="{self._names.total()}" failures="{self._failures}" errors="0" skipped="0"'
        self._file.write(_encoded(f"<testsuite name={quoteattr(self._suite)} {counts}>\n"))
        self._spool.seek(0)
        shutil.copyfileobj(self._spool, self._file)
        self._file.write(b"</testsuite>\n")
        self._spool.truncate(self._spool.seek(0))
        self._names, self._failures = Counter(), 0


def _encoded(xml: str) -> bytes:
    return NOT_XML.sub("\ufffd", xml).encode(errors="replace")
