import itertools

import numpy as np
import pytest

from qelens.feature_model.rnn import sentence_bits
from qelens.feature_model.sentences import Vocabulary
from qelens.training.feature_model import lstm
from qelens.training.feature_model.rnn import frequency_classes, new_rnn, train_rnn

VOCABULARY = Vocabulary("abcdef")


def bits(model, *sentences):
    text = VOCABULARY.encode([list(sentence) for sentence in sentences]).sentences
    return sentence_bits(model, text.ids, text.starts)


def trained(new, train, sentences):
    text = VOCABULARY.encode(list(map(list, sentences))).sentences
    return train(new(np.bincount(text.ids, minlength=len(VOCABULARY))), text, 8)


@pytest.fixture(scope="module", params=["Mikolov", "LSTM"])
def model(request):
    """The last letter can be told only by remembering the first."""
    network = (new_rnn, train_rnn) if request.param == "Mikolov" else (lstm.new_lstm, lstm.train_lstm)
    with pytest.MonkeyPatch.context() as patch:
        # Words with a class of their own, and two larger classes.
        patch.setattr(lstm, "_CLASS_STARTS", (3, 5))
        return trained(*network, ["accd", "bcce"] * 500)


def test_an_lstm_misses_an_ending_that_was_promised_long_before():
    sentences = [f"{first}{'c' * gap}{last}" for first, last in ("ad", "be") for gap in range(13)]
    model = trained(lstm.new_lstm, lstm.train_lstm, sentences * 20)
    right, wrong = bits(model, f"a{'c' * 10}d", f"a{'c' * 10}e")
    assert wrong > right + 4


@pytest.mark.parametrize("sentences", [[""], ["a", ""], ["ab" * 1000, "a"]], ids=["empty", "tiny", "long"])
def test_an_lstm_trains_on_any_text(sentences):
    assert np.isfinite(bits(trained(lstm.new_lstm, lstm.train_lstm, sentences), "", "abz")).all()


def test_it_learns_a_dependence_three_words_back(model):
    assert bits(model, "accd", "bcce") == pytest.approx([1, 1], abs=0.4)
    assert bits(model, "acce", "bccd").min() > 5


def test_an_unknown_word_is_costly(model):
    assert bits(model, "azcd")[0] == bits(model, "afcd")[0] > 15


def test_probabilities_add_up_to_one(model):
    sentences = ["".join(letters) for size in range(6) for letters in itertools.product("abcde", repeat=size)]
    assert np.exp2(-bits(model, *sentences)).sum() == pytest.approx(1, abs=0.01)


def test_a_sentence_does_not_depend_on_the_one_before(model):
    assert bits(model, "bcc", "accd")[1] == bits(model, "accd")[0]


def test_classes_share_out_the_square_roots_of_the_counts():
    assert frequency_classes(np.array([100.0, 16, 9, 4, 1, 1, 1, 1]), 3).tolist() == [0, 1, 1, 2, 2, 2, 2, 2]
