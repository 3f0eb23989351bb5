"""Finding a graph's terms in a text, at a cost that does not grow with the graph."""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import accumulate, filterfalse
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from qelens.graph.branches import Branches
from qelens.graph.decisions import Decision
from qelens.graph.entries import Entry
from qelens.graph.families import Family
from qelens.graph.rows import Edge
from qelens.graph.terminology import SIDES, Side, Terminology
from qelens.records import Languages
from qelens.text.analysis import Analysis, Word, analyser_for
from qelens.text.readings import other_readings

_MOST_CACHED_KEYS = 100_000
_LARGEST_BRANCH = 64
# Stands after the last word of a text. No key has it.
_END = "\n"


class Match(Struct, frozen=True, gc=False):
    """A source term at `words[first:stop]`."""

    first: int
    stop: int
    entry: Entry


class TargetMatch(Struct, frozen=True, gc=False):
    """A known translation at `words[first:stop]`, with an edge for each term that it translates.

    People may have overruled an edge since: its term's entry says. Accepted translations are not here.
    """

    first: int
    stop: int
    # The commonest first, so people's edges, which have no counts, come last.
    edges: list[Edge]

    @property
    def commonest(self) -> Edge:
        return self.edges[0]

    @property
    def source_keys(self) -> set[str]:
        return {edge.source_key for edge in self.edges}


class _Located(Protocol):
    @property
    def first(self) -> int: ...
    @property
    def stop(self) -> int: ...


Located = TypeVar("Located", bound=_Located)


class _Node(Struct, gc=False):
    """What the graph has under one key: terms, longer terms, both or neither."""

    # What may follow this key on the way to a longer term.
    sequels: Container[str]
    # Of a source key: its entry or, where decisions make that depend on the text's spelling, its family.
    # Of a target key: its edges.
    found: Any = None


class _Anything:
    """The sequels of a key that has too many to list."""

    def __contains__(self, key: object) -> bool:
        return key != _END


class _Nodes(dict[str, _Node | None]):
    """One side's keys, read as texts call for them. A key that leads nowhere has None."""

    def __init__(self, side: Side, branches: list[Branches], languages: Languages) -> None:
        self._side: Side = side
        self._branches, self._languages = branches, languages
        self._spells_keys = analyser_for(languages[side == "target"]).spells_keys

    def walk(
        self, keys: list[str], firsts: Iterable[int], match: Callable[[int, int, Any], Located]
    ) -> list[Located]:
        """The terms that start at these positions, each with what its node holds."""
        if len(self) > _MOST_CACHED_KEYS:
            self._forget()
        terms = []
        keys = [*keys, _END]
        for first in firsts:
            node = self[key := keys[first]]
            stop = first + 1
            while node is not None:
                if node.found is not None:
                    terms.append(match(first, stop, node.found))
                if keys[stop] not in node.sequels:
                    break
                node = self[key := f"{key} {keys[stop]}"]
                stop += 1
        return terms

    def __missing__(self, key: str) -> _Node | None:
        edges: list[Edge] = []
        decisions: list[Decision] = []
        branch: list[str] = []
        for branches in self._branches:
            keys = branches.keys_from(self._side, key, _LARGEST_BRANCH)
            if keys and keys[0] == key:
                edges += branches.edges(self._side, key)
                decisions += branches.decisions(self._side, key)
            branch += keys
        node = _Node(self._sequels(branch, key), self._found(edges, decisions)) if branch else None
        self[key] = node
        return node

    def _found(self, edges: list[Edge], decisions: list[Decision]) -> object:
        if self._side == "source":
            family = Family(self._languages, edges, decisions)
            return family if decisions else family.entry()
        edges += [line.edge for line in decisions if line.action in ("prescribe", "forbid", "carry")]
        if len(edges) > 1:
            edges.sort(key=lambda edge: (-edge.target_segments, -edge.term.count))
        return edges or None

    def _sequels(self, branch: list[str], root: str) -> Container[str]:
        if branch == [root]:
            return ()
        if len(branch) >= _LARGEST_BRANCH:
            return _Anything()
        rests = [key[len(root) + 1 :] for key in branch]
        if not self._spells_keys:
            return {rest.partition(" ")[0] for rest in rests}
        # One word may be several units of a key, where keys are spelt letter by letter.
        return {start for rest in rests for start in accumulate(rest.split(" "), "{} {}".format)}

    def _forget(self) -> None:
        """Most keys led nowhere, and those cost least to look up again."""
        useful = {key: node for key, node in self.items() if node is not None}
        self.clear()
        if len(useful) < _MOST_CACHED_KEYS // 2:
            self.update(useful)


class Matcher:
    """A later graph's decisions overrule an earlier one's."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        branches = list(map(Branches, terminologies))
        self.has_decisions = any(each.has_decisions for each in branches)
        self._source, self._target = (_Nodes(side, branches, terminologies[0].languages) for side in SIDES)

    def source_terms(self, source: Analysis) -> list[Match]:
        """Every term in the text, also those inside longer ones."""
        words = source.words
        matches = self._source.walk([word.key for word in words], range(len(words)), Match)
        for reading, words_at in other_readings(source):
            for match in self._source.walk(reading, range(len(reading)), Match):
                if place := words_at(match.first, match.stop):
                    matches.append(Match(*place, match.entry))
        if self.has_decisions:
            return [spelt for match in matches if (spelt := _as_spelt(match, words))]
        return [match for match in matches if _may_be_mined(match, words)]

    def target_terms(self, translation: Analysis, skip: Container[int] = ()) -> list[TargetMatch]:
        """Every known translation in the text that starts at a position outside `skip`."""
        keys = [word.key for word in translation.words]
        return self._target.walk(keys, filterfalse(skip.__contains__, range(len(keys))), TargetMatch)

    def entry(self, source_key: str, source: str | None = None) -> Entry | None:
        """What holds for a key. Where several terms share it, `source` says which."""
        node = self._source[source_key]
        found: Family | Entry | None = node.found if node else None
        return found.entry(source) if isinstance(found, Family) else found


def _may_be_mined(match: Match, words: list[Word]) -> bool:
    return words[match.first].role == "content" or match.stop - match.first > 1


def _as_spelt(match: Match, words: list[Word]) -> Match | None:
    """A walk gives a term with decisions as its family. This puts in the entry for the text's spelling."""
    found: Entry | Family = match.entry
    if not isinstance(found, Family):
        return match if _may_be_mined(match, words) else None
    entry = found.entry_at(words[match.first : match.stop], may_be_mined=_may_be_mined(match, words))
    return Match(match.first, match.stop, entry) if entry else None


def by_length(matches: Iterable[Located]) -> list[Located]:
    """The longest first."""
    return sorted(matches, key=lambda match: match.first - match.stop)


def longest_first(matches: Iterable[Located], taken: set[int] | None = None) -> list[Located]:
    """The longest matches that overlap neither each other nor the positions in `taken`, which they join."""
    taken = set() if taken is None else taken
    chosen = []
    for match in by_length(matches):
        if match.first not in taken and taken.isdisjoint(positions := range(match.first, match.stop)):
            taken.update(positions)
            chosen.append(match)
    return chosen
