import gzip
import json
import random
import shutil

from qelens import Scorer
from qelens.progress import no_progress
from qelens.training import shipped
from qelens.training.estimator import public_rows
from tests.tiny_encoder import WORDS


def records(count=12):
    """Rows with the fields of all three kinds of public set. In every other one, half the words are wrong."""
    chance = random.Random(count)
    for number in range(count):
        words, bad = chance.sample(WORDS, 9), number % 2
        source = " ".join(word[0] for word in words[:6])
        translation = " ".join(word[-2] for word in words[3 * bad :][:6])
        omission = {
            "severity": "major",
            "category": "Accuracy/Omission",
            "side": "source",
            "start": 0,
            "end": 3,
        }
        yield {
            "source": source,
            "translation": translation,
            "translation_tokens": translation,
            "da": 95 - 70 * bad,
            "da_z": 1 - 2 * bad,
            "hter": bad / 2,
            "bad_tokens": [3, 4, 5] * bad,
            "critical": bool(bad),
            "mqm": -10 * bad,
            "errors": [omission] * bad,
        }


def test_the_script_trains_an_estimator_that_learns_and_runs(tmp_path, monkeypatch, tiny_encoder):
    sets = {
        "_MLQE_ROWS": ("en-de", "mlqe-pe/en-de.train"),
        "_CRITICAL_ROWS": ("en-de", "critical/en-de.train"),
        "_MQM_ROWS": ("mqm/ted.en-de", "mqm/ted.en-de"),
    }
    for count, (table, (key, name)) in enumerate(sets.items(), 60):
        assert key in getattr(public_rows, table)
        monkeypatch.setattr(public_rows, table, {key: count})
        path = tmp_path / "data/quality" / f"{name}.jsonl.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(map(json.dumps, records(count))).encode()))
    shipped.retrain(tmp_path / "data", tmp_path / "model", no_progress)
    assert (tmp_path / "model/README.md").is_file()

    # An encoder's folder may bring its own estimator, which then stands in for the shipped one.
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    shutil.copytree(tmp_path / "model", encoder / "estimator", dirs_exist_ok=True)
    monkeypatch.setenv("QELENS_ENCODER", str(encoder))
    efforts = [estimate.effort for estimate in Scorer("en", "de").score_all(records())]
    assert max(efforts[0::2]) < min(efforts[1::2])
