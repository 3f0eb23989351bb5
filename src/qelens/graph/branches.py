"""What a terminology has under a key: asked for one key at a time, until it pays to read them all."""

from bisect import bisect_left
from collections import defaultdict

from qelens.graph.decisions import Decision
from qelens.graph.rows import Edge
from qelens.graph.terminology import AFTER_SPACE, Side, Terminology

# Reading all the rows costs about as much as one question for every three of them.
_ROWS_FOR_A_QUESTION = 3
_FEWEST_QUESTIONS = 1000
# A larger graph is never all in memory.
_MOST_ROWS = 60_000


class Branches:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        self._has_decisions = terminology.has_decisions()
        self._questions = 0
        self._read_at: int | None = None
        # Once they have been read: each side's keys in order, and its mined rows by key.
        self._keys: dict[Side, list[str]] = {}
        self._edges: dict[Side, dict[str, list[Edge]]] = {}

    def keys_from(self, side: Side, key: str, limit: int) -> list[str]:
        """As `Terminology.keys_from`."""
        self._count_question()
        if not self._keys:
            return self._terminology.keys_from(side, key, limit)
        keys = self._keys[side]
        first = bisect_left(keys, key)
        return keys[first : bisect_left(keys, key + AFTER_SPACE, first, min(first + limit, len(keys)))]

    def edges(self, side: Side, key: str) -> list[Edge]:
        return self._edges[side].get(key, []) if self._keys else self._terminology.edges(side, key)

    def decisions(self, side: Side, key: str) -> list[Decision]:
        return self._terminology.decisions(side, key) if self._has_decisions else []

    def _count_question(self) -> None:
        self._questions += 1
        if self._questions == _FEWEST_QUESTIONS:
            rows = self._terminology.rows_up_to(_MOST_ROWS)
            if rows < _MOST_ROWS:
                self._read_at = max(rows // _ROWS_FOR_A_QUESTION, _FEWEST_QUESTIONS)
        if self._questions == self._read_at:
            self._read_all()

    def _read_all(self) -> None:
        self._edges = {"source": defaultdict(list), "target": defaultdict(list)}
        for edge in self._terminology.all_edges():
            self._edges["source"][edge.source_key].append(edge)
            self._edges["target"][edge.target_key].append(edge)
        self._keys = {side: self._terminology.keys(side) for side in self._edges}
