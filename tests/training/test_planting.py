import random

from qelens.models.encoder_store import load_encoder
from qelens.training.estimator.examples import link_rows
from qelens.training.estimator.rows import Row
from qelens.training.reader.planting import Planter, with_changed_meanings, with_wrong_words


def copies(translation):
    row = Row(source="Hund jagt Katze, Bär frisst Fisch", translation=translation, languages=("de", "en"))
    (links,) = link_rows(load_encoder(), [row])
    return [copy for seed in range(20) for copy in Planter(random.Random(seed)).plant(row, links).spoiled]


def test_a_flip_marks_the_words_that_it_changed():
    flips = {c.translation: c.serious for c in copies("The dog cannot come early")}
    assert flips == {"The dog can come early": [(8, 11)], "The dog cannot come late": [(20, 24)]}


def test_a_dropped_clause_is_marked_in_the_source():
    dropped = {c.translation: c.omitted for c in copies("dog chases cat, bear eats fish")}
    assert dropped == {"dog chases cat": [(17, 33)]}


def test_a_row_that_is_turned_round_has_its_edits_in_the_source():
    sound = {"translation": "Hund jagt", "languages": ("en", "de"), "omitted": [], "added": []}
    rows = [Row(source=f"dog always chases {number}", **sound) for number in range(9)]
    planted = [copy for row in with_changed_meanings(rows, load_encoder()) for copy in row.spoiled]
    turned = [copy for copy in planted if copy.flipped and copy.languages == ("en", "de")]
    assert {(c.source[slice(*c.contradicted[0])], c.translation) for c in turned} == {("never", "Hund jagt")}


def test_wrong_words_are_planted_out_of_english_and_count_as_major():
    sound = {"translation": "dog chases cat bird", "languages": ("de", "en"), "omitted": [], "added": []}
    rows = [Row(source=f"Hund jagt Katze Vogel {number}", **sound) for number in range(9)]
    planted = [copy for row in with_wrong_words(rows, load_encoder()) for copy in row.spoiled]
    assert {(copy.languages, copy.source) for copy in planted} == {(("en", "de"), sound["translation"])}
    assert any(copy.serious for copy in planted) and all(copy.serious == copy.wrong for copy in planted)
