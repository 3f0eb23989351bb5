import pytest
import torch

from qelens.training.term_models.w2ner import LEAN, PairFeatures, Sizes, W2ner


def test_pair_features_equal_the_papers_grid_built_in_full():
    torch.manual_seed(0)
    layer, units = PairFeatures(Sizes(8, 3, 4, 4, 0, 0, 0)), torch.randn(2, 6, 8)
    for parameter in layer.parameters():
        parameter.data.normal_()
    normal = (units - units.mean(-1, keepdim=True)) / units.std(-1, keepdim=True, correction=0)
    conditioned = layer.gain(units)[:, None] * normal[:, :, None] + layer.shift(units)[:, None]
    distance, region = layer.distance(layer.buckets[:6, :6]), layer.region(torch.ones(6, 6).triu(1).long())
    grid = torch.cat([conditioned, torch.cat([distance, region], -1).expand(2, -1, -1, -1)], -1)
    assert torch.allclose(layer(units), layer.mix(grid), atol=1e-4)
    assert layer.buckets[0, :6].tolist() == [19, 10, 11, 11, 12, 12]
    assert layer.buckets[:6, 0].tolist() == [19, 1, 2, 2, 3, 3]


@pytest.mark.skipif(
    not torch.cpu._is_avx512_bf16_supported(), reason="training uses no bf16 on this processor"
)
@pytest.mark.parametrize("length", [33, 47, 90])
def test_gradients_in_bf16_are_those_of_fp32(length):
    torch.manual_seed(0)
    network = W2ner(16, 4, LEAN).eval()
    states, pieces = torch.randn(4, length, 16), torch.arange(length)[None, :, None].expand(4, -1, -1)

    def gradients(in_bf16):
        with torch.autocast("cpu", torch.bfloat16, in_bf16):
            logits = network(states, pieces)
        weights = [convolution.weight for convolution in network.convolutions]
        return torch.cat(torch.autograd.grad(logits.float().square().mean(), weights))

    exact = gradients(False)
    assert (gradients(True) - exact).norm() < 0.1 * exact.norm()
