"""How well scores agree with gold values. Higher is better on both sides, and undefined is NaN."""

import math
from functools import lru_cache

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.float64]


def pearson(scores: ArrayLike, gold: ArrayLike) -> float:
    x, y = _paired(scores, gold)
    return float(np.corrcoef(x, y)[0, 1]) if _both_vary(x, y) else math.nan


def spearman(scores: ArrayLike, gold: ArrayLike) -> float:
    return pearson(*map(_ranks, _paired(scores, gold)))


def kendall(scores: ArrayLike, gold: ArrayLike) -> float:
    """Tau-b, which allows for ties."""
    x, y = _paired(scores, gold)
    return float(scipy.stats.kendalltau(x, y).statistic) if _both_vary(x, y) else math.nan


def mae(scores: ArrayLike, gold: ArrayLike) -> float:
    x, y = _paired(scores, gold)
    return float(np.abs(x - y).mean())


def rmse(scores: ArrayLike, gold: ArrayLike) -> float:
    x, y = _paired(scores, gold)
    return float(np.sqrt(np.square(x - y).mean()))


def delta_avg(scores: ArrayLike, gold: ArrayLike) -> float:
    """WMT12's DeltaAvg: how far the top quantiles by score lie above the mean, in gold's unit.

    Ties keep their input order, and a reversed ranking comes out negative.
    """
    x, y = _paired(scores, gold)
    size = len(y)
    if size < 4:
        return 0.0
    head_means = np.cumsum(y[np.argsort(-x, kind="stable")]) / np.arange(1, size + 1)
    return float((head_means * _weights_of_heads(size)).sum() - head_means[-1])


@lru_cache(maxsize=64)
def _weights_of_heads(size: int) -> Numbers:
    """How much the mean of the first k items counts, over every number of quantiles from 2 to size / 2."""
    quantiles = np.arange(2, size // 2 + 1)
    # The numbers of quantiles that give one quantile width have their heads in common.
    widths, firsts, times = np.unique(size // quantiles, return_index=True, return_counts=True)
    fewest, most = quantiles[firsts], quantiles[firsts] + times - 1
    group = np.repeat(np.arange(len(widths)), most - 1)
    heads = np.arange(1, len(group) + 1) - (np.cumsum(most - 1) - (most - 1))[group]
    harmonic = np.append(0, np.cumsum(1 / np.arange(1, size // 2)))
    weights = harmonic[most[group] - 1] - harmonic[np.maximum(heads + 1, fewest[group]) - 2]
    return np.asarray(np.bincount(heads * widths[group] - 1, weights, size) / len(quantiles), np.float64)


def auc(scores: ArrayLike, positive: ArrayLike) -> float:
    """The chance that a positive item outscores a negative one; a tie counts a half."""
    x, y = _paired(scores, positive)
    positives = np.count_nonzero(y)
    if positives in (0, len(y)):
        return math.nan
    wins = _ranks(x)[y != 0].sum() - positives * (positives + 1) / 2
    return float(wins / (positives * (len(y) - positives)))


def pairwise_accuracy(scores: ArrayLike, gold: ArrayLike) -> float:
    """The share of pairs of systems that both sides put in the same order."""
    x, y = _paired(scores, gold)
    first, second = np.triu_indices(len(x), 1)
    return float(np.mean(np.sign(x[first] - x[second]) == np.sign(y[first] - y[second])))


def _ranks(values: Numbers) -> Numbers:
    """From 1, with ties at their mean. SciPy's takes half a second to import."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.where(np.isnan(values), np.nan, (np.cumsum(counts) - (counts - 1) / 2)[places])


def _paired(scores: ArrayLike, gold: ArrayLike) -> tuple[Numbers, Numbers]:
    x, y = np.asarray(scores, np.float64), np.asarray(gold, np.float64)
    if x.shape != y.shape:
        raise ValueError(f"{x.size} scores cannot be paired with {y.size} gold values")
    return x, y


def _both_vary(x: Numbers, y: Numbers) -> bool:
    return len(x) > 1 and bool(np.ptp(x) and np.ptp(y))
