"""The workbench for the routes: its work runs on the engine's thread, and scoring goes on in between."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

from msgspec.structs import asdict

from qelens.errors import QelensError
from qelens.files.baseline import Baseline
from qelens.records import Estimate
from qelens.reports.views import Pair, segment_views
from qelens.runs.run import signature_of
from qelens.server.editor import Editor
from qelens.server.engine import Engine
from qelens.server.term_views import describe_term
from qelens.workspace.exports import Exports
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
        self._keep_scoring(job)
        return result

    async def open(self, job: str) -> None:
        await self.run(job, lambda bench: None)

    async def listed(self) -> list[dict[str, Any]]:
        """Every job. One whose scoring was cut short goes on; if it cannot, its own page says why."""
        views = await self._engine.run(lambda: [job_view(self.bench, job) for job in self.bench.store.jobs()])
        for view in views:
            if not view["finished"]:
                with suppress(QelensError):
                    await self.open(view["job"])
        return views

    def raise_failure(self, job: str) -> None:
        """That of the job's last scoring, which starts again."""
        if (task := self._scoring.get(job)) and task.done() and (failure := task.exception()):
            self._keep_scoring(job)
            raise failure

    async def export(self, job: str, make: Callable[[Exports], Result], *, whole: bool = False) -> Result:
        """Of the segments scored so far; if `whole`, once all are."""

        def begin(bench: Workbench) -> Exports:
            return Exports(bench, bench.store.job(job), signature_of(bench.scorer, bench.baseline))

        def made(exports: Exports) -> Result:
            with closing(exports):
                return make(exports)

        exports = await self.run(job, begin)
        if whole:
            await asyncio.shield(self._keep_scoring(job))
        return await asyncio.to_thread(made, exports)

    def close(self) -> None:
        for task in self._scoring.values():
            task.cancel()

    def _keep_scoring(self, job: str) -> asyncio.Task[None]:
        if job not in self._scoring or self._scoring[job].done():
            task = self._scoring[job] = asyncio.create_task(self._score(job))
            # A failure is for whoever asks about the job. Left unread, asyncio would log its message.
            task.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._scoring[job]

    async def _score(self, job: str) -> None:
        more = True
        while more:
            more, first_scored = await self._engine.run(self._turn, job)
            if self._editor and first_scored:
                self._editor.notice(first_scored)

    def _turn(self, job: str) -> tuple[bool, list[Estimate]]:
        more = self.bench.catch_up(job)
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
        "successor": bench.store.successor(job),
        "finished": tally.scored == tally.segments,
        **asdict(tally),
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
            "received": row.segment.translation if row.is_corrected else None,
        }
        for row, estimate in zip(rows, estimates, strict=True)
    }
    views = segment_views(numbered, describe_term(bench.scorer))
    return {"job": job_view(bench, bench.store.job(job)), "views": views, "work": work}
