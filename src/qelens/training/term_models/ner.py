"""Training the recogniser."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from qelens.evaluation.entities import EntityTally
from qelens.files.entities import Sentence
from qelens.models.directory import check_destination, writing_model
from qelens.progress import Progress, no_progress
from qelens.term_models import grid
from qelens.term_models.recogniser import KIND, RecogniserConfig, unit_kind
from qelens.term_models.windows import Windower, merge
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.checkpoint import workspace
from qelens.training.term_models.export import export, write_card
from qelens.training.term_models.inputs import Encoded, Inputs
from qelens.training.term_models.loop import BATCH_SIZE, batches, fit
from qelens.training.term_models.options import Training
from qelens.training.term_models.w2ner import LEAN, Sizes, W2ner


def train_recogniser(
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    language: str,
    destination: Path,
    training: Training,
    sizes: Sizes = LEAN,
    progress: Progress = no_progress,
) -> list[float]:
    """Write the model of the epoch with the best F1 on `dev`, and return each epoch's F1."""
    check_destination(destination)
    types = sorted({entity.type for sentence in train for entity in sentence.entities})
    torch.manual_seed(training.seed)
    task = _Recognition(train, dev, types, Backbone(training), sizes)
    with workspace(destination, training, sizes, train, dev) as checkpoints:
        scores = fit(task, training, checkpoints, progress)
        with writing_model(destination, KIND, RecogniserConfig(language, unit_kind(train), types)) as folder:
            sample = Windower(task.backbone.tokenizer).windows(["a", "b-b", "c"])[0]
            export(task.backbone, task.head, sample.ids, sample.pieces, folder)
            facts = {"language": language, "types": ", ".join(types), "sentences": len(train)}
            write_card(folder, "W2NER term recogniser", training, facts | {"dev F1": max(scores)})
    return scores


class _Recognition:
    encoder_rate = 5e-5
    head_rate = 2e-3

    def __init__(
        self,
        train: Sequence[Sentence],
        dev: Sequence[Sentence],
        types: list[str],
        backbone: Backbone,
        sizes: Sizes,
    ) -> None:
        self.backbone = backbone
        self.head: nn.Module = W2ner(backbone.width, grid.FIRST_TYPE + len(types), sizes)
        self._types, self._dev = types, dev
        windower = Windower(backbone.tokenizer)
        examples = [(sentence, window) for sentence in train for window in windower.windows(sentence.units)]
        self.sizes = [len(window.units) for _, window in examples]
        self._sentences = [sentence for sentence, _ in examples]
        self._dev_windows = [windower.windows(sentence.units) for sentence in dev]
        self._windows = [window for _, window in examples] + [w for ws in self._dev_windows for w in ws]
        self.inputs = Inputs([window.ids for window in self._windows], backbone)

    def loss(self, numbers: list[int], encoded: Encoded) -> Tensor:
        logits = self._logits(numbers, encoded)
        labels = np.stack(
            [grid.encode(self._sentences[n], self._windows[n].units, self._types) for n in numbers]
        )
        total = functional.cross_entropy(
            logits.flatten(0, 2),
            torch.from_numpy(labels).flatten().to(logits.device),
            ignore_index=grid.UNDECIDED,
            reduction="sum",
        )
        # A mean over each batch's own cells would make an entity count for less in a long sentence.
        return total / BATCH_SIZE

    def dev_score(self) -> float:
        first, found = len(self.sizes), {}
        for numbers in batches([len(window.units) for window in self._windows[first:]], first):
            grids = self._logits(numbers, self.inputs.batch(numbers)).float().softmax(-1).cpu().numpy()
            for number, cells in zip(numbers, grids, strict=True):
                found[number] = grid.decode(cells, self._types, self._windows[number].units.start)
        in_order = (found[number] for number in sorted(found))
        tally = EntityTally()
        for sentence, windows in zip(self._dev, self._dev_windows, strict=True):
            tally.add(sentence, merge(windows, [next(in_order) for _ in windows]))
        return tally.f1

    def _logits(self, numbers: list[int], encoded: Encoded) -> Tensor:
        layouts = [self._windows[number].pieces for number in numbers]
        widest = max(layout.shape[1] for layout in layouts)
        pieces = np.stack(
            [np.pad(layout, [(0, 0), (0, widest - layout.shape[1])], "edge") for layout in layouts]
        )
        logits: Tensor = self.head(self.backbone(*encoded), torch.from_numpy(pieces).to(encoded.ids.device))
        return logits
