"""Writing a trained network in the form that `term_models.exported` runs."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from msgspec.structs import asdict
from numpy.typing import NDArray
from torch import Tensor, nn

from qelens.term_models.exported import EMBEDDINGS, NETWORK, TOKENIZER
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.options import Training
from qelens.training.term_models.quantise import quantise_encoder


class _Whole(nn.Module):
    def __init__(self, backbone: Backbone, head: nn.Module) -> None:
        super().__init__()
        self.backbone, self.head = backbone, head

    def forward(self, embedded: Tensor, layout: Tensor) -> Tensor:
        logits: Tensor = self.head(self.backbone.from_embedded(embedded), layout)
        return logits.softmax(-1)


def export(
    backbone: Backbone, head: nn.Module, ids: list[int], layout: NDArray[np.int64], folder: Path
) -> None:
    """Trace the network on one example. Its input is embedded pieces and a head's own `layout` of them."""
    table = backbone.embeddings.detach()
    np.save(folder / EMBEDDINGS, table.half().numpy())
    (folder / TOKENIZER).write_text(backbone.tokenizer.to_str(), encoding="utf-8")
    backbone.whole.set_attn_implementation("eager")
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            _Whole(backbone, head).eval(),
            (table[ids][None], torch.from_numpy(layout)[None]),
            str(folder / NETWORK),
            input_names=["embedded", "layout"],
            dynamic_axes={
                "embedded": {1: "pieces"},
                "layout": {n: f"axis{n}" for n in range(1, layout.ndim + 1)},
            },
            opset_version=17,
            dynamo=False,
        )
    network = onnx.load(folder / NETWORK)
    quantise_encoder(network)
    onnx.save(network, folder / NETWORK)


def write_card(folder: Path, title: str, training: Training, facts: Mapping[str, object]) -> None:
    listed = {**facts, **asdict(training)}
    rows = "".join(f"| {k} | {round(v, 2) if isinstance(v, float) else v} |\n" for k, v in listed.items())
    text = f"# {title}\n\nTrained with qelens. The encoder's licence and the training data's apply.\n\n"
    (folder / "README.md").write_text(f"{text}| | |\n|---|---|\n{rows}", encoding="utf-8")
