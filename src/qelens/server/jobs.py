"""The workbench for the routes: its work runs on the engine's thread, and scoring goes on in between."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from qelens.files.baseline import Baseline
from qelens.records import Estimate
from qelens.reports.views import Pair, segment_views, text_view
from qelens.server.editor import Editor
from qelens.server.engine import Engine
from qelens.server.term_views import describe_term
from qelens.workspace.exports import Snapshot
from qelens.workspace.rows import Job, Row
from qelens.workspace.store import Workspace
from qelens.workspace.workbench import Workbench

Result = TypeVar("Result")


class Jobs:
    def __init__(
        self, store: Workspace, engine: Engine, editor: Editor | None, baseline: Baseline | None
    ) -> None:
        self._engine, self._editor = engine, editor
        self._unnoticed: list[Estimate] = []
        reaches = editor.reaches_between if editor else lambda earlier, later: []
        self.bench = Workbench(store, engine.scorer, baseline, reaches, self._unnoticed.extend)
        self._scoring: dict[str, asyncio.Task[None]] = {}

    async def run(self, job: str, work: Callable[[Workbench], Result]) -> Result:
        def on_open_job() -> Result:
            self.bench.open(job)
            return work(self.bench)

        result = await self._engine.run(on_open_job)
        self.keep_scoring(job)
        return result

    def keep_scoring(self, job: str) -> asyncio.Task[None]:
        if job not in self._scoring or self._scoring[job].done():
            task = self._scoring[job] = asyncio.create_task(self._score(job))
            # A failure is for whoever asks about the job. Left unread, asyncio would log its message.
            task.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._scoring[job]

    async def listed(self) -> list[dict[str, Any]]:
        """Every job. One whose scoring was cut short goes on."""
        views = await self._engine.run(lambda: [job_view(self.bench, job) for job in self.bench.store.jobs()])
        for view in views:
            if not view["finished"]:
                self.keep_scoring(view["job"])
        return views

    def raise_failure(self, job: str) -> None:
        """That of the job's scoring, once. The next request tries again."""
        if job in self._scoring and self._scoring[job].done():
            self._scoring.pop(job).result()

    async def snapshot(self, job: str, *, whole: bool = True) -> Snapshot:
        """If `whole`, it waits for the scoring."""
        if whole:
            await self.run(job, lambda bench: None)
            await asyncio.shield(self.keep_scoring(job))
        return await self.run(job, lambda bench: Snapshot(bench, job))

    def close(self) -> None:
        for task in self._scoring.values():
            task.cancel()

    async def _score(self, job: str) -> None:
        more = True
        while more:
            more, first_scored = await self._engine.run(self._turn, job)
            if self._editor and first_scored:
                self._editor.notice(first_scored)

    def _turn(self, job: str) -> tuple[bool, list[Estimate]]:
        more = bool(self.bench.store.find_job(job) and self.bench.open(job) and self.bench.catch_up(job))
        first_scored = self._unnoticed.copy()
        self._unnoticed.clear()
        return more, first_scored


def job_view(bench: Workbench, job: Job) -> dict[str, Any]:
    tally, origin = bench.store.tally(job.id), job.origin
    return {
        "job": job.id,
        "title": origin.title,
        "created": job.created,
        "pairs": list(map(Pair.of, origin.pairs)),
        "version": job.version,
        "clock": job.clock,
        "finished": tally.scored == tally.segments,
        **{name: getattr(tally, name) for name in tally.__struct_fields__},
    }


def rows_view(bench: Workbench, job: str, rows: Sequence[Row]) -> dict[str, Any]:
    """Segments as the reports have them, with the work on each and the job's progress."""
    estimates = list(map(bench.estimate, rows))
    numbered = zip((row.number for row in rows), estimates, strict=True)
    work = {
        row.number: {
            "version": row.version,
            "standing": row.standing(estimate),
            "approved": row.work.approved,
            "dismissed": row.work.dismissed,
            "received": text_view(row.segment.translation, estimate.target_lang)
            if row.is_corrected
            else None,
        }
        for row, estimate in zip(rows, estimates, strict=True)
    }
    views = segment_views(numbered, describe_term(bench.scorer))
    return {"job": job_view(bench, bench.store.job(job)), "views": views, "work": work}
