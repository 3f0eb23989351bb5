import pytest

from qelens.text.abbreviations import definitions
from qelens.text.analysis import analyser_for
from qelens.text.nouns import noun_evidence


@pytest.mark.parametrize(
    ("language", "text", "defined"),
    [
        ("en", "It met the Hong Kong Monetary Authority (HKMA) today.", ["Hong Kong Monetary Authority"]),
        ("en", "The Hong Kong Interbank Offered Rate (HIBOR) rose.", ["Hong Kong Interbank Offered Rate"]),
        ("en", "Ask the People's Bank of China (PBoC).", ["People's Bank of China"]),
        ("en", "All stored value facilities (SVFs) and banks (see below).", ["stored value facilities"]),
        ("en", "The price in dollars (EUR) is (OK).", []),
        ("fr", "La taxe sur la valeur ajoutée (TVA) baisse.", ["taxe sur la valeur ajoutée"]),
        ("ru", "Растёт валовой внутренний продукт (ВВП).", ["валовой внутренний продукт"]),
    ],
)
def test_a_long_form_is_found_by_its_abbreviation(language, text, defined):
    analysis = analyser_for(language).analyse(text)
    assert [analysis.span(first, short - 1).text for first, short in definitions(analysis)] == defined


@pytest.mark.parametrize(
    ("text", "is_noun"),
    [
        ("Open the file.", True),
        ("All files", True),
        ("You need to file it.", False),
        ("File a report", False),
    ],
)
def test_english_nouns_are_told_from_verbs_by_their_place(text, is_noun):
    analysis = analyser_for("en").analyse(text)
    place = next(place for place, word in enumerate(analysis.words) if word.folded.startswith("file"))
    assert noun_evidence(analysis, place) == (1 if is_noun else -1)
