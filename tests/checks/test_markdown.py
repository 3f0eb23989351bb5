import pytest

from tests.checks.string_helpers import found


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("See [this](a/b.md) and ![that](c.png 'Cat')", "![Das](c.png 'Katze') und [dies](a/b.md)"),
        ("See [the page](https://a.org/b_(c)).", "[ページ](https://a.org/b_(c))を見る。"),
        ("Press **Save** or *Undo*", "按**保存**或*撤销*"),
        ("Press **Save**", "__Speichern__ drücken"),
        ("It is *not* saved", "Es ist nicht gespeichert"),
        ("Pass *args and **kwargs to __init__", "Argumente übergeben"),
        ("Match *.txt or **/*.md, 2**3**4", "*.txt oder **/*.md"),
        ("Call handlers[name](event) on the [file](s)", "Die Dateien aufrufen"),
        ("* One **big** item", "* Ein **großer** Punkt"),
    ],
)
def test_sound_markdown(source, translation):
    assert found(source, translation) == []


@pytest.mark.parametrize(
    ("source", "translation", "severity", "marked"),
    [
        ("See [this](https://a.org/b)", "Siehe [dies] (https://a.org/b)", "major", "] ("),
        ("See [this]({url})", "见[这里]（{url}）", "major", "]（"),
        ("See [this](a/b.md)", "Siehe dies", "major", None),
        ("See [this](docs/start.md)", "Siehe [dies](doku/start.md)", "major", "doku/start.md"),
        ("See [this](#set-up)", "Siehe [dies](#aufbau)", "minor", "#aufbau"),
        ("Press **Save**", "**Speichern drücken", "major", "**"),
        ("Press **Save**", "Drücke ** Speichern **", "major", "**"),
        ("Press **Save**", "Drücke Speichern", "minor", None),
        ("It is ~~old~~", "Es ist alt~~", "major", "~~"),
        ("It is *not* saved", "Es ist *nicht gespeichert", "minor", "*"),
    ],
)
def test_broken_markdown(source, translation, severity, marked):
    [alarm] = found(source, translation)
    assert (alarm.severity, alarm.translation and alarm.translation.text) == (severity, marked)


def test_a_file_that_says_it_is_markdown_has_references_and_bare_targets_checked():
    alarms = found("See [this][one] and [that](two).", "[Dies][eins] und [das](zwei).", flags=("md-text",))
    assert sorted(alarm.translation.text for alarm in alarms) == ["eins", "zwei"]
