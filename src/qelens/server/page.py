"""The workbench's page, and its routes for trying a pair and for browsing terms."""

from asyncio import to_thread
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from qelens.files.formats import FORMATS
from qelens.reports.pages import environment
from qelens.reports.views import Example, Pair, segment_views
from qelens.scoring.term_queue import pending_terms
from qelens.server import messages
from qelens.server.api import TheTerms, Words, segments_to_score
from qelens.server.guard import MAX_BODY_BYTES
from qelens.server.messages import answer, described
from qelens.server.service import TheService
from qelens.server.term_views import describe_term, term_view

router = APIRouter(tags=["workbench"])

_CARDS = 50

Page = Annotated[int, Query(ge=1, le=100_000)]


@cache
def _page() -> tuple[str, str]:
    """The page, and the security policy in its head."""
    endings = sorted({name.removeprefix("*") for known in FORMATS for name in known.names})
    template = environment().get_template("workbench.html")
    rendered = template.make_module({"endings": endings, "largest_upload": MAX_BODY_BYTES})
    return str(rendered), vars(rendered)["policy"]


@router.get("/", include_in_schema=False)
async def page() -> Response:
    html, policy = _page()
    # Only a header can forbid other pages to frame this one.
    return HTMLResponse(html, headers={"Content-Security-Policy": f"{policy}; frame-ancestors 'none'"})


@router.post("/api/preview", **described(takes=messages.ScoreRequest))
async def preview(request: Request, service: TheService) -> Response:
    """Segments in the page's own form. They may be half typed, so nothing joins the queue."""
    job = await service.engine.score(await segments_to_score(request, service))
    return answer(await service.engine.run(segment_views, enumerate(job, 1), describe_term(service.scorer)))


@router.get("/api/cards/terms", **described())
def term_cards(terms: TheTerms, text: Words = "", page: Page = 1) -> Response:
    """A page of the terms that have `text` on either side."""
    found = terms.search(text, page * _CARDS + 1)[(page - 1) * _CARDS :]
    cards = [term_view(terms, entry[0].source, entry) for entry in found[:_CARDS]]
    return answer({"pair": Pair.of(terms.languages), "cards": cards, "more": len(found) > _CARDS})


@router.get("/api/cards/pending", **described())
async def pending_cards(service: TheService, terms: TheTerms, page: Page = 1) -> Response:
    """A page of the queue."""
    editor = service.require_editor()
    await editor.record_noticed()
    found = (await to_thread(pending_terms, terms, page * _CARDS + 1))[(page - 1) * _CARDS :]
    cards = [
        {
            "source": term.source,
            "count": term.count,
            "suggestion": term.suggestion,
            "example": Example.of(term.example_source, term.example_translation, terms.languages),
        }
        for term in found[:_CARDS]
    ]
    about = {"pair": Pair.of(terms.languages), "recording": editor.records_unknown}
    return answer(about | {"cards": cards, "more": len(found) > _CARDS})
