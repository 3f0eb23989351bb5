import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from qelens.stats.agreement import auc, delta_avg, kendall, mae, pairwise_accuracy, pearson, rmse, spearman

rows_with_ties = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 5)), min_size=4, max_size=80)


def test_correlations_agree_with_scipy():
    scores, gold = np.random.default_rng(1).integers(0, 8, (2, 200))
    assert pearson(scores, gold) == pytest.approx(stats.pearsonr(scores, gold).statistic)
    assert spearman(scores, gold) == pytest.approx(stats.spearmanr(scores, gold).statistic)
    assert kendall(scores, gold) == pytest.approx(stats.kendalltau(scores, gold).statistic)


@pytest.mark.parametrize("correlation", [pearson, spearman, kendall])
def test_a_constant_has_no_correlation(correlation):
    assert math.isnan(correlation([0.1, 0.1, 0.1], [1, 2, 3]))


def test_errors():
    assert mae([1, 2], [4, -2]) == 3.5
    assert rmse([1, 2], [4, -2]) == pytest.approx(math.sqrt(12.5))


def test_columns_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="1 scores cannot be paired with 2"):
        mae([1], [1, 2])


def test_delta_avg_worked_examples():
    assert delta_avg([6, 5, 4, 3, 2, 1], [5, 3, 4, 2, 3, 1]) == pytest.approx(0.875)
    hter = np.array([0, 20, 10, 40, 30, 50, 60])
    assert delta_avg(-np.arange(7), -hter) == pytest.approx(18.125)
    assert delta_avg(np.arange(7), -hter) < 0
    assert delta_avg([3, 2, 1], [3, 2, 1]) == 0


@given(rows_with_ties)
def test_delta_avg_follows_its_definition(rows):
    ranked = [gold for _, gold in sorted(rows, key=lambda row: -row[0])]
    deltas = [
        np.mean([np.mean(ranked[: k * (len(rows) // n)]) for k in range(1, n)]) - np.mean(ranked)
        for n in range(2, len(rows) // 2 + 1)
    ]
    assert delta_avg(*zip(*rows, strict=True)) == pytest.approx(np.mean(deltas), abs=1e-9)


def test_auc_counts_a_tie_as_a_half():
    assert auc([1, 2, 2, 3], [False, False, True, True]) == 0.875
    assert math.isnan(auc([1, 2], [True, True]))


def test_pairwise_accuracy_takes_a_tie_as_an_order_of_its_own():
    assert pairwise_accuracy([1, 1, 3], [1, 2, 3]) == pytest.approx(2 / 3)
