import numpy as np
import pytest
from msgspec.structs import astuple
from scipy import stats

from qelens.stats.spans import ErrorSpan, mcc, span_f1


def test_mcc_is_the_correlation_of_the_tags():
    predicted, gold = np.random.default_rng(2).random((2, 300)) < 0.3
    assert mcc(predicted, gold) == pytest.approx(stats.pearsonr(1.0 * predicted, 1.0 * gold).statistic)
    assert mcc([False, False], [True, False]) == 0


@pytest.mark.parametrize(
    ("predicted", "gold", "expected"),
    [
        ([(2, 6, False)], [(0, 4, True)], (0.25, 0.25, 0.25)),
        ([(0, 4, True), (2, 4, False)], [(2, 4, False)], (0.5, 1, 2 / 3)),
        ([(3, 3, True)], [(3, 4, True)], (1, 1, 1)),
        ([(-1, -1, True)], [(0, 1, True)], (0, 0, 0)),
    ],
)
def test_span_f1(predicted, gold, expected):
    spans = [[[ErrorSpan(*span) for span in side]] for side in (predicted, gold)]
    assert astuple(span_f1(*spans)) == pytest.approx(expected)
