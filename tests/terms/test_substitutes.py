import pytest

from qelens import Scorer, Term
from qelens.graph.rows import LexiconWord
from qelens.records import Span
from qelens.terms.leftovers import LinkedWords
from qelens.terms.substitutes import substitute_for
from qelens.text.analysis import analyser_for


@pytest.mark.parametrize(
    ("source", "translation", "term", "expected"),
    [
        ("Clean the pump and the nozzle.", "Die Düse und die Pumpe reinigen.", "nozzle", "Düse"),
        ("Clean the SANE pump.", "Die Pumpe von SANE gründlich reinigen.", "SANE", "SANE"),
        ("Clean the pump gasket.", "Die Pumpendichtung reinigen.", "gasket", "Pumpendichtung"),
        ("Clean the pump nozzle.", "Die Pumpe reinigen.", "nozzle", None),
    ],
)
def test_the_translation_is_what_the_other_words_leave_over(source, translation, term, expected):
    english, german = analyser_for("en"), analyser_for("de")
    known = {
        ("source", english.key(word)): LexiconWord(50, 0.0, {german.key(partner): 0.9})
        for word, partner in [("clean", "reinigen"), ("pump", "Pumpe")]
    }
    span = Span.of(source, source.index(term), source.index(term) + len(term))
    texts = english.analyse(source), german.analyse(translation)
    words = LinkedWords.of(*texts, ((), ()), lambda *key: known.get(key))
    found = substitute_for(words, texts[0].words_in(span))
    assert (found and texts[1].span(found.start, found.stop).text) == expected


@pytest.mark.parametrize(
    ("source", "translation", "said"),
    [
        ("Clean the tool.", "Reinigen Sie das Gerät.", "Gerät"),
        ("Wipe the tool with warm soapy water.", "Das Tool mit warmer Seifenlauge abwischen.", "Tool"),
        ("The tool settings page opens.", "Die Seite mit den Optionen des Geräts erscheint.", None),
    ],
)
def test_a_glossary_alone_does_not_guess_among_several_words(source, translation, said):
    scorer = Scorer("en", "de", glossary=[Term("tool", "Werkzeug")], fast=True)
    [alarm] = scorer.score(source, translation).alarms
    assert (alarm.translation and alarm.translation.text) == said


def test_a_separated_particle_is_no_substitute():
    scorer = Scorer("en", "nl", glossary=[Term("invoice", "factuur")], fast=True)
    [alarm] = scorer.score("Print the invoice.", "Druk de nota af.").alarms
    assert alarm.translation.text == "nota"
