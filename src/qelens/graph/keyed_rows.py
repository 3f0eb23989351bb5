"""A table's rows under a key: asked for one key at a time, until it pays to read all the keys."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Generic, TypeVar

from qelens.graph.rows import Side
from qelens.graph.terminology import Table, Terminology

Row = TypeVar("Row")

# The next character in order, and so the end of all keys that go on with a space.
_AFTER_SPACE = "!"
# How many keys can be read in bulk in about the time that one question takes.
_KEYS_FOR_A_QUESTION = 60
# The keys of a longer table are never all in memory.
_MOST_ROWS = 60_000
# Nor are all those that start with one word.
_WIDEST_BRANCH = 50


class KeyedRows(Generic[Row]):
    """For one side."""

    def __init__(
        self, terminology: Terminology, table: Table, side: Side, read: Callable[[Side, str], list[Row]]
    ) -> None:
        self._terminology, self._read = terminology, read
        self._table: Table = table
        self._side: Side = side
        self._questions = 0
        self._counted = 0
        self._keys: list[str] = []

    def __bool__(self) -> bool:
        return self._has_at_least(1)

    def branch(self, key: str) -> tuple[list[Row], set[str] | None]:
        """The rows with this key, and the words that follow it in longer keys. None stands for too many."""
        keys = self._keys_from(key)
        has_key = keys[:1] == [key]
        rows = self._read(self._side, key) if has_key else []
        if not self._keys and len(keys) >= _WIDEST_BRANCH:
            return rows, None
        return rows, {longer[len(key) + 1 :].partition(" ")[0] for longer in keys[has_key:]}

    def _has_at_least(self, rows: int) -> bool:
        """Counts little further than it must, because the count starts again after each edit to the graph."""
        if self._counted < rows:
            self._counted = self._terminology.rows_up_to(self._table, 2 * rows)
        return self._counted >= rows

    def _keys_from(self, key: str) -> list[str]:
        if not self._keys:
            self._questions += 1
            if self._has_at_least(min(_MOST_ROWS, self._questions * _KEYS_FOR_A_QUESTION)):
                return self._terminology.keys_in(
                    self._table, self._side, key, key + _AFTER_SPACE, _WIDEST_BRANCH
                )
            self._keys = self._terminology.keys_in(self._table, self._side)
        first = bisect_left(self._keys, key)
        return self._keys[first : bisect_left(self._keys, key + _AFTER_SPACE, first)]
