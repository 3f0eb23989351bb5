import json
import random
import shutil
import subprocess
import sys

import pytest
import torch

from qelens import Scorer
from qelens.estimator import network as estimator
from qelens.models.directory import read_config
from qelens.models.encoder_store import install_encoder
from qelens.stats.agreement import pearson
from qelens.training.estimator import adaptation
from qelens.training.estimator.network import EstimatorNetwork, save_network
from tests.tiny_encoder import WIDTH, WORDS


@pytest.fixture(autouse=True)
def untrained_estimator(tmp_path, monkeypatch):
    """The tiny encoder's own estimator is a formula; training starts from a real network."""
    folder = shutil.copytree(install_encoder(), tmp_path / "encoder")
    torch.manual_seed(0)
    save_network(EstimatorNetwork(WIDTH), folder / estimator.KIND)
    monkeypatch.setenv("QELENS_ENCODER", str(folder))
    monkeypatch.setattr(adaptation, "_ROWS_FOR_FULL_RATE", 100)


def rows(count, seed):
    """Some words of each translation are the wrong animal."""
    chance = random.Random(seed)
    for _ in range(count):
        words = chance.sample(WORDS, 10)
        wrong = chance.randrange(5)
        yield {
            "source": " ".join(word[0] for word in words[:5]),
            "translation": " ".join(word[-2] for word in words[wrong : 5 + wrong]),
            "postedit": " ".join(word[-2] for word in [*words[wrong:5], *words[:wrong]]),
            "da": 100 - 20 * wrong,
        }


@pytest.mark.parametrize("label", ["postedit", "da"])
def test_a_model_learns_its_labels_and_runs_without_torch(qelens, tmp_path, label):
    table, model = tmp_path / "rows.jsonl", tmp_path / "model"
    table.write_text("".join(json.dumps(row) + "\n" for row in rows(240, 0)), encoding="utf-8")
    run = qelens(
        "train",
        "estimator",
        table,
        "--label",
        label,
        "-o",
        model,
        "--source-lang",
        "en",
        "--target-lang",
        "de",
    )
    assert "is better than the shipped model" in run.stdout, run.stderr
    assert read_config(model, estimator.KIND, estimator.EstimatorConfig).languages == ("en", "de")

    unseen = list(rows(40, 1))
    estimates = list(Scorer(model=model).score_all(unseen))
    assert pearson([estimate.quality for estimate in estimates], [row["da"] for row in unseen]) > 0.8
    if label == "da":
        assert estimates[0].effort is None
    else:
        assert all(e.quality == pytest.approx(100 * (1 - e.effort), abs=0.02) for e in estimates)
        script = "import sys, qelens; qelens.Scorer(model=sys.argv[1]).score('dog', 'Hund')\n"
        script += "sys.exit('torch' in sys.modules)"
        assert subprocess.run([sys.executable, "-c", script, model]).returncode == 0


def test_edited_words_are_those_that_changed_or_follow_a_gap():
    translation = "Der Hund jagt Katze im Haus."
    edited = adaptation.edited_words(translation, "Der Bär jagt die Katze im Haus.", "de")
    assert [translation[start:end] for start, end in edited] == ["Hund", "Katze"]
