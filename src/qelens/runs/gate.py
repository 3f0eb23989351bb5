"""The gate for CI: whether a job fails, and on which alarms."""

from collections.abc import Iterator
from io import StringIO
from typing import IO, Literal, Self

from qelens.records import ALARMS, SEVERITIES, Estimate, Finding, Severity
from qelens.reports.plain_lines import alarm_line
from qelens.reports.summary import Summary

_SPOOL_IN_MEMORY = 1 << 20


class Gate:
    def __init__(self, fail_under: float | None, fail_on: Severity | Literal["review"] | None) -> None:
        self._fail_under = fail_under
        self._fail_on = fail_on
        self._failing = SEVERITIES[SEVERITIES.index(fail_on if fail_on in ALARMS else "minor") :]
        self._alarms = self._inconsistent = 0
        self._spool: IO[str] = StringIO()

    def __enter__(self) -> Self:
        if self._fail_on:
            from tempfile import SpooledTemporaryFile

            # There may be any number of failing alarms, and none is shown until the job has been read whole.
            self._spool = SpooledTemporaryFile(_SPOOL_IN_MEMORY, "w+", encoding="utf-8")
        return self

    def __exit__(self, *exception: object) -> None:
        self._spool.close()

    def add(self, estimate: Estimate) -> None:
        for alarm in self.failing(estimate) if self._fail_on else ():
            self._alarms += 1
            self._inconsistent += alarm.kind == "inconsistent"
            self._spool.write(alarm_line(estimate, alarm) + "\n")

    def failing(self, estimate: Estimate) -> list[Finding]:
        """With no --fail-on, the alarms that would fail `--fail-on review`."""
        if self._fail_on in ("review", None) and estimate.verdict == "pass":
            return []
        return [finding for finding in estimate.findings if finding.severity in self._failing]

    def failing_alarms(self) -> Iterator[str]:
        self._spool.seek(0)
        yield from self._spool

    def failures(self, summary: Summary) -> list[str]:
        reasons = []
        if self._alarms and self._fail_on == "review":
            varied = f", and {self._inconsistent:,} are inconsistent" if self._inconsistent else ""
            reasons.append(
                f"--fail-on review: {summary.total.review_segments:,} of the segments need it{varied}"
            )
        elif self._alarms:
            reasons.append(f"--fail-on {self._fail_on}: {self._alarms:,} of the alarms at or above it")
        if self._fail_under is not None and summary.mean_quality < self._fail_under:
            reasons.append(
                f"--fail-under {self._fail_under:g}: the mean quality is {summary.mean_quality:.2f}"
            )
        return reasons
