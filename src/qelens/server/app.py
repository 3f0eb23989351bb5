"""The web application: its routes, and how errors become statuses."""

import sqlite3
from collections.abc import Collection

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.types import ASGIApp

from qelens.errors import QelensError
from qelens.files.baseline import Baseline
from qelens.scoring.scorer import Scorer
from qelens.server import api, job_routes, page
from qelens.server.editor import StaleTerm
from qelens.server.guard import Guard, overloaded
from qelens.server.messages import Problem, answer, schemas
from qelens.server.service import Service
from qelens.server.wording import for_the_page
from qelens.version import __version__
from qelens.workspace.intake import TooLarge
from qelens.workspace.schema import workspace_path
from qelens.workspace.store import NotFound, Workspace
from qelens.workspace.workbench import Stale

_STATUSES = {NotFound: 404, Stale: 409, TooLarge: 413}
_ROUTES_OF_THE_PAGE = ("/api/jobs", "/api/preview", "/api/cards")


def create_app(
    scorer: Scorer,
    workspace: Workspace | None = None,
    *,
    baseline: Baseline | None = None,
    hosts: Collection[str] = (),
    token: str | None = None,
    record_unknown: bool = False,
) -> ASGIApp:
    workspace = workspace or Workspace(workspace_path(scorer.graph.path if scorer.graph else None))
    service = Service(scorer, workspace, baseline, record_unknown=record_unknown)
    service.warm_up()
    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(
        title="qelens",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        lifespan=service.lifespan,
        # A trace would carry the words of a look-up to any OpenTelemetry collector in the environment.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = service
    app.include_router(api.router)
    app.include_router(page.router)
    app.include_router(job_routes.router)
    app.exception_handler(QelensError)(_explain)
    app.exception_handler(RequestValidationError)(_explain_parameters)
    app.openapi().setdefault("components", {}).setdefault("schemas", {}).update(schemas())
    return Guard(app, hosts, token)


async def _explain(request: Request, error: QelensError) -> Response:
    if isinstance(error, StaleTerm):
        return answer({"detail": str(error), "term": error.term}, 409)
    service: Service = request.app.state.service
    graph, workspace = service.scorer.graph, service.jobs.bench.store
    message = str(error).replace(f"{workspace.path}:", "The workspace:")
    message = message.replace(f"{graph.path}:", "The graph:") if graph else message
    if request.url.path.startswith(_ROUTES_OF_THE_PAGE):
        message = for_the_page(message)
    if isinstance(error.__cause__, sqlite3.Error):
        raise overloaded(message)
    return answer(Problem(message), _STATUSES.get(type(error), 422))


async def _explain_parameters(request: Request, error: RequestValidationError) -> Response:
    causes = (f"{'.'.join(map(str, cause['loc']))}: {cause['msg']}" for cause in error.errors())
    return answer(Problem("; ".join(causes)), 422)
