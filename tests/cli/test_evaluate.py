import json

import numpy as np
import pytest
from scipy import stats

from qelens.evaluation import agreement
from tests.labelled_rows import ENGLISH_FRENCH, make_rows, write_rows

WRONG_NUMBER = {"source": "Wait 10 minutes", "translation": "Attendez 20 minutes", "mqm": -5}
SOUND = [{"source": f"Wait {n} days", "translation": f"Attendez {n} jours", "mqm": 0} for n in range(2, 6)]


@pytest.fixture
def evaluate(qelens, tmp_path, monkeypatch):
    monkeypatch.setattr(agreement, "RESAMPLES", 200)
    return lambda rows, *options: qelens("evaluate", write_rows(tmp_path / "rows.jsonl", rows), *options)


def test_another_tools_scores_need_no_languages_and_agree_with_scipy(evaluate, tmp_path):
    noise = np.random.default_rng(0).normal(0, 10, 60)
    rows = [row | {"<b>peer": row["da"] + error} for row, error in zip(make_rows(60), noise, strict=True)]
    result = evaluate(rows, "--label", "da", "--scores", "<b>peer", "-o", "-", "-o", tmp_path / "report.html")
    peer, length = json.loads(result.stdout)["scores"]
    gold = np.array([row["da"] for row in rows])
    assert peer["pearson"]["value"] == pytest.approx(stats.pearsonr(gold + noise, gold).statistic)
    assert peer["pearson"]["low"] < peer["pearson"]["value"] < peer["pearson"]["high"]
    assert (peer["mae"]["value"], peer["rescaled"]) == (pytest.approx(np.abs(noise).mean()), False)
    assert (length["name"], length["rescaled"]) == ("length alone", True)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (page.count("<svg"), page.count("<circle")) == (3, 120)
    assert "<b>peer" not in page


def test_scores_are_turned_to_run_with_the_labels(evaluate):
    rows = [row | {"loss": 100 - row["da"]} for row in make_rows(20)]
    assert "'loss' runs against the labels" in evaluate(rows, "--label", "hter", "--scores", "loss").stdout
    result = evaluate(rows, "--label", "hter", "--scores", "loss", "--lower-is-better", "-o", "-")
    loss = json.loads(result.stdout)["scores"][0]
    assert [loss[name]["value"] for name in ("kendall", "rmse")] == pytest.approx([1, 0])
    assert loss["delta_avg"]["value"] > 0


def test_error_spans_give_mcc_and_span_f1(evaluate):
    errors = [
        {"severity": "Major", "start": 9, "end": 19},
        {"severity": "major", "side": "source", "start": 0, "end": 4},
    ]
    result = evaluate(
        [WRONG_NUMBER | {"errors": errors}, *SOUND], "--label", "mqm", "--fast", *ENGLISH_FRENCH, "-o", "-"
    )
    alarms = json.loads(result.stdout)["words"][0]
    assert alarms["spans"] == pytest.approx({"precision": 1, "recall": 0.2, "f1": 1 / 3})
    assert alarms["mcc"] == pytest.approx(13 / np.sqrt(1 * 2 * 13 * 14))


@pytest.mark.parametrize(
    ("tags", "status", "text"), [([1], 0, "1.000"), ("[1]", 0, "1.000"), ([3], 2, "rows.jsonl:1")]
)
def test_bad_tokens_give_mcc(evaluate, tags, status, text):
    result = evaluate(
        [WRONG_NUMBER | {"bad_tokens": tags}, *SOUND], "--label", "mqm", "--fast", *ENGLISH_FRENCH
    )
    assert result.returncode == status
    assert text in (result.stderr if status else result.stdout.partition("MCC\n")[2].splitlines()[0])


def test_scores_that_never_vary_have_no_correlation(evaluate, tmp_path):
    rows = [row | {"flat": 1} for row in make_rows(10)]
    result = evaluate(rows, "--label", "da", "--scores", "flat", "-o", "-", "-o", tmp_path / "report.html")
    assert json.loads(result.stdout)["scores"][0]["pearson"] == {"value": None, "low": None, "high": None}


def test_an_unknown_output_format_is_refused(evaluate):
    assert "must end in .json or .html" in evaluate(SOUND, "--label", "mqm", "-o", "report.pdf").stderr
