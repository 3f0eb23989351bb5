"""Three features that compare the two sides. Chen et al. have none, and a kernel finds them only slowly."""

import math
from dataclasses import dataclass

import numpy as np

from qelens.feature_model.sentences import Side, Tokens
from qelens.stats.agreement import Numbers


@dataclass(frozen=True)
class Ratios:
    def extract(self, source: Side, translation: Side) -> Numbers:
        return np.array(list(map(_ratios, source.tokens, translation.tokens)))


def _ratios(source: Tokens, translation: Tokens) -> tuple[float, float, float]:
    """Length in words, length in characters, and the numbers and marks that only one side has."""
    unshared = sum(not token.isalpha() for token in set(source) ^ set(translation))
    return (
        math.log((len(translation) + 1) / (len(source) + 1)),
        math.log((sum(map(len, translation)) + 3) / (sum(map(len, source)) + 3)),
        unshared / (len(translation) + 1),
    )
