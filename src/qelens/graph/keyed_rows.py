"""A table's rows under a key: asked for one key at a time, until it pays to read all the keys."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Generic, TypeVar

from qelens.graph.pages import AFTER_SPACE
from qelens.graph.rows import Side
from qelens.graph.terminology import Table, Terminology

Row = TypeVar("Row")

# How many keys can be read in bulk in about the time that one question takes.
_KEYS_FOR_A_QUESTION = 60
# The keys of a longer table are never all in memory.
_MOST_ROWS = 60_000


class KeyedRows(Generic[Row]):
    """For one side."""

    def __init__(
        self, terminology: Terminology, table: Table, side: Side, read: Callable[[Side, str], list[Row]]
    ) -> None:
        self._terminology, self._read = terminology, read
        self._table: Table = table
        self._side: Side = side
        self._questions = 0
        self.size = terminology.rows_up_to(table, _MOST_ROWS)
        self._keys: list[str] = []

    def branch(self, key: str) -> tuple[list[Row], list[str]]:
        """The rows with this key, and the longer keys that start with it."""
        keys = self._keys_from(key)
        if keys and keys[0] == key:
            return self._read(self._side, key), keys[1:]
        return [], keys

    def _keys_from(self, key: str) -> list[str]:
        if not self._keys:
            self._questions += 1
            if self.size >= min(_MOST_ROWS, self._questions * _KEYS_FOR_A_QUESTION):
                return self._terminology.keys_in(self._table, self._side, key, key + AFTER_SPACE)
            self._keys = self._terminology.keys_in(self._table, self._side)
        first = bisect_left(self._keys, key)
        return self._keys[first : bisect_left(self._keys, key + AFTER_SPACE, first)]
