import pytest
import torch

from qelens.errors import ModelError
from qelens.training.term_models.backbone import Backbone


@pytest.mark.parametrize("encoder", ["tiny_bert", "tiny_xlmr"])
@pytest.mark.parametrize("trained_layers", [0, 1, 2])
def test_going_on_from_the_frozen_layers_equals_one_pass(training, request, encoder, trained_layers):
    folder = str(request.getfixturevalue(encoder))
    backbone = Backbone(training(encoder=folder, layers=12, trained_layers=trained_layers)).eval()
    ids = torch.tensor([[2, 7, 8, 9, 3], [2, 9, 3, 0, 0]])
    mask = ids > 0
    assert backbone.frozen == 3 - trained_layers
    whole = backbone(ids, mask, None)
    assert torch.allclose(backbone(ids, mask, backbone.lower(ids, mask))[mask], whole[mask], atol=1e-5)
    assert torch.allclose(backbone.from_embedded(backbone.embeddings[ids[:1]]), whole[:1], atol=1e-5)


def test_a_mistyped_folder_is_not_looked_for_online(training, tmp_path):
    with pytest.raises(ModelError, match="no such folder"):
        Backbone(training(encoder=str(tmp_path / "missing")))
