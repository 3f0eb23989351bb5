import pytest

from tests.checks.rule_helpers import alarms, findings


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "The limit is 1,250.5 kg.", "Die Grenze liegt bei 1.250,5 kg."),
        ("en de", "About 1,250 came.", "Etwa 1,250 kamen."),
        ("en de", "About 1250 came.", "Etwa 1,250 kamen."),
        ("en de", "Set it to .5 or 2.50", "Auf 0,5 oder 2,5 setzen"),
        ("en ar", "Wait 15 seconds", "انتظر ١٥ ثانية"),
        ("zh en", "共有3.5万名用户。", "There are 35,000 users."),
        ("zh en", "投资12亿元", "an investment of 1.2bn yuan"),
        ("zh en", "600至850亿千瓦时", "60 to 85 billion kilowatt-hours"),
        ("zh en", "重5千克", "It weighs 5 kg"),
        ("zh en", "全场八折", "20% off everything"),
        ("zh en", "增长三成", "up 30%"),
        ("zh en", "一两个字节", "one or two bytes"),
        ("zh en", "成立70年", "seven decades since its founding"),
        ("en de", "It cost $5m.", "Es kostete 5 Mio. $."),
        ("en de", "3 billion people", "3 Milliarden Menschen"),
        ("en cs", "11 thousand speakers", "o 11 tisících mluvčích"),
        ("si en", "මිලියන 13.3 කි", "13.3 million"),
        ("en ko", "See Article 3.", "제3조를 참조하십시오."),
        ("en de", "Wait 3 days.", "Warten Sie drei Tage."),
        ("en de", "a 3-day pass", "ein Dreitagespass"),
        ("en de", "Click 2 times.", "Doppelklicken Sie."),
        ("en de", "2.5 hours", "zweieinhalb Stunden"),
        ("en de", "three and a half times", "3,5-mal"),
        ("en de", "Wait a second for three files.", "Kurz auf drei Dateien warten."),
        ("en ru", "with 5 files", "с пятью файлами"),
        ("en fr", "the 19th century", "le XIXe siècle"),
        ("en zh", "hexadecimal", "16进制"),
        ("en zh", "in the 1970s", "20世纪70年代"),
        ("en ja", "more than one option", "2つ以上のオプション"),
        ("en de", "Due 03/12/2024", "Fällig am 12.03.2024"),
        ("en de", "Due 12 March 2024", "Fällig am 12.03.2024"),
        ("zh en", "2024年3月12日", "March 12, 2024"),
        ("ja en", "令和2年", "in 2020"),
        ("en th", "in 2020", "ในปี 2563"),
        ("zh en", "於2019年年底", "At the end of the year"),
        ("en de", "Open from 9 am to 5:30 pm", "Geöffnet von 9:00 bis 17.30 Uhr"),
        ("en de", "at 3.30 p.m.", "um 15:30 Uhr"),
        ("en fr", "at 3 p.m.", "à 15 h 00"),
        ("en de", "Due 3/5/24", "Fällig am 05.03.2024"),
        ("en de", "Due 3/5/2024", "Fällig am 05.03.24"),
        ("en de", "Due March 5", "Fällig am 5.3."),
        ("zh de", "2024.03.12", "12.03.2024"),
        ("en fr", "Call 0123456789", "Appelez le 01 23 45 67 89"),
        ("en de", "90 minutes or 48 hours", "anderthalb Stunden oder zwei Tage"),
        ("en fr", "in two weeks", "dans quinze jours"),
        ("en de", "3/4 cup", "¾ Tasse"),
        ("zh en", "1万5", "15,000"),
        ("en cs", "calendar:week_start:0", "calendar:week_start:1"),
        ("en ar", "2 days", "يومين"),
        ("en de", "2019/20", "2019–2020"),
        ("en de", "Pages 1,2,3", "Seiten 1, 2, 3"),
        ("en de", "Version 1.10.2 is out", "Version 1.10.2 ist da"),
        ("en tr", "Save 5% or 25%", "%5 veya %25 tasarruf"),
        ("en zh", "R^2", "R²"),
        ("en zh", "COVID-19 cases", "新冠肺炎病例"),
        ("en de", "60 miles at 68 °F", "97 km bei 20 °C"),
        ("en de", "Store at -20 °C.", "Bei minus 20 °C lagern."),
        ("en zh", "Store at -20 °C.", "在零下20度保存。"),
        ("en de", "from 5 -10 days", "von 5 bis 10 Tagen"),
        ("en de", "File %1$s of {0}", "Datei %2$s von {1}"),
    ],
)
def test_the_same_quantity_in_another_form_is_no_alarm(languages, source, translation):
    assert alarms("number", languages, source, translation) == []


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en de", "Wait 15 seconds.", "Warten Sie 50 Sekunden.", ("15", "50")),
        ("en de", "Wait 15 seconds.", "Warten Sie.", ("15", None)),
        ("en de", "Wait.", "Warten Sie 15 Sekunden.", (None, "15")),
        ("en de", "Take 2.5 mg.", "25 mg einnehmen.", ("2.5", "25")),
        ("en de", "Take 2.5 mg.", "5,2 mg einnehmen.", ("2.5", "5,2")),
        ("en de", "No more than 0.5 mg", "Keine 5 mg", ("0.5", "5")),
        ("en de", "Take a 1.5 mg dose.", "Eine Dosis von 5 mg.", ("1.5", "5")),
        ("en de", "Take 5 mg.", "5,5 mg einnehmen.", ("5", "5,5")),
        ("en de", "1,000 km", "1 km", ("1,000", "1")),
        ("en de", "1,500 km", "1,5 km", ("1,500", "1,5")),
        ("en de", "Version 1.2.3", "Version 1.3.2", ("1.2.3", "1.3.2")),
        ("en de", "3 billion people", "3 Billionen Menschen", ("3 billion", "3 Billionen")),
        ("en de", "3 million people", "3 Menschen", ("3 million", "3")),
        ("zh en", "投资12亿元", "12 billion yuan", ("12亿", "12 billion")),
        ("zh en", "共3.5万人", "3,500 people", ("3.5万", "3,500")),
        ("de en", "vor drei Jahren", "two years ago", ("drei", "two")),
        ("en de", "6 days", "sechzig Tage", ("6", "sechzig")),
        ("en de", "5 red and 5 blue", "5 rote und 7 blaue", ("5", "7")),
        ("zh en", "3月12日", "April 12", ("3", None)),
        ("en de", "the A320", "der A330", ("320", "330")),
        ("en de", "at 3 p.m.", "um 16 Uhr", ("3", "16")),
        ("en de", "Store at -20 °C.", "Bei 20 °C lagern.", ("-20", "20")),
        ("en de", "60 miles", "200 km", ("60", "200")),
        ("en de", "Wait 15 s", "Warte\n50 s", ("15", "50")),
    ],
)
def test_a_changed_quantity_is_shown_on_both_sides(languages, source, translation, expected):
    assert alarms("number", languages, source, translation) == [expected]


