"""The mined terms once more, without their examples, packed for the matcher.

A job asks for thousands of keys, and a query for each would take longer than checking it does. So each side
is one hash table, of which only the buckets that are asked for get unpacked.
The target side has only the settled translations, since no other can raise an alarm by itself.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import Any
from zlib import crc32

from msgspec import Raw, msgpack

from qelens.graph import tables
from qelens.graph.rows import SIDES, Edge, is_settled
from qelens.parallel import chunked
from qelens.records import Term

# The table is read whole, so a larger graph has none, and is asked key by key.
_MOST_EDGES = 120_000
_KEYS_IN_A_BUCKET = 2
# SQLite copies a value before it hands it over, and small ones all go through the same memory.
# Stored graphs depend on this number.
_BUCKETS_IN_A_PART = 200


class _Term(Term, frozen=True, array_like=True, gc=False):
    pass


class _Edge(Edge, frozen=True, array_like=True):
    term: _Term


# A key's edges, and the words that follow it in longer keys.
_Branch = tuple[list[Raw], list[str]]

_encode = msgpack.Encoder().encode
# A part has its buckets in a row, and where each starts.
_decode_part = msgpack.Decoder(tuple[memoryview, list[int]]).decode
_decode_bucket = msgpack.Decoder(dict[str, memoryview]).decode
# Not strict, since SQLite has numbers for true and false.
_decode_branch: Callable[..., Any] = msgpack.Decoder(tuple[list[_Edge], set[str]], strict=False).decode


class PackedRows:
    """For one side."""

    def __init__(self, parts: Iterable[bytes]) -> None:
        self._parts = list(map(_decode_part, parts))

    def __len__(self) -> int:
        return len(self._parts)

    def branch(self, key: str) -> tuple[list[Edge], set[str]]:
        """The key's edges, in the order of their rows, and the words that follow it in longer keys."""
        part, bucket = divmod(_bucket_of(key, len(self._parts)), _BUCKETS_IN_A_PART)
        content, starts = self._parts[part]
        packed = _decode_bucket(content[starts[bucket] : starts[bucket + 1]]).get(key)
        return _decode_branch(packed) if packed else ([], set())


def pack(connection: sqlite3.Connection, pair: int, rows: Sequence[tuple[Any, ...]]) -> None:
    """`rows` are all of the pair's, with `MINED_COLUMNS`."""
    connection.execute("DELETE FROM packed WHERE pair = ?", [pair])
    if len(rows) > _MOST_EDGES:
        return
    # The fields of `Edge`, as `tables.mined_from` finds them.
    lines = [Raw(_encode((row[7:-2], row[0], row[1], False, *row[2:7]))) for row in rows]
    settled = {row[1] for row in rows if is_settled(row[2], row[3])}
    source = zip([row[0] for row in rows], lines, strict=True)
    target = ((row[1], line) for row, line in zip(rows, lines, strict=True) if row[1] in settled)
    for side, keyed in zip(SIDES, (source, target), strict=True):
        parts = enumerate(_parts(_branches(keyed)))
        connection.executemany("INSERT INTO packed VALUES (?, ?, ?, ?)", ((pair, side, *p) for p in parts))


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


def _parts(branches: dict[str, _Branch]) -> Iterator[bytes]:
    parts = ceil(len(branches) / _KEYS_IN_A_BUCKET / _BUCKETS_IN_A_PART)
    buckets: list[dict[str, bytes]] = [{} for _ in range(parts * _BUCKETS_IN_A_PART)]
    for key, branch in branches.items():
        buckets[_bucket_of(key, parts)][key] = _encode(branch)
    for part in chunked(map(_encode, buckets), _BUCKETS_IN_A_PART):
        yield _encode((b"".join(part), list(accumulate(map(len, part), initial=0))))


def _bucket_of(key: str, parts: int) -> int:
    """Python's own hash differs from one process to the next."""
    return crc32(key.encode("utf-8", "surrogatepass")) % (parts * _BUCKETS_IN_A_PART)
