"""What holds for one source term, once people's decisions are laid over what was mined."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from qelens.graph.rows import Edge
from qelens.records import Term

_ACCEPTED = ("do-not-translate", "preferred", "admitted")
_STATUS_ORDER = (*_ACCEPTED, "forbidden", "rejected")


class Entry(Struct, frozen=True, eq=False):
    key: str
    # Best first.
    accepted: list[Edge]
    expected: tuple[str, ...]
    forbidden: list[Edge]
    rejected: list[Edge]
    # A person prescribes the translation, so its absence needs no statistics to be an alarm.
    binding: bool
    # A person has stopped the term being checked.
    muted: bool
    type: str | None
    segments: int
    reliability: float | None

    def ranked_terms(self) -> list[Term]:
        edges = [*self.accepted, *self.forbidden, *self.rejected]
        return [replace(edge.term, rank=rank) for rank, edge in enumerate(edges, 1)]


def is_mined(edge: Edge) -> bool:
    """Mined rows stay statistical even after an export and an import, unless a person ruled them out."""
    return edge.term.origin == "mined" and edge.term.status in ("preferred", "admitted")


def resolve(edges: Sequence[Edge]) -> Entry:
    """Combine the edges of one source key, given oldest first."""
    mined = {
        edge.target_key: edge for edge in sorted(filter(is_mined, edges), key=lambda edge: -edge.decided)
    }
    evidence = next(iter(mined.values()), edges[0]).term
    decisions = _standing_decisions(edges)
    prescribed = [edge for edge in decisions if edge.term.status in _ACCEPTED]
    ruling = [_with_evidence(edge, mined.get(edge.target_key)) for edge in decisions]
    ruling.sort(key=lambda edge: _STATUS_ORDER.index(edge.term.status))
    # A glossary replaces what was mined; a translation that someone added joins it.
    if not any(edge.term.origin == "imported" for edge in prescribed):
        overruled = {edge.target_key for edge in decisions}
        remaining = [edge for edge in mined.values() if edge.target_key not in overruled]
        ruling += sorted(remaining, key=lambda edge: (edge.term.rank, -edge.term.count))
    accepted = [edge for edge in ruling if edge.term.status in _ACCEPTED]
    return Entry(
        key=edges[0].source_key,
        accepted=accepted,
        expected=tuple(edge.term.target or edge.term.source for edge in accepted),
        forbidden=[edge for edge in ruling if edge.term.status == "forbidden"],
        rejected=[edge for edge in ruling if edge.term.status == "rejected"],
        binding=any(
            edge.term.origin == "imported" or edge.term.status != "admitted" or not mined
            for edge in prescribed
        ),
        muted=any(_mutes(edge) for edge in decisions),
        type=next((edge.term.type for edge in [*ruling, *edges] if edge.term.type), None),
        segments=evidence.segments,
        reliability=evidence.reliability,
    )


def _standing_decisions(edges: Sequence[Edge]) -> list[Edge]:
    """A later decision on a translation replaces an earlier one, and naming a translation ends a muting."""
    standing: dict[tuple[str, str], Edge] = {}
    for edge in edges:
        if is_mined(edge):
            continue
        if edge.term.origin == "added" and edge.term.status != "rejected":
            standing = {subject: earlier for subject, earlier in standing.items() if not _mutes(earlier)}
        if edge.term.status == "rejected" and edge.target_key:
            standing = {
                subject: earlier
                for subject, earlier in standing.items()
                if earlier.target_key != edge.target_key
            }
        standing[_subject(edge.term)] = edge
    return list(standing.values())


def _subject(term: Term) -> tuple[str, str]:
    source = term.source if term.case_sensitive else term.source.casefold()
    return source, "\0" if term.status == "rejected" and not term.target else term.target.casefold()


def _mutes(edge: Edge) -> bool:
    return edge.term.status == "rejected" and not edge.term.target


def _with_evidence(decision: Edge, mined: Edge | None) -> Edge:
    if mined is None:
        return decision
    said = decision.term
    term = replace(
        mined.term,
        source=said.source,
        target=said.target,
        status=said.status,
        case_sensitive=said.case_sensitive,
        type=said.type,
        origin=said.origin,
    )
    return replace(mined, term=term, decided=True)
