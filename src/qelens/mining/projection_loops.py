"""The compiled loops that choose a term's translations from all its uses at once.

One pair's word links are noisy, above all for rare words and in paragraphs. So each target phrase near a
use is scored over all the uses: by how many have it, and by how well its words are linked to the term's.
"""

from typing import NamedTuple

import numpy as np

from qelens.alignment.fast_align_loops import Floats, Ids, Ints
from qelens.compiled import compiled

MOST_TRANSLATIONS = 5
# A phrase is looked for this many tokens either side of where the links point.
REACH = 64
_UNLINKED = 0.4
# What a phrase's score gains for the log of: the share of the uses that have it, the share of its own pairs
# that have the term, the share of the term's links that end in it, and its length.
_COVERAGE, _EXCLUSIVENESS, _LINKS, _LENGTH = 7.5, 1.2, 1.2, 1.5
# What it loses if all its words are linked elsewhere, and for the log of its length against the term's.
_FOREIGN, _IMBALANCE = 4.0, 1.0
# And for each bond that it cuts, each function word in it, and a last word that cannot end a noun phrase.
_CUT, _FUNCTION_WORD, _NOT_NOMINAL = 0.6, 0.6, 3.0


class Uses(NamedTuple):
    """Occurrences of terms, grouped by term. `source` and `window` rows are a first and a stop token."""

    term_starts: Ints
    source: Ids
    # The target tokens to search.
    window: Ids
    words: Ids


class Targets(NamedTuple):
    """A shard's links by source token, and its target phrases by first token."""

    link_starts: Ids
    link_targets: Ids
    link_weights: Floats
    # For each token: the weight of all its links, and the number of content words before it.
    weights: Floats
    content_before: Ids
    bonds: np.ndarray
    nominal: np.ndarray
    phrase_starts: Ids
    phrase_lengths: np.ndarray
    phrase_numbers: Ids
    # For each distinct phrase, the pairs that have it.
    phrase_pairs: Ids


@compiled
def _weigh_links(
    source_first: int, source_stop: int, first: int, stop: int, targets: Targets, sums: Floats
) -> float:
    """The weight of a use's links.

    `sums` gets running totals over its window: of links to the use, and of words that are linked elsewhere.
    """
    # Plain loops: with a slice here, Numba would count references to every array at each call.
    for place in range(stop - first + 1):
        sums[place, 0] = sums[place, 1] = 0
    starts = targets.link_starts
    # A first or a last word with no link at all may not belong to the term.
    total = _UNLINKED * (starts[source_first] == starts[source_first + 1])
    total += _UNLINKED * (starts[source_stop - 1] == starts[source_stop])
    for link in range(starts[source_first], starts[source_stop]):
        total += targets.link_weights[link]
        if first <= targets.link_targets[link] < stop:
            sums[targets.link_targets[link] - first + 1, 0] += targets.link_weights[link]
    for place in range(stop - first):
        weight = targets.weights[first + place]
        sums[place + 1, 1] = sums[place, 1] + (weight - sums[place + 1, 0]) / max(weight, 1)
        sums[place + 1, 0] += sums[place, 0]
    return float(total)


