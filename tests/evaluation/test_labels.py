import pytest

from qelens.errors import InputError, UsageError
from qelens.evaluation.labels import read_labels
from qelens.records import Segment


def rows(column, cells):
    return [Segment(f"s{n}", "t", "rows.csv", n + 2, fields={column: cell}) for n, cell in enumerate(cells)]


@pytest.mark.parametrize(
    "cells", [[0, 0.25, 1.4], ["0", " 0,25 ", "1,4"], [0, 25, 140], ["0%", "25 %", "100%"]], ids=str
)
def test_hter_however_it_is_written(cells):
    labels = read_labels(rows("HTER", cells), "hter")
    assert labels.values.tolist() == [0, 0.25, 1]
    assert labels.quality.tolist() == [100, 75, 0]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("mqm", [0, 0, -1, -25]),
        ("MQM score", [0, 0, 1, 25]),
        ("mqm", [100, 100, 96, 20]),
        ("mqm_z", [0.6, 0.6, 0.1, -3]),
        ("da_z", [1, 1, 0, -2]),
    ],
)
def test_the_best_rows_get_the_top_quality(column, cells):
    labels = read_labels(rows(column, cells), column)
    assert labels.quality[0] == 100 > labels.quality[2] > labels.quality[3]
    assert labels.goodness[0] > labels.goodness[3]


def test_ratings_out_of_100_keep_their_scale():
    assert read_labels(rows("da", [40, 90]), "da").quality.tolist() == [40, 90]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([0.1, "", None], r"rows.csv:3: 'hter' is missing.*2 of 3"),
        ([0.1, "good"], "rows.csv:3: 'hter' is not a number: 'good'"),
        ([0.1, "nan"], "rows.csv:3: 'hter' is not a number"),
        ([True, False], "rows.csv:2: 'hter' is not a number"),
        ([0.1, -2], "rows.csv:3: .* cannot be negative"),
        ([0.1, 0.1], "every row has the same 'hter'"),
        ([], "no rows"),
    ],
)
def test_bad_labels_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        read_labels(rows("hter", cells), "hter")


def test_a_missing_column_lists_those_there_are():
    with pytest.raises(InputError, match=r"no column 'da'\. Choose from: hter"):
        read_labels(rows("hter", [0, 1]), "da")


def test_a_name_that_says_nothing_needs_a_kind():
    with pytest.raises(UsageError, match="--label-kind"):
        read_labels(rows("data", [0, 1]), "data")
    assert not read_labels(rows("data", [0, 1]), "data", "hter").higher_is_better
