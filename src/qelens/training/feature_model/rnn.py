"""Training the recurrent language model, after Mikolov's RNNLM toolkit."""

import math
from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from qelens.compiled import compiled
from qelens.feature_model.rnn import Ids, Rnn, Weights, next_state, sentence_bits, softmax
from qelens.feature_model.sentences import END, UNKNOWN, Sentences

HIDDEN_UNITS = 100
STEPS_BACK = 4
CLASSES = 200
_BLOCK = 10
_MAX_WORDS = 50_000
_LEARNING_RATE = 0.1
# A word's input weights move only when it is read, so a small corpus needs them to move faster.
_INPUT_BOOST = np.float32(8)
_MIN_IMPROVEMENT = 1.003
_MAX_VALIDATION_SENTENCES = 1000


def new_rnn(counts: NDArray[np.int64]) -> Rnn:
    numbers, size = number_words(counts, _MAX_WORDS)
    class_of = frequency_classes(np.bincount(numbers, counts, size), CLASSES)
    class_starts = np.searchsorted(class_of, np.arange(class_of[-1] + 2)).astype(np.int32)
    shapes = ((rows, HIDDEN_UNITS) for rows in (size, HIDDEN_UNITS, len(class_starts) - 1, size))
    return Rnn(numbers, class_of, class_starts, *random_weights(*shapes))


def number_words(counts: NDArray[np.int64], most: int) -> tuple[Ids, int]:
    """A model's number for each word, and how many numbers there are. A word needs a count above one."""
    by_frequency = np.argsort(-counts[UNKNOWN + 1 :], kind="stable")[:most] + UNKNOWN + 1
    words = np.concatenate([[END, UNKNOWN], by_frequency[counts[by_frequency] > 1]])
    numbers = np.full(len(counts), UNKNOWN, np.int32)
    numbers[words] = np.arange(len(words))
    return numbers, len(words)


def random_weights(*shapes: tuple[int, int]) -> list[Weights]:
    generator = np.random.default_rng(0)
    return [generator.uniform(-0.1, 0.1, (3, *shape)).sum(axis=0, dtype=np.float32) for shape in shapes]


def frequency_classes(counts: NDArray[np.int64], classes: int) -> Ids:
    """Runs of words with equal shares of the square roots of the counts."""
    class_of = np.zeros(len(counts), np.int32)
    current = 0
    for word, share in enumerate(np.cumsum(np.sqrt(counts)) / np.sqrt(counts).sum()):
        class_of[word] = current
        current += share > (current + 1) / classes and current < classes - 1
    return class_of


def train_rnn(model: Rnn, text: Sentences, epochs: int) -> Rnn:
    """A copy of `model` trained on `text`, for `epochs` at most.

    The learning rate halves every epoch once the entropy of some sentences held back stops falling, or half
    of the epochs are spent. Training ends when the entropy stops falling again.
    """
    generator = np.random.default_rng(0)
    order = generator.permutation(len(text))
    held_back = min(len(text) // 30 + 1, _MAX_VALIDATION_SENTENCES)
    validation = text.take(order[:held_back])
    rate, halving, least_bits = _LEARNING_RATE, False, math.inf
    for epoch in range(1, epochs + 1):
        trained = deepcopy(model)
        shuffled = text.take(generator.permutation(order[held_back:]))
        _train_epoch(trained, trained.numbers[shuffled.ids], shuffled.starts, np.float32(rate))
        bits = sentence_bits(trained, validation.ids, validation.starts).sum()
        stalled = not bits * _MIN_IMPROVEMENT <= least_bits
        if bits < least_bits:
            model, least_bits = trained, bits
        if stalled and halving:
            break
        halving = halving or stalled or 2 * epoch >= epochs
        rate /= 2 if halving else 1
    return model


@compiled
def _train_epoch(model: Rnn, words: Ids, starts: NDArray[np.int64], rate: np.float32) -> None:
    for sentence in range(len(starts) - 1):
        targets = words[starts[sentence] : starts[sentence + 1]]
        # Step t reads the word before targets[t], and turns states[t] into states[t + 1].
        read = np.roll(targets, 1)
        states = np.ones((len(targets) + 1, len(model.recurrent)), np.float32)
        for first in range(0, len(targets), _BLOCK):
            last = min(first + _BLOCK, len(targets))
            for step in range(first, last):
                states[step + 1] = next_state(model, states[step], read[step])
            earliest = max(first - STEPS_BACK, 0)
            errors = np.zeros((last - earliest, states.shape[1]), np.float32)
            block_states = states[first + 1 : last + 1]
            _train_outputs(model, block_states, targets[first:last], errors[first - earliest :], rate)
            _train_through_time(model, states[earliest : last + 1], read[earliest:last], errors, rate)


@compiled
def _train_outputs(model: Rnn, states: Weights, targets: Ids, errors: Weights, rate: np.float32) -> None:
    """Update both output layers, and write into `errors` what they ask of each state."""
    class_errors = states @ model.class_outputs.T
    for step, word in enumerate(targets):
        softmax(class_errors[step])[model.class_of[word]] -= 1
    np.dot(class_errors, model.class_outputs, errors)
    _descend(model.class_outputs, class_errors.T @ states, rate)
    for step, word in enumerate(targets):
        first = model.class_starts[model.class_of[word]]
        members = model.word_outputs[first : model.class_starts[model.class_of[word] + 1]]
        if len(members) > 1:
            state, error = states[step], errors[step]
            word_errors = softmax(members @ state)
            word_errors[word - first] -= 1
            for member, word_error in enumerate(word_errors):
                weights = members[member]
                for unit in range(len(state)):
                    error[unit] += word_error * weights[unit]
                    weights[unit] -= rate * word_error * state[unit]


@compiled
def _train_through_time(model: Rnn, states: Weights, read: Ids, errors: Weights, rate: np.float32) -> None:
    carried = np.zeros(states.shape[1], np.float32)
    for step in range(len(read) - 1, -1, -1):
        state, error, weights = states[step + 1], errors[step], model.inputs[read[step]]
        for unit in range(len(state)):
            slope = state[unit] * (np.float32(1) - state[unit])
            error[unit] = min(max((error[unit] + carried[unit]) * slope, np.float32(-15)), np.float32(15))
            weights[unit] -= _INPUT_BOOST * rate * error[unit]
        np.dot(error, model.recurrent, carried)
    _descend(model.recurrent, errors.T @ states[:-1], rate)


@compiled
def _descend(weights: Weights, gradient: Weights, rate: np.float32) -> None:
    flat_weights, flat_gradient = weights.reshape(-1), gradient.reshape(-1)
    for index in range(len(flat_weights)):
        flat_weights[index] -= rate * flat_gradient[index]
