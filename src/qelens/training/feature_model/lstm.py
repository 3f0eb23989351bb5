"""Training an LSTM language model. Unlike Mikolov's network, it notices a verb or a quote that never came."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from qelens.feature_model.rnn import Rnn
from qelens.feature_model.sentences import Sentences
from qelens.stats.bootstrap import Rows
from qelens.training.feature_model.rnn import number_words, random_weights
from qelens.training.precision import mixed_precision

HIDDEN_UNITS = 128
# Each word before the first of these is a class of its own. The rest make a few large classes, which suits
# batches better than many small ones.
_CLASS_STARTS = 400, 1200, 3000, 6000, 10_000, 15_000
_MAX_WORDS = 20_000
_LEARNING_RATE = 0.02
_WEIGHT_DECAY = 0.1
_WARM_UP = 0.1
_BATCH_WORDS = 700
# Little text is read in smaller batches.
_FEWEST_BATCHES = 50


def new_lstm(counts: NDArray[np.int64]) -> Rnn:
    numbers, size = number_words(counts, _MAX_WORDS)
    class_starts = np.array([n for n in (*range(_CLASS_STARTS[0]), *_CLASS_STARTS) if n < size] + [size])
    class_of = np.repeat(np.arange(len(class_starts) - 1), np.diff(class_starts))
    units = HIDDEN_UNITS
    weights = random_weights(
        (size, units), (4 * units, 2 * units), (len(class_starts) - 1, units), (size, units)
    )
    return Rnn(numbers, class_of.astype(np.int32), class_starts.astype(np.int32), *weights)


def train_lstm(model: Rnn, text: Sentences, epochs: int) -> Rnn:
    """A copy of `model` trained on `text`."""
    # Folds have a thread each, and the result must not depend on the number of cores.
    torch.set_num_threads(1)
    network = _Network(model)
    batches = list(_batches(text, epochs))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    for step, rows in enumerate(batches):
        done = (step + 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        batch = text.take(rows)
        is_word = np.arange(batch.lengths.max() + 1) <= batch.lengths[:, None]
        words = np.zeros(is_word.shape, np.int64)
        words[is_word] = model.numbers[batch.ids]
        optimiser.zero_grad()
        network(torch.from_numpy(words), torch.from_numpy(is_word)).backward()
        optimiser.step()
    return network.trained()


def _batches(text: Sentences, epochs: int) -> Iterator[Rows]:
    """Sentences of about one length go together."""
    generator = np.random.default_rng(0)
    most_words = min(_BATCH_WORDS, len(text.ids) // _FEWEST_BATCHES + 1)
    for _ in range(epochs):
        order = np.argsort(text.lengths + 2 * generator.random(len(text)))
        batch_of = np.cumsum(text.lengths[order] + 1) // most_words
        batches = np.split(order, np.flatnonzero(np.diff(batch_of)) + 1)
        yield from (batches[number] for number in generator.permutation(len(batches)))


class _Network(nn.Module):
    def __init__(self, model: Rnn) -> None:
        super().__init__()
        self._model = model
        self._large = np.flatnonzero(np.diff(model.class_starts) > 1).tolist()
        self.inputs = nn.Parameter(torch.tensor(model.inputs))
        self.lstm = nn.LSTM(HIDDEN_UNITS, HIDDEN_UNITS, bias=False, batch_first=True)
        for weights, values in zip(self.lstm.parameters(), np.hsplit(model.recurrent, 2), strict=True):
            weights.data = torch.tensor(values)
        self.class_outputs = nn.Parameter(torch.tensor(model.class_outputs))
        self.word_outputs = nn.ParameterList(
            torch.tensor(model.word_outputs[self._members(n)]) for n in self._large
        )

    def forward(self, words: Tensor, is_word: Tensor) -> Tensor:
        """-ln P of the batch, which has a sentence in each row."""
        targets = words[is_word]
        classes = torch.from_numpy(self._model.class_of)[targets].long()
        with mixed_precision(words.device):
            states = self.lstm(functional.embedding(functional.pad(words, (1, -1)), self.inputs))[0][is_word]
        states = states.float()
        loss = functional.cross_entropy(states @ self.class_outputs.T, classes, reduction="sum")
        for number, outputs in zip(self._large, self.word_outputs, strict=True):
            rows = classes == number
            members = targets[rows] - self._members(number).start
            loss = loss + functional.cross_entropy(states[rows] @ outputs.T, members, reduction="sum")
        return loss

    @torch.no_grad()
    def trained(self) -> Rnn:
        word_outputs = self._model.word_outputs.copy()
        for number, outputs in zip(self._large, self.word_outputs, strict=True):
            word_outputs[self._members(number)] = outputs.numpy()
        return self._model._replace(
            inputs=self.inputs.numpy(),
            recurrent=torch.hstack(list(self.lstm.parameters())).numpy(),
            class_outputs=self.class_outputs.numpy(),
            word_outputs=word_outputs,
        )

    def _members(self, number: int) -> slice:
        return slice(*self._model.class_starts[number : number + 2].tolist())
