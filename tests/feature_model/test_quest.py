import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.feature_model.edits import Edits
from qelens.feature_model.neural import WordVectors
from qelens.feature_model.ngrams import Ngrams
from qelens.feature_model.quest import QuestFeatures
from qelens.feature_model.ratios import Ratios
from qelens.feature_model.sentences import Vocabulary

VOCABULARY = Vocabulary(["a", "bb", "c", "d", "e", ",", "。"])
sentences = st.lists(st.sampled_from("acd"), max_size=5)


def side(*texts):
    return VOCABULARY.encode([text.split() for text in texts])


@pytest.fixture
def baseline():
    # Unigram counts 3, 3, 5, 6, 9: the quartiles end at 3 and 6. Only "e e" is a common bigram.
    ngrams = Ngrams.of(side(*["a bb"] * 3, *["c"] * 5, *["d"] * 6, *["e e e"] * 3).sentences)
    return QuestFeatures(
        ngrams, ngrams, np.array([0, 0, 1, 2, 0, 0, 3, 0, 0]), np.array([0, 0, 6, 3, 0, 0, 9, 0, 0])
    )


def test_the_17_features(baseline):
    source, translation = side("a bb e e e new ,"), side("c c 。 ,")
    log_probabilities = [
        baseline.source_ngrams.log_probabilities(s.sentences).sum() for s in (source, translation)
    ]
    expected = [7, 4, 10 / 7, *log_probabilities, 4 / 3, 12 / 7, (2 + 1 + 3) / 7]
    expected += [2 / 7, 3 / 7, 1 / 6, 2 / 6, 1 / 5, 0, 3 / 5, 1, 2]
    assert baseline.extract(source, translation)[0] == pytest.approx(expected)


def test_a_text_with_no_words_has_finite_features(baseline):
    assert np.isfinite(baseline.extract(side("", "a"), side("a", ""))).all()


@given(st.lists(sentences, min_size=1, max_size=8), sentences)
def test_the_next_words_probabilities_add_up_to_one(corpus, history):
    ngrams = Ngrams.of(VOCABULARY.encode(corpus).sentences)

    def probability(*word):
        return 10 ** ngrams.log_probabilities(VOCABULARY.encode([[*history, *word]]).sentences)[len(history)]

    # The model takes there to be 100,000 words.
    total = probability() + sum(map(probability, "acd")) + probability("new") * (100_000 - 4)
    assert total == pytest.approx(1)


def test_a_sentence_vector_is_the_mean_of_its_known_words():
    vectors = WordVectors(np.array([0, 0, 1, 2, 0, 0, 0, 0, 0]), np.array([[0], [3], [9]], np.float32))
    assert vectors.means(side("a a bb c new", "c", "").sentences).ravel() == pytest.approx([5, 0, 0])


def test_ratios():
    assert Ratios().extract(side("a , 1"), side("bb")).ravel() == pytest.approx(
        [np.log(2 / 4), np.log(5 / 6), 1]
    )


def test_edit_rates_count_only_a_rows_own_postedit():
    edits = Edits.of(side("a", "a", "c").sentences, side("c", "c", "a").sentences)
    # Seen twice and changed twice, on top of two sightings at 0.2; the end mark is seen and kept three times.
    assert edits.extract(side(""), side("a"))[0, 0] == pytest.approx((2.4 / 4 + 0.4 / 5) / 2)
