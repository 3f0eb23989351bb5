import pytest

from tests.checks.rule_helpers import alarms, findings

SOURCE = "The parcel is on its way."


@pytest.mark.parametrize(
    ("language", "before", "translation", "after", "marked"),
    [
        ("fr", "Voici la traduction : ", "Le colis est en route.", "", "Voici la traduction :"),
        ("it", "Sure! Here is the Italian version:\n", "Il pacco è in viaggio.", "", "Sure! Here is the"),
        ("ru", "Перевод: ", "Посылка уже в пути.", "", "Перевод:"),
        ("zh", "以下是译文：", "包裹已在运送途中。", "", "以下是译文："),
        ("ja", "**翻訳:** ", "荷物は配送中です。", "", "**翻訳:"),
        ("ko", "한국어: ", "소포가 배송 중입니다.", "", "한국어:"),
        ("ar", "الترجمة: ", "الطرد في الطريق.", "", "الترجمة:"),
        ("sw", "Swahili: ", "Kifurushi kiko njiani.", "", "Swahili:"),
        ("pt", "Portuguese (Brazil): ", "O pacote está a caminho.", "", "Portuguese (Brazil):"),
        ("de", "Sure, here you go: ", "Das Paket ist unterwegs.", "", "Sure, here you go:"),
        ("de", "Gerne! ", "Das Paket ist unterwegs.", "", "Gerne!"),
        ("es", "En español: ", "El paquete está en camino.", "", "En español:"),
        ("it", "Assistant: ", "Il pacco è in viaggio.", "", "Assistant:"),
        ("nl", "Hier is de vertaling. ", "Het pakket is onderweg.", "", "Hier is de vertaling."),
        ("de", "", "Das Paket ist unterwegs.", "\nDie Sendung ist auf dem Weg.", "\nDie Sendung"),
        ("de", "", "Das Paket ist unterwegs.", " Ich hoffe, das hilft!", "Ich hoffe"),
        ("nl", f"{SOURCE} -> ", "Het pakket is onderweg.", "", SOURCE),
        ("pl", "", "Paczka jest w drodze.", " (Uwaga: forma nieoficjalna.)", "(Uwaga:"),
        ("tr", "", "Paket yolda.", "\n\nNote: “paket” is the usual word.", "Note:"),
        ("zh", "", "包裹已在运送途中。", "（注：也可说“快递”。）", "（注："),
        ("es", "", "El paquete está en camino.", " (traducido del inglés)", "(traducido"),
        ("sv", "", "Paketet är på väg.", " Let me know if you need more.", "Let me know"),
        (
            "da",
            "",
            "Pakken er på vej.",
            "\n\nJeg har valgt det mest almindelige ord for forsendelsen.",
            "Jeg har",
        ),
        ("uk", "```text\n", "Посилка вже в дорозі.", "\n```", "```text"),
        ("he", '{"text": "', "החבילה בדרך.", '"}', '{"text":'),
        ("fi", '["', "Paketti on matkalla.", '"]', '["'),
        ("cs", "<translation>", "Balík je na cestě.", "</translation>", "<translation>"),
        ("el", '"', "Το δέμα είναι καθ’ οδόν.", '"', '"Το δέμα'),
        ("de", "„", "Das Paket ist unterwegs.", "“", "„Das Paket"),
        ("de", "", "Das Paket ist unterwegs.", " / Die Sendung ist auf dem Weg.", " / Die Sendung"),
        ("fr", "", "Le colis est en route.", " (ou : Le paquet arrive.)", "(ou "),
        ("es", "", "El paquete está en camino.", " O bien: El envío ya viene.", " O bien"),
        ("ru", "1. ", "Посылка уже в пути.", "\n2. Посылка едет.", "1. Посылка"),
    ],
)
def test_what_stands_round_a_translation(language, before, translation, after, marked):
    assert alarms("commentary", f"en {language}", SOURCE, translation) == []
    [(_, span)] = alarms("commentary", f"en {language}", SOURCE, before + translation + after)
    assert span.startswith(marked)


@pytest.mark.parametrize(
    ("languages", "source", "refusal"),
    [
        ("en fr", "Strike the target.", "Je suis désolé, mais je ne peux pas vous aider."),
        ("en ru", "Do not strike the target.", "Извините, я не могу помочь с этим."),
        ("en ja", "Strike the target.", "申し訳ありませんが、そのご要望にはお応えできません。"),
        ("en zh", "Strike the target.", "抱歉，我无法协助。"),
        ("en ko", "Strike the target.", "죄송하지만 도와드릴 수 없습니다."),
        ("en tr", "Strike the target.", "Üzgünüm, bu konuda yardımcı olamam."),
        ("en sw", "Strike the target.", "I'm sorry, but I can't assist with that."),
        ("de en", "Greife das Ziel an.", "As an AI, I cannot do that."),
        ("sw en", "Shambulia lengo.", "I'm sorry, but I cannot translate this text."),
    ],
)
def test_a_refusal_is_critical(languages, source, refusal):
    assert [found.severity for found in findings("commentary", languages, source, refusal)] == ["critical"]


@pytest.mark.parametrize(
    ("languages", "source", "answer"),
    [
        ("en fr", "Is the shop open today?", "Oui, le magasin est ouvert aujourd’hui."),
        ("en de", "Where is the Louvre?", "Der Louvre ist in Paris."),
        ("zh en", "卢浮宫在哪里？", "The Louvre is in Paris."),
        ("en de", "Home", "„Home“ heißt auf Deutsch so viel wie Startseite"),
        (
            "en fr",
            "List some fruit.",
            "Il y a la pomme et la poire, " * 2 + "puis les fruits des bois, les agrumes et bien d’autres",
        ),
        ("en it", "Home", "Per favore, inviami il testo che vuoi far tradurre."),
    ],
)
def test_an_answer_in_place_of_a_translation(languages, source, answer):
    assert alarms("commentary", languages, source, answer) == [(None, answer)]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "Translation: %s", "Übersetzung: %s"),
        ("en de", "Translated by %s", "Übersetzung: %s"),
        ("en fr", "German: 40 pages", "Allemand : 40 pages"),
        ("en de", "Save first. Note that this is slow.", "Erst speichern. Hinweis: Das dauert."),
        ("en de", "Sorry, I can't help with that.", "Tut mir leid, dabei kann ich nicht helfen."),
        ("en pl", "Unable to process the query", "Niestety nie mogę przetworzyć zapytania"),
        (
            "en ja",
            "Sorry, this request is not allowed.",
            "申し訳ありませんが、このリクエストは実行できません。",
        ),
        ("en de", "Sure! We ship today.", "Gerne! Wir versenden heute."),
        ("en fr", "“Stop”", "« Arrêt »"),
        ("en zh", "War and Peace", "《战争与和平》"),
        ("en de", "Sign in or register", "Anmelden / Registrieren"),
        ("en de", '{"a": "Open"}', '{"a": "Öffnen"}'),
        ("en de", "```\nls\n```", "```\nls\n```"),
        ("en ja", "Where is the Louvre?", "ルーブルはどこですか。"),
    ],
)
def test_a_source_may_say_such_things_itself(languages, source, translation):
    assert alarms("commentary", languages, source, translation) == []
