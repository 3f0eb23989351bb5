"""Fitting the head's network to examples."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from qelens.parallel import chunked
from qelens.progress import Progress
from qelens.training.estimator.fit import descend
from qelens.training.reader.examples import STEPS, Example
from qelens.training.reader.network import HeadNetwork

_EPOCHS = 2
_LEARNING_RATE = 1e-3
_ROWS_IN_A_BATCH = 24
# How far, in logits, a planted error must lower quality.
_MARGIN = 1.0
_QUALITY, _RANKING = 25.0, 0.4
# The weights of the other losses, in the order of `Example.scores` and `Example.marks`.
_SCORES = torch.tensor([0.7, 1.0, 1.0, 0.5, 0.5])
_MARKS = torch.tensor([1.0, 1.0, 3.0, 3.0, 2.0])
_MAJOR, _FLIPPED = 2, 3


def fit_head(
    network: HeadNetwork, examples: Sequence[Example], states: NDArray[np.int8], progress: Progress
) -> None:
    batches = [batch for epoch in range(_EPOCHS) for batch in _batches(examples, random.Random(epoch))]
    descend(network, batches, lambda batch: _loss(network, batch, states), _LEARNING_RATE, progress)


def _batches(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    """Of much the same length, so that little is padding."""
    by_length = sorted(examples, key=lambda example: len(example.marks) * chance.uniform(1, 1.15))
    batches = list(chunked(by_length, _ROWS_IN_A_BATCH))
    return chance.sample(batches, len(batches))


def collate(examples: Sequence[Example], states: NDArray[np.int8]) -> tuple[tuple[Tensor, ...], Tensor]:
    """The network's inputs, and the pieces' labels."""
    shape = len(examples), max(len(example.marks) for example in examples)
    steps, sides = np.zeros((*shape, states.shape[1]), np.int8), np.zeros((*shape, 2), np.float32)
    marks = np.full((*shape, len(_MARKS)), np.nan, np.float32)
    for row, example in enumerate(examples):
        own = row, slice(len(example.marks))
        steps[own], sides[own], marks[own] = states[example.states], example.pieces.membership, example.marks
    inputs = (
        torch.from_numpy(steps).float().div_(STEPS),
        torch.from_numpy(sides),
        torch.from_numpy(np.stack([example.summary for example in examples])).float(),
        torch.from_numpy(np.stack([example.logits for example in examples])),
    )
    return inputs, torch.from_numpy(marks)


def _loss(network: HeadNetwork, examples: list[Example], states: NDArray[np.int8]) -> Tensor:
    originals = [row for row, example in enumerate(examples) for _ in example.spoiled]
    members = [*examples, *(copy for example in examples for copy in example.spoiled)]
    inputs, marks = collate(members, states)
    labels = torch.from_numpy(np.stack([member.scores for member in members]))
    # Long sentences and free translations in which no rater found a major error are not flipped either.
    labels[labels[:, _MAJOR] == 0, _FLIPPED] = 0
    scores, pieces = network(*inputs)
    quality = scores[:, 0]
    errors = (quality.sigmoid() - labels[:, 0].nan_to_num()) ** 2 * ~labels[:, 0].isnan()
    ranking = functional.relu(_MARGIN + quality[len(examples) :] - quality[originals])
    # A piece of a short text counts for more, or long texts would drown the short ones.
    shares = 2 / (inputs[1].sum((1, 2), keepdim=True) + 20)
    total: Tensor = _QUALITY * errors.sum() + _RANKING * ranking.sum()
    total += (_cross_entropy(scores[:, 1:], labels[:, 1:]) * _SCORES).sum()
    return (total + (_cross_entropy(pieces, marks) * _MARKS * shares).sum()) / len(examples)


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, labels.nan_to_num(), reduction="none")
    return losses * ~labels.isnan()
