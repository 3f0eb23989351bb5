"""The head's network: from the second reader's states to scores for a pair and marks for its pieces."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from qelens.estimator.head import INPUTS
from qelens.training.estimator.network import export
from qelens.training.reader.examples import STEPS

_HIDDEN = 128
_SCORES, _MARKS, _EVIDENCE = 6, 5, 11
_MATCH_FEATURES = 7
_DROPOUT = 0.2
_SHARPNESS = 25
# Stored states are cut off at this many standard deviations.
_WIDEST = 127 / STEPS


class HeadNetwork(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, centre: Tensor, spread: Tensor, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", centre)
        self.register_buffer("spread", spread)
        self.width = width
        self.meaning = nn.Linear(len(centre), _HIDDEN)
        self.verdict = nn.Linear(width + 3, 48)
        self.matches = nn.Linear(_MATCH_FEATURES, 48)
        self.mix = nn.Linear(3 * _HIDDEN + 96, _HIDDEN)
        self.read, self.write = nn.Linear(3 * _HIDDEN, _HIDDEN), nn.Linear(_HIDDEN, _HIDDEN)
        self.first_norm, self.norm = nn.LayerNorm(_HIDDEN), nn.LayerNorm(_HIDDEN)
        self.pieces = nn.Linear(_HIDDEN, _MARKS + _EVIDENCE)
        self.summary = nn.Linear(2 * (_HIDDEN + 2 * (_MARKS + _EVIDENCE) + 1) + 48, _HIDDEN)
        self.scores = nn.Linear(_HIDDEN + 3, _SCORES)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.constant_(self.pieces.bias, -2)

    def forward(
        self, states: Tensor, sides: Tensor, summary: Tensor, logits: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits for each pair and for each piece. `states` are standardised.

        `sides` has two columns, with a 1 for the pieces of the source and of the translation.
        """
        meaning = self.dropout(self.meaning(states))
        attention, matches = self._match(states, sides)
        partner = attention @ meaning
        verdict = functional.gelu(self.verdict(torch.cat([self.dropout(summary), logits / 3], 1)))
        seen = [meaning, partner, meaning * partner, functional.gelu(self.matches(matches))]
        hidden = self.mix(torch.cat([*seen, verdict[:, None].expand(-1, states.shape[1], -1)], 2))
        own = functional.pad(self.first_norm(hidden) * sides.sum(2, keepdim=True), (0, 0, 1, 1))
        near = self.read(torch.cat([own[:, :-2], own[:, 1:-1], own[:, 2:]], 2))
        hidden = self.norm(hidden + self.write(self.dropout(functional.gelu(near))))
        pieces = self.pieces(hidden).float()
        texts, evidence = sides.transpose(1, 2), functional.softplus(pieces)
        lengths = texts.sum(2, keepdim=True)
        pooled = [
            self.dropout(texts @ hidden / lengths),
            torch.log(1 + texts @ evidence),
            (texts[..., None] * evidence[:, None]).amax(2),
            torch.log(lengths / 20),
        ]
        pair = functional.gelu(self.summary(torch.cat([torch.cat(pooled, 2).flatten(1), verdict], 1)))
        return self.scores(torch.cat([pair, logits / 3], 1)).float(), pieces[..., :_MARKS]

    def _match(self, states: Tensor, sides: Tensor) -> tuple[Tensor, Tensor]:
        """How likely each piece of the other side is a piece's partner, and how well the piece is matched."""
        opposite = sides @ sides.flip(2).transpose(1, 2)
        lower, upper = (
            _cosines(part) * opposite for part in (states[..., : self.width], states[..., -self.width :])
        )
        attention = torch.softmax(_SHARPNESS * lower - 100 * (1 - opposite), 2) * opposite
        chosen = attention.transpose(1, 2)
        features = [
            5 * (lower.amax(2) - 0.4),
            5 * (upper.amax(2) - 0.4),
            2 * attention.amax(2) - 1,
            2 * (attention * chosen).sum(2) - 1,
            torch.log(chosen.sum(2) + 0.1),
        ]
        return attention, torch.cat([torch.stack(features, 2), sides], 2)


def _cosines(states: Tensor) -> Tensor:
    lengths = torch.linalg.vector_norm(states, dim=2, keepdim=True).float() + 1e-6
    return (states @ states.transpose(1, 2)).float() / lengths / lengths.transpose(1, 2)  # type: ignore[no-any-return]


class _OnePair(nn.Module):
    def __init__(self, network: HeadNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, states: Tensor, sides: Tensor, summary: Tensor, logits: Tensor
    ) -> tuple[Tensor, Tensor]:
        states = ((states - self.network.centre) / self.network.spread).clamp(-_WIDEST, _WIDEST)
        scores, pieces = self.network(states[None], sides[None], summary[None], logits[None])
        return scores[0], pieces[0]


def save_head(network: HeadNetwork, folder: Path) -> None:
    example = torch.ones(2, len(network.centre)), torch.eye(2), torch.zeros(network.width), torch.zeros(3)
    export(_OnePair(network), dict(zip(INPUTS, example, strict=True)), folder)
