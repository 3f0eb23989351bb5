"""W2NER's word-word grid: entities as relations between units, and back.

Above the diagonal, a cell says that its column's unit follows its row's inside an entity. On or below
it, a cell gives the type of the entity whose last unit is its row and whose first is its column.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from qelens.files.entities import Entity, Sentence

UNDECIDED, NONE, NEXT, FIRST_TYPE = -1, 0, 1, 2
# A poorly trained model can link two units in exponentially many ways.
_MAX_PATHS = 4


def encode(sentence: Sentence, window: range, types: Sequence[str]) -> NDArray[np.int64]:
    """The labels of the cells among the units in `window`."""
    grid = np.full((len(window), len(window)), NONE, dtype=np.int64)

    def mark(row: int, column: int, label: int) -> None:
        if row in window and column in window:
            grid[row - window.start, column - window.start] = label

    for first, last in sentence.undecided:
        mark(last, first, UNDECIDED)
        for unit in range(first, last):
            mark(unit, unit + 1, UNDECIDED)
    for entity in sentence.entities:
        mark(entity.index[-1], entity.index[0], FIRST_TYPE + types.index(entity.type))
        for unit, following in pairwise(entity.index):
            mark(unit, following, NEXT)
    return grid


def decode(probabilities: NDArray[np.float32], types: Sequence[str], offset: int = 0) -> dict[Entity, float]:
    """The entities in a grid of class probabilities, each with the probability of its type."""
    labels = probabilities.argmax(-1)
    links = np.triu(labels == NEXT, 1)
    found = {}
    for last, first in np.argwhere(np.tril(labels >= FIRST_TYPE)).tolist():
        label = labels[last, first]
        for path in islice(_paths(links, first, last), _MAX_PATHS):
            entity = Entity(tuple(offset + unit for unit in path), types[label - FIRST_TYPE])
            found[entity] = float(probabilities[last, first, label])
    return found


def _paths(links: NDArray[np.bool_], first: int, last: int) -> Iterator[list[int]]:
    """The chains of links from `first` to `last`, the one that skips least first."""
    arrives = np.zeros(len(links), dtype=bool)
    arrives[last] = True
    for unit in range(last - 1, first - 1, -1):
        arrives[unit] = (links[unit] & arrives).any()
    pending = [[first]]
    while pending:
        path = pending.pop()
        if path[-1] == last:
            yield path
        else:
            steps = np.flatnonzero(links[path[-1]] & arrives)
            pending.extend([*path, int(unit)] for unit in reversed(steps))
