import json

import pytest

from qelens.settings import load_settings
from tests.labelled_rows import ENGLISH_FRENCH, write_rows

# As a minor alarm, a wrong number lowers quality just enough to fail the usual threshold.
OPTIONS = *ENGLISH_FRENCH, "--fast", "--check", "number=minor"


@pytest.fixture
def rows(tmp_path):
    """A wrong number needs no edit, according to these labels."""
    texts = [(f"Wait {n} days", f"Attendez {n + n % 2} jours", 0) for n in range(20, 220)] + [
        ("Stop", " ", 1)
    ]
    return write_rows(
        tmp_path / "rows.jsonl", [{"source": s, "translation": t, "hter": h} for s, t, h in texts]
    )


def passes(qelens, rows):
    estimates = map(json.loads, qelens("score", rows, *OPTIONS, "-o", "-").stdout.splitlines())
    return sum(estimate["verdict"] == "pass" for estimate in estimates)


def test_score_uses_the_calibrated_threshold(qelens, rows):
    assert passes(qelens, rows) == 100
    result = qelens("calibrate", rows, "--label", "hter", *OPTIONS, "-o", "-")
    assert json.loads(result.stdout)["threshold"]["passed"] == passes(qelens, rows) == 200
    assert "at most 5% of passed segments are bad, with 95% confidence" in result.stderr


@pytest.mark.parametrize(
    ("option", "said"), [("--dry-run", "Pass threshold"), ("--max-bad=0.5%", "No threshold")]
)
def test_nothing_is_saved_without_a_threshold_to_use(qelens, rows, option, said):
    assert said in qelens("calibrate", rows, "--label", "hter", *OPTIONS, option).stdout
    assert not rows.with_name("qelens.toml").exists()


def test_a_threshold_set_by_hand_is_kept_and_pointed_out(qelens, rows):
    rows.with_name("qelens.toml").write_text("pass_threshold = 99\n", encoding="utf-8")
    assert "outranks it" in qelens("calibrate", rows, "--label", "hter", *OPTIONS, "--max-bad", "5").stderr
    assert passes(qelens, rows) == 100


@pytest.mark.parametrize("share", ["0", "100%", "nan", "few"])
def test_a_share_must_be_a_share(qelens, rows, share):
    result = qelens("calibrate", rows, "--label", "hter", *OPTIONS, "--max-bad", share)
    assert (result.returncode, "such as 5% or 0.05" in result.stderr) == (2, True)


def test_rows_that_the_encoder_cannot_read_calibrate_the_threshold_of_fast(qelens, rows):
    qelens("calibrate", rows, "--label", "hter", "--source-lang", "en", "--target-lang", "qu")
    assert list(load_settings().calibrated) == ["fast"]
