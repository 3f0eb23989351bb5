"""Finding a graph's terms in a text, at a cost that does not grow with the graph."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from qelens.graph.decisions import Decision
from qelens.graph.entries import Entry, only_mined
from qelens.graph.families import Family
from qelens.graph.keyed_rows import KeyedRows
from qelens.graph.packed import PackedRows
from qelens.graph.rows import SIDES, Edge, Side
from qelens.graph.terminology import Terminology
from qelens.lazy import lazy
from qelens.text.analysis import analyser_for
from qelens.text.readings import other_readings
from qelens.text.vocabulary import vocabulary_dict
from qelens.text.words import Analysis, Word

_MOST_CACHED_KEYS = 100_000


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

    # What may follow on the way to a longer term: a word's key or, if that is spelt, its first part.
    sequels: Container[str] = ()
    # Of a source key: its entry or, where decisions make that depend on the text's spelling, its family.
    # Of a target key: its edges.
    found: Any = None


class _Anything:
    """The sequels of a key that has too many to list."""

    def __contains__(self, sequel: object) -> bool:
        return True


_NOWHERE = _Node()
_ANYTHING = _Anything()


class _Trie:
    """One side's keys, read as texts call for them."""

    def __init__(
        self, side: Side, terminologies: Sequence[Terminology], mined: Sequence[PackedRows | KeyedRows[Edge]]
    ) -> None:
        self._side, self._languages = side, terminologies[0].languages
        self._terminologies, self._mined = terminologies, list(filter(None, mined))
        logs = (KeyedRows(each, "decisions", side, each.decisions) for each in terminologies)
        self.decided = list(filter(None, logs))
        self._spells_keys = analyser_for(self._languages[side == "target"]).spells_keys
        self._nodes: dict[str, _Node] = vocabulary_dict()

    def node(self, key: str) -> _Node:
        return self._nodes.get(key) or self._read(key)

    def walk(
        self, keys: list[str], skip: Container[int], match: Callable[[int, int, Any], Located]
    ) -> list[Located]:
        """The terms that start at a position outside `skip`, each with what its node holds."""
        known, terms, size, spells = self._nodes.get, [], len(keys), self._spells_keys
        for first, key in enumerate(keys):
            if first in skip:
                continue
            stop = first + 1
            while (node := known(key) or self._read(key)) is not _NOWHERE:
                if node.found is not None:
                    terms.append(match(first, stop, node.found))
                if stop == size or not node.sequels:
                    break
                if (keys[stop].partition(" ")[0] if spells else keys[stop]) not in node.sequels:
                    break
                key, stop = f"{key} {keys[stop]}", stop + 1
        return terms

    def _read(self, key: str) -> _Node:
        edges: list[Edge] = []
        decisions: list[Decision] = []
        sequels: Container[str] = ()
        for mined in self._mined:
            own_edges, words = mined.branch(key)
            edges += own_edges
            sequels = _joined(sequels, words)
        for decided in self.decided:
            lines, words = decided.branch(key)
            decisions += lines
            sequels = _joined(sequels, words)
        found = self._found(key, edges, decisions) if edges or decisions else None
        node = _Node(sequels, found) if found or sequels else _NOWHERE
        self._nodes[key] = node
        return node

    def _found(self, key: str, edges: list[Edge], decisions: list[Decision]) -> object:
        if self._side == "source":
            return Family(self._languages, edges, decisions) if decisions else only_mined(edges)
        if decisions:
            # The packed rows lack those that are not settled.
            edges = [edge for each in self._terminologies for edge in each.edges("target", key)]
            edges += [line.edge for line in decisions if line.action in ("prescribe", "forbid", "carry")]
        if len(edges) > 1:
            edges.sort(key=lambda edge: (-edge.target_segments, -edge.term.count))
        return edges or None

    def limit_memory(self) -> None:
        """Only between texts, so that a term has one entry in each. Keys that lead nowhere go first."""
        if len(self._nodes) > _MOST_CACHED_KEYS:
            useful = {key: node for key, node in self._nodes.items() if node is not _NOWHERE}
            self._nodes = useful if len(useful) < _MOST_CACHED_KEYS // 2 else {}


class Matcher:
    """A later graph's decisions overrule an earlier one's."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self._terminologies = terminologies
        self._source, self._telling = (
            _Trie(side, terminologies, [each.packed(side) or _rows(each, side) for each in terminologies])
            for side in SIDES
        )
        self.has_decisions = bool(self._source.decided)

    def source_terms(self, source: Analysis) -> list[Match]:
        """Every term in the text, also those inside longer ones."""
        self._source.limit_memory()
        words = source.words
        matches = self._source.walk(source.keys, (), Match)
        for reading, words_at in other_readings(source):
            for match in self._source.walk(reading, (), Match):
                if place := words_at(match.first, match.stop):
                    matches.append(Match(*place, match.entry))
        # A function word alone is no mined term.
        minable = [m for m in matches if words[m.first].role == "content" or m.stop - m.first > 1]
        return _as_spelt(matches, set(minable), words) if self.has_decisions else minable

    def target_terms(self, translation: Analysis) -> list[TargetMatch]:
        """Every known translation in the text."""
        self._target.limit_memory()
        return self._target.walk(translation.keys, (), TargetMatch)

    def telling_terms(self, translation: Analysis, skip: Container[int]) -> list[TargetMatch]:
        """At least those that are settled or that people have ruled on, unless they start in `skip`."""
        self._telling.limit_memory()
        return self._telling.walk(translation.keys, skip, TargetMatch)

    @lazy
    def _target(self) -> _Trie:
        mined = [_rows(each, "target") for each in self._terminologies]
        return _Trie("target", self._terminologies, mined)

    def entry(self, source_key: str, source: str | None = None) -> Entry | None:
        """What holds for a key, less its examples. Where several terms share it, `source` says which."""
        found: Family | Entry | None = self._source.node(source_key).found
        return found.entry(source) if isinstance(found, Family) else found


def _joined(sequels: Container[str], more: set[str] | None) -> Container[str]:
    if more is None or sequels is _ANYTHING:
        return _ANYTHING
    return sequels | more if isinstance(sequels, set) else more or ()


def _rows(terminology: Terminology, side: Side) -> KeyedRows[Edge]:
    return KeyedRows(terminology, "mined", side, terminology.edges)


def _as_spelt(matches: list[Match], minable: set[Match], words: list[Word]) -> list[Match]:
    """A walk gives a term with decisions as its family. This puts in the entry for the text's spelling."""
    spelt = []
    for match in matches:
        found: Entry | Family = match.entry
        if not isinstance(found, Family):
            spelt += [match] if match in minable else []
        elif entry := found.entry_at(words[match.first : match.stop], may_be_mined=match in minable):
            spelt.append(Match(match.first, match.stop, entry))
    return spelt


def by_length(matches: Iterable[Located]) -> list[Located]:
    """The longest first."""
    return sorted(matches, key=lambda match: match.first - match.stop)


def longest_first(matches: Iterable[Located], taken: set[int] | None = None) -> list[Located]:
    """The longest matches that overlap neither each other nor the positions in `taken`, which they join."""
    taken = set() if taken is None else taken
    words: list[Located] = []
    phrases: list[Located] = []
    for match in matches:
        (words if match.stop - match.first == 1 else phrases).append(match)
    chosen = []
    for match in by_length(phrases) if len(phrases) > 1 else phrases:
        if taken.isdisjoint(positions := range(match.first, match.stop)):
            taken.update(positions)
            chosen.append(match)
    for match in words:
        if match.first not in taken:
            taken.add(match.first)
            chosen.append(match)
    return chosen
