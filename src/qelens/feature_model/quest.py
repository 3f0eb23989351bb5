"""The 17 baseline features of the WMT quality estimation tasks, in QuEst's order."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qelens.feature_model.ngrams import ORDERS, Ngrams, is_all_words, ngram_keys
from qelens.feature_model.sentences import END, Sentences, Side, Tokens
from qelens.stats.agreement import Numbers

LIKELY, POSSIBLE = 0.2, 0.01


@dataclass(frozen=True)
class QuestFeatures:
    source_ngrams: Ngrams
    target_ngrams: Ngrams
    # For each source word, how many translations the lexical table has above LIKELY, and above POSSIBLE.
    likely_translations: NDArray[np.int64]
    possible_translations: NDArray[np.int64]

    def extract(self, source: Side, translation: Side) -> Numbers:
        text, lengths = source.sentences, source.sentences.lengths
        counts = self.source_ngrams.frequencies(text, 1) * (text.ids != END)
        columns: list[ArrayLike] = [
            lengths,
            translation.sentences.lengths,
            _ratio([sum(map(len, tokens)) for tokens in source.tokens], lengths),
            text.sums(self.source_ngrams.log_probabilities(text)),
            translation.sentences.sums(self.target_ngrams.log_probabilities(translation.sentences)),
            _ratio(translation.sentences.lengths, _distinct_words(translation.tokens)),
            _ratio(text.sums(self.likely_translations[text.ids]), lengths),
            _ratio(text.sums(_ratio(self.possible_translations[text.ids], counts)), lengths),
            *(shares for order in ORDERS for shares in self._rare_and_common(text, order)),
            _ratio(_distinct_seen(text, counts > 0), _distinct_words(source.tokens)),
            _punctuation_marks(source.tokens),
            _punctuation_marks(translation.tokens),
        ]
        return np.column_stack(columns)

    def _rare_and_common(self, text: Sentences, order: int) -> tuple[Numbers, Numbers]:
        """The shares of a sentence's n-grams in the lowest and the highest quartile of frequency."""
        inside = is_all_words(ngram_keys(text, order), order)
        counts = self.source_ngrams.frequencies(text, order) * inside
        low, high = self.source_ngrams.quartile_cuts[order - 1]
        total = text.sums(inside)
        return _ratio(text.sums((counts > 0) & (counts <= low)), total), _ratio(
            text.sums(counts > high), total
        )


def _ratio(parts: ArrayLike, wholes: ArrayLike) -> Numbers:
    """0 where the whole is 0."""
    return np.divide(parts, wholes, out=np.zeros(np.shape(parts)), where=np.not_equal(wholes, 0))


def _distinct_words(texts: Sequence[Tokens]) -> list[int]:
    return [len(set(tokens)) for tokens in texts]


def _distinct_seen(text: Sentences, seen: NDArray[np.bool_]) -> list[int]:
    return [
        len(set(ids.tolist()) - {END}) for ids in np.split(np.where(seen, text.ids, END), text.starts[1:-1])
    ]


def _punctuation_marks(texts: Sequence[Tokens]) -> list[int]:
    return [sum(unicodedata.category(token[0]).startswith("P") for token in tokens) for tokens in texts]
