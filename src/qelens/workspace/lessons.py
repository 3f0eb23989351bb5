"""What reviewers' work says of qelens: which alarms they agreed with, and whether a pass was safe."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal, get_args

from msgspec import Struct

from qelens.records import Estimate, Kind
from qelens.workspace.rows import TERM_KINDS, Alarm, Row

_CONFIDENCE = 0.95


Outcome = Literal["agreed", "overruled", "open"]


class Checked(Struct, frozen=True):
    """Passed segments that people have read, and those of them that they changed."""

    read: int
    changed: int


class Lessons(Struct, frozen=True):
    alarms: dict[Kind, dict[Outcome, int]]
    passed: int
    checked: Checked
    sample: Checked
    # The share of all passed segments that would be changed is under this, at 95% confidence.
    at_most: float | None


def lessons_of(
    alarmed: Iterable[tuple[Row, Estimate]], worked: Sequence[Row], drawn: Sequence[int]
) -> Lessons:
    """`drawn` are the numbers of the passed segments, in their random order."""
    outcomes: defaultdict[Kind, Counter[Outcome]] = defaultdict(Counter)
    for row, estimate in alarmed:
        for alarm in row.triage.alarms:
            outcomes[alarm.kind][_outcome(alarm, row, estimate)] += 1
    alarms = {kind: {name: counts[name] for name in get_args(Outcome)} for kind, counts in outcomes.items()}
    checked = _checked([row for row in worked if row.triage.passed and _is_read(row)])
    sample = _checked(sample_of(worked, drawn))
    return Lessons(alarms, len(drawn), checked, sample, _upper_bound(sample, len(drawn)))


def sample_of(rows: Iterable[Row], drawn: Iterable[int]) -> list[Row]:
    """It ends at the first that nobody has read: whoever picks among the rest is no longer drawing lots."""
    read = {row.number: row for row in rows if _is_read(row)}
    return [read[number] for number in takewhile(read.__contains__, drawn)]


def _outcome(alarm: Alarm, row: Row, estimate: Estimate) -> Outcome:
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


def _upper_bound(sample: Checked, passed: int) -> float | None:
    """Clopper and Pearson's, one-sided."""
    from scipy.special import betaincinv

    if sample.read in (sample.changed, passed):
        return sample.changed / sample.read if sample.read else None
    return float(betaincinv(sample.changed + 1, sample.read - sample.changed, _CONFIDENCE))
