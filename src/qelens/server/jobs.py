"""A job under review: scored once, and then kept in step with the graph."""

import asyncio

from qelens.records import Estimate, Segment
from qelens.reports.overview import Overview, overview_of
from qelens.server.editor import Editor
from qelens.server.engine import Engine
from qelens.server.reach import Keys, Reach
from qelens.server.uploads import Upload


class ReviewJob:
    def __init__(
        self, upload: Upload, segments: list[Segment], engine: Engine, editor: Editor | None
    ) -> None:
        self.upload = upload
        self.segments = segments
        self.scored: list[Estimate] = []
        self._engine = engine
        self._editor = editor
        # By `Estimate.key`, so that a segment that recurs is looked at once.
        self._words: dict[str, Keys] = {}
        self._revision = 0
        # Counts the refreshes that changed something; a page asks for what changed after its own count.
        self.version = 1
        self._changed_in = [1] * len(segments)
        self._refreshing = asyncio.Lock()
        self.scoring = asyncio.create_task(self._score())
        # A failure is for whoever asks about the job. Left unread, asyncio would log its message.
        self.scoring.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def refresh(self) -> None:
        """Score again whatever the graph's changes can have reached."""
        await asyncio.shield(self.scoring)
        if not self._editor:
            return
        async with self._refreshing:
            revision, reaches = await asyncio.to_thread(self._editor.changes_since, self._revision)
            if reaches:
                reached = await asyncio.to_thread(self._reached_by, reaches)
                self._take(reached, await self._engine.score(self.segments[number] for number in reached))
            self._revision = revision

    def changed_since(self, version: int) -> list[tuple[int, Estimate]]:
        return [
            (number, scored)
            for number, scored in enumerate(self.scored)
            if self._changed_in[number] > version
        ]

    async def overview(self) -> Overview:
        scorer = self._engine.scorer
        signature = await self._engine.run(lambda: scorer.signature)
        passed_over = self.upload.job.passed_over
        return await asyncio.to_thread(
            overview_of, self.scored, scorer.terms.known_terms, passed_over, signature
        )

    def close(self) -> None:
        self.scoring.cancel()
        self.upload.close()

    async def _score(self) -> None:
        if self._editor:
            graph = self._editor.graph
            self._revision = await asyncio.to_thread(lambda: graph.revision)
        async for turn in self._engine.score_in_turns(self.segments):
            new = {estimate.key: estimate for estimate in turn if estimate.key not in self._words}
            self._words |= await self._engine.run(dict, zip(new, map(Keys.of, new.values()), strict=True))
            self.scored += turn
        if self._editor:
            self._editor.notice(self.scored)

    def _reached_by(self, reaches: list[Reach]) -> list[int]:
        reached = {
            key for key, words in self._words.items() if any(reach.touches(words) for reach in reaches)
        }
        return [number for number, estimate in enumerate(self.scored) if estimate.key in reached]

    def _take(self, numbers: list[int], rescored: list[Estimate]) -> None:
        self.version += 1
        for number, scored in zip(numbers, rescored, strict=True):
            self.scored[number] = scored
            self._changed_in[number] = self.version
