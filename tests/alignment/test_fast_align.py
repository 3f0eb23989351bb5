import random
from collections import defaultdict
from math import exp

import numpy as np
import pytest
from scipy.special import digamma

from qelens.alignment.fast_align import AlignerSettings, FastAlign, Sentences, log_prior_sum
from qelens.alignment.symmetrise import grow_diag_final_and


def corpus(size=150, longest=9):
    """Word k translates as word k, in a slightly shuffled order and with some noise."""
    chance = random.Random(0)
    sources = [chance.sample(range(25), chance.randint(1, longest)) for _ in range(size)]
    targets = [sorted(words, key=lambda word: words.index(word) + 2.5 * chance.random()) for words in sources]
    return sources, [words + [25] * (chance.random() < 0.3) for words in targets]


def textbook_table(sources, targets, settings):
    """t(target | source) after one update, or two of IBM Model 1, straight from the formulas."""
    table = defaultdict(lambda: 1.0)
    for _ in range(settings.iterations - 1):
        counts = defaultdict(float)
        for source, target in zip(sources, targets, strict=True):
            for i, word in enumerate(target, 1):
                priors = [1 / (len(source) + 1)] * (len(source) + 1)
                if settings.diagonal:
                    near = [
                        exp(-4 * abs(i / len(target) - j / len(source))) for j in range(1, len(source) + 1)
                    ]
                    priors = [0.08, *(0.92 * value / sum(near) for value in near)]
                scores = {
                    given: prior * table[given, word]
                    for given, prior in zip([None, *source], priors, strict=True)
                }
                for given, score in scores.items():
                    counts[given, word] += score / sum(scores.values())
        totals = defaultdict(float)
        for (given, _), count in counts.items():
            totals[given] += count + settings.alpha
        shape = (lambda value: exp(digamma(value))) if settings.alpha else float
        table = {
            pair: shape(count + settings.alpha) / shape(totals[pair[0]]) for pair, count in counts.items()
        }
    return table


@pytest.mark.parametrize(
    "settings",
    [AlignerSettings(iterations=3, beam=0), AlignerSettings(iterations=4, diagonal=False, alpha=0, beam=0)],
)
def test_the_table_is_that_of_the_formulas(settings):
    sources, targets = corpus()
    expected = textbook_table(sources, targets, settings)
    given, words, probabilities = FastAlign(
        Sentences.of(sources), Sentences.of(targets), settings
    ).forward_table()
    assert probabilities == pytest.approx(
        [expected[pair] for pair in zip(given, words, strict=True)], abs=2e-4
    )


def test_the_closed_form_of_the_prior_is_its_sum():
    # With 2 target and 3 source words, the first target word's priors are 0.4064, 0.4064 and 0.1071.
    total = np.exp(log_prior_sum(np.array([0.5]), np.array([3]), 4.0))[0]
    assert [0.92 * exp(-4 * abs(0.5 - j / 3)) / total for j in (1, 2, 3)] == pytest.approx(
        [0.4064, 0.4064, 0.1071], abs=1e-4
    )


def test_translations_are_linked_whatever_the_number_of_threads():
    source, target = map(Sentences.of, corpus())
    alone, shared = (FastAlign(source, target, threads=threads).links() for threads in (1, 3))
    assert all(map(np.array_equal, alone, shared))
    assert (source.words[alone.sources] == target.words[alone.targets])[alone.mutual].mean() > 0.99
    assert alone.mutual.sum() > 0.95 * len(source.words)


def test_tension_rises_where_the_order_is_kept():
    sources, _ = corpus()
    assert min(FastAlign(Sentences.of(sources), Sentences.of(sources)).tensions) > 8


def test_empty_and_very_long_sentences_are_aligned_within_their_pairs():
    sources, _ = corpus()
    long = [word for words in sources for word in words]
    source, target = Sentences.of([*sources, [], [1], long]), Sentences.of([*sources, [2], [], long])
    links = FastAlign(source, target).links()
    pairs = [
        np.searchsorted(side.offsets, tokens, "right")
        for side, tokens in ((source, links.sources), (target, links.targets))
    ]
    assert np.array_equal(*pairs)
    assert (pairs[0] == len(sources) + 3).sum() > 0.9 * len(long)


def test_links_grow_from_the_intersection_and_then_join_unlinked_words():
    # (0, 0) is mutual. (0, 1) touches it. (3, 3) touches nothing but joins free words; (2, 0) does neither.
    links = grow_diag_final_and(np.array([0, -1, 0, -1]), np.array([0, 0, -1, 3]), np.array([0, 4]))
    assert list(zip(links.sources, links.targets, links.mutual, strict=True)) == [
        (0, 0, True),
        (0, 1, False),
        (3, 3, False),
    ]
