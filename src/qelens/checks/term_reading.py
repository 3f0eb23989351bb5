"""Which of a pair's terms are on both sides, and which on one only. Nothing is judged yet."""

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry, is_mined
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.renderings import Place, RenderingFinder
from qelens.graph.rows import Edge
from qelens.text.analysis import Analysis


class Rendered(Struct, frozen=True, gc=False):
    """A source term, and the words of the translation that render it as `edge` says."""

    first: int
    stop: int
    entry: Entry
    edge: Edge
    place: Place


class TermReading(Struct, frozen=True):
    aligned: list[Rendered]
    forbidden: list[Rendered]
    # Prescribed terms that the translation lacks. They do not overlap.
    violated: list[Match]
    # Mined terms that it lacks. These may overlap each other, and hold aligned terms inside them.
    missing: list[Match]
    # Known translations that no source term calls for. These may overlap too.
    unprompted: list[TargetMatch]
    # Positions of the words that a term found on both sides accounts for.
    source_covered: set[int]
    target_covered: set[int]
    # Positions of the source words in any known term.
    known: set[int]
    finder: RenderingFinder


def read_terms(pair: Pair, matcher: Matcher, *, trust_all: bool = False) -> TermReading:
    """With `trust_all`, mined terms bind as prescribed ones do, and the longest match always wins."""
    source = pair.source
    matches = matcher.source_terms(source)
    finder = RenderingFinder(pair.translation)
    places = _Places(finder)
    firm, loose = [], []
    for match in matches:
        is_firm = trust_all or _is_prescribed(match, source)
        (firm if is_firm else loose).append(match)

    taken: set[int] = set()
    firm = [match for match in longest_first(firm, taken) if not match.entry.muted]
    loose = [
        match
        for match in loose
        if not match.entry.muted and (not taken or not taken.issuperset(range(match.first, match.stop)))
    ]
    present = [match for match in loose if places.accepted(match) or places.banned(match)]
    covered = set(taken)
    chosen = sorted(firm + longest_first(present, covered), key=lambda match: match.first)
    aligned, forbidden, violated = places.assign(chosen)

    target_covered = {
        index for match in matches for _, place in places.accepted(match) for index in range(*place)
    }
    target_covered.update(index for rendered in forbidden for index in range(*rendered.place))
    missing = [
        match
        for match in loose
        if match.entry.accepted
        and not places.accepted(match)
        and taken.isdisjoint(range(match.first, match.stop))
        and any(
            source.words[index].role == "content" and index not in covered
            for index in range(match.first, match.stop)
        )
    ]
    source_keys = {match.entry.key for match in matches}
    unprompted = [
        match
        for match in matcher.target_terms(pair.translation)
        if source_keys.isdisjoint(match.source_keys)
        and not target_covered.issuperset(range(match.first, match.stop))
    ]
    covered.difference_update(index for match in violated for index in range(match.first, match.stop))
    known = {index for match in matches for index in range(match.first, match.stop)}
    return TermReading(
        aligned, forbidden, violated, missing, unprompted, covered, target_covered, known, finder
    )


def _is_prescribed(match: Match, source: Analysis) -> bool:
    """A compound that the dictionary lists has a meaning of its own, so a term inside one does not bind."""
    entry = match.entry
    if not (entry.binding or entry.muted):
        return False
    return (
        not source.is_inside_word(match.first, match.stop) or not source.words[match.first].in_listed_compound
    )


class _Places:
    """Where the translation has each term's renderings, searched once a term."""

    def __init__(self, finder: RenderingFinder) -> None:
        self._finder = finder
        self._accepted: dict[object, list[tuple[Edge, Place]]] = {}

    def accepted(self, match: Match) -> list[tuple[Edge, Place]]:
        entry = match.entry
        name = (entry.key, *entry.expected) if entry.binding else entry.key
        found = self._accepted.get(name)
        if found is None:
            finder = self._finder
            found = self._accepted[name] = [
                (edge, place)
                for edge in entry.accepted
                for place in (finder.by_key(edge.target_key) if is_mined(edge) else finder.leniently(edge))
            ]
        return found

    def banned(self, match: Match) -> list[tuple[Edge, Place]]:
        return [(edge, place) for edge in match.entry.forbidden for place in self._finder.strictly(edge)]

    def assign(self, matches: list[Match]) -> tuple[list[Rendered], list[Rendered], list[Match]]:
        """Pair each occurrence of a term with a rendering, in the order that both come in."""
        aligned, forbidden, violated = [], [], []
        sanctioned = {place for match in matches for _, place in self.accepted(match)}
        occurrences: dict[object, list[Match]] = {}
        for match in matches:
            occurrences.setdefault(id(self.accepted(match)), []).append(match)
        for same_term in occurrences.values():
            # A banned word is fine inside a longer rendering, or as the rendering of another term.
            banned = [
                use
                for use in self.banned(same_term[0])
                if not any(_within(use[1], other) for other in sanctioned)
            ]
            uses = _in_order(banned + self.accepted(same_term[0]))
            if len(uses) > len(same_term) and banned:
                uses = _in_order((banned + [use for use in uses if use not in banned])[: len(same_term)])
            for index, match in enumerate(same_term):
                if uses:
                    edge, place = uses[min(index, len(uses) - 1)]
                    rendered = Rendered(match.first, match.stop, match.entry, edge, place)
                    (forbidden if edge.term.status == "forbidden" else aligned).append(rendered)
                elif match.entry.accepted:
                    violated.append(match)
        return aligned, forbidden, violated


def _within(inner: Place, outer: Place) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _in_order(uses: list[tuple[Edge, Place]]) -> list[tuple[Edge, Place]]:
    """By position, with the longer of any two that overlap."""
    if len(uses) < 2:
        return uses
    ordered: list[tuple[Edge, Place]] = []
    for use in sorted(uses, key=lambda use: (use[1][0], -use[1][1])):
        if not ordered or use[1][0] >= ordered[-1][1][1]:
            ordered.append(use)
    return ordered
