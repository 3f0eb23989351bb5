"""The geometry of a plot, as percentages of its area. `templates/plots.html` draws it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qelens.stats.agreement import Numbers

_TICKS = 5


class Series(NamedTuple):
    name: str
    x: Numbers
    y: Numbers


class Axis(NamedTuple):
    """Runs between two round numbers."""

    ticks: list[float]

    @classmethod
    def over(cls, low: float, high: float) -> "Axis":
        rough = (high - low) / _TICKS or 1
        magnitude = 10.0 ** math.floor(math.log10(rough))
        step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude >= rough)
        first = math.floor(low / step)
        return cls([step * count for count in range(first, max(math.ceil(high / step), first + 1) + 1)])

    def place(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


class Plot(NamedTuple):
    x: Axis
    y: Axis
    series: Sequence[Series]


def plot(series: Sequence[Series]) -> Plot:
    x, y = np.concatenate([one.x for one in series]), np.concatenate([one.y for one in series])
    return Plot(Axis.over(x.min(), x.max()), Axis.over(y.min(), y.max()), series)
