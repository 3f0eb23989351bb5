"""Scoring sentences with a recurrent language model, which predicts a word's class, then the word."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.compiled import compiled

Weights = NDArray[np.float32]
Ids = NDArray[np.int32]

# A word that the model lacks is one of many that share the probability of the unknown word.
_BITS_TO_SPELL_UNKNOWN = 10.0


class Rnn(NamedTuple):
    """Words are numbered by falling frequency, after 0 for a sentence's end and 1 for the unknown word."""

    # The model's own number for each word of the vocabulary.
    numbers: Ids
    class_of: Ids
    # Class c holds the words from class_starts[c] up to class_starts[c + 1].
    class_starts: Ids
    inputs: Weights
    # Square in Mikolov's network. In an LSTM, it makes four gates from the word's inputs and the state.
    recurrent: Weights
    class_outputs: Weights
    word_outputs: Weights


@compiled
def sentence_bits(model: Rnn, ids: Ids, starts: NDArray[np.int64]) -> NDArray[np.float64]:
    """-log2 P of each sentence. Sentence n is `ids[starts[n]:starts[n + 1]]` and ends in its end mark."""
    bits = np.zeros(len(starts) - 1)
    units = model.inputs.shape[1]
    is_lstm = len(model.recurrent) > units
    for sentence in range(len(bits)):
        state, cells = np.full(units, 0 if is_lstm else 1, np.float32), np.zeros(units, np.float32)
        previous = 0
        for word in model.numbers[ids[starts[sentence] : starts[sentence + 1]]]:
            state = (
                _next_lstm_state(model, state, cells, previous)
                if is_lstm
                else next_state(model, state, previous)
            )
            word_class = model.class_of[word]
            first, last = model.class_starts[word_class], model.class_starts[word_class + 1]
            of_class = softmax(model.class_outputs @ state)[word_class]
            of_word = softmax(model.word_outputs[first:last] @ state)[word - first]
            bits[sentence] -= math.log2(max(np.float64(of_class) * of_word, 1e-30))
            bits[sentence] += _BITS_TO_SPELL_UNKNOWN * (word == 1)
            previous = word
    return bits


@compiled
def next_state(model: Rnn, state: Weights, word: int) -> Weights:
    activation: Weights = model.recurrent @ state
    for unit in range(len(activation)):
        activation[unit] = _sigmoid(activation[unit] + model.inputs[word, unit])
    return activation


@compiled
def _next_lstm_state(model: Rnn, state: Weights, cells: Weights, word: int) -> Weights:
    """`state` and `cells` change in place."""
    admit, keep, news, emit = (model.recurrent @ np.concatenate((model.inputs[word], state))).reshape(4, -1)
    for unit in range(len(state)):
        cells[unit] = _sigmoid(keep[unit]) * cells[unit] + _sigmoid(admit[unit]) * _tanh(news[unit])
        state[unit] = _sigmoid(emit[unit]) * _tanh(cells[unit])
    return state


@compiled
def softmax(scores: Weights) -> Weights:
    """In place."""
    total = np.float32(0)
    for index in range(len(scores)):
        scores[index] = _exp(scores[index])
        total += scores[index]
    scores *= np.float32(1) / total
    return scores


@compiled
def _sigmoid(x: np.float32) -> np.float32:
    return np.float32(1) / (np.float32(1) + _exp(-x))


@compiled
def _tanh(x: np.float32) -> np.float32:
    return np.float32(2) * _sigmoid(x + x) - np.float32(1)


@compiled
def _exp(x: np.float32) -> np.float32:
    """exp of x clipped to +/-50, as the toolkit clips it. Plain arithmetic, so that loops vectorise."""
    one = np.float32(1)
    x = min(max(x, np.float32(-50)), np.float32(50)) * np.float32(1 / 64)
    y = one + x * (one + x * (np.float32(1 / 2) + x * (np.float32(1 / 6) + x * np.float32(1 / 24))))
    for _ in range(6):
        y *= y
    return y
