"""The service's changes to the graph: people's decisions, and the queue of unknown terms."""

import asyncio
import logging
from collections.abc import Callable, Iterable

from qelens.errors import GraphError
from qelens.graph.opening import undo
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Estimate
from qelens.scoring.term_queue import TermQueue
from qelens.server.reach import EVERYTHING, Reach

_SECONDS_BETWEEN_RECORDINGS = 0.25
_MOST_REMEMBERED = 10_000


class Editor:
    """Its methods wait for the disk, so they belong on a thread, unless they say otherwise."""

    def __init__(self, graph: Graph, records_unknown: bool) -> None:
        self.graph = graph
        self.records_unknown = records_unknown
        self._unknown = TermQueue()
        self._noticed = asyncio.Event()
        self._recording = asyncio.Lock()
        self._reach_of_decision: dict[int, Reach] = {}
        self._reach_of_revision: dict[int, Reach] = {}

    def terminology(self, source_lang: str | None, target_lang: str | None) -> Terminology:
        return Terminology(self.graph, self.graph.require_pair(source_lang, target_lang))

    def decide(
        self,
        source_lang: str | None,
        target_lang: str | None,
        source: str,
        decide: Callable[[Terminology], int],
    ) -> int:
        """Run `decide`, which is about the term `source`. It is on disk by the time it returns."""
        terminology = self.terminology(source_lang, target_lang)
        with self.graph.writing():
            decision = decide(terminology)
            revision = self.graph.revision
        reach = Reach.of(terminology, source)
        _remember(self._reach_of_decision, decision, reach)
        _remember(self._reach_of_revision, revision, reach)
        return decision

    def undo(self, decision: int) -> bool:
        with self.graph.writing():
            undone = undo(self.graph, decision)
            revision = self.graph.revision
        if undone and (reach := self._reach_of_decision.get(decision)):
            _remember(self._reach_of_revision, revision, reach)
        return undone

    def changes_since(self, revision: int) -> tuple[int, list[Reach]]:
        """The graph's revision, and how far the changes up to it reach. One made elsewhere reaches all."""
        now = self.graph.revision
        reaches = [self._reach_of_revision.get(step) for step in range(revision + 1, now + 1)]
        return now, [EVERYTHING] if None in reaches or now < revision else list(filter(None, reaches))

    def notice(self, job: Iterable[Estimate]) -> None:
        """Count a job's unknown terms towards the queue, if the user asked. Call it on the event loop."""
        if not self.records_unknown:
            return
        for estimate in job:
            self._unknown.add(estimate)
        self._noticed.set()

    async def record_noticed(self) -> None:
        async with self._recording:
            unknown, self._unknown = self._unknown, TermQueue()
            try:
                await asyncio.to_thread(unknown.record, self.graph)
            except GraphError as error:
                logging.getLogger("uvicorn.error").warning("Unknown terms were not queued: %s", error)

    async def keep_recording(self) -> None:
        """Many requests share one write, and none waits for it."""
        while await self._noticed.wait():
            self._noticed.clear()
            await self.record_noticed()
            await asyncio.sleep(_SECONDS_BETWEEN_RECORDINGS)


def _remember(reaches: dict[int, Reach], number: int, reach: Reach) -> None:
    if len(reaches) > _MOST_REMEMBERED:
        reaches.clear()
    reaches[number] = reach
