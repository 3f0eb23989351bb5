"""What the routes share, and its life from start to shutdown."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Request

from qelens.files.baseline import Baseline
from qelens.graph.store import Graph
from qelens.records import Languages, Segment
from qelens.scoring.scorer import Scorer
from qelens.server.editor import Editor
from qelens.server.engine import Engine
from qelens.server.jobs import Jobs
from qelens.workspace.store import Workspace


class Service:
    def __init__(
        self, scorer: Scorer, workspace: Workspace, baseline: Baseline | None, *, record_unknown: bool
    ) -> None:
        self.scorer = scorer
        self.engine = Engine(scorer)
        # With a connection of its own, so that a search or an edit holds up no scoring.
        graph = scorer.graph
        self.editor = Editor(Graph(graph.path) if graph.path else graph, record_unknown) if graph else None
        self.default_pair = scorer.languages
        self.jobs = Jobs(workspace, self.engine, self.editor, baseline)

    @property
    def pairs(self) -> list[Languages]:
        """The default pair first."""
        stored = self.editor.graph.pairs if self.editor else []
        return list(dict.fromkeys(filter(None, [self.scorer.languages, *stored])))

    def warm_up(self) -> None:
        """Load every model now, so that no request pays for it."""
        for source_lang, target_lang in self.pairs:
            sample = {
                "source": "ready",
                "translation": "ready?",
                "source_lang": source_lang,
                "target_lang": target_lang,
            }
            list(self.scorer.score_all([sample]))

    def require_editor(self) -> Editor:
        if not self.editor:
            raise HTTPException(409, "The service has no graph. Start it with --graph.")
        return self.editor

    def require_terms_for(self, segments: Iterable[Segment]) -> None:
        """A job in a pair that the graph lacks is told so on its page. A program would never notice."""
        for languages in {self.scorer.default_languages.of(segment) for segment in segments}:
            if self.scorer.graph and languages not in self.scorer.terms.checks:
                self.scorer.graph.require_pair(*languages)

    @asynccontextmanager
    async def lifespan(self, app: FastAPI) -> AsyncIterator[None]:
        recorder = asyncio.create_task(self.editor.keep_recording()) if self.editor else None
        await self.jobs.listed()
        yield
        self.jobs.close()
        self.engine.close()
        # So that no job is scored anew for decisions whose reach is forgotten with this process.
        self.jobs.bench.follow_graph()
        self.jobs.bench.store.close()
        if self.editor and recorder:
            await self.editor.record_noticed()
            recorder.cancel()


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]