def test_a_small_number_may_be_a_word_of_a_language_without_data():
    assert [finding.severity for finding in findings("number", "en yo", "3 days", "ọjọ́ mẹ́ta")] == ["info"]


def test_a_long_serial_number_is_compared_to_its_last_digit():
    old, new = "7" * 5000 + "1", "7" * 5000 + "2"
    assert alarms("number", "en de", old, new) == [(old, new)]


def test_digits_do_not_multiply_a_chinese_ten():
    assert alarms("number", "zh en", "（8 十六进制字节）", "(8 hexadecimal bytes)") == []


@pytest.mark.parametrize(
    ("language", "million", "billion"),
    [
        ("sr", "7 miliona", "7 milijardi"),
        ("sr", "7 милиона", "7 милијарди"),
        ("sw", "milioni 7", "bilioni 7"),
        ("ceb", "7 ka milyon", "7 ka bilyon"),
        ("ta", "7 மில்லியன்", "7 பில்லியன்"),
        ("es", "7 millones", "7 mil millones"),
    ],
)
def test_multipliers_of_any_language_in_cldr(language, million, billion):
    assert alarms("number", f"en {language}", "7 million", million) == []
    assert alarms("number", f"en {language}", "7 million", billion) == [("7 million", billion)]


def test_an_example_may_be_made_local():
    found = findings("number", "en pl", "Give the prefix, e.g. +44.", "Podaj prefiks, np. +48.")
    assert [finding.severity for finding in found] == ["minor"]
