"""Word alignment as in "A Simple, Fast, and Effective Reparameterization of IBM Model 2", both ways at once."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise
from typing import NamedTuple, Self, TypeVar

import numpy as np

from qelens.alignment import fast_align_loops as loops
from qelens.alignment.fast_align_loops import Floats, Ids, Ints
from qelens.alignment.symmetrise import Links, grow_diag_final_and

Result = TypeVar("Result")

# Longer pairs are cut into equal windows, since the cost of a pair is the product of its lengths.
WINDOW = 256
_TENSION_SAMPLE = 20_000
_BLOCKS_PER_THREAD = 4


class Sentences(NamedTuple):
    """Word ids from 0, end to end; sentence k is `words[offsets[k]:offsets[k + 1]]`."""

    words: Ids
    offsets: Ints

    @classmethod
    def of(cls, sentences: Sequence[Sequence[int]]) -> Self:
        offsets = np.cumsum([0, *map(len, sentences)], dtype=np.int64)
        return cls(np.fromiter(chain.from_iterable(sentences), np.int32), offsets)


class AlignerSettings(NamedTuple):
    """The defaults are fast_align's with -d -o -v. With no diagonal and no prior it is IBM Model 1."""

    iterations: int = 5
    diagonal: bool = True
    tension: float = 4.0
    null_probability: float = 0.08
    # The Dirichlet prior of variational Bayes; 0 gives plain EM.
    alpha: float = 0.01


DEFAULT_SETTINGS = AlignerSettings()


