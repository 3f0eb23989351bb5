"""Putting an exported encoder's matrix products in 8 bits, the way the shipped encoder has them."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from qelens.models.encoder_graph import RUNTIME_OPS, GraphBuilder

# Smaller products, as in the heads, cost little and have no noise to spare.
_LEAST_WEIGHTS = 384 * 384


def quantise_encoder(model: onnx.ModelProto) -> None:
    constants = {tensor.name: tensor for tensor in model.graph.initializer}
    matrices: dict[str, np.ndarray] = {}
    graph = GraphBuilder(lambda name: matrices.get(name, np.zeros(1, np.float32)), heads=0, epsilon=0)
    for node in model.graph.node:
        weights = constants.get(node.input[1]) if node.op_type == "MatMul" else None
        if weights is None or "/head/" in node.name or np.prod(weights.dims) < _LEAST_WEIGHTS:
            graph.nodes.append(node)
            continue
        # The bias stays in the node that follows, so the one that `dense` adds is zero.
        matrices["product.weight"] = numpy_helper.to_array(weights).T
        product = graph.dense(graph.quantise(node.input[0]), "product")
        graph.nodes.append(helper.make_node("Identity", [product], node.output))
    used = {name for node in graph.nodes for name in node.input}
    kept = [tensor for name, tensor in constants.items() if name in used]
    model.graph.CopyFrom(
        helper.make_graph(
            graph.nodes, "network", model.graph.input, model.graph.output, kept + graph.constants
        )
    )
    model.opset_import.append(helper.make_opsetid(RUNTIME_OPS, 1))
