"""fast_align ("A Simple, Fast, and Effective Reparameterization of IBM Model 2"), both ways at once."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple, Self, TypeVar

import numpy as np

from qelens.alignment import fast_align_loops as loops
from qelens.alignment.fast_align_loops import WINDOW, Counts, Floats, Ids, Ints
from qelens.alignment.symmetrise import Links, grow_diag_final_and

Result = TypeVar("Result")

_TENSION_SAMPLE = 20_000
# Each thread holds a copy of the counts.
_MOST_THREADS = 8
# The best of a window's words has at least this posterior.
_DECODING_BEAM = 1 / (WINDOW + 1)
_CELLS_A_PAIR_COSTS = 30
# Where the work is hard to foretell.
_PARTS_FOR_A_THREAD = 8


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
    # A link whose posterior falls below this in both models is not looked at again.
    beam: float = 3e-3


DEFAULT_SETTINGS = AlignerSettings()


class _Model:
    """One direction: the tokens that it generates, its null word and its tension."""

    def __init__(self, words: Ids, lengths: Ints, other_lengths: Ints, settings: AlignerSettings) -> None:
        self.words = words
        self.vocabulary = int(words.max(initial=0)) + 1
        self.tension = settings.tension if settings.diagonal else 0.0
        self.null_table = np.ones(self.vocabulary, np.float32)
        null = settings.null_probability
        odds = (
            null / (1 - null) if settings.diagonal else np.repeat(1 / np.maximum(other_lengths, 1), lengths)
        )
        self.null_odds = np.asarray(odds, np.float32)
        ends = np.cumsum(lengths)
        sample = np.arange(0, len(words), len(words) // _TENSION_SAMPLE + 1)
        pairs = np.searchsorted(ends, sample, side="right")
        self._sample_positions = 1 + (sample + 1 - ends[pairs]) / lengths[pairs]
        self._sample_lengths = np.maximum(other_lengths[pairs], 1)

    def tune_tension(self, observed_distance: float) -> None:
        """Move the prior's expected distance from the diagonal to the observed one."""
        positions, lengths = self._sample_positions, self._sample_lengths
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
        self._threads = min(threads, _MOST_THREADS)
        heights, widths = _windows(np.diff(source.offsets), np.diff(target.offsets))
        self._models = (
            _Model(target.words, widths, heights, settings),
            _Model(source.words, heights, widths, settings),
        )
        self._live_cells = heights * widths
        self._pairs = np.cumsum(
            np.vstack([[0, 0, 0], np.column_stack([heights, widths, self._live_cells])]), axis=0
        )
        self._number_cells(source.words, target.words)
        self._table: Floats = np.ones((1, 2), np.float32)
        # No count can pass the count of the commonest word.
        commonest = max(np.bincount(model.words, minlength=1).max() for model in self._models)
        self._count_unit = float(2**31 // (commonest + 1))
        self._choices = np.full(len(source.words), -1, np.int64), np.full(len(target.words), -1, np.int64)
        for iteration in range(settings.iterations - 1):
            # In the first iteration a posterior is only the prior, which is no ground for dropping a link.
            expectations = self._expect(self._count_unit, settings.beam if iteration else 0.0)
            self._maximise(*expectations, tune_tension=settings.diagonal and iteration > 0)
        # The last iteration only decodes.
        self._expect(0.0, _DECODING_BEAM)

    @property
    def tensions(self) -> tuple[float, float]:
        return self._models[0].tension, self._models[1].tension

    def forward_table(self) -> tuple[Ids, Ids, Floats]:
        """Source ids, target ids and t(target | source), for the words that ever meet."""
        return self._rows, self._columns, np.broadcast_to(self._table[:, 0], len(self._rows))

    def links(self) -> Links:
        def of_pairs(first: int, stop: int) -> Links:
            (source, target, _), (source_stop, target_stop, _) = self._pairs[first], self._pairs[stop]
            # A choice of none stays below zero.
            choices = (
                self._choices[0][source:source_stop] - target,
                self._choices[1][target:target_stop] - source,
            )
            own = grow_diag_final_and(*choices, self._pairs[first : stop + 1, 0] - source)
            return Links(own.sources + source, own.targets + target, own.mutual)

        parts = self._in_parallel(of_pairs, self._pairs[:, 0], _PARTS_FOR_A_THREAD)
        return Links._make(map(np.concatenate, zip(*parts, strict=True)))

    def _number_cells(self, source: Ids, target: Ids) -> None:
        forward, backward = self._models
        uses_start = _running_total(np.bincount(source, minlength=backward.vocabulary))
        uses, cells = np.empty((len(source), 3), np.int32), np.zeros(backward.vocabulary, np.int64)
        loops.list_uses(self._pairs, source, uses_start.copy(), uses, cells)
        cells_before = _running_total(cells)
        self._places = np.empty(cells_before[-1], np.int32)
        self._spots = np.empty(cells_before[-1], np.uint16)
        row_sizes = np.zeros(backward.vocabulary, np.int64)

        def number(first: int, stop: int) -> Ids:
            slots = np.full(forward.vocabulary, -1, np.int32)
            columns = np.empty(cells_before[stop] - cells_before[first], np.int32)
            used = loops.number_cells(
                first, stop, uses_start, uses, target, slots, self._places, columns, row_sizes
            )
            return columns[:used].copy()

        self._columns = np.concatenate(self._in_parallel(number, cells_before, _PARTS_FOR_A_THREAD))
        self._rows = np.repeat(np.arange(backward.vocabulary, dtype=np.int32), row_sizes)
        rows = _running_total(row_sizes)[source]
        self._in_parallel(
            lambda first, stop: loops.locate_cells(first, stop, self._pairs, rows, self._places, self._spots),
            self._pairs[:, 2],
        )
        self._entries_of_word = row_sizes, np.bincount(self._columns, minlength=forward.vocabulary)

    def _expect(self, count_unit: float, beam: float) -> tuple[Counts, list[Floats], Floats]:
        nulls = [model.null_table[model.words] * model.null_odds for model in self._models]
        distances = np.zeros((len(self._live_cells), 2), np.float32)
        cells = self._pairs, self._live_cells, self._places, self._spots
        model = self._table, np.array(self.tensions, np.float32), beam

        def expect(first: int, stop: int) -> Counts:
            counts = np.zeros((len(self._columns), 2), np.uint32)
            loops.expect(
                first, stop, *cells, *model, count_unit, counts, distances, nulls[1], nulls[0], *self._choices
            )
            return counts

        counts, *others = self._in_parallel(expect, _running_total(self._live_cells + _CELLS_A_PAIR_COSTS))
        for other in others if count_unit else ():
            counts += other
        return counts, nulls, distances

    def _maximise(
        self, counts: Counts, nulls: list[Floats], distances: Floats, *, tune_tension: bool
    ) -> None:
        alpha = self._settings.alpha
        if len(self._table) != len(counts):
            self._table = np.empty(counts.shape, np.float32)

        def maximise(column: int) -> None:
            model, given = self._models[column], (self._rows, self._columns)[column]
            entries = self._entries_of_word[column]
            loops.normalise(
                counts[:, column], self._count_unit, given, entries, alpha, self._table[:, column]
            )
            null_counts = np.bincount(model.words, nulls[column], model.vocabulary).astype(np.float32)
            null_word = np.zeros(model.vocabulary, np.int32), np.array([model.vocabulary])
            loops.normalise(null_counts, 1.0, *null_word, alpha, model.null_table)
            if tune_tension and len(model.words):
                model.tune_tension(float(distances[:, column].sum(dtype=np.float64)) / len(model.words))

        with ThreadPoolExecutor(self._threads) as pool:
            list(pool.map(maximise, (0, 1)))

    def _in_parallel(
        self, function: Callable[[int, int], Result], work_before: Ints, parts: int = 1
    ) -> list[Result]:
        """Call `function` on ranges of items with about equal work, `parts` for each thread."""
        shares = np.linspace(0, work_before[-1], parts * self._threads, endpoint=False)[1:]
        bounds = [0, *np.searchsorted(work_before, shares).tolist(), len(work_before) - 1]
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(function, bounds[:-1], bounds[1:]))


def load_loops() -> None:
    """Numba takes a third of a second to load them, and seconds to compile them after an install."""
    sample = Sentences.of([[0, 1], [1]])
    FastAlign(sample, sample).links()


def _running_total(values: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(values)])


def _windows(source_lengths: Ints, target_lengths: Ints) -> tuple[Ints, Ints]:
    """Cut long pairs into equal parts, since the cost of a pair is the product of its lengths."""
    parts = np.maximum(-(-np.maximum(source_lengths, target_lengths) // WINDOW), 1)
    pair = np.repeat(np.arange(len(parts)), parts)
    part = np.arange(len(pair)) - (np.cumsum(parts) - parts)[pair]
    source, target = (
        lengths[pair] * (part + 1) // parts[pair] - lengths[pair] * part // parts[pair]
        for lengths in (source_lengths, target_lengths)
    )
    return source, target
