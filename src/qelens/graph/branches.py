"""What a terminology has under a key: asked for one key at a time, until it pays to read them all."""

from bisect import bisect_left
from collections import defaultdict

from qelens.graph.decisions import Decision
from qelens.graph.rows import Edge
from qelens.graph.terminology import AFTER_SPACE, SIDES, Side, Terminology

# How many keys, and how many rows, can be read in bulk in about the time that one question takes.
_KEYS_FOR_A_QUESTION, _ROWS_FOR_A_QUESTION = 60, 3
_FEWEST_QUESTIONS = 200
# A larger graph is never all in memory.
_MOST_ROWS = 60_000


class Branches:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        self.has_decisions = terminology.has_decisions()
        self._questions = 0
        self._rows = _MOST_ROWS
        # Once they have been read: each side's keys in order, and its mined rows by key.
        self._keys: dict[Side, list[str]] = {}
        self._edges: dict[Side, dict[str, list[Edge]]] = {}

    def keys_from(self, side: Side, key: str, limit: int) -> list[str]:
        """As `Terminology.keys_from`."""
        if not self._keys and not self._pays_to_read(_KEYS_FOR_A_QUESTION):
            return self._terminology.keys_from(side, key, limit)
        if not self._keys:
            self._keys = {each: self._terminology.all_keys(each) for each in SIDES}
        keys = self._keys[side]
        first = bisect_left(keys, key)
        return keys[first : bisect_left(keys, key + AFTER_SPACE, first, min(first + limit, len(keys)))]

    def edges(self, side: Side, key: str) -> list[Edge]:
        if not self._edges and not self._pays_to_read(_ROWS_FOR_A_QUESTION):
            return self._terminology.edges(side, key)
        if not self._edges:
            self._edges = self._all_edges()
        return self._edges[side].get(key, [])

    def decisions(self, side: Side, key: str) -> list[Decision]:
        return self._terminology.decisions(side, key) if self.has_decisions else []

    def _pays_to_read(self, rows_for_a_question: int) -> bool:
        """Counts one more question."""
        self._questions += 1
        if self._questions == _FEWEST_QUESTIONS:
            self._rows = self._terminology.rows_up_to(_MOST_ROWS)
        return self._rows < min(_MOST_ROWS, self._questions * rows_for_a_question)

    def _all_edges(self) -> dict[Side, dict[str, list[Edge]]]:
        edges: dict[Side, dict[str, list[Edge]]] = {side: defaultdict(list) for side in SIDES}
        for edge in self._terminology.all_edges():
            edges["source"][edge.source_key].append(edge)
            edges["target"][edge.target_key].append(edge)
        return edges
