import numpy as np
import pytest

from qelens.alignment.encoder_links import link_words
from qelens.alignment.piece_matches import match_pieces
from qelens.models.encoder_store import load_encoder
from qelens.records import Span
from qelens.text.analysis import analyser_for


def linked(source, translation):
    pair = analyser_for("en").analyse(source), analyser_for("de").analyse(translation)
    return link_words(load_encoder(), [pair])[0]


def test_words_are_linked_across_a_change_of_order():
    assert linked("dog chases cat", "Katze Hund jagt").links == [(0, 1), (1, 2), (2, 0)]


def test_a_span_projects_to_what_the_translation_says_for_it():
    links = linked("<b>dog</b> chases cat", "Katze jagt <b>Hund</b>")
    dog = Span(3, 6, "dog")
    assert links.project(dog) == Span(14, 18, "Hund")
    assert (
        links.similarity(dog, Span(14, 18, "Hund")) > 0.9 > 0.2 > links.similarity(dog, Span(0, 5, "Katze"))
    )


def test_a_dropped_word_projects_to_nothing():
    assert linked("dog chases cat", "Hund jagt").project(Span(11, 14, "cat")) is None


def test_a_side_with_nothing_to_read_has_no_links():
    links = linked("dog", "<br/>")
    assert (links.matches, links.links) == (None, [])


@pytest.mark.parametrize("length", [1, 40, 3000])
def test_every_piece_finds_its_partner_however_long_the_pair(length):
    source = np.random.default_rng(0).normal(size=(length, 64)).astype(np.float32)
    kept = np.flatnonzero(np.arange(length) % 3 < 2)
    matches = match_pieces(source, source[kept])
    assert matches.translation.partner.tolist() == kept.tolist()
    assert matches.source.partner[kept].tolist() == list(range(len(kept)))
    assert {(piece, place) for place, piece in enumerate(kept)} <= set(map(tuple, matches.links.tolist()))


def test_traditional_chinese_is_read_as_simplified():
    pairs = [(analyser_for("zh-TW").analyse(text), analyser_for("en").analyse("horse")) for text in "馬马"]
    traditional, simplified = (links.source.encoding for links in link_words(load_encoder(), pairs))
    assert np.array_equal(traditional.states, simplified.states)
