import numpy as np
import pytest

from qelens.term_models.entity_aligner import TRANSLATION, Query, best_span
from qelens.text.analysis import analyser_for


def answer(offsets, inside):
    query = Query([0] * len(offsets), np.full(len(offsets), TRANSLATION), np.array(offsets))
    return query, np.array([[1 - p, p] for p in inside], dtype=np.float32)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ([0.1, 0.9, 0.9, 0.4, 0.1], "base stations"),
        ([0.6, 0.1, 0.9, 0.9, 0.1], "stations"),
        ([0.1, 0.1, 0.9, 0.9, 0.9], "stations"),
        ([0.4, 0.4, 0.4, 0.4, 0.4], None),
    ],
)
def test_the_best_run_is_whole_words_outside_markup(inside, expected):
    translation = analyser_for("en").analyse("the base stations %s")
    span = best_span(translation, [answer([(0, 3), (4, 8), (9, 16), (16, 17), (18, 20)], inside)])
    assert (span and span.text) == expected


def test_the_surest_window_wins():
    answers = [answer([(0, 3), (4, 8)], [0.6, 0.1]), answer([(4, 8), (9, 16)], [0.1, 0.9])]
    assert best_span(analyser_for("en").analyse("the base station"), answers).text == "station"
