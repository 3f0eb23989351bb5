import pytest

from qelens import Context, Scorer, Segment, Settings
from qelens.errors import UsageError


def excess(translation, in_file=None, in_settings=None):
    settings = Settings(rules={"length": {"limit": in_settings}})
    segment = Segment("Settings", translation, context=Context(max_length=in_file))
    (estimate,) = Scorer("en", "de", fast=True, settings=settings).score_all([segment])
    return [alarm.translation.text for alarm in estimate.alarms if alarm.kind == "length"]


def test_the_files_limit_holds_and_else_the_setting():
    assert excess("Einstellungen") == excess("Einstellungen", 13, 8) == []
    assert excess("Einstellungen", 8) == excess("Einstellungen", None, 8) == ["ungen"]


def test_what_is_not_shown_is_not_counted():
    assert excess("<b>Optionen</b>", 8) == excess("{n, plural, one {Option} other {Optionen}}", 8) == []
    assert excess("<b>Optionen</b>", 6) == ["en"]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"lenght": {}}, "no such rule"),
        ({"length": {"limt": 5}}, "Its options are: limit"),
        ({"length": {"limit": 0}}, ">= 1"),
        ({"number": {"limit": 5}}, "no options"),
    ],
)
def test_a_wrong_option_is_an_error(rules, cause):
    with pytest.raises(UsageError, match=cause):
        Scorer(fast=True, settings=Settings(rules=rules))
