import math

import numpy as np
import pytest
from msgspec.structs import astuple
from scipy import stats

from qelens.stats.bootstrap import Interval, bootstrap, number_groups

VALUES = np.random.default_rng(3).normal(size=200)


def test_interval_agrees_with_scipy():
    expected = stats.bootstrap([VALUES], np.mean, method="percentile", rng=1).confidence_interval
    assert astuple(bootstrap(np.mean, VALUES)) == pytest.approx((VALUES.mean(), *expected), abs=0.015)


def test_copies_of_a_row_add_no_confidence():
    copies = np.repeat(VALUES, 5)
    grouped = bootstrap(np.mean, copies, groups=number_groups(copies))
    assert astuple(grouped) == pytest.approx(astuple(bootstrap(np.mean, VALUES)))


def test_undefined_draws_are_left_out():
    assert Interval.around(1, [1, math.nan, 1]) == Interval(1, 1, 1)
    assert math.isnan(Interval.around(1, [math.nan]).low)
