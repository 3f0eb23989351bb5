"""The mined terms once more, without their examples, packed for the matcher.

A job asks for thousands of keys, and a query for each would take longer than checking it does. So each side
is one hash table, of which only the buckets that are asked for get unpacked.
The target side has only the settled translations, since no other can raise an alarm by itself.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

from msgspec import Raw, msgpack

from qelens.graph import tables
from qelens.graph.rows import SIDES, Edge, is_settled

# The table is read whole, so a larger graph has none, and is asked key by key.
_MOST_EDGES = 120_000
_KEYS_IN_A_BUCKET = 4
_EXAMPLE_COLUMNS = 2

# A key's rows, and the words that follow it in longer keys.
_Branch = tuple[list[Any], list[str]]

_encode = msgpack.Encoder().encode
_decode_bucket = msgpack.Decoder(dict[str, Raw]).decode
_decode_branch = msgpack.Decoder(tuple[list[Any], set[str]]).decode


class PackedRows:
    """For one side."""

    def __init__(self, content: bytes) -> None:
        self._buckets = msgpack.decode(content, type=list[memoryview])

    def branch(self, key: str) -> tuple[list[Edge], set[str]]:
        """The edges with this key, in the order of their rows, and the words that follow it in longer keys."""
        packed = _decode_bucket(self._buckets[_hash(key) % len(self._buckets)]).get(key)
        if packed is None:
            return [], set()
        rows, sequels = _decode_branch(packed)
        return list(map(tables.mined_from, rows)), sequels


def pack(connection: sqlite3.Connection, pair: int, rows: Sequence[tuple[Any, ...]]) -> None:
    """`rows` are all of the pair's, with `MINED_COLUMNS`."""
    connection.execute("DELETE FROM packed WHERE pair = ?", [pair])
    if not 0 < len(rows) <= _MOST_EDGES:
        return
    lines = [Raw(_encode(row[:-_EXAMPLE_COLUMNS])) for row in rows]
    settled = {row[1] for row in rows if is_settled(row[2], row[3])}
    source = zip([row[0] for row in rows], lines, strict=True)
    target = ((row[1], line) for row, line in zip(rows, lines, strict=True) if row[1] in settled)
    for side, keyed in zip(SIDES, (source, target), strict=True):
        connection.execute("INSERT INTO packed VALUES (?, ?, ?)", (pair, side, _table(_branches(keyed))))


def repack(connection: sqlite3.Connection, pair: int) -> None:
    rows = f"SELECT {tables.MINED_COLUMNS} FROM mined WHERE pair = ? ORDER BY id LIMIT ?"
    pack(connection, pair, connection.execute(rows, (pair, _MOST_EDGES + 1)).fetchall())


def _branches(keyed: Iterable[tuple[str, Raw]]) -> dict[str, _Branch]:
    """One for each key, and for each start of a key."""
    branches: dict[str, _Branch] = defaultdict(lambda: ([], []))
    for key, line in keyed:
        is_new = key not in branches
        branches[key][0].append(line)
        while is_new and " " in key:
            key, _, last = key.rpartition(" ")
            is_new = key not in branches
            branches[key][1].append(last)
    return branches


def _table(branches: dict[str, _Branch]) -> bytes:
    buckets: list[dict[str, _Branch]] = [{} for _ in range(len(branches) // _KEYS_IN_A_BUCKET + 1)]
    for key, branch in branches.items():
        buckets[_hash(key) % len(buckets)][key] = branch
    return _encode(list(map(_encode, buckets)))


def _hash(key: str) -> int:
    """Python's own differs from one process to the next."""
    return crc32(key.encode("utf-8", "surrogatepass"))
