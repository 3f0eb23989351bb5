from pathlib import Path

import numpy as np
import pytest

from qelens.records import Span
from qelens.term_models.entity_aligner import (
    LINKED,
    TRANSLATION,
    EntityAligner,
    Query,
    best_span,
    make_queries,
)
from qelens.term_models.exported import ExportedNetwork
from qelens.text.analysis import analyser_for

RELEASED = Path(__file__).parents[1] / "released" / "stored" / "aligner"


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


def test_an_aligner_of_the_first_release_answers_for_each_term():
    source = analyser_for("zh").analyse("检查电缆和基站")
    translation = analyser_for("en").analyse("check the cable and the station")
    terms = [Span.of(source.text, 5, 7), Span.of(source.text, 2, 4)]
    assert [span.text for span in EntityAligner(RELEASED).align(source, terms, translation)] == [
        "station",
        "cable",
    ]


@pytest.mark.parametrize("before", [0, 5, 200, 300])
def test_a_long_translation_is_read_only_around_the_linked_words(before):
    tokenizer, term = ExportedNetwork(RELEASED).tokenizer, Span(0, 2, "电缆")
    text = "the " * before + "cable" + " the" * (300 - before)
    linked = Span.of(text, 4 * before, 4 * before + 5)
    (query,) = make_queries(tokenizer, "电缆", term, text, linked)
    assert len(query.offsets) == min(before, 10) + 1 + min(300 - before, 10)
    assert query.offsets[query.roles[query.roles >= TRANSLATION] == LINKED].tolist() == [
        [linked.start, linked.end]
    ]
    assert make_queries(tokenizer, "电缆", term, text)[-1].offsets[-1, 1] == len(text)
