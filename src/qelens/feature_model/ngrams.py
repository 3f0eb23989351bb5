"""Trigram counts, with the Kneser-Ney language model and the lower-order counts that follow from them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.feature_model.sentences import END, WORD_BITS, Sentences
from qelens.stats.agreement import Numbers

Keys = NDArray[np.int64]

ORDERS = (1, 2, 3)
_DISCOUNT = 0.75
_PROBABILITY_OF_ANY_WORD = 1e-5


class Counts(NamedTuple):
    keys: Keys
    counts: Keys

    @classmethod
    def of(cls, keys: Keys, weights: Keys | None = None) -> "Counts":
        distinct, positions = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(positions, weights).astype(np.int64))

    def lookup(self, keys: Keys) -> Keys:
        positions = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[positions] == keys, self.counts[positions], 0)


class _Level(NamedTuple):
    ngrams: Counts
    history_totals: Counts
    history_followers: Counts


@dataclass(frozen=True)
class Ngrams:
    keys: Keys
    counts: Keys

    @classmethod
    def of(cls, text: Sentences) -> "Ngrams":
        return cls(*np.unique(ngram_keys(text, 3), return_counts=True))

    def log_probabilities(self, text: Sentences) -> Numbers:
        """log10 P of each word and end mark."""
        probabilities: Numbers = np.full(len(text.ids), _PROBABILITY_OF_ANY_WORD)
        for order, level in zip(ORDERS, self._levels, strict=True):
            keys = ngram_keys(text, order)
            totals = level.history_totals.lookup(keys >> WORD_BITS)
            mass = np.maximum(level.ngrams.lookup(keys) - _DISCOUNT, 0)
            mass += _DISCOUNT * level.history_followers.lookup(keys >> WORD_BITS) * probabilities
            np.divide(mass, totals, out=probabilities, where=totals > 0)
        logarithms: Numbers = np.log10(probabilities)
        return logarithms

    def frequencies(self, text: Sentences, order: int) -> Keys:
        """The count of the n-gram that ends at each id."""
        return self._frequencies[order - 1].lookup(ngram_keys(text, order))

    @cached_property
    def quartile_cuts(self) -> list[tuple[int, int]]:
        """For each order, the counts that end the first and the third quartile of n-grams seen over twice."""
        cuts = []
        for order, (keys, counts) in zip(ORDERS, self._frequencies, strict=True):
            kept = counts[(counts > 2) & is_all_words(keys, order)]
            low, high = np.percentile(kept, [25, 75], method="lower") if kept.size else (2, 2)
            cuts.append((int(low), int(high)))
        return cuts

    @cached_property
    def _frequencies(self) -> list[Counts]:
        return [Counts.of(_last_words(self.keys, order), self.counts) for order in ORDERS]

    @cached_property
    def _levels(self) -> list[_Level]:
        # Below trigrams, an n-gram counts once for each word that it has followed.
        trigrams = Counts(self.keys, self.counts)
        bigrams = Counts.of(_last_words(trigrams.keys, 2))
        unigrams = Counts.of(_last_words(bigrams.keys, 1))
        return [
            _Level(
                ngrams,
                Counts.of(ngrams.keys >> WORD_BITS, ngrams.counts),
                Counts.of(ngrams.keys >> WORD_BITS),
            )
            for ngrams in (unigrams, bigrams, trigrams)
        ]


def ngram_keys(text: Sentences, order: int) -> Keys:
    """The n-gram that ends at each id, with its last word lowest and END before a sentence's start."""
    keys = text.ids.astype(np.int64)
    for _ in range(order - 1):
        keys = np.where(np.roll(text.ids, 1) == END, END, np.roll(keys, 1)) << WORD_BITS | text.ids
    return keys


def is_all_words(keys: Keys, order: int) -> NDArray[np.bool_]:
    """Whether an n-gram lies inside its sentence."""
    inside: NDArray[np.bool_] = (_last_words(keys, 1) != END) & (keys >> WORD_BITS * (order - 1) != END)
    return inside


def _last_words(keys: Keys, count: int) -> Keys:
    return keys & ((1 << WORD_BITS * count) - 1)
