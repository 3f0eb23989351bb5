"""How often post-editors changed the n-grams that a translation uses. Chen et al. have no such features."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from qelens.feature_model.ngrams import ORDERS, Counts, Keys, ngram_keys
from qelens.feature_model.sentences import Sentences, Side
from qelens.stats.agreement import Numbers

# An n-gram starts with this many sightings at the rate of the shorter one that ends it.
_PRIOR_SIGHTINGS = 2
_PRIOR_RATE = 0.2


@dataclass(frozen=True)
class EditCounts:
    """The n-grams of one order in the training translations, and those that the row's post-edit kept."""

    seen: Counts
    kept: Counts

    @classmethod
    def of(cls, translations: Sentences, postedits: Sentences, order: int) -> "EditCounts":
        before, after = ngram_keys(translations, order), ngram_keys(postedits, order)
        rows = zip(_by_row(before, translations), map(set, _by_row(after, postedits)), strict=True)
        survived = np.array([key in postedit for translation, postedit in rows for key in translation])
        return cls(Counts.of(before), Counts.of(before, survived))


@dataclass(frozen=True)
class Edits:
    unigrams: EditCounts
    bigrams: EditCounts
    trigrams: EditCounts

    @classmethod
    def of(cls, translations: Sentences, postedits: Sentences) -> "Edits":
        return cls(*(EditCounts.of(translations, postedits, order) for order in ORDERS))

    def extract(self, source: Side, translation: Side) -> Numbers:
        """The mean edit rate of the translation's n-grams, for each order."""
        text = translation.sentences
        rates = np.full(len(text.ids), _PRIOR_RATE)
        columns = []
        for order, counts in zip(ORDERS, (self.unigrams, self.bigrams, self.trigrams), strict=True):
            keys = ngram_keys(text, order)
            seen = counts.seen.lookup(keys)
            rates = (seen - counts.kept.lookup(keys) + _PRIOR_SIGHTINGS * rates) / (seen + _PRIOR_SIGHTINGS)
            columns.append(text.sums(rates) / (text.lengths + 1))
        return np.column_stack(columns)


def _by_row(keys: Keys, text: Sentences) -> list[list[int]]:
    return [keys[start:end].tolist() for start, end in pairwise(text.starts)]
