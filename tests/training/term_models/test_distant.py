import pytest

from qelens.errors import InputError
from qelens.evaluation.entities import EntityTally
from qelens.files.entities import Entity, Sentence
from qelens.records import Term
from qelens.term_models.grid import NONE, UNDECIDED, encode
from qelens.training.term_models.distant import label_texts
from qelens.training.term_models.known_terms import usable

TERMS = [Term("base station", "基站"), Term("station", "站")]


def test_the_longest_term_is_labelled_in_any_inflection():
    (sentence,) = label_texts(["Both base stations and the antenna.", "No term here."], TERMS, "en")
    assert sentence.entities == [Entity((1, 2), "term")]


def test_a_term_that_the_glossary_lacks_is_not_taught_as_no_term():
    (sentence,) = label_texts(["the base station and the optical cable ."], TERMS, "en")
    grid = encode(sentence, range(8), ["term"])
    assert grid[6, 5] == grid[5, 6] == grid[6, 6] == UNDECIDED
    # `the optical`, `and`, and the `base` of a known term.
    assert grid[5, 4] == grid[3, 3] == grid[1, 1] == NONE
    tally = EntityTally()
    tally.add(sentence, [Entity((1, 2), "term"), Entity((5, 6), "term"), Entity((3,), "term")])
    assert (tally.precision, tally.recall) == (50, 100)


def test_units_and_type_follow_the_labelled_sentences_which_are_not_labelled_again():
    labelled = [Sentence(list("检查基站"), [Entity((2, 3), "device")])]
    (sentence,) = label_texts(["检查基站", "请 重启基站"], [Term("基站", "base station")], "zh", labelled)
    assert (sentence.units, sentence.entities) == (list("请重启基站"), [Entity((3, 4), "device")])


def test_a_common_term_gives_only_a_few_sentences():
    assert len(label_texts([f"station {number}" for number in range(50)], TERMS, "en", per_term=3)) == 3


def test_untyped_terms_cannot_join_labels_of_several_types():
    labelled = [Sentence(["a", "bb"], [Entity((0,), "x"), Entity((1,), "y")])]
    with pytest.raises(InputError, match="'base station' has no type"):
        label_texts(["station"], TERMS, "en", labelled)


def test_text_with_no_known_term_is_refused():
    with pytest.raises(InputError, match="None of the 2 known terms"):
        label_texts(["请重启基站"], TERMS, "en")


def test_banned_and_doubtful_terms_teach_nothing():
    terms = [
        Term("a", "x", "forbidden"),
        Term("b", "x", origin="mined", rank=1, count=50, reliability=0.5),
        Term("c", "x", origin="mined", rank=1, count=50, reliability=0.99),
        Term("d", status="do-not-translate"),
    ]
    assert usable(terms) == [Term("c", "x"), Term("d", "d")]