class _Direction:
    """The side that one model generates: its tokens, its null word and its tension."""

    def __init__(self, words: Ids, lengths: Ints, other_lengths: Ints, settings: AlignerSettings) -> None:
        self.words = words
        self.vocabulary = int(words.max(initial=0)) + 1
        self.other_lengths = np.repeat(other_lengths, lengths)
        ranks = np.arange(1, len(words) + 1) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        self.positions = (ranks / np.repeat(lengths, lengths)).astype(np.float32)
        self.tension = settings.tension if settings.diagonal else 0.0
        null_prior = settings.null_probability if settings.diagonal else 1 / (self.other_lengths + 1)
        self.null_prior = np.asarray(null_prior, np.float32)
        self.null_table = np.ones(self.vocabulary, np.float32)

    def null_scores(self, prior_sums: Floats) -> Floats:
        """On the scale of the other words' scores, whose priors are not normalised."""
        return (
            self.null_table[self.words]
            * prior_sums
            * (self.null_prior / np.maximum(1 - self.null_prior, 1e-9))
        )

    def tune_tension(self, observed_distance: float) -> None:
        """Move the prior's expected distance from the diagonal to the observed one."""
        sample = np.flatnonzero(self.other_lengths)
        sample = sample[:: len(sample) // _TENSION_SAMPLE + 1]
        positions, lengths = self.positions[sample].astype(np.float64), self.other_lengths[sample]
        for _ in range(8):
            lower, higher = (log_prior_sum(positions, lengths, self.tension + step) for step in (-1e-3, 1e-3))
            expected_distance = float(np.mean(lower - higher)) / 2e-3
            self.tension = min(max(self.tension + 20 * (expected_distance - observed_distance), 0.1), 14.0)


def log_prior_sum(positions: np.ndarray, lengths: np.ndarray, tension: float) -> np.ndarray:
    """log of the sum over j = 1..n of exp(-tension * |position - j / n|), as two geometric series."""
    below = np.floor(positions * lengths)
    step = tension / lengths
    gap = positions * lengths - below
    total = np.exp(-step * gap) * np.expm1(-step * below) + np.exp(-step * (1 - gap)) * np.expm1(
        -step * (lengths - below)
    )
    return np.asarray(np.log(total / np.expm1(-step)))


class FastAlign:
    """Trains on construction. The result is the same for any number of threads."""

    def __init__(
        self,
        source: Sentences,
        target: Sentences,
        settings: AlignerSettings = DEFAULT_SETTINGS,
        threads: int = 1,
    ) -> None:
        self._settings = settings
        self._threads = threads
        source_lengths, target_lengths = _windows(np.diff(source.offsets), np.diff(target.offsets))
        self._forward = _Direction(target.words, target_lengths, source_lengths, settings)
        self._backward = _Direction(source.words, source_lengths, target_lengths, settings)
        self._source_offsets = np.concatenate([[0], np.cumsum(source_lengths)])
        self._index(source_lengths, target_lengths)
        self.table = np.ones((len(self.columns), 2), np.float32)
        # The last iteration only decodes.
        for iteration in range(settings.iterations - 1):
            self._update(tune_tension=settings.diagonal and iteration > 0)

    @property
    def tensions(self) -> tuple[float, float]:
        return self._forward.tension, self._backward.tension

    def forward_table(self) -> tuple[Ints, Ids, Floats]:
        """Source ids, target ids and t(target | source), for the words that ever meet."""
        return np.repeat(np.arange(len(self._row_sizes)), self._row_sizes), self.columns, self.table[:, 0]

    def choices(self) -> tuple[Ints, Ints]:
        """Each source token's target token, and each target token's source token; -1 for the null word."""
        growths = self._growths()
        source_sums, target_sums = self._sums(growths)
        bests = self._backward.null_scores(source_sums[:, 1]), self._forward.null_scores(target_sums[:, 1])
        chosen = np.full(len(source_sums), -1, np.int64), np.full(len(target_sums), -1, np.int64)
        self._each(
            lambda block: loops.choose_cells(*block, *self._layout, self.table, *growths, *bests, *chosen),
            self._pair_blocks,
        )
        return chosen

    def links(self) -> Links:
        return grow_diag_final_and(*self.choices(), self._source_offsets)

    def _index(self, source_lengths: Ints, target_lengths: Ints) -> None:
        source, widths = self._backward, self._backward.other_lengths
        first_cell = np.concatenate([[0], np.cumsum(widths)])
        first_target = np.repeat(np.cumsum(target_lengths) - target_lengths, source_lengths)
        self._uses = np.sort(source.words.astype(np.int64) << 32 | np.arange(len(widths))) & 0xFFFFFFFF
        uses_start = np.concatenate([[0], np.cumsum(np.bincount(source.words, minlength=source.vocabulary))])
        cells_before_word = np.concatenate([[0], np.cumsum(widths[self._uses])])[uses_start]
        word_blocks = self._blocks(cells_before_word)
        self._use_blocks = [(uses_start[first], uses_start[stop]) for first, stop in word_blocks]
        offsets = self._source_offsets
        self._pair_blocks = [
            (offsets[first], offsets[stop]) for first, stop in self._blocks(first_cell[offsets])
        ]
        cells = np.empty(first_cell[-1], np.int32)
        self._row_sizes = np.zeros(source.vocabulary, np.int64)

        def index_block(block: tuple[int, int]) -> Ids:
            slots = np.full(self._forward.vocabulary, -1, np.int32)
            columns = np.empty(cells_before_word[block[1]] - cells_before_word[block[0]], np.int32)
            layout = first_cell, first_target, widths, self._forward.words
            used = loops.index_cells(
                *block, uses_start, self._uses, *layout, slots, cells, columns, self._row_sizes
            )
            return columns[:used].copy()

        self.columns = np.concatenate(self._each(index_block, word_blocks))
        rows = (np.cumsum(self._row_sizes) - self._row_sizes)[source.words]
        self._layout = rows, first_cell, first_target, widths, cells

    def _update(self, *, tune_tension: bool) -> None:
        growths = self._growths()
        directions = self._backward, self._forward
        sums = self._sums(growths)
        nulls = [side.null_scores(total[:, 1]) for side, total in zip(directions, sums, strict=True)]
        source_scales, target_scales = (
            1 / np.maximum(total[:, 0] + null, 1e-30) for total, null in zip(sums, nulls, strict=True)
        )
        counts, distances = np.zeros_like(self.table), np.zeros_like(sums[0])
        shared = (*growths, source_scales, target_scales, self._backward.positions, self._forward.positions)
        self._each(
            lambda block: loops.count_cells(
                *block, self._uses, *self._layout, self.table, *shared, counts, distances
            ),
            self._use_blocks,
        )

        def maximise(column: int) -> None:
            side = directions[1 - column]
            given = (
                self.columns
                if column
                else np.repeat(np.arange(len(self._row_sizes), dtype=np.int32), self._row_sizes)
            )
            self.table[:, column] = self._normalised(counts[:, column], given)
            null_counts = np.bincount(
                side.words, nulls[1 - column] * (target_scales, source_scales)[column], side.vocabulary
            )
            side.null_table = self._normalised(
                null_counts.astype(np.float32), np.zeros(side.vocabulary, np.int32)
            )
            if tune_tension and side.other_lengths.any():
                side.tune_tension(float(distances[:, column].sum(dtype=np.float64)) / len(side.words))

        self._each(maximise, (0, 1))

    def _normalised(self, counts: Floats, given: Ids) -> Floats:
        counts = counts + np.float32(self._settings.alpha)
        totals = np.bincount(given, counts).astype(np.float32)
        if self._settings.alpha:
            loops.exp_digamma(counts)
            loops.exp_digamma(totals)
        counts /= np.maximum(totals, loops.SMALLEST_PROBABILITY)[given]
        return np.maximum(counts, loops.SMALLEST_PROBABILITY, out=counts)

    def _growths(self) -> tuple[Floats, Floats]:
        forward, backward = self.tensions
        rates = np.array([forward, -forward, backward, -backward], np.float32)
        source, target = self._each(
            lambda side: np.exp(side.positions[:, None] * rates), (self._backward, self._forward)
        )
        return source, target

    def _sums(self, growths: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        sums = np.zeros((len(growths[0]), 2), np.float32), np.zeros((len(growths[1]), 2), np.float32)
        self._each(
            lambda block: loops.sum_cells(*block, *self._layout, self.table, *growths, *sums),
            self._pair_blocks,
        )
        return sums

    def _blocks(self, work_before: Ints) -> list[tuple[int, int]]:
        """Ranges of items with about equal work."""
        shares = np.linspace(0, work_before[-1], self._threads * _BLOCKS_PER_THREAD, endpoint=False)[1:]
        return list(pairwise([0, *np.searchsorted(work_before, shares).tolist(), len(work_before) - 1]))

    def _each(self, function: Callable[..., Result], items: Iterable[object]) -> list[Result]:
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(function, items))


def _windows(source_lengths: Ints, target_lengths: Ints) -> tuple[Ints, Ints]:
    parts = np.maximum(-(-np.maximum(source_lengths, target_lengths) // WINDOW), 1)
    pair = np.repeat(np.arange(len(parts)), parts)
    part = np.arange(len(pair)) - (np.cumsum(parts) - parts)[pair]
    source, target = (
        lengths[pair] * (part + 1) // parts[pair] - lengths[pair] * part // parts[pair]
        for lengths in (source_lengths, target_lengths)
    )
    return source, target
