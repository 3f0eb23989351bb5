"""The routes for programs: scoring, terms, the pending queue and health."""

from asyncio import to_thread
from collections.abc import Callable
from typing import Annotated

import regex
from fastapi import APIRouter, Depends, HTTPException, Path, Query, Request, Response

from qelens.errors import InputError
from qelens.graph.decisions import LONGEST_TERM
from qelens.graph.terminology import Terminology
from qelens.records import Segment, Term
from qelens.scoring.term_queue import pending_terms
from qelens.server import messages
from qelens.server.messages import answer, described, read_body
from qelens.server.service import TheService
from qelens.text.analysis import Analyser
from qelens.version import __version__

router = APIRouter(prefix="/api")

_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Line_Break=Complex_Context}]")

Tag = Annotated[str | None, Query(max_length=35)]
Limit = Annotated[int, Query(ge=1, le=1000)]
Words = Annotated[str, Query(max_length=LONGEST_TERM)]


def _terminology(service: TheService, source_lang: Tag = None, target_lang: Tag = None) -> Terminology:
    languages = service.scorer.default_languages.fill(source_lang, target_lang)
    return service.require_editor().terminology(*languages)


TheTerms = Annotated[Terminology, Depends(_terminology)]


@router.get("/health", **described(messages.Health))
async def health() -> Response:
    return answer(messages.Health("ok", __version__))


@router.get("/about", **described(messages.About))
async def about(service: TheService) -> Response:
    """The language pairs on offer, and the signature of the scores."""
    pairs, signature = await service.engine.run(lambda: (service.pairs, service.scorer.signature))
    return answer(messages.About(list(map(list, pairs)), service.editor is not None, signature))


@router.post("/score", **described(messages.Estimates, messages.ScoreRequest))
async def score(request: Request, service: TheService) -> Response:
    """The rows of `qelens score -o OUT.jsonl`. With `--record-unknown`, unknown terms join the queue."""
    segments = await segments_to_score(request, service)
    await service.engine.run(service.require_terms_for, segments)
    job = await service.engine.score(segments)
    if service.editor:
        service.editor.notice(job)
    return answer(messages.Estimates(job))


async def segments_to_score(request: Request, service: TheService) -> list[Segment]:
    service.engine.admit()
    body = await read_body(request, messages.ScoreRequest)
    if len(body.segments) > messages.MAX_SEGMENTS:
        raise HTTPException(
            413, f"A request holds {messages.MAX_SEGMENTS:,} segments at most. Send it in parts."
        )
    return [
        Segment(
            segment.source,
            segment.translation,
            id=number if segment.id is None else segment.id,
            source_lang=segment.source_lang or body.source_lang,
            target_lang=segment.target_lang or body.target_lang,
        )
        for number, segment in enumerate(body.segments, 1)
    ]


@router.get("/terms", **described(messages.Terms))
def look_up(terms: TheTerms, source: Words) -> Response:
    """The translations of a source term in any inflection, best first."""
    return answer(messages.Terms(terms.lookup(source)))


@router.get("/terms/sources", **described(messages.Entries))
def look_up_sources(terms: TheTerms, translation: Words) -> Response:
    """The terms that have this as an accepted translation, commonest first."""
    known = [
        term for term in terms.lookup_translation(translation) if term.status not in ("forbidden", "rejected")
    ]
    return answer(messages.Entries([terms.lookup(term.source) for term in known]))


@router.get("/terms/search", **described(messages.Entries))
def search(terms: TheTerms, text: Words = "", limit: Limit = 50) -> Response:
    """The terms that have `text` in the source or in a translation."""
    return answer(messages.Entries(terms.search(text, limit)))


@router.post("/terms", **described(messages.Decision, messages.NewTerm))
async def add(request: Request, service: TheService) -> Response:
    """Prescribe a translation (`preferred`), accept one beside the others (`admitted`), or forbid one."""
    body = await read_body(request, messages.NewTerm)
    term = Term(body.source, body.target, body.status, body.case_sensitive, body.type)

    def decide(terms: Terminology) -> int:
        if body.seen_in is not None and not _has_words(terms.target_analyser, body.seen_in, body.target):
            raise InputError(f"“{body.target}” is not in the translation. Give whole words that it has.")
        return terms.add(term, queued=body.queued, number=body.decision)

    return await _decide(service, body, decide)


@router.post("/terms/reject", **described(messages.Decision, messages.Rejection))
async def reject(request: Request, service: TheService) -> Response:
    """Withdraw a translation or, with no `target`, stop checking the term."""
    body = await read_body(request, messages.Rejection)
    term = Term(body.source, body.target, "rejected")
    return await _decide(service, body, lambda terms: terms.add(term, number=body.decision))


@router.post("/terms/resume", **described(messages.Decision, messages.SourceTerm))
async def resume(request: Request, service: TheService) -> Response:
    """Check a stopped term again, as it was before."""
    body = await read_body(request, messages.SourceTerm)
    return await _decide(service, body, lambda terms: terms.resume(body.source, number=body.decision))


async def _decide(
    service: TheService, body: messages.SourceTerm | messages.NewTerm, decide: Callable[[Terminology], int]
) -> Response:
    def decided() -> int:
        terms = _terminology(service, body.source_lang, body.target_lang)
        editor = service.require_editor()
        return editor.decide(terms, body.source, lambda: decide(terms), body.decision, body.version)

    return answer(messages.Decision(await to_thread(decided)))


def _has_words(analyser: Analyser, text: str, words: str) -> bool:
    """In any inflection. Where words run together, any stretch may be one."""
    if _UNSPACED.search(words):
        return words.strip() in text
    whole = regex.search(rf"(?<!\w){regex.escape(words.strip())}(?!\w)", text, regex.IGNORECASE)
    return bool(whole) or f" {analyser.key(words)} " in f" {analyser.key(text)} "


@router.delete("/decisions/{decision}", **described(messages.Decision))
def undo(service: TheService, decision: Annotated[int, Path(ge=0, le=2**53)]) -> Response:
    if not service.require_editor().undo(decision):
        raise HTTPException(404, f"This graph has no decision {decision}. It may be undone already.")
    return answer(messages.Decision(decision))


@router.get("/pending", **described(messages.Queue))
async def pending(service: TheService, terms: TheTerms, limit: Limit = 100) -> Response:
    """Unknown terms, commonest first. A suggestion counts for nothing until a person adds it."""
    editor = service.require_editor()
    await editor.record_noticed()
    return answer(messages.Queue(await to_thread(pending_terms, terms, limit), editor.records_unknown))
