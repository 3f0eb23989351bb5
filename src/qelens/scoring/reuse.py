"""Assessing only the segments that neither this job nor a cache has seen."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from qelens.records import Segment
from qelens.scoring.assessment import Assessment, Identity

if TYPE_CHECKING:
    from qelens.scoring.assessment_cache import AssessmentCache

# One list of assessments for each chunk, in order. It may take several chunks before it gives the first list.
AssessChunks = Callable[[Iterator[list[Segment]]], Iterator[list[Assessment]]]

# Assessments and their findings, together. Each takes some 400 bytes.
_MOST_REMEMBERED = 150_000


class _Slot(Struct, gc=False):
    """Shared by all the segments of one identity. It is empty until the first of them has been assessed."""

    assessment: Assessment | None = None


class _Plan(Struct):
    chunk: list[Segment]
    slots: list[_Slot] = []
    # What was sent to be assessed.
    new: dict[Identity, tuple[Segment, _Slot]] = {}


class Reuse:
    """For one pass over a job."""

    def __init__(self, identify: Callable[[Segment], Identity], cache: "AssessmentCache | None") -> None:
        self._identify, self._cache = identify, cache
        self._slots: dict[Identity, _Slot] = {}
        self._remembered = 0
        self._plans: deque[_Plan] = deque()

    def assessed(
        self, chunks: Iterable[list[Segment]], assess: AssessChunks
    ) -> Iterator[tuple[Segment, Assessment]]:
        for assessments in assess(map(self._unseen, chunks)):
            plan = self._plans.popleft()
            for (_, slot), assessment in zip(plan.new.values(), assessments, strict=True):
                self._fill(slot, assessment)
            if self._cache:
                self._cache.add(assessments)
            for segment, slot in zip(plan.chunk, plan.slots, strict=True):
                assert slot.assessment is not None
                yield segment, slot.assessment

    def _unseen(self, chunk: list[Segment]) -> list[Segment]:
        if self._remembered > _MOST_REMEMBERED:
            self._slots, self._remembered = {}, 0
        plan = _Plan(chunk)
        for segment in chunk:
            identity = self._identify(segment)
            if (slot := self._slots.get(identity)) is None:
                slot = self._slots[identity] = _Slot()
                plan.new[identity] = segment, slot
            plan.slots.append(slot)
        for stored in self._cache.find(list(plan.new)) if self._cache else ():
            self._fill(plan.new.pop(stored.identity)[1], stored)
        self._plans.append(plan)
        return [segment for segment, _ in plan.new.values()]

    def _fill(self, slot: _Slot, assessment: Assessment) -> None:
        slot.assessment = assessment
        self._remembered += 1 + len(assessment.findings)
