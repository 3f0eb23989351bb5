"""Percentile intervals by resampling. The draws are seeded, so the same input gives the same interval."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

Rows = NDArray[np.intp]

RESAMPLES = 1000


class Interval(Struct, frozen=True):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, resampled: ArrayLike) -> "Interval":
        values = np.asarray(resampled, np.float64)
        defined = values[~np.isnan(values)]
        low, high = np.percentile(defined, [2.5, 97.5]) if defined.size else (math.nan, math.nan)
        return cls(float(value), float(low), float(high))


def number_groups(keys: Iterable[Hashable]) -> Rows:
    """0, 1, 2 ... for each key, in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)


def resamples(groups: Rows, count: int = RESAMPLES) -> Iterator[Rows]:
    """Row numbers drawn with replacement, a whole group at a time. Every call draws the same ones."""
    generator = np.random.default_rng(0)
    size = int(groups.max()) + 1
    rows = np.arange(len(groups))
    for _ in range(count):
        times_drawn = np.bincount(generator.integers(size, size=size), minlength=size)
        yield np.repeat(rows, times_drawn[groups])


def bootstrap(
    statistic: Callable[..., float], *columns: ArrayLike, groups: Rows | None = None, count: int = RESAMPLES
) -> Interval:
    """`statistic(*columns)` with its interval. Rows that are not independent share a number in `groups`."""
    arrays = [np.asarray(column) for column in columns]
    draws = resamples(np.arange(len(arrays[0])) if groups is None else groups, count)
    resampled = [statistic(*(array[rows] for array in arrays)) for rows in draws]
    return Interval.around(statistic(*arrays), resampled)
