import gzip
import json
import random
import shutil

import pytest

from qelens import Scorer
from qelens.estimator.head import default_head
from qelens.models.reader import Reader
from qelens.progress import no_progress
from qelens.training import shipped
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
            "rater": "rater1",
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
            "raters": 1,
            "mqm": -10 * bad,
            "errors": [omission] * bad,
        }


@pytest.fixture
def data(tmp_path, monkeypatch):
    sizes = {"mlqe-pe/en-de.train": 60, "critical/en-de.train": 61, "mqm/ted.en-de": 62}
    for table in ("ESTIMATOR_SIZES", "HEAD_SIZES"):
        assert sizes.keys() <= getattr(shipped, table).keys()
        monkeypatch.setattr(shipped, table, sizes)
    for name, count in sizes.items():
        path = tmp_path / "data/quality" / f"{name}.jsonl.gz"
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress("\n".join(map(json.dumps, records(count))).encode()))
    return tmp_path / "data"


def test_the_script_trains_a_head_that_learns_and_runs(data, tmp_path, tiny_encoder):
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    shipped.retrain_head(data, encoder / "reader/head", no_progress)
    reader = Reader(encoder / "reader")
    readings = reader.read([(record["source"], record["translation"]) for record in records()])
    qualities = [default_head(reader).run(reading)[0].quality for reading in readings]
    assert min(qualities[0::2]) > max(qualities[1::2])


def test_the_script_trains_an_estimator_that_learns_and_runs(data, tmp_path, monkeypatch, tiny_encoder):
    shipped.retrain(data, tmp_path / "model", no_progress)
    assert (tmp_path / "model/README.md").is_file()

    # An encoder's folder may bring its own estimator, which then stands in for the shipped one.
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    shutil.copytree(tmp_path / "model", encoder / "estimator", dirs_exist_ok=True)
    monkeypatch.setenv("QELENS_ENCODER", str(encoder))
    efforts = [estimate.effort for estimate in Scorer("en", "de").score_all(records())]
    assert max(efforts[0::2]) < min(efforts[1::2])
