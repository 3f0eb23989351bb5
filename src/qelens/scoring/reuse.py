"""Assessing only the segments that neither this job nor a cache has seen."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from qelens.records import Context, Segment
from qelens.scoring.assessment import Assessment, Assessor

if TYPE_CHECKING:
    from qelens.scoring.assessment_cache import AssessmentCache

# One list of assessments for each chunk, in order. It may take several chunks before it gives the first list.
AssessChunks = Callable[[Iterator[list[Segment]]], Iterator[list[Assessment]]]

# A segment's stamp, texts and context. It says what its identity does, and takes no digest to make.
_Likeness = tuple[str, str, str, Context]

_MOST_BYTES_REMEMBERED = 60_000_000
# About what an assessment takes, and each of its findings.
_BYTES_OF_A_RECORD = 400


class _Slot(Struct, gc=False):
    """Shared by all the segments that are alike. It is empty until the first of them has been assessed."""

    assessment: Assessment | None = None


class _Plan(Struct):
    chunk: list[Segment]
    slots: list[_Slot] = []
    # What was sent to be assessed.
    sent: list[tuple[Segment, _Slot]] = []


class Reuse:
    """For one pass over a job."""

    def __init__(self, assessor: Assessor, cache: "AssessmentCache | None") -> None:
        self._assessor, self._cache = assessor, cache
        self._slots: dict[_Likeness, _Slot] = {}
        self._plans: deque[_Plan] = deque()
        self._bytes = 0

    def assessed(
        self, chunks: Iterable[list[Segment]], assess: AssessChunks
    ) -> Iterator[tuple[Segment, Assessment]]:
        for assessments in assess(map(self._unseen, chunks)):
            plan = self._plans.popleft()
            for (segment, slot), assessment in zip(plan.sent, assessments, strict=True):
                self._fill(segment, slot, assessment)
            if self._cache:
                self._cache.add(assessments)
            for segment, slot in zip(plan.chunk, plan.slots, strict=True):
                assert slot.assessment is not None
                yield segment, slot.assessment

    def _unseen(self, chunk: list[Segment]) -> list[Segment]:
        if self._bytes > _MOST_BYTES_REMEMBERED:
            self._slots, self._bytes = {}, 0
        plan = _Plan(chunk)
        for segment in chunk:
            stamp, context = self._assessor.stamp(segment.languages), segment.context.without_remarks
            likeness = stamp, segment.source, segment.translation, context
            if (slot := self._slots.setdefault(likeness, fresh := _Slot())) is fresh:
                plan.sent.append((replace(segment, context=context), slot))
            plan.slots.append(slot)
        if self._cache:
            wanted = {self._assessor.identity(segment): (segment, slot) for segment, slot in plan.sent}
            for stored in self._cache.find(list(wanted)):
                self._fill(*wanted.pop(stored.identity), stored)
            plan.sent = list(wanted.values())
        self._plans.append(plan)
        return [segment for segment, _ in plan.sent]

    def _fill(self, segment: Segment, slot: _Slot, assessment: Assessment) -> None:
        slot.assessment = assessment
        self._bytes += len(segment.source) + len(segment.translation)
        self._bytes += _BYTES_OF_A_RECORD * (1 + len(assessment.findings))
