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
    # What the job had not seen before, and which of that was sent to be assessed.
    new: list[_Likeness] = []
    sent: list[tuple[Segment, _Slot]] = []


class Reuse:
    """For one pass over a job."""

    def __init__(self, assessor: Assessor, cache: "AssessmentCache | None") -> None:
        self._assessor, self._cache = assessor, cache
        self._slots: dict[_Likeness, _Slot] = {}
        self._plans: deque[_Plan] = deque()
        # What each finished chunk added to the slots and about how many bytes that takes, oldest first.
        self._remembered: deque[tuple[list[_Likeness], int]] = deque()
        self._bytes = 0

    def assessed(
        self, chunks: Iterable[list[Segment]], assess: AssessChunks
    ) -> Iterator[tuple[Segment, Assessment]]:
        for assessments in assess(map(self._unseen, chunks)):
            plan = self._plans.popleft()
            for (_, slot), assessment in zip(plan.sent, assessments, strict=True):
                slot.assessment = assessment
            if self._cache:
                self._cache.add(assessments)
            size = 0
            for segment, slot in zip(plan.chunk, plan.slots, strict=True):
                assert slot.assessment is not None
                size += len(segment.source) + len(segment.translation)
                size += _BYTES_OF_A_RECORD * (1 + len(slot.assessment.findings))
                yield segment, slot.assessment
            self._remember(plan.new, size * len(plan.new) // len(plan.chunk))

    def _unseen(self, chunk: list[Segment]) -> list[Segment]:
        plan = _Plan(chunk)
        for segment in chunk:
            stamp, context = self._assessor.stamp(segment.languages), segment.context.without_remarks
            likeness = stamp, segment.source, segment.translation, context
            if (slot := self._slots.setdefault(likeness, fresh := _Slot())) is fresh:
                plan.new.append(likeness)
                plan.sent.append((replace(segment, context=context), slot))
            plan.slots.append(slot)
        if self._cache:
            wanted = {self._assessor.identity(segment): (segment, slot) for segment, slot in plan.sent}
            for stored in self._cache.find(list(wanted)):
                wanted.pop(stored.identity)[1].assessment = stored
            plan.sent = list(wanted.values())
        self._plans.append(plan)
        return [segment for segment, _ in plan.sent]

    def _remember(self, new: list[_Likeness], size: int) -> None:
        """A little is forgotten at a time, so that its memory is used again while the processor has it."""
        if new:
            self._remembered.append((new, size))
        self._bytes += size
        while self._bytes > _MOST_BYTES_REMEMBERED:
            oldest, freed = self._remembered.popleft()
            self._bytes -= freed
            for likeness in oldest:
                del self._slots[likeness]
