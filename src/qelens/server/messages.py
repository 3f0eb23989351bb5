"""The JSON that the API takes and gives, and its description for OpenAPI."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from fastapi import HTTPException, Request, Response
from msgspec import Meta, Struct

from qelens.graph.rows import Pending
from qelens.graph.terminology import DECISION_NUMBERS
from qelens.records import Estimate, Term
from qelens.workspace.rows import Change
from qelens.workspace.workbench import MAX_CHANGES

MAX_SEGMENTS = 1000

Body = TypeVar("Body")
_Tag = Annotated[str, Meta(max_length=35, description="A BCP 47 tag; needless if the service has one pair.")]
_REFERENCE = "#/components/schemas/{name}"


class InLanguages(Struct, kw_only=True, forbid_unknown_fields=True):
    source_lang: _Tag | None = None
    target_lang: _Tag | None = None


class SegmentToScore(Struct):
    source: str
    translation: str
    id: int | str | None = None
    source_lang: _Tag | None = None
    target_lang: _Tag | None = None


class ScoreRequest(InLanguages):
    segments: Annotated[list[SegmentToScore], Meta(description=f"At most {MAX_SEGMENTS}.")]


class Deciding(InLanguages, kw_only=True):
    decision: (
        Annotated[
            int,
            Meta(
                ge=DECISION_NUMBERS.start,
                lt=DECISION_NUMBERS.stop,
                description="A number drawn by chance. A request that is sent again then changes nothing.",
            ),
        ]
        | None
    ) = None
    version: Annotated[str, Meta(description="The term's version that the writer saw.")] | None = None


class SourceTerm(Deciding):
    source: Annotated[str, Meta(min_length=1)]


class Rejection(SourceTerm):
    target: Annotated[str, Meta(description="Leave it out to stop the term being checked.")] = ""


class NewTerm(Deciding):
    source: str
    target: str = ""
    status: Literal["preferred", "admitted", "forbidden", "do-not-translate"] = "preferred"
    case_sensitive: bool = False
    type: Annotated[str, Meta(max_length=100)] | None = None
    queued: Annotated[
        str, Meta(description="The pending term that this settles, if `source` corrects it.")
    ] = ""
    seen_in: (
        Annotated[str, Meta(description="A translation that must have the words of `target`.")] | None
    ) = None


class Draft(Struct, forbid_unknown_fields=True):
    translation: str


class Write(Struct, forbid_unknown_fields=True):
    changes: Annotated[list[Change], Meta(min_length=1, max_length=MAX_CHANGES)]


class Estimates(Struct):
    estimates: list[Estimate]


class Terms(Struct):
    terms: list[Term]


class Entries(Struct):
    entries: list[list[Term]]


class Queue(Struct):
    pending: list[Pending]
    recording: Annotated[bool, Meta(description="Whether the service was started with --record-unknown.")]


class Decision(Struct):
    decision: int


class Health(Struct):
    status: Literal["ok"]
    version: str


class About(Struct):
    pairs: list[list[str]]
    has_graph: bool
    signature: str


class Problem(Struct):
    detail: str


_described: set[type] = {Problem}


async def read_body(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except msgspec.ValidationError as error:
        raise HTTPException(422, f"{error}. /openapi.json describes the body.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}.") from error


def read_query(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(dict(request.query_params), shape)
    except msgspec.ValidationError as error:
        raise HTTPException(422, f"The address has a filter that does not exist: {error}.") from error


def answer(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def described(gives: type | None = None, takes: type | None = None) -> dict[str, Any]:
    """A route's OpenAPI arguments. FastAPI cannot derive them, since the records are not pydantic's."""
    problem = {"description": "The cause is in `detail`.", **_content(Problem)}
    responses = {"4XX": problem, "503": problem} | ({"200": _content(gives)} if gives else {})
    body = {"requestBody": {"required": True, **_content(takes)}} if takes else None
    return {"responses": responses, "openapi_extra": body}


def schemas() -> dict[str, Any]:
    return msgspec.json.schema_components(sorted(_described, key=str), ref_template=_REFERENCE)[1]


def _content(shape: type) -> dict[str, Any]:
    _described.add(shape)
    return {"content": {"application/json": {"schema": {"$ref": _REFERENCE.format(name=shape.__name__)}}}}
