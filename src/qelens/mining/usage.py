"""How the memory's translators use each candidate translation, whatever the aligner made of it."""

from typing import NamedTuple

import numpy as np

from qelens.mining.chunks import Chunk, Phrases
from qelens.mining.tallies import Array, Tally, positions_in

# The pairs that have this translation of the term; that have any, and none; and the same read from its side.
OUTCOMES = ("count", "hits", "misses", "target_hits", "target_misses")


class Candidates(NamedTuple):
    """Edges between positions in sorted `sources` and `targets`; grouped by source, best first."""

    sources: Array
    targets: Array
    source_of: Array
    target_of: Array

    @classmethod
    def of(cls, edges: Tally) -> "Candidates":
        sources, source_of = np.unique(edges["source"], return_inverse=True)
        targets, target_of = np.unique(edges["target"], return_inverse=True)
        return cls(sources, targets, source_of, target_of)


class _Uses(NamedTuple):
    """The occurrences of known phrases on one side of a chunk."""

    first: Array
    stop: Array
    pair: Array
    phrase: Array
    is_new: Array

    @classmethod
    def of(cls, phrases: Phrases, known: Array) -> "_Uses":
        # The known ones are the fewer to look for. Those that the chunk lacks land on a last, spare place.
        numbers = np.full(len(phrases.hashes) + 1, -1, np.int32)
        numbers[positions_in(phrases.hashes, known)] = np.arange(len(known))
        numbers = numbers[phrases.number]
        kept = np.flatnonzero(numbers >= 0)
        first = phrases.first[kept]
        return cls(
            first, first + phrases.length[kept], phrases.pair[kept], numbers[kept], phrases.is_new[kept]
        )

    @property
    def labels(self) -> Array:
        return np.asarray(self.pair.astype(np.int64) << 32 | self.phrase)


class _Meetings(NamedTuple):
    """Each source use, against each of its candidate translations that the pair has."""

    source: _Uses
    target: _Uses
    use: Array
    edge: Array


def count_meetings(candidates: Candidates, chunk: Chunk) -> Array:
    """For each edge: the pairs with both its ends, and those among them with no better translation."""
    source, _, use, edge = _meetings(candidates, chunk)
    is_best = np.diff(use, prepend=-1) != 0
    counted = source.is_new[use]
    return np.stack(
        [
            np.bincount(edge[rows], minlength=len(candidates.source_of))
            for rows in (counted, counted & is_best)
        ]
    )


def count_outcomes(candidates: Candidates, chunk: Chunk) -> Array:
    """`OUTCOMES` for each edge: in all the pairs, and in the held-out ones.

    A miss inside a longer phrase that has its own counterpart is not counted, just as the term check does
    not report it. A pair with several of a term's translations counts for the rarest, so the counts add up.
    """
    source, target, use, edge = _meetings(candidates, chunk)
    source_hits = np.zeros(len(source.first), bool)
    source_hits[use] = True
    called_for = np.sort(source.pair[use].astype(np.int64) << 32 | candidates.target_of[edge])
    target_hits = positions_in(called_for, target.labels) >= 0
    is_counted = (np.diff(use, append=-1) != 0) & source.is_new[use]
    counts = [_count(edge, is_counted, chunk.held_out[source.pair[use]], len(candidates.source_of))]
    for uses, hits, phrases, phrase_of in (
        (source, source_hits, candidates.sources, candidates.source_of),
        (target, target_hits, candidates.targets, candidates.target_of),
    ):
        reach = np.maximum.accumulate(np.where(hits, uses.stop, 0))
        misses = ~hits & (reach[np.searchsorted(uses.first, uses.first, side="right") - 1] < uses.stop)
        counts += [
            _count(uses.phrase, rows & uses.is_new, chunk.held_out[uses.pair], len(phrases))[:, phrase_of]
            for rows in (hits, misses)
        ]
    return np.stack(counts, axis=1)


def _count(items: Array, rows: Array, is_held_out: Array, size: int) -> Array:
    return np.array(
        [np.bincount(items[kept], minlength=size) for kept in (rows, rows & is_held_out)], np.int32
    )


def _meetings(candidates: Candidates, chunk: Chunk) -> _Meetings:
    source, target = (
        _Uses.of(chunk.source.phrases, candidates.sources),
        _Uses.of(chunk.target.phrases, candidates.targets),
    )
    first_edge = np.searchsorted(candidates.source_of, np.arange(len(candidates.sources) + 1))
    fan = np.diff(first_edge)[source.phrase]
    use = np.repeat(np.arange(len(fan)), fan)
    edge = np.arange(len(use)) + np.repeat(first_edge[source.phrase] - (np.cumsum(fan) - fan), fan)
    wanted = source.pair[use].astype(np.int64) << 32 | candidates.target_of[edge]
    met = positions_in(np.sort(target.labels), wanted) >= 0
    return _Meetings(source, target, use[met], edge[met])
