"""The compiled loops of fast_align. Each releases the GIL and writes only its own share of the output.

A cell is one source word of a pair against one of its target words. In an array of two columns, column 0
belongs to the forward model, t(target | source), and column 1 to the backward one.
"""

import numpy as np
from numpy.typing import NDArray

from qelens.compiled import compiled

Ints = NDArray[np.int64]
Ids = NDArray[np.int32]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Spots = NDArray[np.uint16]
Counts = NDArray[np.uint32]

# Keeps products clear of subnormal floats, which are many times slower.
SMALLEST_PROBABILITY = 1e-30
# A word's position in its pair fits one byte.
WINDOW = 256


@compiled
def list_uses(pairs: Ints, source: Ids, next_use: Ints, uses: Ids, cells: Ints) -> None:
    """Sort the source tokens by word, as `number_cells` needs them, and count each word's cells."""
    for pair in range(len(pairs) - 1):
        width, cell = pairs[pair + 1, 1] - pairs[pair, 1], pairs[pair, 2]
        for token in range(pairs[pair, 0], pairs[pair + 1, 0]):
            word = source[token]
            use = next_use[word]
            uses[use, 0], uses[use, 1], uses[use, 2] = cell, pairs[pair, 1], width
            next_use[word] += 1
            cells[word] += width
            cell += width


@compiled
def number_cells(
    first_word: int,
    stop_word: int,
    uses_start: Ints,
    uses: Ids,
    target: Ids,
    slots: Ids,
    places: Ids,
    columns: Ids,
    row_sizes: Ints,
) -> int:
    """Give each cell its place in its source word's row of the table. Going row by row saves any hashing.

    Each use of a word is its first cell, its pair's first target token, and their number.
    """
    used = 0
    for word in range(first_word, stop_word):
        row = used
        for use in range(uses_start[word], uses_start[word + 1]):
            for offset in range(uses[use, 2]):
                partner = target[uses[use, 1] + offset]
                if slots[partner] < row:
                    slots[partner] = used
                    columns[used] = partner
                    used += 1
                places[uses[use, 0] + offset] = slots[partner] - row
        row_sizes[word] = used - row
    return used


@compiled
def locate_cells(first_pair: int, stop_pair: int, pairs: Ints, rows: Ints, places: Ids, spots: Spots) -> None:
    """Make the places absolute, and note which two words each cell joins."""
    for pair in range(first_pair, stop_pair):
        cell = pairs[pair, 2]
        for source in range(pairs[pair + 1, 0] - pairs[pair, 0]):
            row = rows[pairs[pair, 0] + source]
            for target in range(pairs[pair + 1, 1] - pairs[pair, 1]):
                places[cell] += row
                spots[cell] = source << 8 | target
                cell += 1


@compiled
def _fill_growth(growth: Floats, length: int, tension: float) -> None:
    """exp(tension * position) and its inverse: the prior exp(-tension * |x - y|) is a product of two."""
    step = np.exp(tension / length)
    value = 1.0
    for index in range(length):
        value *= step
        growth[index, 0] = value
        growth[index, 1] = 1 / value


@compiled
def _fill_null_scores(
    scores: Floats, nulls: Floats, growth: Floats, other_growth: Floats, length: int, other_length: int
) -> None:
    """Scale each null word's score by the sum of the other words' priors, which are not normalised."""
    below = above = 0.0
    for other in range(other_length):
        above += other_growth[other, 1]
    other = 0
    for index in range(length):
        while other < other_length and (other + 1) * length <= (index + 1) * other_length:
            below += other_growth[other, 0]
            above -= other_growth[other, 1]
            other += 1
        scores[index] = nulls[index] * (below * growth[index, 1] + above * growth[index, 0])


