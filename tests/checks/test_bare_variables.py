import pytest

from tests.checks.string_helpers import found


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("The :field must be :min long", ":Field muss :min lang sein"),
        ("The :field is needed", ":fieldは必須です"),
        ("Well done :smile: at 10:30, see a:bcd", "Gut gemacht um 10:30"),
        ("Note :Save first", "Hinweis: erst speichern"),
        ("$1 wrote to $2", "$2 erhielt Post von $1"),
        ("Only $1 a month", "Nur einen Euro im Monat"),
        ("Add $1", "Ajouter un dollar"),
        ("Add $1", "1 $ hinzufügen"),
        ("Add $5", "Fünf hinzufügen"),
        ("Go to @:menu.home.", "@:menu.homeへ移動。"),
    ],
)
def test_no_alarm(source, translation):
    assert found(source, translation) == []


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Welcome, :name!", "Bienvenue, :nom !", (":name", ":nom")),
        (":count items", "Éléments : count", (":count", None)),
        ("$1 wrote to $2", "$1 schrieb", ("$2", None)),
        ("Welcome, $1!", "Bienvenue, $ 1 !", ("$1", None)),
        ("Go to @.lower:menu.home", "Zu @.lower:menu.start", ("@.lower:menu.home", "@.lower:menu.start")),
    ],
)
def test_alarm(source, translation, expected):
    [alarm] = found(source, translation)
    assert (alarm.source.text, alarm.translation and alarm.translation.text) == expected
