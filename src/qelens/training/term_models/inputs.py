"""Batches of encoder input, with the frozen layers' states computed once and kept on disk."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from qelens.progress import Progress
from qelens.training.term_models.backbone import Backbone

_PIECES_PER_PASS = 1024


class Encoded(NamedTuple):
    ids: Tensor
    mask: Tensor
    lower: Tensor | None


class Inputs:
    def __init__(self, sequences: Sequence[list[int]], backbone: Backbone, cached: bool = True) -> None:
        self._wants_cache = cached and backbone.frozen > 0
        self._sequences = sequences
        self._backbone = backbone
        self._starts = np.cumsum([0, *map(len, sequences)])
        self._cache: Path | None = None

    def cache(self, path: Path, progress: Progress) -> None:
        """Fill `path` with the frozen layers' states, going on from where a killed run stopped."""
        if not self._wants_cache:
            return
        order = sorted(range(len(self._sequences)), key=lambda number: -len(self._sequences[number]))
        lengths = np.array([len(self._sequences[number]) for number in order])
        self._starts[order] = np.cumsum(lengths) - lengths
        self._backbone.eval()
        with path.open("ab") as file, torch.no_grad():
            row_bytes = 2 * self._backbone.width
            done = int(np.searchsorted(np.cumsum(lengths), file.tell() // row_bytes, "right"))
            file.truncate(int(lengths[:done].sum()) * row_bytes)
            while done < len(order):
                numbers = order[done : done + max(_PIECES_PER_PASS // lengths[done], 1)]
                ids, mask, _ = self.batch(numbers)
                file.write(self._backbone.lower(ids, mask)[mask].half().cpu().numpy().tobytes())
                done += len(numbers)
                progress("Running the frozen layers", int(lengths[:done].sum()), int(lengths.sum()))
        self._cache = path

    def batch(self, numbers: Sequence[int]) -> Encoded:
        device = self._backbone.embeddings.device
        rows = [torch.tensor(self._sequences[number]) for number in numbers]
        ids = pad_sequence(
            rows, batch_first=True, padding_value=self._backbone.whole.config.pad_token_id or 0
        )
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
        lower = None
        if self._cache:
            lower = pad_sequence([self._states(self._cache, n) for n in numbers], batch_first=True).to(device)
        return Encoded(ids.to(device), mask.to(device), lower)

    def _states(self, cache: Path, number: int) -> Tensor:
        width = self._backbone.width
        count, offset = len(self._sequences[number]) * width, 2 * int(self._starts[number]) * width
        return torch.from_numpy(np.fromfile(cache, np.float16, count, offset=offset)).view(-1, width).float()
