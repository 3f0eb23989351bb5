"""The estimator's network. A batch is the pieces of its pairs laid end to end, so there is no padding."""

import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from qelens.estimator.network import NETWORK_FILE, EstimatorInput
from qelens.estimator.pieces import FEATURE_COUNT

_HIDDEN = 128
_PIECE_OUTPUTS = 3
_EVIDENCE = 16
_DROPOUT = 0.15
# Evidence is summed, as MQM sums errors. A text of more pieces is judged by its rate over this many.
_LONGEST_SUM = 100


class EstimatorNetwork(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.meaning = nn.Linear(width, _HIDDEN)
        self.agreement = nn.Linear(width, 32)
        self.traits = nn.Linear(FEATURE_COUNT, 96)
        self.mix = nn.Linear(2 * _HIDDEN + 32 + 96, _HIDDEN)
        self.corpus: CorpusFeatures | None = None
        self.near, self.far = _Context([0, 1, 2]), _Context([0, 3, 4])
        self.norm = nn.LayerNorm(_HIDDEN)
        self.pieces = nn.Linear(_HIDDEN, _PIECE_OUTPUTS + _EVIDENCE)
        self.summary = nn.Linear(2 * (_HIDDEN + FEATURE_COUNT + _PIECE_OUTPUTS + _EVIDENCE), _HIDDEN)
        self.scores = nn.Linear(_HIDDEN, 2)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.constant_(self.pieces.bias, -2)

    def forward(
        self, states: Tensor, features: Tensor, related: Tensor, texts: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Logits of (quality, effort) for each pair, and of (edited, wrong, unmatched) for each piece.

        `texts` has a row for each source and each translation in turn, with a 1 for each of its pieces.
        """
        partner = related[:, 0]
        features, of_corpus = features[:, :FEATURE_COUNT], features[:, FEATURE_COUNT:]
        states = (states - self.centre) / self.spread
        meaning = self.dropout(self.meaning(states))
        agreement = self.agreement(states * states.index_select(0, partner))
        seen = [meaning, meaning.index_select(0, partner), agreement, functional.gelu(self.traits(features))]
        hidden = self.mix(torch.cat(seen, 1)) + (self.corpus(of_corpus) if self.corpus else 0)
        hidden = self.norm(self.far(self.near(hidden, related), related))
        pieces = self.pieces(hidden)
        lengths = texts.sum(1, keepdim=True)
        means = texts @ torch.cat([hidden, features], 1) / lengths
        evidence = texts @ functional.softplus(pieces) * (_LONGEST_SUM / lengths).clamp(max=1)
        pairs = torch.cat([self.dropout(means), torch.log(1 + evidence)], 1).reshape(
            -1, self.summary.in_features
        )
        return self.scores(functional.gelu(self.summary(pairs))), pieces[:, :_PIECE_OUTPUTS]


class CorpusFeatures(nn.Module):
    """An inlet for features learnt from a user's own text. It is shut now and then in training, so that
    the network works without it too, and development rows can tell whether it helps."""

    centre: Tensor
    spread: Tensor

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        self.register_buffer("centre", sample.mean(0))
        self.register_buffer("spread", sample.std(0).clamp(min=0.01))
        self.read = nn.Linear(sample.shape[1], _HIDDEN, bias=False)
        nn.init.zeros_(self.read.weight)

    def forward(self, features: Tensor) -> Tensor:
        is_shut = self.training and bool(torch.rand(()) < _DROPOUT)
        return self.read(((features - self.centre) / self.spread).clamp(-4, 4)) * (0 if is_shut else 1)  # type: ignore[no-any-return]


class _Context(nn.Module):
    """Lets a piece see some of its related pieces: its partner, and a neighbour on each side."""

    def __init__(self, columns: list[int]) -> None:
        super().__init__()
        self.columns = columns
        self.norm = nn.LayerNorm(_HIDDEN)
        self.read = nn.Linear((1 + len(columns)) * _HIDDEN, 96)
        self.write = nn.Linear(96, _HIDDEN)

    def forward(self, hidden: Tensor, related: Tensor) -> Tensor:
        own = self.norm(hidden)
        seen = torch.cat([own, *(own.index_select(0, related[:, column]) for column in self.columns)], 1)
        return hidden + self.write(functional.gelu(self.read(seen)))  # type: ignore[no-any-return]


class _OnePair(nn.Module):
    def __init__(self, network: EstimatorNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, states: Tensor, features: Tensor, related: Tensor) -> tuple[Tensor, Tensor]:
        texts = torch.stack([1 - features[:, 0], features[:, 0]])
        scores, pieces = self.network(states, features, related, texts)
        return scores[0].sigmoid(), pieces.sigmoid()


def save_network(network: EstimatorNetwork, folder: Path) -> None:
    features = FEATURE_COUNT + (len(network.corpus.centre) if network.corpus else 0)
    example = (
        torch.zeros(2, len(network.centre)),
        torch.eye(2, features),
        torch.zeros(2, 5, dtype=torch.int64),
    )
    export(_OnePair(network), dict(zip(EstimatorInput._fields, example, strict=True)), folder)


def export(one_pair: nn.Module, example: dict[str, Tensor], folder: Path) -> None:
    """An input with two dimensions has a row for each piece."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            one_pair.eval(),
            tuple(example.values()),
            str(folder / NETWORK_FILE),
            input_names=list(example),
            dynamic_axes={name: {0: "pieces"} for name, values in example.items() if values.dim() == 2},
            opset_version=17,
            # The weights keep their names and shapes, so the one file also serves to train on from.
            do_constant_folding=False,
            dynamo=False,
        )


def load_network(folder: Path) -> EstimatorNetwork:
    graph = onnx.load(folder / NETWORK_FILE).graph
    weights = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    # The exporter stores equal tensors once.
    weights |= {
        node.output[0]: weights[node.input[0]]
        for node in graph.node
        if node.op_type == "Identity" and node.input[0] in weights
    }
    network = EstimatorNetwork(len(weights["network.centre"]))
    network.load_state_dict({name.removeprefix("network."): tensor for name, tensor in weights.items()})
    return network
