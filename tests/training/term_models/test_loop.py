import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from qelens.errors import UsageError
from qelens.progress import no_progress
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.checkpoint import workspace
from qelens.training.term_models.inputs import Inputs
from qelens.training.term_models.loop import adversarial, batches, fit, open_device


@given(st.lists(st.sampled_from([1, 40, 128, 500]), max_size=60))
def test_batches_hold_every_example_once_and_one_size_each(sizes):
    result = batches(sizes, shuffler=random.Random(1))
    assert sorted(number for batch in result for number in batch) == list(range(len(sizes)))
    assert all(len({sizes[number] for number in batch}) == 1 for batch in result)


def test_fgm_steps_one_mean_vector_length_up_the_gradient_and_back():
    vectors = torch.tensor([[2.0, 0.0], [0.0, 2.0]], requires_grad=True)
    vectors.grad = torch.tensor([[3.0, 0.0], [-4.0, 0.0]])
    with adversarial(vectors):
        assert torch.allclose(vectors, torch.tensor([[3.2, 0.0], [-1.6, 2.0]]))
    assert vectors.tolist() == [[2, 0], [0, 2]]


class Scripted:
    """A task whose dev scores are given, and which records what it is shown."""

    encoder_rate = head_rate = 0.1

    def __init__(self, training, scores):
        self.backbone = Backbone(training)
        self.head = torch.nn.Linear(self.backbone.width, 1)
        self.inputs, self.sizes = Inputs([[2, 7, 3]], self.backbone), [3]
        self.scores, self.biases, self.shown = iter(scores), [], []

    def loss(self, numbers, encoded):
        entry = self.backbone.embeddings if encoded.lower is None else encoded.lower
        self.shown.append(entry.detach().clone())
        return self.head(self.backbone(*encoded)).sum()

    def dev_score(self):
        self.biases.append(self.head.bias.item())
        return next(self.scores)


def test_the_best_epoch_is_kept(training, tmp_path):
    task = Scripted(training(), [1, 3, 2])
    assert fit(task, training(epochs=3), tmp_path, no_progress) == [1, 3, 2]
    assert task.head.bias.item() == task.biases[1] != task.biases[2]


@pytest.mark.parametrize("trained_layers", [0, 1, 2])
def test_fgm_shows_each_batch_again_with_its_first_trained_input_moved(training, tmp_path, trained_layers):
    options = training(epochs=1, fgm=True, trained_layers=trained_layers)
    task = Scripted(options, [1])
    fit(task, options, tmp_path, no_progress)
    clean, moved = task.shown
    assert (moved - clean).norm().item() == pytest.approx(clean.norm(dim=-1).mean().item(), rel=1e-3)


def test_an_unknown_device_is_refused():
    with pytest.raises(UsageError, match="--device abacus"):
        open_device("abacus")


def test_other_data_does_not_resume_from_a_checkpoint(training, tmp_path):
    def killed_run(data):
        with pytest.raises(KeyboardInterrupt), workspace(tmp_path / "m", training(), data) as folder:
            raise KeyboardInterrupt
        return folder

    assert killed_run("a") == killed_run("a") != killed_run("b")
