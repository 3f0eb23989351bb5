"""What reviewers' work says of qelens: which alarms they agreed with, and whether a pass was safe."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from qelens.records import Estimate, Kind
from qelens.workspace.rows import TERM_KINDS, Alarm, Row

_CONFIDENCE = 0.95


class AlarmOutcomes(Struct):
    agreed: int = 0
    overruled: int = 0
    open: int = 0


class Checked(Struct, frozen=True):
    """Passed segments that people have read, and those of them that they changed."""

    read: int
    changed: int


class Lessons(Struct, frozen=True):
    alarms: dict[Kind, AlarmOutcomes]
    passed: int
    checked: Checked
    sample: Checked
    # The share of all passed segments that would be changed is under this, at 95% confidence.
    at_most: float | None


def lessons_of(scored: Sequence[tuple[Row, Estimate]], drawn: Iterable[int]) -> Lessons:
    """`drawn` are the numbers of the passed segments, in their random order."""
    alarms: defaultdict[Kind, AlarmOutcomes] = defaultdict(AlarmOutcomes)
    for row, estimate in scored:
        for alarm in row.triage.alarms:
            outcome = _outcome(alarm, row, estimate)
            setattr(alarms[alarm.kind], outcome, getattr(alarms[alarm.kind], outcome) + 1)
    passed = [row for row, _ in scored if row.triage.passed]
    sample = _checked(sample_of(passed, drawn))
    checked = _checked([row for row in passed if _is_read(row)])
    return Lessons(dict(alarms), len(passed), checked, sample, _upper_bound(sample))


def sample_of(rows: Iterable[Row], drawn: Iterable[int]) -> list[Row]:
    """It ends at the first that nobody has read: whoever picks among the rest is no longer drawing lots."""
    read = {row.number: row for row in rows if _is_read(row)}
    return [read[number] for number in takewhile(read.__contains__, drawn)]


def _outcome(alarm: Alarm, row: Row, estimate: Estimate) -> Literal["agreed", "overruled", "open"]:
    if alarm in row.work.dismissed:
        return "overruled"
    if alarm in map(Alarm.of, estimate.alarms):
        return "overruled" if row.work.approved else "open"
    if row.is_corrected:
        return "agreed"
    return "overruled" if row.work.approved or alarm.kind in TERM_KINDS else "open"


def _is_read(row: Row) -> bool:
    return row.work.approved or row.is_corrected


def _checked(rows: Sequence[Row]) -> Checked:
    return Checked(len(rows), sum(row.is_corrected for row in rows))


def _upper_bound(sample: Checked) -> float | None:
    """Clopper and Pearson's, one-sided."""
    from scipy.special import betaincinv

    if sample.changed == sample.read:
        return 1.0 if sample.read else None
    return float(betaincinv(sample.changed + 1, sample.read - sample.changed, _CONFIDENCE))
