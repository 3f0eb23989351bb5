"""Counting by 64-bit hash, in arrays: the words and phrases of a large memory do not fit in dicts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# Columns of equal length. `key` is what is counted, those in `SUMMED` are counts, and `contexts` is a set of
# up to 64 members, one bit each.
Tally = dict[str, Array]

SUMMED = {
    "count",
    "held_out",
    "linked",
    "defined",
    "nouns",
    "names",
    "fragments",
    "source_cuts",
    "target_cuts",
}
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def mix(first: Array, second: Array) -> Array:
    """One hash for two."""
    scrambled = first.astype(np.uint64) * _MIXER
    return np.asarray((scrambled ^ (scrambled >> np.uint64(29))) * _MIXER + second.astype(np.uint64))


def select(tally: Tally, rows: Array) -> Tally:
    return {name: column[rows] for name, column in tally.items()}


def stable_order(numbers: Array) -> Array:
    """For those from 0 to 2**31. Sorting values is several times as fast as `argsort`."""
    return np.asarray(np.sort(numbers.astype(np.int64) << 32 | np.arange(len(numbers))) & 0xFFFFFFFF)


def group_starts(sorted_keys: Array) -> Array:
    return np.flatnonzero(np.diff(sorted_keys, prepend=~sorted_keys[:1]))


def combine(tally: Tally, cost: Array | None = None) -> Tally:
    """One row a key, in key order, with the counts summed. The rest is from its first row of least cost."""
    order = np.argsort(tally["key"])
    starts = group_starts(tally["key"][order])
    cost = tally.get("cost") if cost is None else cost
    ranking = order if cost is None else cost[order].astype(np.int64) << 32 | order
    combined = select(tally, np.minimum.reduceat(ranking, starts) & 0xFFFFFFFF)
    for name in SUMMED & tally.keys():
        combined[name] = np.add.reduceat(tally[name][order], starts, dtype=np.int32)
    if "contexts" in tally:
        combined["contexts"] = np.bitwise_or.reduceat(tally["contexts"][order], starts)
    return combined


class Total:
    """Adds up the tallies of many chunks, never holding much more than the result."""

    def __init__(self, tallies: Iterable[Tally] = ()) -> None:
        self._parts: list[Tally] = []
        for tally in tallies:
            self.add(tally)

    def add(self, tally: Tally) -> None:
        self._parts.append(tally)
        waiting = sum(len(part["key"]) for part in self._parts[1:])
        if waiting > max(len(self._parts[0]["key"]), 2_000_000):
            self.result()

    def result(self) -> Tally:
        if len(self._parts) > 1:
            joined = {
                name: np.concatenate([part.pop(name) for part in self._parts])
                for name in list(self._parts[0])
            }
            self._parts = [combine(joined)]
        return self._parts[0]


def positions_in(sorted_keys: Array, keys: Array) -> Array:
    """Where each of `keys` is in `sorted_keys`; -1 where it is not."""
    if not len(sorted_keys):
        return np.full(len(keys), -1)
    positions = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[positions] == keys, positions, -1)


def ranks_within(groups: Array) -> Array:
    """0, 1, 2 ... along each run of equal values."""
    starts = group_starts(groups)
    return np.asarray(np.arange(len(groups)) - np.repeat(starts, np.diff(starts, append=len(groups))))
