import pytest

from qelens import Scorer, Term, open_terms
from tests.graph.made_up import mine

TWICE = "Open the invoice and then print the invoice."
INVOICE = {"nl": "factuur", "de": "Rechnung", "fr": "facture", "ru": "счёт", "ja": "インボイス"}


def found(scorer, source, translation):
    findings = scorer.score(source, translation).findings
    return [f"{f.kind} {f.source.start} {f.translation.text}" for f in findings if f.severity != "info"]


def with_glossary(language):
    return Scorer("en", language, glossary=[Term("invoice", INVOICE[language])], fast=True)


@pytest.mark.parametrize(
    ("language", "translation", "first", "second"),
    [
        ("nl", "Open de factuur en druk daarna de nota af.", "aligned 9 factuur", "misaligned 36 nota"),
        ("nl", "Open de nota en druk daarna de factuur af.", "misaligned 9 nota", "aligned 36 factuur"),
        (
            "de",
            "Öffnen Sie die Rechnung und drucken Sie dann den Beleg.",
            "aligned 9 Rechnung",
            "misaligned 36 Beleg",
        ),
        ("fr", "Ouvrez la facture, puis imprimez la note.", "aligned 9 facture", "misaligned 36 note"),
        ("ru", "Откройте счёт и затем распечатайте квитанцию.", "aligned 9 счёт", "misaligned 36 квитанцию"),
    ],
)
def test_another_word_for_a_repeated_term_is_an_alarm(language, translation, first, second):
    assert found(with_glossary(language), TWICE, translation) == [first, second]


@pytest.mark.parametrize(
    ("language", "translation"),
    [
        ("nl", "Open de factuur en druk hem daarna af."),
        ("nl", "Open de factuur en druk deze vervolgens af."),
        ("nl", "Open en print de factuur."),
        ("de", "Öffnen Sie die Rechnung und drucken Sie sie anschließend aus."),
        ("de", "Öffnen und drucken Sie die Rechnung."),
        ("fr", "Ouvrez la facture, puis imprimez-la."),
        ("fr", "Ouvrir la facture, puis l'imprimer."),
        ("ru", "Откройте счёт и затем распечатайте его."),
        ("ja", "インボイスを開いて閉じます。"),
    ],
)
def test_a_pronoun_or_an_ellipsis_is_fine(language, translation):
    assert [line.split()[0] for line in found(with_glossary(language), TWICE, translation)] == ["aligned"] * 2


def test_the_other_word_can_be_accepted_and_a_mined_term_needs_one_rendering(tmp_path):
    pair = TWICE, "Open de factuur en druk daarna de nota af."
    with open_terms(tmp_path / "terms.db", "en", "nl", create=True) as terms:
        scorer = Scorer(graph=tmp_path / "terms.db", fast=True)
        mine(terms, {"invoice": ["factuur"]})
        assert found(scorer, *pair) == ["aligned 9 factuur", "aligned 36 factuur"]
        terms.add(Term("invoice", "factuur"))
        terms.add(Term("invoice", "factuur", "admitted"))
        assert found(scorer, *pair) == ["aligned 9 factuur", "misaligned 36 nota"]
        terms.add(Term("invoice", "nota", "admitted"))
        assert found(scorer, *pair) == ["aligned 9 factuur", "aligned 36 nota"]
