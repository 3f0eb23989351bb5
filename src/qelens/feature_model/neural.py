"""The two neural feature groups of Chen et al.: sentence embeddings and cross-entropies."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from qelens.feature_model.rnn import Ids, Rnn, Weights, sentence_bits
from qelens.feature_model.sentences import Sentences, Side
from qelens.stats.agreement import Numbers


class WordVectors(NamedTuple):
    # The row of `vectors` for each word of the vocabulary. Row 0 is all zeros, for words that have none.
    rows: Ids
    vectors: Weights

    def means(self, text: Sentences) -> Weights:
        rows = self.rows[text.ids]
        shares = np.repeat(1 / np.maximum(text.sums(rows > 0), 1), text.lengths + 1).astype(np.float32)
        averaging = sparse.csr_array((shares, rows, text.starts), shape=(len(text), len(self.vectors)))
        means: Weights = averaging @ self.vectors
        return means


@dataclass(frozen=True)
class Embeddings:
    source: WordVectors
    target: WordVectors

    def extract(self, source: Side, translation: Side) -> Weights:
        return np.hstack([self.source.means(source.sentences), self.target.means(translation.sentences)])


@dataclass(frozen=True)
class Entropies:
    source: Rnn
    target: Rnn

    def extract(self, source: Side, translation: Side) -> Numbers:
        """Bits a word on each side, counting the end of the sentence as a word."""
        sides = (self.source, source.sentences), (self.target, translation.sentences)
        return np.column_stack(
            [sentence_bits(model, text.ids, text.starts) / (text.lengths + 1) for model, text in sides]
        )
