"""What people have decided under a key: asked for one key at a time, until it pays to read all the keys."""

from bisect import bisect_left

from qelens.graph.decisions import Decision
from qelens.graph.pages import AFTER_SPACE
from qelens.graph.rows import Side
from qelens.graph.terminology import Terminology

# How many keys can be read in bulk in about the time that one question takes.
_KEYS_FOR_A_QUESTION = 60
# The keys of a longer log are never all in memory.
_MOST_LINES = 60_000


class Decided:
    """For one side."""

    def __init__(self, terminology: Terminology, side: Side) -> None:
        self._terminology = terminology
        self._side: Side = side
        self._questions = 0
        self._lines = terminology.lines_up_to(_MOST_LINES)
        self._keys: list[str] = []

    def branch(self, key: str) -> tuple[list[Decision], list[str]]:
        """The log's lines with this key, and the longer keys that start with it."""
        keys = self._keys_from(key)
        if keys and keys[0] == key:
            return self._terminology.decisions(self._side, key), keys[1:]
        return [], keys

    def _keys_from(self, key: str) -> list[str]:
        if not self._keys:
            self._questions += 1
            if self._lines >= min(_MOST_LINES, self._questions * _KEYS_FOR_A_QUESTION):
                return self._terminology.decided_keys(self._side, key, key + AFTER_SPACE)
            self._keys = self._terminology.decided_keys(self._side)
        first = bisect_left(self._keys, key)
        return self._keys[first : bisect_left(self._keys, key + AFTER_SPACE, first)]
