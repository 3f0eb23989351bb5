"""The one thread that runs the Scorer. Requests take turns on it, and the event loop stays free."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from qelens.records import Estimate, Segment
from qelens.scoring.scorer import Scorer
from qelens.scoring.segments import batches
from qelens.server.guard import overloaded

Result = TypeVar("Result")

MAX_WAITING = 64
# A long request gives way after this much text, so that a short one behind it waits little.
_CHARACTERS_A_FAST_TURN = 40_000
_CHARACTERS_AN_ENCODER_TURN = 8_000


class Engine:
    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._waiting = 0

    def admit(self) -> None:
        """Call before new work. What has been admitted is always finished."""
        if self._waiting >= MAX_WAITING:
            raise overloaded("Too many requests are waiting to be scored.")

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        finally:
            self._waiting -= 1

    async def score_in_turns(self, segments: Iterable[Segment]) -> AsyncIterator[list[Estimate]]:
        size = _CHARACTERS_A_FAST_TURN if self.scorer.fast else _CHARACTERS_AN_ENCODER_TURN
        for turn in batches(segments, size):
            yield await self.run(lambda some: list(self.scorer.score_all(some)), turn)

    async def score(self, segments: Iterable[Segment]) -> list[Estimate]:
        return [estimate async for turn in self.score_in_turns(segments) for estimate in turn]

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
