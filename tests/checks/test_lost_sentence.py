import pytest

from qelens import Scorer
from tests.checks.rule_helpers import alarms

SOURCE = "Keep the receipt. You will need it if you ever return the lamp."


@pytest.mark.parametrize(
    ("languages", "source", "translation", "lost"),
    [
        ("en it", SOURCE, "Ti servirà se mai restituirai la lampada.", "Keep the receipt."),
        ("en ru", SOURCE, "Сохраните чек.", "You will need it if you ever return the lamp."),
        (
            "zh en",
            "请保留收据。退货时需要出示收据和原包装。",
            "Please keep the receipt.",
            "退货时需要出示收据和原包装。",
        ),
    ],
)
def test_a_lost_sentence(languages, source, translation, lost):
    assert alarms("lost_sentence", languages, source, translation) == [(lost, None)]


@pytest.mark.parametrize(
    ("language", "translation"),
    [
        ("de", "Heben Sie den Beleg für eine mögliche Rückgabe der Lampe gut auf."),
        ("zh", "请保留收据，退货时要用。"),
        ("th", "เก็บใบเสร็จไว้ ใช้เมื่อคืนโคมไฟ"),
        ("sv", "Spara kvittot. Det behövs."),
    ],
)
def test_sentences_may_be_joined_or_terse(language, translation):
    assert alarms("lost_sentence", f"en {language}", SOURCE, translation) == []


def test_what_is_cut_off_is_reported_once():
    estimate = Scorer("en", "it", fast=True).score(SOURCE, "Conserva la ricevuta e")
    assert [alarm.detector for alarm in estimate.alarms if alarm.kind == "omitted"] == ["cut_off"]
