"""The routes for stored jobs: adding one, listing its segments, writing to them, and downloading."""

import secrets
from asyncio import to_thread
from collections.abc import Callable
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Form, Path, Query, Request, Response, UploadFile
from msgspec.structs import replace

from qelens.files.jobs import ReadOptions
from qelens.reports.html import overview_view
from qelens.server import messages
from qelens.server.jobs import job_view, rows_view
from qelens.server.messages import answer, described, read_body
from qelens.server.service import TheService
from qelens.server.wording import for_the_page
from qelens.workspace.difference import difference
from qelens.workspace.exports import Exports
from qelens.workspace.intake import Upload, read_uploads
from qelens.workspace.lessons import Lessons
from qelens.workspace.listing import Filter, pair_name
from qelens.workspace.rows import Row
from qelens.workspace.workbench import Stale, Workbench

router = APIRouter(prefix="/api/jobs", tags=["workbench"])

_NAME = r"^[A-Za-z0-9_-]{1,64}$"
_MOST_SEGMENTS_SHOWN = 200
_NEIGHBOURS = 2

Name = Annotated[str, Path(pattern=_NAME)]
Number = Annotated[int, Path(ge=1, le=2**31)]
Choice = Annotated[str, Form(max_length=100, pattern=r"^[^\x00]*$")]
Export = Literal["corrected", "annotated", "xlsx", "html", "baseline", "labels"]


@router.get("", **described())
async def jobs(service: TheService) -> Response:
    """Every stored job, the newest first."""
    return answer({"jobs": await service.jobs.listed()})


@router.post("", status_code=202, **described())
async def upload(
    service: TheService,
    files: list[UploadFile],
    sources: UploadFile | None = None,
    job: Annotated[str | None, Form(pattern=_NAME, description="An id, so that a retry adds no job.")] = None,
    source_lang: Choice = "",
    target_lang: Choice = "",
    source_column: Choice = "",
    translation_column: Choice = "",
    encoding: Choice = "",
    skip_approved: Annotated[bool, Form()] = False,
) -> Response:
    """Read a job in any format, store it, and start to score it."""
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
    uploads = [Upload(file.filename or "", file.file) for file in files]
    originals = Upload(sources.filename or "", sources.file) if sources else None
    intake = await to_thread(read_uploads, uploads, originals, options, service.scorer)
    job = job or secrets.token_hex(8)
    await service.engine.run(service.jobs.bench.add, job, intake)
    await service.jobs.open(job)
    return answer({"job": job}, 202)


@router.get("/{job}", **described())
async def progress(service: TheService, job: Name) -> Response:
    """`clock` rises whenever a page should fetch its segments again."""
    service.jobs.raise_failure(job)
    return answer(await service.jobs.run(job, lambda bench: job_view(bench, bench.store.job(job))))


@router.delete("/{job}", **described())
async def delete(service: TheService, job: Name, version: int) -> Response:
    await service.engine.run(service.jobs.bench.delete, job, version)
    return answer({"job": job})


@router.get("/{job}/list", **described())
async def listing(
    request: Request, service: TheService, job: Name, segment: Annotated[int, Query(ge=0, le=2**31)] = 0
) -> Response:
    """The numbers of the segments that the query's filters let through, and of `segment` in any case."""
    wanted = messages.read_query(request, Filter)

    def listed(bench: Workbench) -> dict[str, Any]:
        stored = bench.store.job(job)
        numbers, kinds = bench.store.listed(job, wanted, segment)
        pairs = [
            {"language": pair_name(pair), "has_terms": pair in bench.scorer.terms.checks}
            for pair in stored.origin.pairs
        ]
        about = {"job": job_view(bench, stored), "files": stored.origin.files, "languages": pairs}
        return about | {"numbers": numbers, "kinds": kinds}

    return answer(await service.jobs.run(job, listed))


@router.get("/{job}/segments", **described())
async def segments(
    service: TheService,
    job: Name,
    numbers: Annotated[str, Query(pattern=r"^([0-9]{1,9}(,[0-9]{1,9})*)?$", description="As in 1,5,7.")] = "",
) -> Response:
    """200 at most. With no `numbers`, the first."""
    asked = [int(number) for number in numbers.split(",")] if numbers else range(1, _MOST_SEGMENTS_SHOWN + 1)
    wanted = asked[:_MOST_SEGMENTS_SHOWN]
    return answer(await service.jobs.run(job, lambda bench: rows_view(bench, job, bench.rows(job, wanted))))


