import pytest

from tests.checks.rule_helpers import alarms


@pytest.mark.parametrize(
    ("languages", "before", "loop"),
    [
        ("de en", "The device is ", "ready ready ready ready ready"),
        ("de en", "The device is ", "ready ready"),
        ("de en", "It is ", "the end of the end of the end of"),
        ("de en", "", "It is ready. It is ready."),
        ("de zh", "设备已", "就绪就绪就绪就绪"),
        ("de ja", "装置は", "準備準備準備準備準備"),
        ("de en", "Data", "base" * 10),
    ],
)
def test_a_loop_is_shown_whole_and_once(languages, before, loop):
    assert alarms("repetition", languages, "Das Gerät ist bereit.", before + loop) == [(None, loop)]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "No, no, no, no!", "Nein, nein, nein, nein!"),
        ("en de", "People who know the rules", "Leute, die die Regeln kennen"),
        ("en de", "Values: 0 0 0 0 0", "Werte: 0 0 0 0 0"),
        ("en de", "Wait", "Warten ........"),
        ("en de", "%s %s %s %s", "%s %s %s %s"),
        ("de en", "Es wird gelegentlich geändert.", "It changes from time to time to suit."),
        ("en zh", "Let us discuss it.", "我们讨论讨论。"),
        ("en zh", "user functions, built-in functions, built-in objects", "用户函数、内置函数、内置对象"),
        ("en hi", "Walk slowly.", "धीरे धीरे चलो।"),
        ("en th", "Introspect children", "สำรวจตรวจตราออบเจ็กต์"),
    ],
)
def test_repeats_that_belong(languages, source, translation):
    assert alarms("repetition", languages, source, translation) == []


def test_a_loop_far_longer_than_the_sources():
    loop = "no no no no no no no no"
    assert alarms("repetition", "de en", "Nein, nein.", loop) == [(None, loop)]


def test_multipliers_may_multiply_each_other():
    assert alarms("repetition", "en es", "a vast sum", "un billón de millones de millones de millones") == []
