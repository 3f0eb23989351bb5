import tomllib

import numpy as np
import pytest
from scipy import stats

from qelens.errors import UsageError
from qelens.evaluation.calibration import Threshold, choose_threshold, first_bad_label, save_threshold
from qelens.evaluation.labels import Labels
from qelens.records import Segment


@pytest.mark.parametrize("copies", [1, 4])
def test_the_promise_holds_on_the_population(copies):
    """The chance of being bad falls from 30% to 0 with quality, so any threshold below 66.7 is too low."""
    generator = np.random.default_rng(0)
    chosen = []
    for _ in range(400):
        quality = generator.integers(0, 101, 3000).astype(float)
        bad = generator.random(3000) < 0.003 * (100 - quality)
        columns = (np.repeat(column, copies) for column in (quality, bad, np.arange(3000)))
        threshold = choose_threshold(*columns, 0.05, 0.95)
        chosen.append(threshold.quality if threshold else 101)
    assert np.mean(np.less(chosen, 66.7)) <= 0.05
    assert np.median(chosen) < 80


def test_the_bound_is_clopper_and_pearsons():
    quality = np.repeat([90.0, 10.0, -1.0], [300, 100, 100])
    bad = np.repeat([True, False, True, False], [3, 297, 100, 100])
    bound = stats.binomtest(3, 300, alternative="less").proportion_ci(0.95).high
    expected = Threshold(0.05, 90, 300, 3, pytest.approx(bound), 0.6)
    assert choose_threshold(quality, bad, np.arange(500), 0.05, 0.95) == expected


@pytest.mark.parametrize(("rows", "found"), [(58, False), (59, True)])
def test_flawless_rows_prove_nothing_until_there_are_enough(rows, found):
    assert (
        bool(choose_threshold(np.full(rows, 90.0), np.zeros(rows, bool), np.arange(rows), 0.05, 0.95))
        == found
    )


@pytest.mark.parametrize(("quality", "bad"), [(-1.0, False), (90.0, True)])
def test_no_threshold_where_nothing_good_can_pass(quality, bad):
    assert choose_threshold(np.full(500, quality), np.full(500, bad), np.arange(500), 0.05, 0.95) is None


def labels(kind, values):
    return Labels.of([Segment("s", "t")] * len(values), np.array(values, float), kind, kind)


@pytest.mark.parametrize(
    ("kind", "values", "given", "expected"),
    [
        ("hter", [0, 50], None, 0.3),
        ("hter", [0, 50], 20, 0.2),
        ("da", [20, 90], None, 70),
        ("da", [-1, 1], -0.5, -0.5),
        ("mqm", [0, 0, -10], None, -5),
        ("mqm", [0, 0, -10], 2, -2),
        ("mqm", [0, 0, 10], -2, 2),
        ("mqm", [100, 100, 60], 95, 95),
    ],
)
def test_what_counts_as_bad(kind, values, given, expected):
    assert first_bad_label(labels(kind, values), given) == expected


@pytest.mark.parametrize(("kind", "values"), [("da", [-1, 1]), ("da", [1, 5]), ("mqm", [0.5, 0.5, -2])])
def test_other_scales_need_to_be_told(kind, values):
    with pytest.raises(UsageError, match="--bad-from"):
        first_bad_label(labels(kind, values), None)


@pytest.mark.parametrize(
    "earlier", ["", "[calibrated]\nfast = 1\nother = 2\n", "calibrated = { other = 2 }\n"]
)
def test_saving_keeps_the_rest_of_the_file(tmp_path, earlier):
    path = tmp_path / "qelens.toml"
    path.write_text(f'# ours\n{earlier}[checks]\nnumber = "off"  # für Maße\n', encoding="utf-8")
    save_threshold(path, "fast", Threshold(0.05, 71.5, 1, 0, 0, 0), 0.95)
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# ours\n")
    assert 'number = "off"  # für Maße' in text
    assert tomllib.loads(text)["calibrated"] == {"fast": 71.5} | ({"other": 2} if earlier else {})
