"""The service's changes to the graph: people's decisions, and the queue of unknown terms."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from qelens.errors import GraphError, InputError, QelensError
from qelens.graph.opening import undo
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Estimate
from qelens.reports.views import TermView
from qelens.scoring.term_queue import TermQueue
from qelens.server.term_views import term_version, term_view
from qelens.workspace.reach import EVERYTHING, Reach

_SECONDS_BETWEEN_RECORDINGS = 0.25
_MOST_REMEMBERED = 10_000


class StaleTerm(QelensError):
    """A decision names a version of its term that is no longer the graph's."""

    def __init__(self, term: TermView) -> None:
        super().__init__(f"“{term.source}” has a decision that you have not seen, so yours was not stored.")
        self.term = term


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
        # The graph forgets these, but a late copy of a request must not make one again.
        self._undone: set[int] = set()

    def terminology(self, source_lang: str | None, target_lang: str | None) -> Terminology:
        return Terminology(self.graph, self.graph.require_pair(source_lang, target_lang))

    def decide(
        self,
        terminology: Terminology,
        source: str,
        decide: Callable[[], int],
        number: int | None = None,
        version: str | None = None,
    ) -> int:
        """Run `decide`, which is about the term `source`. It is on disk by the time it returns.

        With a `number` that it has had before, nothing is done. A `version` must still be the term's.
        """
        with self._changing():
            if number and self._has_made(terminology, source, number):
                return number
            if version not in (None, term_version(terminology, source)):
                raise StaleTerm(term_view(terminology, source))
            decision = decide()
            reach = Reach.of(terminology, source)
            _remember(self._reach_of_decision, decision, reach)
            _remember(self._reach_of_revision, self.graph.revision, reach)
        return decision

    def undo(self, decision: int) -> bool:
        with self._changing():
            undone = undo(self.graph, decision)
            if undone and (reach := self._reach_of_decision.get(decision)):
                _remember(self._reach_of_revision, self.graph.revision, reach)
        if undone:
            self._undone.add(decision)
        return undone

    def reaches_between(self, earlier: int, later: int) -> list[Reach]:
        """How far the changes between two revisions reach. One made elsewhere reaches all."""
        reaches = [self._reach_of_revision.get(step) for step in range(earlier + 1, later + 1)]
        return [EVERYTHING] if None in reaches else list(filter(None, reaches))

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

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A reach is noted before its commit, as others may ask at once. A failed commit must leave none."""
        try:
            with self.graph.writing():
                yield
        except GraphError:
            self._reach_of_revision.clear()
            raise

    def _has_made(self, terminology: Terminology, source: str, number: int) -> bool:
        lines = terminology.decisions("source", terminology.source_analyser.key(source))
        if number in self._undone or any(line.number == number for line in lines):
            return True
        if self.graph.query("SELECT 1 FROM decisions WHERE number = ?", [number]):
            raise InputError("A decision on another term has this number. Draw another.")
        return False


def _remember(reaches: dict[int, Reach], number: int, reach: Reach) -> None:
    if len(reaches) > _MOST_REMEMBERED:
        reaches.clear()
    reaches[number] = reach
