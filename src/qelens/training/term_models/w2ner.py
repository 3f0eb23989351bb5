"""The layers of W2NER above the encoder.

After "Unified Named Entity Recognition as Word-Word Relation Classification" (Li et al., 2022).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from qelens.term_models.grid import NONE
from qelens.term_models.windows import WINDOW_PIECES

_EMBEDDING_SIZE = 20
_DILATIONS = (1, 2, 3)
# Nearly every cell is empty; starting from there saves the first epoch.
_INITIAL_NONE_LOGIT = 5.0


class Sizes(NamedTuple):
    hidden: int
    channels: int
    grid_mlp: int
    biaffine: int
    unit_dropout: float
    channel_dropout: float
    predictor_dropout: float


PAPER = Sizes(512, 96, 288, 512, 0.5, 0.5, 0.33)
LEAN = Sizes(256, 16, 32, 128, 0.3, 0.1, 0.2)


class W2ner(nn.Module):
    """Piece states in, one row of logits for each pair of units out."""

    def __init__(self, width: int, classes: int, sizes: Sizes) -> None:
        super().__init__()
        self.dropout = nn.Dropout(sizes.unit_dropout)
        self.lstm = nn.LSTM(width, sizes.hidden // 2, batch_first=True, bidirectional=True)
        self.pairs = PairFeatures(sizes)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(sizes.channels, sizes.channels, 3, padding=d, dilation=d, groups=sizes.channels)
            for d in _DILATIONS
        )
        self.predictor = CoPredictor(classes, sizes)

    def forward(self, states: Tensor, pieces: Tensor) -> Tensor:
        positions = pieces.flatten(1)[..., None].expand(-1, -1, states.shape[-1])
        units = states.gather(1, positions).view(*pieces.shape, states.shape[-1]).max(2).values
        units, _ = self.lstm(self.dropout(units))
        grid, scales = functional.gelu(self.pairs(units)).permute(0, 3, 1, 2), []
        # In bf16 on a CPU, torch gives garbage for the weight gradients of dilated depthwise convolutions.
        with torch.autocast("cpu", enabled=False):
            for convolution in self.convolutions:
                grid = functional.gelu(convolution(grid.float()))
                scales.append(grid.permute(0, 2, 3, 1))
        logits: Tensor = self.predictor(units, torch.cat(scales, -1))
        return logits


class PairFeatures(nn.Module):
    """Conditional layer norm, distance and region embeddings, and the 1x1 convolution over them.

    The convolution is linear, so it is applied to each part before the parts meet in the grid. The
    result is the same, and the grid of `hidden` values a cell, which would dominate the cost, is never built.
    """

    buckets: Tensor

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.gain = nn.Linear(sizes.hidden, sizes.hidden)
        self.shift = nn.Linear(sizes.hidden, sizes.hidden)
        for parameter in (self.gain.weight, self.shift.weight, self.shift.bias):
            nn.init.zeros_(parameter)
        nn.init.ones_(self.gain.bias)
        self.distance = nn.Embedding(20, _EMBEDDING_SIZE)
        self.region = nn.Embedding(2, _EMBEDDING_SIZE)
        self.mix = nn.Linear(sizes.hidden + 2 * _EMBEDDING_SIZE, sizes.channels)
        self.dropout = nn.Dropout(sizes.channel_dropout)
        self.register_buffer("buckets", _distance_buckets(WINDOW_PIECES), persistent=False)

    def forward(self, units: Tensor) -> Tensor:
        batch, length, hidden = units.shape
        # Dropping a channel of the grid is dropping a column of the convolution's weights.
        weights = self.mix.weight * self.dropout(units.new_ones(batch, 1, self.mix.in_features))
        for_units, for_position = weights[..., : self.gain.in_features], weights[..., self.gain.in_features :]
        rows = functional.layer_norm(units, [self.gain.in_features], eps=1e-12)
        columns = self.gain(units)[:, :, None] * for_units[:, None]
        grid = (rows @ columns.reshape(batch, -1, hidden).transpose(1, 2)).view(batch, length, length, -1)
        shifts = self.shift(units) @ for_units.transpose(1, 2) + self.mix.bias
        bucket = torch.arange(self.distance.num_embeddings, device=units.device)
        above = ((bucket > 9) & (bucket < 19)).long()
        positions = torch.cat([self.distance.weight, self.region(above)], -1) @ for_position.transpose(1, 2)
        by_cell = positions.index_select(1, self.buckets[:length, :length].flatten())
        features: Tensor = grid + shifts[:, None] + by_cell.view(batch, length, length, -1)
        return features


class CoPredictor(nn.Module):
    """A biaffine classifier on the units plus an MLP on the grid."""

    def __init__(self, classes: int, sizes: Sizes) -> None:
        super().__init__()
        self.row = _mlp(sizes.hidden, sizes.biaffine, sizes.predictor_dropout)
        self.column = _mlp(sizes.hidden, sizes.biaffine, sizes.predictor_dropout)
        self.bilinear = nn.Parameter(torch.empty(classes, sizes.biaffine + 1, sizes.biaffine + 1))
        nn.init.xavier_normal_(self.bilinear)
        # Drawing a dropout mask for every cell takes longer than the rest of a lean grid.
        self.cell = _mlp(
            sizes.channels * len(_DILATIONS), sizes.grid_mlp, sizes.predictor_dropout if sizes == PAPER else 0
        )
        self.output = nn.Linear(sizes.grid_mlp, classes)
        self.output.bias.data[NONE] = _INITIAL_NONE_LOGIT

    def forward(self, units: Tensor, grid: Tensor) -> Tensor:
        batch, length, _ = units.shape
        one = torch.ones_like(units[..., :1])
        rows, columns = torch.cat([self.row(units), one], -1), torch.cat([self.column(units), one], -1)
        columns = functional.linear(columns, self.bilinear.flatten(0, 1)).view(batch, -1, rows.shape[-1])
        biaffine = (rows @ columns.transpose(1, 2)).view(batch, length, length, -1)
        logits: Tensor = biaffine + self.output(self.cell(grid))
        return logits


def _mlp(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(dropout))


def _distance_buckets(length: int) -> Tensor:
    """1 to 9 below the diagonal by the logarithm of the distance, 10 to 18 above it, and 19 on it."""
    offsets = torch.arange(length)[:, None] - torch.arange(length)
    steps = (offsets.abs().clamp(min=1).log2().long() + 1).clamp(max=9)
    return torch.where(offsets == 0, 19, steps + 9 * (offsets < 0))
