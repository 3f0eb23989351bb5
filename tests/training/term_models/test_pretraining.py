import pytest
import torch

from qelens.errors import InputError
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.pretraining import train_encoder


def test_the_loss_falls_and_the_result_serves_as_an_encoder(training, tmp_path):
    texts = [f"check the base station antenna {number} ." for number in range(60)]
    losses = train_encoder(texts, tmp_path / "encoder", training(trained_layers=2, epochs=8))
    assert min(losses[1:]) < losses[0] - 0.1
    before, after = (Backbone(training(encoder=e)) for e in (training().encoder, str(tmp_path / "encoder")))
    ids = torch.tensor([before.tokenizer.encode(texts[0]).ids])
    assert after.tokenizer.encode(texts[0]).ids == ids[0].tolist()
    assert not torch.allclose(before.eval().lower(ids, ids > 0), after.eval().lower(ids, ids > 0))


def test_one_line_of_text_is_refused(training, tmp_path):
    with pytest.raises(InputError, match="too little to train on"):
        train_encoder(["pain", "pain", " "], tmp_path / "encoder", training())
