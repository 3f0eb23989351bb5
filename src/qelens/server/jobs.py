"""A job under review: scored once, and then kept in step with the graph."""

import asyncio
from collections.abc import Mapping
from typing import Any

from qelens.records import Segment
from qelens.reports.html import overview_data, segment_data
from qelens.reports.overview import Overview, overview_of
from qelens.reports.run import score_job
from qelens.reports.summary import Scored
from qelens.server.editor import Editor
from qelens.server.engine import Engine
from qelens.server.reach import Keys
from qelens.server.uploads import Upload


class ReviewJob:
    def __init__(
        self, upload: Upload, segments: list[Segment], engine: Engine, editor: Editor | None
    ) -> None:
        self.upload = upload
        self.segments = segments
        self.scored: list[Scored] = []
        self._engine = engine
        self._editor = editor
        self._keys: list[Keys] = []
        self._revision = 0
        # Counts the refreshes that changed something; a page asks for what changed after its own count.
        self._version = 1
        self._changed_in = [1] * len(segments)
        self._refreshing = asyncio.Lock()
        self.scoring = asyncio.create_task(self._score())

    async def view(self, since: int) -> Mapping[str, Any]:
        """The overview, and the segments that changed after version `since`."""
        overview = await self.refresh()
        version = self._version
        changed = [entry for entry in enumerate(self.scored) if self._changed_in[entry[0]] > since]
        return {
            "version": version,
            "title": overview.title,
            "notes": self.upload.job.notes,
            "signature": overview.signature,
            "overview": overview_data(overview),
            "segments": await asyncio.to_thread(segment_data, changed, self._engine.scorer.evidence),
        }

    async def refresh(self) -> Overview:
        """Score again whatever the graph's changes can have reached."""
        await asyncio.shield(self.scoring)
        scorer = self._engine.scorer
        async with self._refreshing:
            if self._editor:
                revision, reaches = await asyncio.to_thread(self._editor.changes_since, self._revision)
                reached = [
                    n for n, keys in enumerate(self._keys) if any(reach.touches(keys) for reach in reaches)
                ]
                self._take(reached, await self._engine.score(self.segments[number] for number in reached))
                self._revision = revision
            signature = await self._engine.run(lambda: scorer.signature)
            passed_over = self.upload.job.passed_over
            return await asyncio.to_thread(overview_of, self.scored, scorer.evidence, passed_over, signature)

    def close(self) -> None:
        self.scoring.cancel()
        self.upload.close()

    async def _score(self) -> None:
        if self._editor:
            graph = self._editor.graph
            self._revision = await asyncio.to_thread(lambda: graph.revision)
        keyed = ((scored, Keys.of(scored)) for scored in score_job(self._engine.scorer, self.segments))
        async for turn in self._engine.in_turns(keyed):
            self.scored += (scored for scored, _ in turn)
            self._keys += (keys for _, keys in turn)
        if self._editor:
            self._editor.notice(self.scored)

    def _take(self, numbers: list[int], rescored: list[Scored]) -> None:
        self._version += 1
        for number, scored in zip(numbers, rescored, strict=True):
            self.scored[number] = scored
            self._changed_in[number] = self._version
