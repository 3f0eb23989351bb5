"""The passes over a memory that find each term's translations and how reliable they are.

Each pass is a pure function of a shard, so it runs alike here and on a cluster.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import numpy as np

from qelens.alignment.symmetrise import Links, filled_in
from qelens.mining import usage
from qelens.mining.chunks import Chunk
from qelens.mining.corpus import Corpus
from qelens.mining.lexicon import WordCounts, count_words
from qelens.mining.projection import align_shard, project_shard
from qelens.mining.tallies import Array, Tally, Total
from qelens.parallel import Workers
from qelens.progress import Progress

Result = TypeVar("Result")


class Passes:
    def __init__(self, corpus: Corpus, workers: Workers, progress: Progress) -> None:
        self._corpus = corpus
        self._workers = workers
        self._progress = progress

    def project(self, terms: Tally, trusted: list[Links] | None) -> tuple[Tally, WordCounts]:
        """`trusted` links, one set for each chunk, go before those of fast_align."""
        totals = Total(), Total(), Total(), Total()
        for tallies in self._each_shard("Aligning words", partial(_project_shard, trusted), terms):
            for total, tally in zip(totals, tallies, strict=True):
                total.add(tally)
        projections, *word_counts = (total.result() for total in totals)
        return projections, WordCounts(*word_counts)

    def meetings(self, edges: Tally) -> Array:
        return self._sum("Comparing translations", usage.count_meetings, usage.Candidates.of(edges))

    def outcomes(self, edges: Tally) -> Tally:
        counts = self._sum("Measuring reliability", usage.count_outcomes, usage.Candidates.of(edges))
        names = [prefix + name for prefix in ("", "held_out_") for name in usage.OUTCOMES]
        return dict(zip(names, [*counts[0], *counts[1]], strict=True))

    def _sum(
        self, stage: str, count: Callable[[usage.Candidates, Chunk], Array], candidates: usage.Candidates
    ) -> Array:
        return np.asarray(sum(self._each_shard(stage, partial(_sum_shard, count), candidates)))

    def _each_shard(self, stage: str, function: Callable[..., Result], shared: Any) -> Iterator[Result]:
        shards = self._corpus.shards
        loaded = ([self._corpus[number] for number in shard] for shard in shards)
        workers = self._workers
        # On one machine, threads work on one shard at a time: array code releases the GIL.
        if workers.is_remote:
            results = workers.map(partial(function, threads=1), loaded, shared)
        else:
            results = (function(shared, shard, threads=workers.size) for shard in loaded)
        self._progress(stage, 0, len(shards))
        for done, result in enumerate(results, 1):
            self._progress(stage, done, len(shards))
            yield result


def _project_shard(
    trusted: list[Links] | None, terms: Tally, chunks: Sequence[Chunk], *, threads: int
) -> list[Tally]:
    links = align_shard(chunks, threads)
    if trusted:
        links = [
            filled_in(trusted[chunk.number], counted) for chunk, counted in zip(chunks, links, strict=True)
        ]
    projections = project_shard(terms, chunks, links, threads)
    with ThreadPoolExecutor(threads) as pool:
        word_counts = zip(*pool.map(count_words, chunks, links), strict=True)
        return [Total(tallies).result() for tallies in (projections, *word_counts)]


def _sum_shard(
    count: Callable[[usage.Candidates, Chunk], Array],
    candidates: usage.Candidates,
    chunks: Sequence[Chunk],
    *,
    threads: int,
) -> Array:
    with ThreadPoolExecutor(threads) as pool:
        return np.asarray(sum(pool.map(partial(count, candidates), chunks)))
