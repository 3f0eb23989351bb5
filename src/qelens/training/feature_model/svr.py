"""Fitting an epsilon-SVR with a radial basis kernel, and choosing its settings on a grid.

One kernel matrix serves every fold, cost and epsilon of a gamma, and each fit starts from the one before.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.compiled import compiled
from qelens.feature_model.svr import Matrix, Svr, inverse_spread, squared_norms
from qelens.progress import Progress, no_progress
from qelens.stats.agreement import Numbers
from qelens.stats.bootstrap import Rows

# The kernel matrix of this many rows takes 3.6 GB.
MAX_ROWS = 30_000
SEARCH_ROWS = 5000
# A fit ends when the duality gap is this share of the objective.
_TOLERANCE = 0.003
_MAX_SWEEPS = 1000


class SvrSettings(NamedTuple):
    """For targets of unit variance, and features whose variances add up to one."""

    gamma: float
    cost: float
    epsilon: float


class Grid(NamedTuple):
    gammas: Sequence[float] = (0.1, 0.3, 1.0, 3.0)
    costs: Sequence[float] = (0.3, 1.0, 3.0)
    epsilons: Sequence[float] = (0.2, 0.5)


DEFAULT_GRID = Grid()


def train_svr(
    features: Matrix,
    targets: Numbers,
    folds: Rows,
    importance: Matrix | None = None,
    progress: Progress = no_progress,
) -> tuple[Svr, SvrSettings]:
    """Scale, search on a sample, then fit. `importance` is each feature's relative say in the distance."""
    importance = np.ones(features.shape[1]) if importance is None else importance
    centre = features.mean(axis=0, dtype=np.float64)
    scale = np.sqrt(importance / importance.sum()) * inverse_spread(features)
    order = np.random.default_rng(0).permutation(len(features))[:MAX_ROWS]
    x = ((features[order] - centre) * scale).astype(np.float32)
    y = ((targets - targets.mean()) / targets.std())[order]

    errors = search_grid(x[:SEARCH_ROWS], y[:SEARCH_ROWS], folds[order][:SEARCH_ROWS], progress=progress)
    best = min(errors, key=errors.__getitem__)
    progress("Fitting the regression", 0, None)
    fitted = fit_svr(x, y, best)
    weights, bias = fitted.weights * targets.std(), fitted.bias * targets.std() + targets.mean()
    return Svr(centre, scale * fitted.scale, fitted.vectors, weights, bias), best


def search_grid(
    x: Matrix, y: Numbers, folds: Rows, grid: Grid = DEFAULT_GRID, progress: Progress = no_progress
) -> dict[SvrSettings, float]:
    """The cross-validated mean squared error of every point of the grid."""
    errors = dict.fromkeys(map(SvrSettings._make, product(*grid)), 0.0)
    distances = _squared_distances(x)
    kernel = np.empty_like(distances)
    for done, gamma in enumerate(grid.gammas):
        progress("Searching the grid", done, len(grid.gammas))
        _fill_kernel(kernel, distances, gamma)
        means = kernel.mean(axis=1)
        for fold in np.unique(folds):
            held_out = folds == fold
            solver = _Solver(kernel, means, y, ~held_out)
            for cost, epsilon in product(sorted(grid.costs), grid.epsilons):
                solver.solve(cost, epsilon)
                residuals = solver.residuals[held_out]
                errors[SvrSettings(gamma, cost, epsilon)] += float(residuals @ residuals) / len(y)
    return errors


def fit_svr(x: Matrix, y: Numbers, settings: SvrSettings) -> Svr:
    kernel = _squared_distances(x)
    _fill_kernel(kernel, kernel, settings.gamma)
    solver = _Solver(kernel, kernel.mean(axis=1), y, np.ones(len(y), bool))
    solver.solve(settings.cost, settings.epsilon)
    weights, bias = solver.weights, solver.bias
    scale = np.full(x.shape[1], np.sqrt(settings.gamma))
    vectors = (x[weights != 0] * scale).astype(np.float32)
    return Svr(np.zeros_like(scale), scale, vectors, weights[weights != 0], np.array([bias]))


def _squared_distances(x: Matrix) -> Matrix:
    """Between all rows. Built in place, because it can fill gigabytes."""
    x = x.astype(np.float32, copy=False)
    distances: Matrix = (-2 * x) @ x.T
    distances += squared_norms(x)
    distances += squared_norms(x)[:, None]
    return distances


def _fill_kernel(kernel: Matrix, distances: Matrix, gamma: float) -> None:
    np.multiply(distances, -gamma, out=kernel)
    # Far smaller values would be subnormal numbers, on which arithmetic is very slow.
    np.maximum(kernel, -30, out=kernel)
    np.exp(kernel, out=kernel)


class _Solver:
    """Coordinate descent on the dual problem, for the rows marked `in_training`.

    The weights must add up to zero, which an augmented Lagrangian enforces; its multiplier gives the bias.
    That also allows centring the kernel, which removes the one direction along which descent would crawl.
    """

    def __init__(self, kernel: Matrix, means: Matrix, y: Numbers, in_training: NDArray[np.bool_]) -> None:
        self._kernel, self._means, self._y = kernel, means, y
        self._rows = np.flatnonzero(in_training)
        self._generator = np.random.default_rng(0)
        self._multiplier = 0.0
        self._products = np.zeros(len(y), np.float32)
        self.weights = np.zeros(len(y))

    @property
    def bias(self) -> float:
        return self._multiplier - float(self._means @ self.weights)

    @property
    def residuals(self) -> Numbers:
        """Of every row, held out or not."""
        return self._y - self._products - self.bias

    def solve(self, cost: float, epsilon: float) -> None:
        """`cost` must not fall from one call to the next."""
        for _ in range(_MAX_SWEEPS):
            order = self._generator.permutation(self._rows)
            state = self.weights, self._products, self._multiplier
            self._multiplier = _sweep(self._kernel, self._means, self._y, order, *state, cost, epsilon)
            weights, residuals = self.weights[self._rows], self.residuals[self._rows]
            loss = cost * np.maximum(np.abs(residuals) - epsilon, 0).sum()
            gap = loss + epsilon * np.abs(weights).sum() - weights @ residuals
            if gap <= _TOLERANCE * (loss + self.weights @ self._products / 2):
                return


@compiled
def _sweep(
    kernel: Matrix,
    means: Matrix,
    y: Numbers,
    order: Rows,
    weights: Numbers,
    products: Matrix,
    multiplier: float,
    cost: float,
    epsilon: float,
) -> float:
    """Give each weight its best value in turn, keeping `products` equal to `kernel @ weights`."""
    mean = means.mean()
    stiffness = 0.1 * (1 - mean) + 1e-6
    total, weighted_means = weights.sum(), (means * weights).sum()
    for i in order:
        slope = products[i] + (mean + stiffness - means[i]) * total - weighted_means + multiplier - y[i]
        curvature = 1 - 2 * means[i] + mean + stiffness
        free = weights[i] - slope / curvature
        best = np.sign(free) * min(max(abs(free) - epsilon / curvature, 0), cost)
        if best != weights[i]:
            step, similarities = np.float32(best - weights[i]), kernel[i]
            for row in range(len(products)):
                products[row] += step * similarities[row]
            weights[i] = best
            total += step
            weighted_means += step * means[i]
    return float(multiplier + stiffness * total)
