"""DeBERTa's layers and its classifier as an ONNX graph, in 8 bits like the encoder's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from qelens.models.encoder_graph import RUNTIME_OPS, GraphBuilder, Weights

# So many channels of the feed-forward input, up to 80 times wider than the rest, stay in floating point.
_WIDE_CHANNELS = 8
# GELU gives nothing under -0.17, so nearly all of a byte is spent on positive values.
_GELU_FLOOR, _GELU_ZERO = 0.17, 12


def build_reader_graph(
    weights: Weights, shape: Mapping[str, Any], shown: Sequence[int], longest: int
) -> onnx.ModelProto:
    """From equally long pairs' embeddings to the classifier's logits and input, and the `shown` layers."""
    graph = _DebertaBuilder(weights, shape, longest)
    gain, bias = (weights(f"embeddings.LayerNorm.{part}") for part in ("weight", "bias"))
    states = [graph.op("LayerNormalization", "embeddings", gain, bias, epsilon=graph.epsilon)]
    for layer in range(layers := shape["num_hidden_layers"]):
        name, inputs = f"encoder.layer.{layer}", states[-1]
        context = graph.attend(inputs, f"{name}.attention.self")
        if layer == layers - 1:
            # Only the first piece goes on. A lone row would be multiplied, and rounded, another way.
            inputs, context = (graph.sliced(values, 0, 2, axis=1) for values in (inputs, context))
        states.append(graph.feed_forward(inputs, context, name))
    summary = graph.op("Gelu", graph.exact(states[-1], "pooler.dense"), domain=RUNTIME_OPS)
    side_by_side = graph.op("Concat", *(states[layer] for layer in shown), axis=2)
    return graph.model(
        "reader",
        {
            "logits": (graph.exact(summary, "classifier"), ["texts", 2, 3]),
            "summary": (summary, ["texts", 2, graph.width]),
            "states": (side_by_side, ["texts", "pieces", len(shown) * graph.width]),
        },
    )


class _DebertaBuilder(GraphBuilder):
    def __init__(self, weights: Weights, shape: Mapping[str, Any], longest: int) -> None:
        super().__init__(weights, shape["num_attention_heads"], shape["layer_norm_eps"])
        self.longest = longest
        self.length = self.op("Shape", "embeddings", start=1, end=2)
        # In double precision, so that every machine rounds what is made from it alike.
        table = weights("encoder.rel_embeddings.weight").astype(np.float64)
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + self.epsilon)
        self.distances = table * weights("encoder.LayerNorm.weight") + weights("encoder.LayerNorm.bias")
        self.buckets = _buckets(np.arange(1 - longest, longest + 1), shape)

    def attend(self, states: str, name: str) -> str:
        quantised = self.quantise(states)
        query, key, value = (
            self.by_head(self.dense(quantised, f"{name}.{part}_proj")) for part in ("query", "key", "value")
        )
        scale = (3 * self.width / self.heads) ** -0.5
        scores = self.op("FusedMatMul", query, key, transB=1, alpha=scale, domain=RUNTIME_OPS)
        of_queries = self.by_distance(query, f"{name}.key_proj", -self.buckets, scale)
        of_keys = self.by_distance(key, f"{name}.query_proj", self.buckets, scale)
        scores = self.op("Add", scores, of_queries)
        scores = self.op("Add", scores, self.op("Transpose", of_keys, perm=[0, 1, 3, 2]))
        context = self.op("MatMul", self.op("Softmax", scores), value)
        return self.op("Reshape", self.op("Transpose", context, perm=[0, 2, 1, 3]), np.array([0, 0, -1]))

    def by_head(self, values: str) -> str:
        split = self.op("Reshape", values, np.array([0, 0, self.heads, -1]))
        return self.op("Transpose", split, perm=[0, 2, 1, 3])

    def by_distance(self, values: str, name: str, buckets: NDArray[np.int64], scale: float) -> str:
        """Cell (i, j) is piece i's product with the projected vector of its distance from j."""
        rows = self.distances[buckets + len(self.distances) // 2]
        table = scale * (rows @ self.weights(f"{name}.weight").T + self.weights(f"{name}.bias"))
        table = table.reshape(len(rows), self.heads, -1).transpose(1, 2, 0).astype(np.float16)
        length, middle = self.length, np.array([self.longest])
        in_reach = self.op("Sub", middle, length), self.op("Add", middle, length)
        near = self.sliced(self.op("Cast", table, to=onnx.TensorProto.FLOAT), *in_reach, axis=2)
        products = self.op("Reshape", self.op("MatMul", values, near), np.array([0, 0, -1]))
        # Read as rows that are one cell shorter, each row slides one place against the one above it.
        first = self.op("Sub", length, np.array([1]))
        width = self.op("Add", length, first)
        cells = self.sliced(products, first, self.op("Add", first, self.op("Mul", length, width)), axis=2)
        slid = self.op("Reshape", cells, self.op("Concat", np.array([0, 0]), length, width, axis=0))
        return self.sliced(slid, 0, length, axis=3)

    def feed_forward(self, states: str, context: str, name: str) -> str:
        attended = self.dense(self.quantise(context), f"{name}.attention.output.dense")
        states = self.add_and_norm(states, attended, f"{name}.attention.output")
        gains = np.abs(self.weights(f"{name}.attention.output.LayerNorm.weight"))
        wide = np.argsort(-gains, kind="stable")[:_WIDE_CHANNELS].astype(np.int64)
        is_narrow = np.isin(np.arange(self.width), wide, invert=True).astype(np.float32)
        matrix = self.weights(f"{name}.intermediate.dense.weight").T
        inner = self.op(
            "Add",
            self.product(self.quantise(self.op("Mul", states, is_narrow)), matrix * is_narrow[:, None]),
            self.op("MatMul", self.op("Gather", states, wide, axis=2), matrix[wide]),
        )
        inner = self.op("Add", inner, self.weights(f"{name}.intermediate.dense.bias"))
        inner = self.op("Gelu", inner, domain=RUNTIME_OPS)
        least = np.float32(_GELU_FLOOR * (255 - _GELU_ZERO) / _GELU_ZERO)
        largest = self.op("Max", self.op("ReduceMax", inner, axes=[-1]), least)
        output = self.dense(self.rounded(inner, largest, _GELU_ZERO), f"{name}.output.dense")
        return self.add_and_norm(states, output, f"{name}.output")

    def exact(self, values: str, name: str) -> str:
        product = self.op("MatMul", values, self.weights(f"{name}.weight").T)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def sliced(self, values: str, start: str | int, end: str | int, axis: int) -> str:
        bounds = (at if isinstance(at, str) else np.array([at]) for at in (start, end, axis))
        return self.op("Slice", values, *bounds)


def _buckets(distances: NDArray[np.int64], shape: Mapping[str, Any]) -> NDArray[np.int64]:
    """Near distances have a vector each, and far ones share them on a logarithmic scale."""
    near, farthest = shape["position_buckets"] // 2, shape["max_position_embeddings"] - 1
    steps = np.log(np.maximum(np.abs(distances), near) / near) / np.log(farthest / near) * (near - 1)
    far = np.sign(distances) * (near + np.ceil(steps).astype(np.int64))
    return np.where(np.abs(distances) <= near, distances, far)
