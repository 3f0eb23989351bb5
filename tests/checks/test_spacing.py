import pytest

from tests.checks.rule_helpers import alarms


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en it", "Sent by ", "Inviato da", (" ", None)),
        ("en ru", " and more", "и другие", (" ", None)),
        ("en ko", "Next", " 다음", (None, " ")),
        ("en ar", "Done", "تم ", (None, " ")),
        ("en ja", "Aborted\n", "中止しました", ("\n", None)),
        ("en pl", "Open the map", "Otwórz  mapę", (None, "  ")),
        ("en zh", "No signal.\nMove outside.", "没有信号。请到室外。", ("\n", None)),
        ("en es", "Dear guest,\nWelcome", "Estimado huésped: Bienvenido", ("\n", None)),
        ("en nl", "Name\nAddress", "Naam Adres", ("\n", None)),
        ("en de", "Stopped.\\nRetry?", "Angehalten. Wiederholen?", ("\\n", None)),
        ("en pt", "Hello {name}", "Olá{name}", (None, "Olá{name}")),
        ("en uk", "Found %d files", "Знайдено %dфайлів", (None, "%dфайлів")),
        ("en tr", "Hello {name}", "Merhaba{name}", (None, "Merhaba{name}")),
        ("en fr", "Click <b>here</b> now", "Cliquez<b>ici</b> maintenant", (None, "Cliquez<b>ici")),
    ],
)
def test_a_slip_in_spacing(languages, source, translation, expected):
    assert alarms("spacing", languages, source, translation) == [expected]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en zh", "Name: ", "名称："),
        ("en ja", "Sent by ", "送信者"),
        ("en fr", ": %s", "\xa0: %s"),
        ("en fr", "Total: ", "Total :\xa0"),
        ("en de", "a  b", "a  b"),
        ("de en", "Gut. Weiter.", "Good.  Go on."),
        ("en de", "This line is wrapped at\nan arbitrary place.", "Diese Zeile wird irgendwo umbrochen."),
        ("en fi", "in {city}", "{city}ssa"),
        ("en ko", "Delete {name}", "{name}을 삭제"),
        ("en he", "to {name}", "ל{name}"),
        ("en de", "{n}px wide", "{n}Pixel breit"),
        ("en de", "the <b>user</b> name", "der <b>Benutzer</b>name"),
    ],
)
def test_what_a_language_or_the_source_allows(languages, source, translation):
    assert alarms("spacing", languages, source, translation) == []


def test_an_indented_line_that_goes_on_with_the_sentence_is_only_layout():
    assert alarms("spacing", "en de", "Open the\n      valve now.", "Öffnen Sie jetzt das Ventil.") == []
