"""The one thread that runs the Scorer. Requests take turns on it, and the event loop stays free."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

from qelens.records import Segment
from qelens.reports.run import score_job
from qelens.reports.summary import Scored
from qelens.scoring.scorer import Scorer
from qelens.server.guard import overloaded

Result = TypeVar("Result")

MAX_WAITING = 64
# A long request gives way this often, so that a short one behind it waits little.
_SECONDS_A_TURN = 0.02


class Engine:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._waiting = 0

    def admit(self) -> None:
        """Call before new work. What has been admitted is always finished."""
        if self._waiting >= MAX_WAITING:
            raise overloaded("Too many requests are waiting to be scored.")

    async def run(self, work: Callable[[], Result]) -> Result:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1

    async def in_turns(self, lazy: Iterator[Result]) -> AsyncIterator[list[Result]]:
        finished = False
        while not finished:
            results, finished = await self.run(lambda: _take_turn(lazy))
            yield results

    async def score(self, segments: Iterable[Segment]) -> list[Scored]:
        return [scored async for turn in self.in_turns(score_job(self.scorer, segments)) for scored in turn]

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def _take_turn(lazy: Iterator[Result]) -> tuple[list[Result], bool]:
    deadline = monotonic() + _SECONDS_A_TURN
    results = []
    for result in lazy:
        results.append(result)
        if monotonic() > deadline:
            return results, False
    return results, True
