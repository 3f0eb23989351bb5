import pytest

from qelens.checks.language import check
from qelens.checks.pair import Pair
from qelens.text.analysis import analyser_for
from tests.checks.rule_helpers import findings


def severities(
    translation, language, source="Restart the nginx daemon with systemctl before you open the valve."
):
    pair = Pair(analyser_for("en").analyse(source), analyser_for(language).analyse(translation))
    return [finding.severity for finding in check(pair)]


@pytest.mark.parametrize(
    ("translation", "language"),
    [
        ("Redémarrez le service avant d'ouvrir la vanne pour la première fois.", "de"),
        ("Starten Sie den Dienst neu, bevor Sie das Ventil öffnen.", "fr"),
        ("Starten Sie den Dienst neu, bevor Sie das Ventil öffnen.", "ru"),
        ("バルブを開ける前にサービスを再起動してください。", "zh"),
        ("Redémarrez le service avant que la vanne soit ouverte.", "vi"),
        ("Der Dienst wurde nicht richtig gestartet und ist fehlerhaft.", "hu"),
    ],
)
def test_a_third_language_is_critical(translation, language):
    assert severities(translation, language) == ["critical"]


@pytest.mark.parametrize(
    ("translation", "language"),
    [
        ("Starten Sie nginx mit systemctl neu, bevor Sie das Ventil öffnen.", "de"),
        ("nginx daemon systemctl restart", "zh"),
        ("OK", "ru"),
        ("Reporneste serviciul daca intampini greseli inainte sa deschizi supapa.", "ro"),
        ("Ponovo pokrenite uslugu pre nego što otvorite ventil.", "sr"),
        ("Ponovo pokrenite uslugu pre nego što otvorite ventil.", "sr-RS"),
        ("Reinicie o servizo antes de abrir a válvula.", "gl"),
        ("バルブを開ける前にサービスを再起動してください。", "ja"),
    ],
)
def test_names_code_and_related_languages_are_no_evidence(translation, language):
    assert severities(translation, language) == []


@pytest.mark.parametrize(
    ("language", "own", "other", "name"),
    [
        (
            "uk",
            "Перезапустіть службу, перш ніж відкрити клапан.",
            "Перезапустите службу, прежде чем открыть клапан.",
            "Russian",
        ),
        (
            "ru",
            "Перезапустите службу, прежде чем открыть клапан.",
            "Перезапустіть службу, перш ніж відкрити клапан.",
            "Ukrainian",
        ),
        (
            "pt",
            "Reinicie o serviço antes de abrir a válvula.",
            "Reinicie el servicio y abra la llave después.",
            "Spanish",
        ),
        ("de", "Starten Sie den Dienst neu.", "Herstart de dienst voordat u de klep opent.", "Dutch"),
    ],
)
def test_a_neighbouring_language_is_named(language, own, other, name):
    assert severities(own, language) == []
    [finding] = findings("language", f"en {language}", "Restart the service first.", other)
    assert finding.message.endswith(f"It reads as {name}.")


def test_the_forms_of_one_unlisted_word_count_once():
    source = "{n, plural, one {{n} informative audit} other {{n} informative audits}}"
    translation = (
        "{n,plural, one{{n} informativní audit}few{{n} informativní audity}"
        "many{{n} informativního auditu}other{{n} informativních auditů}}"
    )
    assert severities(translation, "cs", source) == []