@compiled
def expect(
    first_pair: int,
    stop_pair: int,
    pairs: Ints,
    live_cells: Ints,
    places: Ids,
    spots: Spots,
    table: Floats,
    tensions: Floats,
    beam: float,
    count_unit: float,
    counts: Counts,
    distances: Floats,
    source_nulls: Floats,
    target_nulls: Floats,
    source_choices: Ints,
    target_choices: Ints,
) -> None:
    """The E-step of both models. Each row of `pairs` is its first source token, target token and cell.

    The null arrays come in as each token's null score and go out as its posterior. Counts are integers, so
    their sum does not depend on how the pairs are shared out. Cells below `beam` both ways are dropped.
    """
    growth = np.empty((4, WINDOW, 2), np.float32)
    sums = np.empty((2, WINDOW), np.float32)
    bests = np.empty((2, WINDOW), np.float32)
    scores = np.empty((WINDOW * WINDOW, 2), np.float32)
    # A table of one row stands for a uniform one.
    reach = np.uint32(0xFFFFFFFF if len(table) > 1 else 0)
    for pair in range(first_pair, stop_pair):
        source_start, target_start, cell_start = pairs[pair, 0], pairs[pair, 1], pairs[pair, 2]
        height, width = pairs[pair + 1, 0] - source_start, pairs[pair + 1, 1] - target_start
        if height == 0 or width == 0:
            source_nulls[source_start : source_start + height] = 1
            target_nulls[target_start : target_start + width] = 1
            continue
        for model in range(2):
            _fill_growth(growth[2 * model], height, tensions[model])
            _fill_growth(growth[2 * model + 1], width, tensions[model])
        _fill_null_scores(bests[0], target_nulls[target_start:], growth[1], growth[0], width, height)
        _fill_null_scores(bests[1], source_nulls[source_start:], growth[2], growth[3], height, width)
        for index in range(max(height, width)):
            sums[0, index], sums[1, index] = bests[0, index], bests[1, index]

        own_places, own_spots = places[cell_start:], spots[cell_start:]
        # The table lookups go first and alone, so that their cache misses overlap.
        for cell in range(np.uint32(live_cells[pair])):
            place = np.uint32(own_places[cell])
            scores[cell, 0], scores[cell, 1] = table[place & reach, 0], table[place & reach, 1]
        for cell in range(np.uint32(live_cells[pair])):
            j, i = np.uint8(own_spots[cell] >> 8), np.uint8(own_spots[cell])
            scores[cell, 0] *= min(growth[0, j, 0] * growth[1, i, 1], growth[0, j, 1] * growth[1, i, 0])
            scores[cell, 1] *= min(growth[2, j, 0] * growth[3, i, 1], growth[2, j, 1] * growth[3, i, 0])
            sums[0, i] += scores[cell, 0]
            sums[1, j] += scores[cell, 1]
        for index in range(width):
            sums[0, index] = 1 / sums[0, index]
            target_nulls[target_start + index] = bests[0, index] * sums[0, index]
        for index in range(height):
            sums[1, index] = 1 / sums[1, index]
            source_nulls[source_start + index] = bests[1, index] * sums[1, index]

        kept = 0
        forward_distance = backward_distance = np.float32(0)
        for cell in range(np.uint32(live_cells[pair])):
            j, i = np.uint8(own_spots[cell] >> 8), np.uint8(own_spots[cell])
            forward, backward = scores[cell, 0] * sums[0, i], scores[cell, 1] * sums[1, j]
            if forward < beam and backward < beam:
                continue
            if count_unit == 0 and scores[cell, 0] > bests[0, i]:
                bests[0, i], target_choices[target_start + i] = scores[cell, 0], source_start + j
            if count_unit == 0 and scores[cell, 1] > bests[1, j]:
                bests[1, j], source_choices[source_start + j] = scores[cell, 1], target_start + i
            distance = np.float32(abs((np.int64(j) + 1) * width - (np.int64(i) + 1) * height))
            forward_distance += forward * distance
            backward_distance += backward * distance
            own_places[kept], own_spots[kept] = own_places[cell], own_spots[cell]
            scores[kept, 0], scores[kept, 1] = forward, backward
            kept += 1
        live_cells[pair] = kept
        distances[pair, 0] = forward_distance / (height * width)
        distances[pair, 1] = backward_distance / (height * width)
        for cell in range(np.uint32(kept if count_unit else 0)):
            place = np.uint32(own_places[cell])
            counts[place, 0] += np.uint32(scores[cell, 0] * count_unit + 0.5)
            counts[place, 1] += np.uint32(scores[cell, 1] * count_unit + 0.5)


@compiled
def normalise(
    counts: Counts | Floats,
    count_unit: float,
    given: Ids,
    entries: Ints,
    alpha: float,
    table: Floats,
) -> None:
    """The M-step. `entries` counts the words that each given word ever meets: the prior adds for each."""
    unit = np.float32(count_unit)
    sums = np.zeros(len(entries))
    for index in range(len(counts)):
        if counts[index]:
            sums[given[index]] += np.float32(counts[index]) / unit
    totals = np.empty(len(entries), np.float32)
    for word in range(len(entries)):
        total = np.float32(sums[word] + alpha * entries[word])
        totals[word] = max(_exp_digamma(total) if alpha else total, SMALLEST_PROBABILITY)
    for index in range(len(counts)):
        table[index] = SMALLEST_PROBABILITY
        if counts[index]:
            count = np.float32(counts[index]) / unit + np.float32(alpha)
            weight = np.float32(_exp_digamma(count) if alpha else count)
            table[index] = max(weight / totals[given[index]], SMALLEST_PROBABILITY)


@compiled
def _exp_digamma(value: np.float32) -> float:
    """A recurrence up to 4, then the asymptotic series."""
    x = np.float64(value)
    if x < 0.0145:
        return SMALLEST_PROBABILITY
    shift = 0.0
    while x < 4:
        shift -= 1 / x
        x += 1
    y = x - 0.5
    return float((y + 1 / (24 * y) - 37 / (5760 * y * y * y)) * np.exp(shift))


@compiled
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
