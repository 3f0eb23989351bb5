"""Predicting with a support-vector regression that has a radial basis kernel."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Svr:
    """`bias + sum(weights * exp(-|vectors - x|^2))`, where x is `(features - centre) * scale`."""

    centre: Matrix
    scale: Matrix
    vectors: Matrix
    weights: Matrix
    bias: Matrix

    def predict(self, features: Matrix) -> NDArray[np.float64]:
        rows = ((features - self.centre) * self.scale).astype(np.float32)
        return np.array([self._predict_row(row) for row in rows])

    def _predict_row(self, row: Matrix) -> float:
        # Row by row and without BLAS, so that neither the batch nor the threads can move a score.
        distances = self._norms - 2 * np.einsum("ij,j->i", self.vectors, row) + np.square(row).sum()
        return float((np.exp(-distances) * self.weights).sum() + self.bias.item())

    @cached_property
    def _norms(self) -> Matrix:
        return squared_norms(self.vectors)


def squared_norms(rows: Matrix) -> Matrix:
    norms: Matrix = np.einsum("ij,ij->i", rows, rows)
    return norms


def inverse_spread(features: Matrix) -> Matrix:
    """One over each column's standard deviation; 0 for a constant column."""
    spread = features.std(axis=0, dtype=np.float64)
    return 1 / np.where(spread > 1e-9, spread, np.inf)
