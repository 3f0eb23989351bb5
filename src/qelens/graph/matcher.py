"""Finding a graph's terms in a text, at a cost that does not grow with the graph."""

from collections.abc import Container, Iterable, Sequence
from sys import intern
from typing import Protocol, TypeVar

from msgspec import Struct

from qelens.graph.branches import Branches
from qelens.graph.decisions import Decision
from qelens.graph.entries import Entry
from qelens.graph.families import Family
from qelens.graph.rows import Edge
from qelens.graph.terminology import Side, Terminology
from qelens.text.analysis import Analysis
from qelens.text.readings import other_readings

_MOST_CACHED_KEYS = 100_000
_LARGEST_BRANCH = 32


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
    source_keys: frozenset[str]

    @property
    def commonest(self) -> Edge:
        return self.edges[0]


class _Node(Struct, gc=False):
    """What the graph has under one key: terms, longer terms, both or neither."""

    # What may follow this key on the way to a longer term; None where there is too much to list.
    sequels: frozenset[str] | None
    is_term: bool = False
    # Of a source key. The entry is set where no decision makes it depend on how the text spells the term.
    family: Family | None = None
    entry: Entry | None = None
    # Of a target key.
    edges: list[Edge] = []
    source_keys: frozenset[str] = frozenset()


_NO_SEQUELS: frozenset[str] = frozenset()
_NOTHING = _Node(_NO_SEQUELS)


class Matcher:
    """Reads keys as texts call for them. A later graph's decisions overrule an earlier one's."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self._languages = terminologies[0].languages
        self._nodes: dict[Side, dict[str, _Node]] = {"source": {}, "target": {}}
        self._branches = list(map(Branches, terminologies))

    def source_terms(self, source: Analysis) -> list[Match]:
        """Every term in the text, also those inside longer ones."""
        words = source.words
        found = self._walk("source", [word.key for word in words])
        for reading, words_at in other_readings(source):
            for first, stop, node in self._walk("source", reading):
                if place := words_at(first, stop):
                    found.append((*place, node))
        matches = []
        for first, stop, node in found:
            may_be_mined = stop - first > 1 or words[first].role == "content"
            if node.family is not None:
                entry = node.family.entry_at(words[first:stop], may_be_mined=may_be_mined)
            else:
                entry = node.entry if may_be_mined else None
            if entry is not None:
                matches.append(Match(first, stop, entry))
        return matches

    def target_terms(self, translation: Analysis, skip: Container[int] = ()) -> list[TargetMatch]:
        """Every known translation in the text that starts at a position outside `skip`."""
        return [
            TargetMatch(first, stop, node.edges, node.source_keys)
            for first, stop, node in self._walk("target", [word.key for word in translation.words], skip)
        ]

    def entry(self, source_key: str, source: str | None = None) -> Entry | None:
        """What holds for a key. Where several terms share it, `source` says which."""
        node = self._nodes["source"].get(source_key) or self._load("source", source_key)
        return node.family.entry(source) if node.family else node.entry

    def _walk(self, side: Side, keys: list[str], skip: Container[int] = ()) -> list[tuple[int, int, _Node]]:
        nodes = self._nodes[side]
        if len(nodes) > _MOST_CACHED_KEYS:
            # Most keys led nowhere, and those cost least to look up again.
            useful = {key: node for key, node in nodes.items() if node is not _NOTHING}
            nodes = self._nodes[side] = useful if len(useful) < _MOST_CACHED_KEYS // 2 else {}
        found = []
        end = len(keys)
        for first, key in enumerate(keys):
            if first in skip:
                continue
            stop = first + 1
            while (node := nodes.get(key) or self._load(side, key)) is not _NOTHING:
                if node.is_term:
                    found.append((first, stop, node))
                if stop == end or (node.sequels is not None and keys[stop] not in node.sequels):
                    break
                key = f"{key} {keys[stop]}"
                stop += 1
        return found

    def _load(self, side: Side, key: str) -> _Node:
        edges: list[Edge] = []
        decisions: list[Decision] = []
        branch: list[str] = []
        for branches in self._branches:
            keys = branches.keys_from(side, key, _LARGEST_BRANCH)
            if keys and keys[0] == key:
                edges += branches.edges(side, key)
                decisions += branches.decisions(side, key)
            branch += keys
        if not branch:
            self._nodes[side][key] = _NOTHING
            return _NOTHING
        node = _Node(_sequels(branch, key) if len(branch) < _LARGEST_BRANCH else None)
        if side == "target":
            edges += [line.edge for line in decisions if line.action in ("prescribe", "forbid", "carry")]
            if edges:
                node.is_term = True
                node.edges = sorted(edges, key=lambda edge: (-edge.target_segments, -edge.term.count))
                node.source_keys = frozenset(edge.source_key for edge in edges)
        elif edges or decisions:
            family = Family(self._languages, edges, decisions)
            node.is_term = True
            node.family, node.entry = (family, None) if decisions else (None, family.entry())
        self._nodes[side][key] = node
        return node


def _sequels(keys: list[str], root: str) -> frozenset[str]:
    """One word may be several units of a key, where keys are spelt letter by letter."""
    sequels = set()
    for key in keys:
        rest = key[len(root) + 1 :]
        while rest:
            sequels.add(intern(rest))
            rest = rest.rpartition(" ")[0]
    return frozenset(sequels) or _NO_SEQUELS


class _Located(Protocol):
    @property
    def first(self) -> int: ...
    @property
    def stop(self) -> int: ...


Located = TypeVar("Located", bound=_Located)


def longest_first(matches: Iterable[Located], taken: set[int] | None = None) -> list[Located]:
    """The longest matches that overlap neither each other nor the positions in `taken`, which they join."""
    taken = set() if taken is None else taken
    chosen = []
    phrases: list[Located] = []
    words: list[Located] = []
    for match in matches:
        (words if match.stop - match.first == 1 else phrases).append(match)
    if len(phrases) > 1:
        phrases.sort(key=lambda match: match.first - match.stop)
    for match in phrases:
        positions = range(match.first, match.stop)
        if taken.isdisjoint(positions):
            taken.update(positions)
            chosen.append(match)
    for match in words:
        if match.first not in taken:
            taken.add(match.first)
            chosen.append(match)
    return chosen
