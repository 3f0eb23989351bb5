"""Training the entity aligner.

After "Cross-Lingual Named Entity Recognition Using Parallel Corpus: A New Approach Using XLM-RoBERTa
Alignment" (Li, He and Xu, 2021).
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from qelens.files.aligned_terms import AlignedTerm
from qelens.models.directory import check_destination, writing_model
from qelens.progress import Progress, no_progress
from qelens.records import Languages, Span
from qelens.term_models.entity_aligner import (
    CONTEXT,
    KIND,
    LINKED,
    TERM,
    TRANSLATION,
    AlignerConfig,
    Query,
    best_span,
    linked_words,
    make_queries,
    pieces_inside,
)
from qelens.text.analysis import analyser_for
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.checkpoint import workspace
from qelens.training.term_models.export import export, write_card
from qelens.training.term_models.inputs import Encoded, Inputs
from qelens.training.term_models.loop import BATCH_SIZE, batches, fit
from qelens.training.term_models.options import Training

_UNLABELLED = -1
_HIDDEN = 64
_SHARPNESS = (10.0, 30.0)
# The log-odds that a piece is inside if the encoder links it to the term, and outside if not.
_TRUST_IN_LINKS = 3.0


def train_aligner(
    train: Sequence[AlignedTerm],
    dev: Sequence[AlignedTerm],
    languages: Languages,
    destination: Path,
    training: Training,
    progress: Progress = no_progress,
) -> list[float]:
    """Write the model of the epoch with the most exact answers on `dev`, and return each epoch's share."""
    check_destination(destination)
    torch.manual_seed(training.seed)
    task = _Alignment(train, dev, languages, Backbone(training))
    with workspace(destination, training, train, dev) as checkpoints:
        scores = fit(task, training, checkpoints, progress)
        with writing_model(destination, KIND, AlignerConfig(languages, reads_links=True)) as folder:
            sample = make_queries(task.backbone.tokenizer, "a b c", Span(2, 3, "b"), "a b")[0]
            export(task.backbone, task.head, sample.ids, sample.roles, folder)
            facts = {"languages": " to ".join(languages), "examples": len(train), "dev accuracy": max(scores)}
            write_card(folder, "Entity aligner", training, facts)
    return scores


class SpanHead(nn.Module):
    """Says of each piece whether it is outside or inside the term's translation.

    Untrained, it repeats the encoder's links, and it learns only where to differ from them.
    Besides the states it sees how alike the two sides' pieces are. That carries over to unseen terms at
    once, where a linear head needs tens of thousands of examples to learn it.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.state = nn.Sequential(
            nn.Dropout(0.3), nn.Linear(width, _HIDDEN // 2), nn.Tanh(), nn.Dropout(0.3)
        )
        self.role = nn.Embedding(LINKED + 1, _HIDDEN)
        self.likeness = nn.Linear(3 + 3 * len(_SHARPNESS), _HIDDEN)
        self.lstm = nn.LSTM(_HIDDEN + _HIDDEN // 2, _HIDDEN, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * _HIDDEN, 2)
        nn.init.zeros_(self.output.weight)

    def forward(self, states: Tensor, roles: Tensor) -> Tensor:
        likeness = functional.gelu(self.likeness(4 * _likeness(states, roles)) + self.role(roles))
        logits: Tensor = self.output(self.lstm(torch.cat([likeness, self.state(states)], -1))[0])
        return logits + _TRUST_IN_LINKS * torch.stack([roles != LINKED, roles == LINKED], -1).to(logits.dtype)


def _likeness(states: Tensor, roles: Tensor) -> Tensor:
    """For each piece, how near it is to the term and to the rest, and how much of its attention crosses."""
    sides = roles == TERM, roles == CONTEXT, roles >= TRANSLATION
    term, context, translation = (side.to(states.dtype) for side in sides)
    source = term + context
    # Most of a state says which language it is in.
    centre = sum(side[..., None] * _mean(states, side) for side in (source, translation)) / 2
    centre = centre + _mean(states, source + translation) / 2
    vectors = functional.normalize(states - centre, dim=-1)
    cosines = vectors @ vectors.transpose(1, 2)
    across = translation[..., None] * source[:, None] + source[..., None] * translation[:, None]
    features = [(cosines * across * side[:, None]).amax(-1) for side in (term, context, translation)]
    for sharpness in _SHARPNESS:
        attention = (sharpness * cosines - 1e4 * (1 - across)).softmax(-1) * across
        features.append((attention * term[:, None]).sum(-1))
        features += [(attention * side[..., None]).amax(1) for side in (term, context)]
    return torch.stack(features, -1)


def _mean(states: Tensor, chosen: Tensor) -> Tensor:
    return chosen[:, None] @ states / chosen.sum(1).clamp(min=1)[:, None, None]


class _Alignment:
    encoder_rate = 5e-5
    head_rate = 3e-3

    def __init__(
        self,
        train: Sequence[AlignedTerm],
        dev: Sequence[AlignedTerm],
        languages: Languages,
        backbone: Backbone,
    ) -> None:
        self.backbone = backbone
        self.head: nn.Module = SpanHead(backbone.width)

        source, target = (analyser_for(tag).analyse for tag in languages)

        def queries(item: AlignedTerm) -> list[Query]:
            (linked,) = linked_words(source(item.source), [item.term], target(item.translation))
            return make_queries(backbone.tokenizer, item.source, item.term, item.translation, linked)

        examples = [(query, item.rendering) for item in train for query in queries(item)]
        self.sizes = [len(query.ids) for query, _ in examples]
        self._labels = [_labels(query, rendering) for query, rendering in examples]
        self._dev = [(target(i.translation), i.rendering, queries(i)) for i in dev]
        self._queries = [query for query, _ in examples] + [q for *_, asked in self._dev for q in asked]
        self.inputs = Inputs([query.ids for query in self._queries], backbone)

    def loss(self, numbers: list[int], encoded: Encoded) -> Tensor:
        logits = self._logits(numbers, encoded).flatten(0, 1)
        labels = torch.cat([self._labels[number] for number in numbers]).to(logits.device)
        return (
            functional.cross_entropy(logits, labels, ignore_index=_UNLABELLED, reduction="sum") / BATCH_SIZE
        )

    def dev_score(self) -> float:
        first = len(self.sizes)
        answers: dict[int, NDArray[np.float32]] = {}
        for numbers in batches([len(query.ids) for query in self._queries[first:]], first):
            probabilities = self._logits(numbers, self.inputs.batch(numbers)).float().softmax(-1)
            answers |= dict(zip(numbers, probabilities.cpu().numpy(), strict=True))
        in_order = (answers[number] for number in sorted(answers))
        right = sum(
            best_span(translation, [(query, next(in_order)) for query in queries]) == rendering
            for translation, rendering, queries in self._dev
        )
        return 100 * right / len(self._dev)

    def _logits(self, numbers: list[int], encoded: Encoded) -> Tensor:
        roles = torch.from_numpy(np.stack([self._queries[number].roles for number in numbers]))
        logits: Tensor = self.head(self.backbone(*encoded), roles.to(encoded.ids.device))
        return logits


def _labels(query: Query, rendering: Span | None) -> Tensor:
    labels = np.full_like(query.roles, _UNLABELLED)
    labels[query.roles >= TRANSLATION] = pieces_inside(query.offsets, rendering) if rendering else 0
    return torch.from_numpy(labels)