@router.get("/{job}/segments/{number}", **described())
async def surroundings(service: TheService, job: Name, number: Number) -> Response:
    """A segment's neighbours in its file, its history, and the segments that its correction would fit."""

    def around(bench: Workbench) -> dict[str, Any]:
        row = bench.row(job, number)
        place = row.segment.file, row.segment.languages
        near = bench.rows(job, range(number - _NEIGHBOURS, number + _NEIGHBOURS + 1))
        neighbours = [other for other in near if (other.segment.file, other.segment.languages) == place]
        alike = [{"segment": other.number, "version": other.version} for other in bench.alike(job, row)]
        texts = row.segment.translation, row.current.translation
        return rows_view(bench, job, neighbours) | {
            "alike": alike,
            "history": bench.store.history(job, number),
            "difference": difference(*texts, row.segment.languages[1]) if row.is_corrected else [],
        }

    return answer(await service.jobs.run(job, around))


@router.post("/{job}/segments/{number}/draft", **described(takes=messages.Draft))
async def draft(request: Request, service: TheService, job: Name, number: Number) -> Response:
    """The segment as it would be with this translation. Nothing is stored."""
    service.engine.admit()
    text = (await read_body(request, messages.Draft)).translation
    return answer(
        await service.jobs.run(job, lambda bench: rows_view(bench, job, [bench.draft(job, number, text)]))
    )


@router.put("/{job}/writes/{write}", **described(takes=messages.Write))
async def write(request: Request, service: TheService, job: Name, write: Name) -> Response:
    """Correct, approve or dismiss, under an id of your choice. Sending it again changes nothing."""
    changes = (await read_body(request, messages.Write)).changes
    return await _written(service, job, lambda bench: bench.write(job, write, changes))


@router.delete("/{job}/writes/{write}", **described())
async def undo(service: TheService, job: Name, write: Name) -> Response:
    """Undo a write, unless a later one stands on its segments. Sending it again changes nothing."""
    return await _written(service, job, lambda bench: bench.undo(job, write))


async def _written(service: TheService, job: str, change: Callable[[Workbench], list[Row]]) -> Response:
    def attempt(bench: Workbench) -> Response:
        try:
            rows = change(bench)
            return answer(rows_view(bench, job, rows) | {"has_alike": bool(bench.alike(job, rows[0]))})
        except Stale as stale:
            return answer({"detail": str(stale)} | rows_view(bench, job, stale.rows), 409)

    return await service.jobs.run(job, attempt)


@router.get("/{job}/overview", **described())
async def overview(service: TheService, job: Name) -> Response:
    def added_up(exports: Exports) -> dict[str, Any]:
        whole, notes = exports.overview(), list(map(for_the_page, exports.origin.notes))
        return {"overview": overview_view(whole, whole), "notes": notes, "signature": whole.signature}

    return answer(await service.jobs.export(job, added_up))


@router.get("/{job}/lessons", **described(Lessons))
async def lessons(service: TheService, job: Name, language: str = "") -> Response:
    return answer(await service.jobs.export(job, lambda exports: exports.lessons(language)))


@router.get("/{job}/finish", **described())
async def finish(service: TheService, job: Name) -> Response:
    """What the downloads would hold, and each correction that its file cannot take."""

    def summed_up(exports: Exports) -> dict[str, Any]:
        return {
            "corrected": sum(row.is_corrected for row in exports.worked),
            "approved": sum(row.work.approved for row in exports.worked),
            "dismissed": sum(len(row.work.dismissed) for row in exports.worked),
            "annotatable": bool(exports.origin.annotatable),
            "refusals": [replace(each, reason=for_the_page(each.reason)) for each in exports.refusals()],
        }

    return answer(await service.jobs.export(job, summed_up))


@router.get("/{job}/{export}", **described())
async def download(service: TheService, job: Name, export: Export) -> Response:
    name, content = await service.jobs.export(job, getattr(Exports, export), whole=True)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, headers=headers, media_type="application/octet-stream")
