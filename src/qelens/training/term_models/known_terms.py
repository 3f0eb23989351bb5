"""The terms of a glossary or a graph that are sure enough to make training examples from."""

from collections.abc import Iterable
from pathlib import Path

from qelens.graph.matcher import Matcher
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Languages, Term

_LEAST_RELIABILITY = 0.9
_LEAST_COUNT = 5


def usable(terms: Iterable[Term]) -> list[Term]:
    """What a person wrote, and the best translations of what the memory translates consistently."""
    return [
        Term(term.source, term.target or term.source, case_sensitive=term.case_sensitive, type=term.type)
        for term in terms
        if term.status not in ("forbidden", "rejected") and (term.origin != "mined" or _is_sure(term))
    ]


def turned_round(terms: Iterable[Term]) -> list[Term]:
    return [Term(t.target, t.source, case_sensitive=t.case_sensitive, type=t.type) for t in terms]


def graph_terms(path: Path, language: str, other_language: str | None = None) -> list[Term]:
    """The usable terms of the pair that has `language` on either side, with that side as their source."""
    with Graph(path) as graph:
        reverse = (
            None if graph.find_pair(language, other_language) else graph.find_pair(other_language, language)
        )
        pair = reverse or graph.require_pair(language, other_language)
        terms = usable(Terminology(graph, pair).terms())
    return turned_round(terms) if reverse else terms


def matcher_for(terms: Iterable[Term], languages: Languages) -> Matcher:
    terminology = Terminology(Graph(None), languages, create=True)
    terminology.import_terms(terms)
    return Matcher([terminology])


def _is_sure(term: Term) -> bool:
    return term.rank <= 1 and term.count >= _LEAST_COUNT and (term.reliability or 0) >= _LEAST_RELIABILITY
