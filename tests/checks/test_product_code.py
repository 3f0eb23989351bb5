import pytest

from tests.checks.rule_helpers import alarms


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en fr", "Order part KX-410A.", "Commandez la pièce KX-410E.", ("KX-410A", "KX-410E")),
        ("en zh", "Fits the TR55 pump", "适用于TP55水泵", ("TR55", "TP55")),
        ("en ru", "Model ZN-80-XL", "Модель ZN-80-XS", ("ZN-80-XL", "ZN-80-XS")),
        ("ja en", "型番はQB300Sです。", "The model is QB300.", ("QB300S", "QB300")),
        ("en it", "Order part KX-410A.", "Ordina il ricambio.", ("KX-410A", None)),
    ],
)
def test_a_code_with_other_letters(languages, source, translation, expected):
    assert alarms("product_code", languages, source, translation) == [expected]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "the KX-410A filter", "der KX410A-Filter"),
        ("en de", "the TR55 USB port", "der TR55-USB-Anschluss"),
        ("en nl", "two A320s", "twee A320"),
        ("en fr", "Sales in Q1", "Ventes au T1"),
        ("en de", "Usage: diff FILE1 FILE2", "Aufruf: diff DATEI1 DATEI2"),
    ],
)
def test_hyphens_endings_and_words_may_change(languages, source, translation):
    assert alarms("product_code", languages, source, translation) == []
