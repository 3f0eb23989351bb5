import math

import pytest

from qelens import Scorer, Segment, Term
from qelens.errors import InputError
from qelens.evaluation.comparison import TermGap, compare
from qelens.evaluation.kobe import Mentions, count_mentions, kobe_score
from qelens.text.analysis import analyser_for

GLOSSARY = [
    Term("dog", "chien"),
    Term("hound", "chien"),
    Term("hound", "limier"),
    Term("cat", "chat"),
    Term("cat", "minou", "forbidden"),
    Term("sea dog", "loup de mer"),
]


@pytest.fixture(scope="module")
def scorer():
    return Scorer("en", "fr", glossary=GLOSSARY, fast=True)


def test_kobe_worked_example():
    assert kobe_score(Mentions(3, 4, 10)) == pytest.approx(58.41, abs=0.005)
    assert kobe_score(Mentions(3, 4, 7)) == 75
    assert math.isnan(kobe_score(Mentions(0, 0, 2)))


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("The dog", "Le chien, les chiens et le chat", (1, 1, 3)),
        ("A dog, a dog and a cat", "Un chien et un minou", (1, 3, 1)),
        ("The hound and the dog", "Le chien et le limier", (2, 2, 2)),
        ("The hound and the dog", "Le chien", (1, 2, 1)),
        ("The sea dog", "Le chien de mer", (0, 1, 1)),
    ],
)
def test_mentions_are_linked_through_the_graph(scorer, source, translation, expected):
    texts = analyser_for("en").analyse(source), analyser_for("fr").analyse(translation)
    assert count_mentions(scorer.terms.checks["en", "fr"].matcher, *texts) == expected


def system(wrong, count=40):
    return [
        Segment(f"The dog sees cat {n}", f"Le {'cheval' if n in wrong else 'chien'} voit le chat {n}", id=n)
        for n in range(count)
    ]


def test_ranks_ties_and_pooled_scores(scorer):
    result = compare(scorer, {"poor": system(range(20)), "good": system({1}), "twin": system({2, 3})})
    assert [(s.name, s.rank) for s in result.systems] == [("good", 1), ("twin", 1), ("poor", 3)]
    assert (result.systems[2].term_score.value, result.systems[2].kobe.value) == (75, 75)
    close, _, clear = result.differences
    assert (close.tied, clear.tied) == (True, False)
    assert sorted(gap.first.id for gap in close.segments) == [1, 2, 3]
    assert clear.terms == [TermGap("dog", ["chien"], 38, 20)]


def test_pairing_separates_systems_whose_own_intervals_overlap(scorer):
    better, worse = (result := compare(scorer, {"a": system(range(16)), "b": system(range(24))})).systems
    assert better.quality.low < worse.quality.high
    assert result.differences[0].quality.low > 0


def test_a_few_wins_are_a_tie(scorer):
    assert compare(scorer, {"a": system((), 3), "b": system(range(3), 3)}).differences[0].tied


def test_leaving_segments_out_gains_nothing(scorer):
    whole, partial = compare(scorer, {"partial": system(())[::-1][:30], "whole": system({0})}).systems
    assert (whole.name, partial.missing, partial.quality.value) == ("whole", 10, 75)


def test_systems_must_share_their_sources(scorer):
    with pytest.raises(InputError, match="b: translates only 1 of the 41 sources"):
        compare(scorer, {"a": system(()), "b": [Segment("Other", "Autre")]})
