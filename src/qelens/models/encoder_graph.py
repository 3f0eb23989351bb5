"""BERT's layers as an ONNX graph whose matrix products run in 8 bits.

Each token is quantised on a scale of its own. One scale for a whole batch would make a text's states
depend on its neighbours, and would be spent on the few huge feed-forward activations.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = Callable[[str], NDArray[np.float32]]

RUNTIME_OPS = "com.microsoft"


class Quantised(NamedTuple):
    """The nodes of the bytes and of each row's scale, and the byte that stands for 0."""

    values: str
    scales: str
    zero: int


def build_graph(weights: Weights, layers: int, heads: int, epsilon: float) -> onnx.ModelProto:
    """From embeddings to states, both (texts, pieces, width). Texts are equally long: there is no mask."""
    graph = GraphBuilder(weights, heads, epsilon)
    states = graph.embed("embeddings")
    for layer in range(layers):
        states = graph.layer(states, f"encoder.layer.{layer}")
    return graph.model("encoder", {"states": (states, ["texts", "pieces", graph.width])})


def quantise_weights(matrix: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """An (inputs, outputs) matrix in 8 bits, and the scale of each column.

    AVX2 adds the products of two neighbouring inputs in 16 bits, and saturates. Keeping the sum of two
    neighbouring weights within 128 rules that out, at less cost than 7-bit weights.
    """
    largest = np.maximum(np.abs(matrix).max(0), np.abs(matrix[0::2] + matrix[1::2]).max(0))
    scales = np.maximum(largest, 1e-12) / np.float32(127)
    return np.rint(matrix / scales).astype(np.int8), scales


class GraphBuilder:
    def __init__(self, weights: Weights, heads: int, epsilon: float) -> None:
        self.weights, self.heads, self.epsilon = weights, heads, epsilon
        self.width = len(weights("embeddings.LayerNorm.bias"))
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def embed(self, words: str) -> str:
        positions = self.weights("embeddings.position_embeddings.weight")
        positions = positions + self.weights("embeddings.token_type_embeddings.weight")[0]
        length = self.op("Shape", words, start=1, end=2)
        return self.add_and_norm(words, self.op("Slice", positions, np.array([0]), length), "embeddings")

    def layer(self, states: str, name: str) -> str:
        quantised = self.quantise(states)
        query, key, value = (
            self.dense(quantised, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        )
        context = self.op("MultiHeadAttention", query, key, value, num_heads=self.heads, domain=RUNTIME_OPS)
        attended = self.dense(self.quantise(context), f"{name}.attention.output.dense")
        states = self.add_and_norm(states, attended, f"{name}.attention.output")
        inner = self.dense(self.quantise(states), f"{name}.intermediate.dense")
        inner = self.op("Gelu", inner, domain=RUNTIME_OPS)
        output = self.dense(self.quantise(inner), f"{name}.output.dense")
        return self.add_and_norm(states, output, f"{name}.output")

    def quantise(self, values: str) -> Quantised:
        largest = self.op("ReduceMax", self.op("Abs", values), axes=[-1])
        return self.rounded(values, self.op("Max", largest, np.float32(1e-12)), 128)

    def rounded(self, values: str, largest: str, zero: int) -> Quantised:
        scales = self.op("Mul", largest, np.float32(1 / (255 - zero)))
        scaled = self.op("Mul", values, self.op("Reciprocal", scales))
        return Quantised(self.op("QuantizeLinear", scaled, np.float32(1), np.uint8(zero)), scales, zero)

    def dense(self, quantised: Quantised, name: str) -> str:
        product = self.product(quantised, self.weights(f"{name}.weight").T)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def product(self, quantised: Quantised, weights: NDArray[np.float32]) -> str:
        matrix, column_scales = quantise_weights(weights)
        product = self.op(
            "MatMulIntegerToFloat",
            *(quantised.values, matrix, np.float32(1), column_scales, np.uint8(quantised.zero)),
            domain=RUNTIME_OPS,
        )
        return self.op("Mul", product, quantised.scales)

    def model(self, name: str, outputs: Mapping[str, tuple[str, Sequence[str | int]]]) -> onnx.ModelProto:
        """`outputs` gives each output's node and shape. The input is "embeddings"."""
        self.nodes += [helper.make_node("Identity", [node], [key]) for key, (node, _) in outputs.items()]
        shapes: dict[str, Sequence[str | int]] = {"embeddings": ["texts", "pieces", self.width]}
        shapes |= {key: shape for key, (_, shape) in outputs.items()}
        first, *others = (helper.make_tensor_value_info(k, TensorProto.FLOAT, v) for k, v in shapes.items())
        return helper.make_model(
            helper.make_graph(self.nodes, name, [first], others, self.constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_OPS, 1)],
            ir_version=8,
        )

    def add_and_norm(self, first: str, second: str, name: str) -> str:
        gain, bias = self.weights(f"{name}.LayerNorm.weight"), self.weights(f"{name}.LayerNorm.bias")
        return self.op("LayerNormalization", self.op("Add", first, second), gain, bias, epsilon=self.epsilon)

    def op(self, kind: str, *inputs: str | NDArray[Any] | np.generic, **attributes: Any) -> str:
        """Add a node and name its output. Inputs that are not names become constants."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any] | np.generic) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
