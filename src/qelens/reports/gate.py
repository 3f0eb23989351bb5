"""The gate for CI: which alarms were dismissed, whether a job fails, and on which alarms."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Self

from qelens.files.baseline import Dismissal, read_baseline, write_baseline
from qelens.records import SEVERITIES, Estimate, Severity
from qelens.reports.summary import Scored, Summary
from qelens.reports.terminal import alarm_line
from qelens.scoring.scorer import Scorer

_SPOOL_IN_MEMORY = 1 << 20


class Baseline:
    """Takes dismissed alarms out of estimates. While `updating`, that is every alarm."""

    def __init__(self, path: Path | None, scorer: Scorer, *, updating: bool = False) -> None:
        self._path = path
        self._scorer = scorer
        self._updating = updating
        # Read even when it is to be rewritten, so that a file of another sort is never replaced.
        self._listed = read_baseline(path) if path and (path.exists() or not updating) else set()
        self._used: set[Dismissal] = set()

    def apply(self, scored: Scored) -> Scored:
        if not self._path:
            return scored
        estimate = scored.estimate
        alarms = [(Dismissal.of(estimate, alarm), alarm) for alarm in estimate.alarms]
        dismissed = [(key, alarm) for key, alarm in alarms if self._updating or key in self._listed]
        if not dismissed:
            return scored
        self._used.update(key for key, _ in dismissed)
        return scored._replace(estimate=self._scorer.without(estimate, [alarm for _, alarm in dismissed]))

    def finish(self) -> str | None:
        """Rewrite the file if asked, and say what the baseline did."""
        if not self._path:
            return None
        remark = f"{self._path} dismisses {len(self._used):,} of the alarms"
        if self._updating:
            write_baseline(self._path, self._used)
        if unused := len(self._listed - self._used):
            remark += f"; {unused:,} of its rows {'were dropped' if self._updating else 'match none'}"
        return f"{remark}."


class Gate:
    def __init__(self, fail_under: float | None, fail_on: Severity | None) -> None:
        self._fail_under = fail_under
        self._fail_on = fail_on
        self._failing = SEVERITIES[SEVERITIES.index(fail_on) :] if fail_on else ()

    def __enter__(self) -> Self:
        # There may be any number of failing alarms, and none is shown until the job has been read whole.
        self._spool = SpooledTemporaryFile(_SPOOL_IN_MEMORY, "w+", encoding="utf-8")
        return self

    def __exit__(self, *exception: object) -> None:
        self._spool.close()

    def add(self, estimate: Estimate) -> None:
        for finding in estimate.findings:
            if finding.severity in self._failing:
                self._spool.write(alarm_line(estimate, finding) + "\n")

    def failing_alarms(self) -> Iterator[str]:
        self._spool.seek(0)
        yield from self._spool

    def failures(self, summary: Summary) -> list[str]:
        reasons = []
        if alarms := sum(
            count for (_, severity), count in summary.alarms.items() if severity in self._failing
        ):
            reasons.append(f"--fail-on {self._fail_on}: {alarms:,} of the alarms at or above it")
        if self._fail_under is not None and summary.mean_quality < self._fail_under:
            reasons.append(
                f"--fail-under {self._fail_under:g}: the mean quality is {summary.mean_quality:.2f}"
            )
        return reasons