@compiled
def choose_translations(terms: Ints, uses: Uses, targets: Targets, chosen: Ids, linked: Floats) -> None:
    """Give each use the first and the stop token of its translation, and the share of its links in it.

    The best phrase takes the uses that have it, then the best for the rest, and so on.
    """
    sums = np.empty((2 * REACH + 1, 2), np.float32)
    slots = np.full(len(targets.phrase_pairs), -1, np.int32)
    # A phrase's number, the last use that had it, and its content words.
    seen = np.empty((len(targets.phrase_pairs), 3), np.int32)
    # Totals over the uses: how many, links and losses; then the last use's own links and losses.
    totals = np.empty((len(targets.phrase_pairs), 5), np.float32)
    for term in terms:
        waiting = np.arange(uses.term_starts[term], uses.term_starts[term + 1])
        fewest = min(len(waiting), 2)
        for _ in range(MOST_TRANSLATIONS):
            size = 0
            for use in waiting:
                first, stop = uses.window[use, 0], uses.window[use, 1]
                total = _weigh_links(uses.source[use, 0], uses.source[use, 1], first, stop, targets, sums)
                for token in range(first, stop):
                    for phrase in range(targets.phrase_starts[token], targets.phrase_starts[token + 1]):
                        number, end = targets.phrase_numbers[phrase], token + targets.phrase_lengths[phrase]
                        if end > stop:
                            continue
                        slot = slots[number]
                        if slot < 0:
                            slot = slots[number] = size
                            size += 1
                            seen[slot, 0], seen[slot, 1] = number, -1
                            seen[slot, 2] = targets.content_before[end] - targets.content_before[token]
                            totals[slot, 0] = totals[slot, 1] = totals[slot, 2] = 0
                        if seen[slot, 1] != use:
                            seen[slot, 1] = use
                            totals[slot, 0] += 1
                            totals[slot, 3] = totals[slot, 4] = 0
                        links = (sums[end - first, 0] - sums[token - first, 0] + 0.1) / (total + 0.2)
                        if links > totals[slot, 3]:
                            words = seen[slot, 2]
                            loss = (
                                _FOREIGN * (sums[end - first, 1] - sums[token - first, 1]) / words
                                + _CUT * (targets.bonds[token] + targets.bonds[end])
                                + _FUNCTION_WORD * (end - token - words)
                                + _NOT_NOMINAL * (words > 1 and not targets.nominal[end - 1])
                            )
                            totals[slot, 1] += links - totals[slot, 3]
                            totals[slot, 2] += loss - totals[slot, 4]
                            totals[slot, 3], totals[slot, 4] = links, loss
            best = _best(seen[:size], totals, targets.phrase_pairs, uses.words[waiting[0]], fewest)
            for slot in range(size):
                slots[seen[slot, 0]] = -1
            if best < 0:
                break
            waiting = _assign(best, waiting, uses, targets, sums, chosen, linked)
            if len(waiting) < fewest:
                break


@compiled
def _best(seen: Ids, totals: Floats, phrase_pairs: Ids, term_words: int, fewest: int) -> int:
    best, best_score = -1, -1e30
    for slot in range(len(seen)):
        count, words = totals[slot, 0], seen[slot, 2]
        if count < fewest:
            continue
        score = (
            _LINKS * np.log(totals[slot, 1] / count + 0.05)
            - totals[slot, 2] / count
            - _IMBALANCE * abs(np.log(words / term_words))
        )
        # Any long phrase of a single pair is exclusive to it, so there only the links count.
        if count > 1:
            score += (
                _COVERAGE * np.log(count)
                + _EXCLUSIVENESS * np.log(count / phrase_pairs[seen[slot, 0]])
                + _LENGTH * np.log(words)
            )
        if score > best_score:
            best, best_score = seen[slot, 0], score
    return best


@compiled
def _assign(
    number: int, waiting: Ints, uses: Uses, targets: Targets, sums: Floats, chosen: Ids, linked: Floats
) -> Ints:
    """The uses that lack the phrase. Where a pair has it twice, the better linked one is taken."""
    left = 0
    for use in waiting:
        first, stop = uses.window[use, 0], uses.window[use, 1]
        token, total = first, -1.0
        for phrase in range(targets.phrase_starts[first], targets.phrase_starts[stop]):
            if targets.phrase_numbers[phrase] != number:
                continue
            while targets.phrase_starts[token + 1] <= phrase:
                token += 1
            end = token + targets.phrase_lengths[phrase]
            if end > stop:
                continue
            if total < 0:
                total = _weigh_links(uses.source[use, 0], uses.source[use, 1], first, stop, targets, sums)
            links = (sums[end - first, 0] - sums[token - first, 0] + 0.02) / (total + 0.1)
            if links > linked[use]:
                chosen[use, 0], chosen[use, 1], linked[use] = token, end, links
        if linked[use] == 0:
            waiting[left] = use
            left += 1
    return waiting[:left]
