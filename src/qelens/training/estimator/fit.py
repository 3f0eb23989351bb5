"""Fitting the estimator's network to examples."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from qelens.parallel import chunked
from qelens.progress import Progress, no_progress
from qelens.training.estimator.examples import Example
from qelens.training.estimator.network import EstimatorNetwork

States = NDArray[np.float16]
Rows = TypeVar("Rows")

_ROWS_IN_A_BATCH = 24
_WARM_UP = 0.04
# How far, in logits, a planted error must lower quality: from 85 to 72.
_MARGIN = 0.8
# The weights of the losses, beside a cross-entropy of 1 for critical errors.
_QUALITY, _EFFORT, _RANKING = 20.0, 10.0, 0.5
_PIECES = torch.tensor([1.0, 1.0, 2.0])


class Batch(NamedTuple):
    inputs: tuple[Tensor, Tensor, Tensor, Tensor]
    scores: Tensor
    pieces: Tensor


def fit(
    network: EstimatorNetwork,
    examples: Sequence[Example],
    states: States,
    *,
    epochs: int,
    learning_rate: float,
    progress: Progress = no_progress,
) -> None:
    shuffled = (random.Random(epoch).sample(examples, len(examples)) for epoch in range(epochs))
    batches = [batch for order in shuffled for batch in chunked(order, _ROWS_IN_A_BATCH)]
    descend(network, batches, lambda batch: _loss(network, batch, states), learning_rate, progress)


def descend(
    network: torch.nn.Module,
    batches: Sequence[Rows],
    loss: Callable[[Rows], Tensor],
    learning_rate: float,
    progress: Progress,
) -> None:
    steps = len(batches)
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    network.train()
    for batch in batches:
        optimiser.zero_grad()
        loss(batch).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimiser.step()
        schedule.step()
        progress("Training", schedule.last_epoch, steps)
    network.eval()


def standardise(network: EstimatorNetwork, states: States) -> None:
    """A few of the encoder's dimensions are far wider than the rest."""
    sample = torch.from_numpy(states[:: max(1, len(states) // 50_000)].astype(np.float32))
    network.centre, network.spread = sample.mean(0), sample.std(0).clamp(min=1e-3)


def predict(network: EstimatorNetwork, examples: Sequence[Example], states: States) -> NDArray[np.float32]:
    """Rows of (quality, effort), from 0 to 1."""
    with torch.no_grad():
        logits = [network(*collate(chunk, states).inputs)[0] for chunk in chunked(examples, _ROWS_IN_A_BATCH)]
    return torch.cat(logits).sigmoid().numpy()


def collate(examples: Sequence[Example], states: States) -> Batch:
    texts = [states[place] for example in examples for place in example.states]
    starts = np.cumsum([0, *(len(example.related) for example in examples[:-1])])
    related = [example.related + start for example, start in zip(examples, starts, strict=True)]
    membership = torch.eye(len(texts)).repeat_interleave(torch.tensor(list(map(len, texts))), 1)
    features, pieces = [example.features for example in examples], [example.pieces for example in examples]
    return Batch(
        (_floats(texts), _floats(features), torch.from_numpy(np.concatenate(related)), membership),
        _floats([example.scores[None] for example in examples]),
        _floats(pieces),
    )


def _floats(parts: Sequence[NDArray[np.floating]]) -> Tensor:
    return torch.from_numpy(np.concatenate(parts)).float()


def _loss(network: EstimatorNetwork, examples: list[Example], states: States) -> Tensor:
    originals = [row for row, example in enumerate(examples) for _ in example.spoiled]
    batch = collate([*examples, *(copy for example in examples for copy in example.spoiled)], states)
    scores, pieces = network(*batch.inputs)
    quality, effort = scores.unbind(1)
    labels = batch.scores.nan_to_num()
    by_pair = torch.stack(
        [
            _QUALITY * (quality.sigmoid() - labels[:, 0]) ** 2,
            _EFFORT * (effort.sigmoid() - labels[:, 1]) ** 2,
            # A critical error is as likely as not at a quality of 50.
            functional.binary_cross_entropy_with_logits(-2 * quality, labels[:, 2], reduction="none"),
        ],
        1,
    )
    by_piece = functional.binary_cross_entropy_with_logits(
        pieces, batch.pieces.nan_to_num(), reduction="none"
    )
    ranking = functional.relu(_MARGIN + quality[len(examples) :] - quality[originals])
    # A piece of a short text counts for more, or long texts would drown the short ones.
    texts = batch.inputs[3]
    shares = (texts / (texts.sum(1, keepdim=True) + 10)).sum(0)[:, None]
    total = (by_pair * ~batch.scores.isnan()).sum() + _RANKING * ranking.sum()
    return (total + (by_piece * ~batch.pieces.isnan() * shares * _PIECES).sum()) / len(examples)
