"""The compiled loops of fast_align. Each releases the GIL and writes only its own share of the output.

A cell is one source word of a pair against one of its target words. Cells are stored pair by pair, source word
by source word. Column 0 of a two-column array is the forward model, t(target | source); column 1 the backward.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Ids = NDArray[np.int32]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., object])

# Keeps products clear of subnormal floats, which are many times slower.
SMALLEST_PROBABILITY = 1e-20


def _compiled(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


@_compiled
def index_cells(
    first_word: int,
    stop_word: int,
    uses_start: Ints,
    uses: Ints,
    first_cell: Ints,
    first_target: Ints,
    widths: Ints,
    target: Ids,
    slots: Ids,
    cells: Ids,
    columns: Ids,
    row_sizes: Ints,
) -> int:
    """Give each cell its place in its source word's row of the table. A dense `slots` saves any hashing."""
    used = 0
    for word in range(first_word, stop_word):
        row = used
        for use in range(uses_start[word], uses_start[word + 1]):
            token = uses[use]
            for offset in range(widths[token]):
                partner = target[first_target[token] + offset]
                if slots[partner] < row:
                    slots[partner] = used
                    columns[used] = partner
                    used += 1
                cells[first_cell[token] + offset] = slots[partner] - row
        row_sizes[word] = used - row
    return used


@_compiled
def sum_cells(
    first_token: int,
    stop_token: int,
    rows: Ints,
    first_cell: Ints,
    first_target: Ints,
    widths: Ints,
    cells: Ids,
    table: Floats,
    source_growth: Floats,
    target_growth: Floats,
    source_sums: Floats,
    target_sums: Floats,
) -> None:
    """For each token, the sum over the other side of prior times probability, and of the prior alone.

    The prior exp(-tension * |x - y|) is the lesser quotient of the two growths exp(tension * position).
    """
    for token in range(first_token, stop_token):
        start, width = first_target[token], widths[token]
        places, row = cells[first_cell[token] : first_cell[token] + width], table[rows[token] :]
        growth, sums = target_growth[start : start + width], target_sums[start : start + width]
        up, down, back_up, back_down = source_growth[token]
        weighted = priors = np.float32(0)
        for offset in range(width):
            place = np.uint32(places[offset])
            forward = min(up * growth[offset, 1], down * growth[offset, 0])
            backward = min(back_up * growth[offset, 3], back_down * growth[offset, 2])
            sums[offset, 0] += forward * row[place, 0]
            sums[offset, 1] += forward
            weighted += backward * row[place, 1]
            priors += backward
        source_sums[token, 0] = weighted
        source_sums[token, 1] = priors


@_compiled
def count_cells(
    first_use: int,
    stop_use: int,
    uses: Ints,
    rows: Ints,
    first_cell: Ints,
    first_target: Ints,
    widths: Ints,
    cells: Ids,
    table: Floats,
    source_growth: Floats,
    target_growth: Floats,
    source_scales: Floats,
    target_scales: Floats,
    source_positions: Floats,
    target_positions: Floats,
    counts: Floats,
    distances: Floats,
) -> None:
    """Add up the posteriors row by row, so that no two threads share a count and sums keep one order."""
    for use in range(first_use, stop_use):
        token = uses[use]
        start, width = first_target[token], widths[token]
        places, row, tally = (
            cells[first_cell[token] : first_cell[token] + width],
            table[rows[token] :],
            counts[rows[token] :],
        )
        growth, scales = target_growth[start : start + width], target_scales[start : start + width]
        positions = target_positions[start : start + width]
        up, down, back_up, back_down = source_growth[token]
        scale, position = source_scales[token], source_positions[token]
        forward_distance = backward_distance = np.float32(0)
        for offset in range(width):
            place = np.uint32(places[offset])
            forward = min(up * growth[offset, 1], down * growth[offset, 0]) * row[place, 0] * scales[offset]
            backward = min(back_up * growth[offset, 3], back_down * growth[offset, 2]) * row[place, 1] * scale
            tally[place, 0] += forward
            tally[place, 1] += backward
            distance = abs(position - positions[offset])
            forward_distance += forward * distance
            backward_distance += backward * distance
        distances[token, 0] = forward_distance
        distances[token, 1] = backward_distance


@_compiled
def exp_digamma(values: Floats) -> None:
    """In place: a recurrence up to 4, then the asymptotic series."""
    for index in range(len(values)):
        x = np.float64(values[index])
        if x < 0.02:
            values[index] = SMALLEST_PROBABILITY
            continue
        shift = 0.0
        while x < 4:
            shift -= 1 / x
            x += 1
        y = x - 0.5
        values[index] = (y + 1 / (24 * y) - 37 / (5760 * y * y * y)) * np.exp(shift)


@_compiled
def choose_cells(
    first_token: int,
    stop_token: int,
    rows: Ints,
    first_cell: Ints,
    first_target: Ints,
    widths: Ints,
    cells: Ids,
    table: Floats,
    source_growth: Floats,
    target_growth: Floats,
    source_bests: Floats,
    target_bests: Floats,
    source_choices: Ints,
    target_choices: Ints,
) -> None:
    """Each token's likeliest partner, where that beats the null word's score, given in `*_bests`."""
    for token in range(first_token, stop_token):
        up, down, back_up, back_down = source_growth[token]
        for offset in range(widths[token]):
            other = first_target[token] + offset
            place = rows[token] + cells[first_cell[token] + offset]
            forward = min(up * target_growth[other, 1], down * target_growth[other, 0]) * table[place, 0]
            backward = (
                min(back_up * target_growth[other, 3], back_down * target_growth[other, 2]) * table[place, 1]
            )
            if forward > target_bests[other]:
                target_bests[other] = forward
                target_choices[other] = token
            if backward > source_bests[token]:
                source_bests[token] = backward
                source_choices[token] = other


@_compiled
def grow_diagonally(
    sources: Ints,
    targets: Ints,
    pair_starts: Ints,
    kept: Flags,
    source_linked: Flags,
    target_linked: Flags,
) -> None:
    """The growing step of grow-diag-final-and, over the union's links in (source, target) order."""
    for pair in range(len(pair_starts) - 1):
        first, stop = pair_starts[pair], pair_starts[pair + 1]
        growing = True
        while growing:
            growing = False
            for link in range(first, stop):
                source, target = sources[link], targets[link]
                if kept[link] or (source_linked[source] and target_linked[target]):
                    continue
                near = link
                while near > first and sources[near - 1] >= source - 1:
                    near -= 1
                while near < stop and sources[near] <= source + 1 and not kept[link]:
                    if kept[near] and abs(targets[near] - target) <= 1:
                        kept[link] = source_linked[source] = target_linked[target] = growing = True
                    near += 1
