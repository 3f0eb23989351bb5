from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from qelens.files.entities import Entity
from qelens.term_models.windows import OVERLAP_PIECES, WINDOW_PIECES, Windower, merge, overlapping


def windower():
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "a", "##b"]
    tokenizer = Tokenizer(models.WordPiece({piece: n for n, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return Windower(tokenizer)


def test_every_unit_has_pieces_even_a_blank_one_or_a_capital_that_the_vocabulary_lacks():
    (window,) = windower().windows(["abb", " ", "Ａ"])
    assert window.ids == [2, 4, 5, 5, 1, 4, 3]
    assert window.pieces.tolist() == [[1, 2, 3], [4, 4, 4], [5, 5, 5]]


@given(st.lists(st.integers(1, 16), max_size=200))
def test_windows_cover_everything_within_the_limit(sizes):
    ranges = overlapping(sizes, WINDOW_PIECES, OVERLAP_PIECES)
    assert {item for items in ranges for item in items} == set(range(len(sizes)))
    assert all(sum(sizes[item] for item in items) <= WINDOW_PIECES for items in ranges)


@given(st.integers(0, 350), st.integers(1, OVERLAP_PIECES))
def test_an_entity_is_kept_wherever_it_lies(first, length):
    entity, windows = Entity(tuple(range(first, first + length)), "a"), windower().windows(["a"] * 400)
    found = [{entity: 1.0} if set(entity.index) <= set(window.units) else {} for window in windows]
    assert merge(windows, found) == {entity: 1.0}


def test_a_stump_at_the_edge_of_a_window_is_left_to_the_next_window():
    whole, stump = Entity((126, 127, 128), "a"), Entity((126, 127), "a")
    assert list(merge(windower().windows(["a"] * 200), [{stump: 1.0}, {whole: 1.0}])) == [whole]
