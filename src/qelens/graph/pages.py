"""The mined terms once more, without their examples, packed for the matcher.

A job asks for thousands of keys, and a query for each would take longer than checking it does. A page has the
edges of a few hundred neighbouring keys of one side, and always all the keys that start with one word.
The target side has only the settled translations, since no other can raise an alarm by itself.
"""

import sqlite3
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import json

from qelens.graph import tables
from qelens.graph.rows import Edge, Side, is_settled

# The next character in order, and so the end of all keys that go on with a space.
AFTER_SPACE = "!"
_EDGES_ON_A_PAGE = 200
# Every page that is read stays in memory, so a larger graph has none, and is asked key by key.
_MOST_EDGES = 120_000
_EXAMPLE_COLUMNS = 2

_encode, _decode = json.Encoder().encode, json.Decoder().decode


class Pages:
    """Those of one side, read as keys call for them."""

    def __init__(self, query: Callable[[str, Sequence[object]], list[Any]], pair: int, side: Side) -> None:
        self._query, self._whose = query, (pair, side)
        starts = query("SELECT start FROM pages WHERE pair = ? AND side = ? ORDER BY start", self._whose)
        self._starts: list[str] = [start for (start,) in starts]
        self._page = cache(self._read)

    def __len__(self) -> int:
        return len(self._starts)

    def branch(self, key: str) -> tuple[list[Edge], list[str]]:
        """The edges with this key, in the order of their rows, and the longer keys that start with it."""
        keys, lines = self._page(bisect_right(self._starts, key))
        first = bisect_left(keys, key)
        edges = []
        while first < len(keys) and keys[first] == key:
            edges.append(tables.mined_from(_decode(lines[first])))
            first += 1
        return edges, keys[first : bisect_left(keys, key + AFTER_SPACE, first)]

    def _read(self, number: int) -> tuple[list[str], list[bytes]]:
        """They count from 1. Another process may have replaced this one since."""
        page = "SELECT keys, edges FROM pages WHERE pair = ? AND side = ? AND start = ?"
        for keys, edges in self._query(page, (*self._whose, self._starts[number - 1])) if number else ():
            return keys.split("\n"), edges.split(b"\n")
        return [], []


def write_pages(connection: sqlite3.Connection, pair: int, rows: Sequence[tuple[Any, ...]]) -> None:
    """`rows` are all of the pair's, with `MINED_COLUMNS`."""
    connection.execute("DELETE FROM pages WHERE pair = ?", [pair])
    if len(rows) > _MOST_EDGES:
        return
    lines = [_encode(row[:-_EXAMPLE_COLUMNS]) for row in rows]
    settled = {row[1] for row in rows if is_settled(row[2], row[3])}
    sides = {
        "source": sorted([(row[0], at) for at, row in enumerate(rows)]),
        "target": sorted([(row[1], at) for at, row in enumerate(rows) if row[1] in settled]),
    }
    for side, places in sides.items():
        pages = _cut([key for key, _ in places], [lines[at] for _, at in places])
        connection.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", ((pair, side, *p) for p in pages))


def rewrite_pages(connection: sqlite3.Connection, pair: int) -> None:
    rows = f"SELECT {tables.MINED_COLUMNS} FROM mined WHERE pair = ? ORDER BY id LIMIT ?"
    write_pages(connection, pair, connection.execute(rows, (pair, _MOST_EDGES + 1)).fetchall())


def _cut(keys: list[str], lines: list[bytes]) -> Iterator[tuple[str, str, bytes]]:
    first = 0
    while first < len(keys):
        last_word = keys[min(first + _EDGES_ON_A_PAGE, len(keys)) - 1].partition(" ")[0]
        stop = bisect_left(keys, last_word + AFTER_SPACE, first)
        yield keys[first].partition(" ")[0], "\n".join(keys[first:stop]), b"\n".join(lines[first:stop])
        first = stop
