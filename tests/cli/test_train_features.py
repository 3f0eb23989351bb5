import json
import subprocess
import sys

import pytest

from qelens import Scorer
from qelens.errors import ModelError
from qelens.evaluation import agreement
from qelens.stats.agreement import pearson
from qelens.training import outcome
from tests.labelled_rows import ENGLISH_FRENCH, as_segments, make_rows, write_rows


@pytest.fixture
def train(qelens, tmp_path, monkeypatch):
    monkeypatch.setattr(agreement, "RESAMPLES", 200)

    def run(rows, *options):
        labelled = write_rows(tmp_path / "rows.jsonl", rows)
        return qelens("train", "features", labelled, *ENGLISH_FRENCH, "-o", tmp_path / "model", *options)

    return run


def test_a_model_learns_from_postedits_and_runs_without_the_train_extra(train, tmp_path):
    corpus = write_rows(
        tmp_path / "memory.jsonl", [{"en": f"page {n}", "fr": f"la page {n}"} for n in range(20)]
    )
    result = train(make_rows(300), "--label", "postedit", "--corpus", corpus, "--source-size", 16, "--fast")
    assert "The new model is better than the --fast score" in result.stdout
    assert "20 corpus pairs" in result.stderr
    assert "embeddings (80)" in (tmp_path / "model" / "README.md").read_text(encoding="utf-8")

    unseen = make_rows(50, seed=1)
    scorer = Scorer("en", "fr", model=tmp_path / "model", fast=True)
    estimates = list(scorer.score_all(as_segments(unseen)))
    assert pearson([estimate.effort for estimate in estimates], [row["hter"] for row in unseen]) > 0.85
    assert all(e.quality == pytest.approx(100 - 100 * e.effort) for e in estimates if not e.alarms)

    script = (
        "import json, sys; from qelens import Scorer;"
        "print(Scorer('en', 'fr', model=sys.argv[1], fast=True).score(*json.loads(sys.argv[2])).quality);"
        "assert not {'torch', 'gensim', 'sklearn', 'sacrebleu'} & set(sys.modules)"
    )
    texts = json.dumps([unseen[7]["source"], unseen[7]["translation"]])
    alone = subprocess.check_output([sys.executable, "-c", script, tmp_path / "model", texts])
    assert float(alone) == estimates[7].quality


def test_ratings_train_quality_alone_on_a_subset_of_groups(train, tmp_path):
    assert train(make_rows(200), "--label", "da", "--features", "Baseline", "--fast").returncode == 0
    assert [path.stem for path in sorted((tmp_path / "model").glob("*.safetensors"))] == [
        "baseline",
        "regression",
        "whitening",
    ]
    scorer = Scorer("en", "fr", model=tmp_path / "model", fast=True)
    good = scorer.score("the dog sees a boat here", "le chien voit un bateau ici")
    bad = scorer.score("the dog sees a boat here", "le nuage voit fromage marteau ici")
    assert good.effort is None
    assert good.quality > 90 > 75 > bad.quality

    (tmp_path / "model" / "baseline.safetensors").write_bytes(b"cut short")
    with pytest.raises(ModelError, match=r"baseline\.safetensors: is missing or damaged"):
        Scorer("en", "fr", model=tmp_path / "model", fast=True)


def test_it_says_when_the_model_is_no_better_even_if_the_encoder_cannot_be_fetched(train, monkeypatch):
    def offline(*languages, fast, **model):
        if not fast:
            raise ModelError("No network.")
        return Scorer(*languages, fast=fast, **model)

    monkeypatch.setattr(outcome, "Scorer", offline)
    rows = [
        row | {"hter": other["hter"]} for row, other in zip(make_rows(200), make_rows(200, 5), strict=True)
    ]
    result = train(rows, "--label", "hter", "--features", "ratios")
    assert result.returncode == 0
    assert "The shipped model could not be run. No network.\nThe new model is no better" in result.stdout


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (20, ["--label", "hter"], "training needs 100"),
        (100, ["--label", "source", "--label-kind", "da"], "'source' is not a number"),
        (100, ["--label", "hter", "--features", "words"], "'words' is not a group"),
        (100, ["--label", "hter", "--source-size", 5000], "4096"),
    ],
)
def test_refusals_write_nothing(train, tmp_path, count, options, message):
    result = train(make_rows(count), *options)
    assert (result.returncode, (tmp_path / "model").exists()) == (2, False)
    assert message in result.stderr


def test_training_rows_cannot_vouch_for_the_model(train, qelens, tmp_path):
    rows = [row | {"source": f"{row['source']} {number}"} for number, row in enumerate(make_rows(100))]
    train(rows, "--label", "hter", "--features", "edits", "--fast")
    options = (
        tmp_path / "rows.jsonl",
        "--label",
        "hter",
        *ENGLISH_FRENCH,
        "--fast",
        "--model",
        tmp_path / "model",
    )
    assert json.loads(qelens("calibrate", *options, "--dry-run", "-o", "-").stdout)["rows"] == 25
    assert "trained on 75 of these rows" in qelens("evaluate", *options).stderr
