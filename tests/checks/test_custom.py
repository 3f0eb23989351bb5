import pytest

from qelens import Scorer, Settings
from qelens.errors import UsageError


def alarms(source, translation, /, **table):
    scorer = Scorer("en", "de", fast=True, settings=Settings(rules={"custom": {"mine": table}}))
    return [alarm for alarm in scorer.score(source, translation).alarms if alarm.kind == "custom"]


@pytest.mark.parametrize(
    ("table", "source", "translation", "expected"),
    [
        ({"source": r"PN-\w+"}, "PN-a or PN-b", "PN-a oder PN b", [("PN-b", None)]),
        ({"forbid": r"(?i)\bdu\b"}, "You", "Du und du", [(None, "Du"), (None, "du")]),
        ({"source": "cart", "forbid": "Wagen"}, "A cart", "Ein Wagen", [("cart", "Wagen")]),
        ({"source": "cart", "forbid": "Wagen"}, "A car", "Ein Wagen", []),
        (
            {"source": r"mode (\S+)", "require": r"Modus \1"},
            "mode a+ mode b",
            "Modus a+ Modus c",
            [("mode b", None)],
        ),
        ({"require": r"^\p{Lu}"}, "Go", "los", [(None, "los")]),
        ({"forbid": r"(\w)\1\1"}, "Ship", "Schifff", [(None, "fff")]),
        ({"forbid": "los", "severity": "off"}, "Go", "los", []),
    ],
)
def test_patterns(table, source, translation, expected):
    found = alarms(source, translation, **table)
    assert [(a.source and a.source.text, a.translation and a.translation.text) for a in found] == expected


def test_the_message_and_the_severity_are_the_users():
    [alarm] = alarms("Go", "Los", forbid="Los", message="Say Start.", severity="critical")
    assert (alarm.message, alarm.severity, alarm.type) == ("Say Start.", "critical", "mine")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"forbid": "("}, "no valid regular expression"),
        ({"source": "(a)", "require": r"\2"}, "no valid regular expression"),
        ({"message": "Hi"}, "needs a pattern"),
        ({"forbids": "a"}, "unknown field `forbids`"),
        ({"forbid": "((a{999}){999}){999}"}, "too many repeats"),
    ],
)
def test_a_slip_names_its_table(table, cause):
    with pytest.raises(UsageError, match=rf"\[rules.custom.mine\].*{cause}"):
        alarms("a", "b", **table)


def test_a_runaway_pattern_stops_the_run(monkeypatch):
    monkeypatch.setattr("qelens.checks.custom._SECONDS_ALLOWED", 0.05)
    with pytest.raises(UsageError, match=r"\[rules.custom.mine\]: a pattern took over"):
        alarms("Go", "a" * 60 + "!", forbid=r"^(a|aa)+\1$")
