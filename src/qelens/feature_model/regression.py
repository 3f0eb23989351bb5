"""From the groups of features to a prediction, and how a model directory keeps that step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from qelens.feature_model.feature_set import Group, load_arrays, save_arrays
from qelens.feature_model.svr import Matrix, Svr, inverse_spread
from qelens.models.directory import model_format
from qelens.stats.agreement import Numbers

_SVR, _WHITENING = "regression", "whitening"
# A direction with less variance than this is not raised in full, because it is mostly noise.
_LEAST_VARIANCE = 0.01


@dataclass(frozen=True)
class Whitening:
    """Half of the baseline features mostly say how long the sentence is, which hides the small differences
    between them, such as a translation that is short for its source. This brings those out."""

    matrix: Matrix

    @classmethod
    def of(cls, features: Matrix) -> "Whitening":
        # A logarithm that can take zero and negative values. It turns ratios into differences.
        logarithms = np.arcsinh(features)
        scale = inverse_spread(logarithms)
        variances, directions = np.linalg.eigh(np.cov(logarithms * scale, rowvar=False))
        return cls(scale[:, None] * (directions / np.sqrt(variances + _LEAST_VARIANCE)) @ directions.T)

    def apply(self, features: Matrix) -> Matrix:
        # Without BLAS, so that the batch cannot move a score.
        whitened: Matrix = np.einsum("ij,jk->ik", np.arcsinh(features), self.matrix)
        return whitened


@dataclass(frozen=True)
class Regression:
    whitening: Whitening | None
    svr: Svr

    def predict(self, features: Mapping[Group, Matrix]) -> Numbers:
        return self.svr.predict(side_by_side(features, self.whitening))

    def save(self, directory: Path) -> None:
        save_arrays(directory, _SVR, self.svr)
        if self.whitening:
            save_arrays(directory, _WHITENING, self.whitening)

    @classmethod
    def load(cls, directory: Path, groups: Sequence[Group]) -> "Regression":
        is_whitened = "baseline" in groups and model_format(directory) > 1
        whitening = load_arrays(directory, _WHITENING, Whitening) if is_whitened else None
        return cls(whitening, load_arrays(directory, _SVR, Svr))


def side_by_side(features: Mapping[Group, Matrix], whitening: Whitening | None) -> Matrix:
    if whitening:
        features = {**features, "baseline": whitening.apply(features["baseline"])}
    return np.hstack(list(features.values()))
