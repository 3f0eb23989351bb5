import numpy as np
import onnx
import torch

from qelens.term_models.exported import NETWORK, ExportedNetwork
from qelens.term_models.windows import Windower
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.export import export
from qelens.training.term_models.w2ner import LEAN, W2ner


def test_the_exported_network_in_8_bits_agrees_with_torch_at_another_length(training, tmp_path, monkeypatch):
    monkeypatch.setattr("qelens.training.term_models.quantise._LEAST_WEIGHTS", 1)
    torch.manual_seed(0)
    backbone = Backbone(training()).eval()
    head = W2ner(backbone.width, 3, LEAN).eval()
    head.predictor.output.bias.data.zero_()
    windows = Windower(backbone.tokenizer).windows
    (sample,), (window,) = windows(["a", "bb"]), windows(["pain", "in", "xyz", "基", "."])
    export(backbone, head, sample.ids, sample.pieces, tmp_path)
    ids = torch.tensor([window.ids])
    wanted = head(backbone(ids, ids > 0, None), torch.from_numpy(window.pieces)[None]).softmax(-1)[0].detach()
    assert np.allclose(ExportedNetwork(tmp_path).run(window.ids, window.pieces), wanted.numpy(), atol=1e-3)
    kinds = [node.op_type for node in onnx.load(tmp_path / NETWORK).graph.node]
    assert kinds.count("MatMulIntegerToFloat") == 2 * 6
