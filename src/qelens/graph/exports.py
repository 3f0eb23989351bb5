"""How a mined row's statistics travel in an export, and how an edit to the row is noticed."""

import hashlib
from typing import Any

import msgspec
from msgspec.structs import replace

from qelens.errors import InputError
from qelens.graph.rows import STATISTICS, Edge
from qelens.records import Term


def has_counts(term: Term) -> bool:
    return term.origin == "mined" or term.count > 0


def exported(edge: Edge, rank: int) -> Term:
    if not has_counts(edge.term):
        return replace(edge.term, rank=rank)
    statistics = {name: getattr(edge, name) for name in STATISTICS}
    statistics |= {"rank": edge.term.rank, "row": _digest(edge.term)}
    return replace(edge.term, rank=rank, statistics=msgspec.json.encode(statistics).decode())


def is_edited(term: Term) -> bool:
    """Whether the row's words are no longer those that were counted."""
    return _statistics(term).get("row") not in (None, _digest(term))


def with_statistics(edge: Edge) -> Edge:
    """The mined edge that was exported as `edge.term`."""
    found = _statistics(edge.term)
    try:
        term = replace(
            edge.term, rank=msgspec.convert(found.get("rank", edge.term.rank), int), statistics=None
        )
        fields = {name: found[name] for name in STATISTICS if name in found}
        keys = {"source_key": edge.source_key, "target_key": edge.target_key}
        return msgspec.convert({"term": term, **keys, **fields}, Edge)
    except msgspec.ValidationError as error:
        raise _damaged(edge.term) from error


def _statistics(term: Term) -> dict[str, Any]:
    try:
        return msgspec.json.decode(term.statistics or "{}", type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise _damaged(term) from error


def _digest(term: Term) -> str:
    return hashlib.sha256(f"{term.source}\0{term.target}".encode()).hexdigest()[:8]


def _damaged(term: Term) -> InputError:
    return InputError(f"The statistics of the term {term.source!r} are damaged. Clear that cell.")
