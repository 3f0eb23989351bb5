import pytest

from tests.checks.rule_helpers import alarms, findings, quantity_alarms


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en ru", "It opens on 3 March.", "Открытие 3 мая.", ("March", "мая")),
        ("en pl", "Closed in August", "Zamknięte w listopadzie", ("August", "listopadzie")),
        ("de en", "Ab dem 2. Okt. gültig", "Valid from 2 Nov", ("Okt", "Nov")),
        ("en ar", "Due in January", "يستحق في يونيو", ("January", "يونيو")),
        ("en it", "See you on Tuesday.", "Ci vediamo giovedì.", ("Tuesday", "giovedì")),
        ("en fi", "Closed on Monday", "Suljettu tiistaina", ("Monday", "tiistaina")),
        ("en tr", "See you on Saturday.", "Pazar görüşürüz.", ("Saturday", "Pazar")),
        ("ja en", "金曜日は休みです。", "We are closed on Sundays.", ("金曜日", "Sundays")),
        ("en ko", "Open on Wednesday", "목요일에 엽니다", ("Wednesday", "목요일")),
        ("en zh", "Ships on Friday", "周四发货", ("Friday", "周四")),
        ("en de", "Tue", "Do", ("Tue", "Do")),
        ("en cs", "Closed in June", "Zavřeno v červenci", ("June", "červenci")),
        ("en fr", "Closed in June", "Fermé en juillet", ("June", "juillet")),
        ("ru en", "Закрыто в среду", "Closed on Friday", ("среду", "Friday")),
        ("en ko", "Closed in June", "8월 휴무", ("June", "8월")),
        ("en it", "at 10 pm", "alle 10 del mattino", ("10 pm", "10 del mattino")),
        ("en ru", "Come at 9 a.m.", "Приходите в 9 вечера.", ("9 a.m", "9 вечера")),
        ("en de", "It closes at 6 am.", "Es schließt um 18 Uhr.", ("6 am", "18 Uhr")),
        ("fr en", "Départ à 20 h 15", "Departure at 8:15 AM", ("20 h 15", "8:15 AM")),
        ("ko en", "오후 4시에 만나요.", "Let's meet at 4 a.m.", ("오후 4시", "4 a.m")),
        ("en zh", "Call at 8 PM", "请在早上8点来电", ("8 PM", "早上8点")),
        ("en sv", "Doors open at 5:45 pm.", "Dörrarna öppnas 05:45.", ("5:45 pm", "05:45")),
        ("en-US de", "Due 04/09/2025", "Fällig am 04.09.2025", ("04/09/2025", "04.09.2025")),
        ("en-GB ja", "Due 04/09/2025", "期限は2025年4月9日", ("04/09/2025", "4月9日")),
        ("de en", "Am 02.11.2025", "On February 11, 2025", ("02.11.2025", "February 11")),
        ("en fr", "Since 2025-01-06", "Depuis le 01/06/2025", ("2025-01-06", "01/06/2025")),
    ],
)
def test_another_day_or_time(languages, source, translation, expected):
    assert alarms("date", languages, source, translation) == [expected]


def test_english_with_no_region_may_put_the_day_first():
    [finding] = findings("date", "en de", "Due 04/09/2025", "Fällig am 04.09.2025")
    assert finding.severity == "minor"


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en cs", "From June to July", "Od června do července"),
        ("en hr", "in October", "u listopadu"),
        ("en de", "May I come on Friday?", "Darf ich am Freitag kommen?"),
        ("en zh", "Monday to Friday", "周一至周五"),
        ("en fa", "Tuesday", "سه شنبه"),
        ("en vi", "Thursday", "Thứ 5"),
        ("en ja", "from May to June", "5月から6月まで"),
        ("en de", "at 7 pm on Monday", "um 7 am Montagabend"),
        ("en de", "at 8 pm", "heute Abend um 8 Uhr"),
        ("en es", "from 9 am to 9 pm", "de 9:00 a 21:00"),
        ("en ru", "at 2 a.m.", "в 2 часа ночи"),
        ("en ja", "at 12:30 pm", "午後0時30分に"),
        ("en cs", "at 2:40 PM", "ve 14.40 hodin"),
        ("de en", "um 7 Uhr", "at 7 p.m."),
        ("en sw", "at 8 a.m.", "saa 2 asubuhi"),
        ("en-US de", "Due 04/09/2025", "Fällig am 09.04.2025"),
        ("en fr", "Due 25/09/2025", "Pour le 25/09/2025"),
        ("en hu", "Due 5 March 2025", "Határidő: 2025. 03. 05."),
        ("fa en", "در ۲۲ بهمن ۱۴۰۱ امضا شد.", "It was signed on 11 February 2023."),
        ("en fa", "Issued on 2021-03-25", "صادر شده در ۱۴۰۰/۰۱/۰۵"),
        ("ar en", "صدر عام 1440 هـ", "It was issued in 2019"),
        ("ne en", "२०७२ सालको भूकम्प", "the 2015 earthquake"),
        ("am en", "በ2012 ዓ.ም", "in 2020"),
        ("en lo", "in 2020", "ໃນປີ 2563"),
        ("zh-TW en", "112年度預算", "the 2023 budget"),
        ("en cs", "in the 1980s", "v osmdesátých letech"),
    ],
)
def test_the_same_day_or_time_is_no_alarm(languages, source, translation):
    assert quantity_alarms(languages, source, translation) == []


def test_a_year_of_another_calendar_must_be_converted_rightly():
    assert quantity_alarms("fa en", "در سال ۱۴۰۱", "in 2012") == [("۱۴۰۱", "2012")]
