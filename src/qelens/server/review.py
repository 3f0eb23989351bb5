"""The review page, and the routes that only it needs."""

import secrets
from asyncio import to_thread
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response, UploadFile
from fastapi.responses import HTMLResponse

from qelens.files.jobs import ReadOptions
from qelens.reports.html import overview_data, segment_data
from qelens.reports.overview import Overview
from qelens.reports.pages import environment
from qelens.reports.workbook import write_workbook
from qelens.server import messages
from qelens.server.api import segments_to_score
from qelens.server.guard import overloaded
from qelens.server.jobs import ReviewJob
from qelens.server.messages import answer, described
from qelens.server.service import TheService
from qelens.server.uploads import Upload

MAX_JOBS = 16

router = APIRouter(tags=["review page"])

Choice = Annotated[str, Form(max_length=100, pattern=r"^[^\x00]*$")]


async def _job(service: TheService, job: str) -> ReviewJob:
    if job not in service.jobs:
        raise HTTPException(404, "The service no longer holds this job. Upload it again; decisions are kept.")
    # Moved to the end, so that the one left alone longest is the first to go.
    service.jobs[job] = service.jobs.pop(job)
    return service.jobs[job]


TheJob = Annotated[ReviewJob, Depends(_job)]


async def _refreshed(review: TheJob) -> ReviewJob:
    await review.refresh()
    return review


FreshJob = Annotated[ReviewJob, Depends(_refreshed)]


@cache
def _page() -> tuple[str, str]:
    """The page, and the security policy in its head."""
    rendered = environment().get_template("review.html").make_module()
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
    return answer(await to_thread(segment_data, enumerate(job), service.scorer.terms.known_terms))


@router.post("/api/jobs", status_code=202, **described())
async def upload(
    service: TheService,
    files: list[UploadFile],
    sources: UploadFile | None = None,
    source_lang: Choice = "",
    target_lang: Choice = "",
    source_column: Choice = "",
    translation_column: Choice = "",
    encoding: Choice = "",
    skip_approved: Annotated[bool, Form()] = False,
) -> Response:
    """Read a job in any format, and start to score it."""
    service.engine.admit()
    options = ReadOptions(
        source_lang=source_lang or None,
        target_lang=target_lang or None,
        source_column=source_column or None,
        translation_column=translation_column or None,
        encoding=encoding or None,
        skip_approved=skip_approved,
        fallback_languages=service.default_pair,
    )
    stored = await to_thread(Upload, files, sources, options)
    try:
        segments = await to_thread(stored.read)
        _make_room(service.jobs)
    except BaseException:
        stored.close()
        raise
    name = secrets.token_urlsafe()
    service.jobs[name] = ReviewJob(stored, segments, service.engine, service.editor)
    return answer({"job": name}, 202)


def _make_room(jobs: dict[str, ReviewJob]) -> None:
    if len(jobs) >= MAX_JOBS:
        idle = next((name for name, job in jobs.items() if job.scoring.done()), None)
        if idle is None:
            raise overloaded("Too many jobs are being scored.")
        jobs.pop(idle).close()


@router.get("/api/jobs/{job}", **described())
async def progress(review: TheJob) -> Response:
    if finished := review.scoring.done():
        review.scoring.result()
    return answer({"finished": finished, "scored": len(review.scored), "segments": len(review.segments)})


@router.get("/api/jobs/{job}/segments", **described())
async def segments(review: FreshJob, service: TheService, since: Annotated[int, Query(ge=0)] = 0) -> Response:
    """The job as the graph now stands. With `since`, only the segments scored again after that version."""
    version, changed = review.version, review.changed_since(since)
    return answer(
        {
            "version": version,
            "segments": await to_thread(segment_data, changed, service.scorer.terms.known_terms),
        }
    )


@router.get("/api/jobs/{job}/overview", **described())
async def overview(review: FreshJob) -> Response:
    whole = await review.overview()
    about = {"title": whole.title, "notes": review.upload.job.notes, "signature": whole.signature}
    return answer(about | {"overview": overview_data(whole)})


@router.get("/api/jobs/{job}/xlsx", **described())
async def workbook(review: FreshJob) -> Response:
    whole = await review.overview()
    return _download(f"{whole.title}.review.xlsx", await to_thread(_workbook_bytes, review, whole))


@router.get("/api/jobs/{job}/annotated", **described())
async def annotated(review: FreshJob) -> Response:
    return _download(*await to_thread(review.upload.annotated, review.scored))


def _workbook_bytes(review: ReviewJob, whole: Overview) -> bytes:
    with TemporaryDirectory(prefix="qelens-") as folder:
        path = Path(folder, "review.xlsx")
        write_workbook(path, review.scored, whole)
        return path.read_bytes()


def _download(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, headers=headers, media_type="application/octet-stream")
