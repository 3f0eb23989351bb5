import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from qelens.files.entities import Entity, Sentence
from qelens.term_models.grid import FIRST_TYPE, NEXT, UNDECIDED, decode, encode

TYPES = ["a", "b"]


def certain(labels):
    return np.eye(FIRST_TYPE + len(TYPES), dtype=np.float32)[labels]


def test_links_lie_above_the_diagonal_and_types_below():
    sentence = Sentence(list("wxyz"), [Entity((1, 2, 3), "b"), Entity((0,), "a")])
    assert encode(sentence, range(4), TYPES).tolist() == [
        [2, 0, 0, 0],
        [0, 0, 1, 0],
        [0, 0, 0, 1],
        [0, 3, 0, 0],
    ]


def test_an_undecided_span_is_left_open_and_a_label_wins_over_it():
    sentence = Sentence(list("xyz"), [Entity((0, 1), "a")], undecided=[(0, 2)])
    assert encode(sentence, range(3), TYPES).tolist() == [[0, 1, 0], [2, 0, UNDECIDED], [UNDECIDED, 0, 0]]


@given(st.sets(st.integers(5, 14), min_size=1), st.sampled_from(TYPES))
def test_any_entity_comes_back_from_the_grid_of_a_window(units, type):
    entity = Entity(tuple(sorted(units)), type)
    labels = encode(Sentence(["x"] * 20, [entity]), range(5, 15), TYPES)
    assert decode(certain(labels), TYPES, 5) == {entity: 1.0}


def test_a_grid_full_of_links_gives_few_paths_and_the_contiguous_one_first():
    labels = np.triu(np.full((60, 60), NEXT), 1)
    labels[59, 0] = FIRST_TYPE
    found = list(decode(certain(labels), TYPES))
    assert (len(found), found[0].index) == (4, tuple(range(60)))
    labels[:, 59] = 0
    assert decode(certain(labels), TYPES) == {}
