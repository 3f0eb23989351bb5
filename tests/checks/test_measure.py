import pytest

from tests.checks.rule_helpers import alarms, findings, quantity_alarms


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en it", "Give 250 mg daily.", "Somministrare 250 g al giorno.", ("250 mg", "250 g")),
        ("en ru", "Give 20 mg.", "Дайте 20 мл.", ("20 mg", "20 мл")),
        ("en pl", "within 8 miles", "w promieniu 8 kilometrów", ("8 miles", "8 kilometrów")),
        ("en fi", "an 8-mile trail", "8 kilometrin reitti", ("8-mile", "8 kilometrin")),
        ("en ja", "It weighs 3 pounds.", "重さは3キログラムです。", ("3 pounds", "3キログラム")),
        ("en ko", "Wait 15 minutes.", "15시간을 기다리세요.", ("15 minutes", "15시간을")),
        ("en ar", "Walk 7 km.", "امشِ 7 أميال.", ("7 km", "7 أميال")),
        ("en th", "Add 40 grams.", "เติม 40 กิโลกรัม", ("40 grams", "40 กิโลกรัม")),
        ("de en", "Bei 90 °C waschen.", "Wash at 90°F.", ("90 °C", "90°F")),
        ("en fr", "Up to 64 MB", "Jusqu’à 64 Go", ("64 MB", "64 Go")),
        ("en nl", "Limit: 70 mph", "Limiet: 70 km/u", ("70 mph", "70 km/u")),
        ("en sv", "It draws 12 V.", "Den drar 12 W.", ("12 V", "12 W")),
        ("en de", "Wait two weeks.", "Warten Sie zwei Monate.", ("two weeks", "zwei Monate")),
        ("en es", "%(n)d minutes left", "Quedan %(n)d horas", ("%(n)d minutes", "%(n)d horas")),
        ("en pt", "It costs £75.", "Custa 75 euros.", ("£75", "75 euros")),
        ("en ko", "It costs $75.", "75원입니다.", ("$75", "75원입니다")),
        ("en ja", "It costs €75.", "75ドルです。", ("€75", "75ドル")),
        ("en pt-BR", "It costs $75.", "Custa R$ 75.", ("$75", "R$ 75")),
        ("en nl", "Use 2 mg/kg", "Gebruik 2 mg/g", ("2 mg/kg", "2 mg/g")),
        ("en it", "30 degrees Celsius", "30 gradi Fahrenheit", ("30 degrees Celsius", "30 gradi Fahrenheit")),
        ("en ru", "Only $19.99!", "Всего 19,99 ₽!", ("$19.99", "19,99 ₽")),
        ("en tr", "Pay 60 dollars.", "60 TRY ödeyin.", ("60 dollars", "60 TRY")),
        ("ja en", "料金は800円です。", "The fee is 800 yuan.", ("800円", "800 yuan")),
        ("zh en", "售价三万元", "It sells for $30,000", ("三万元", "$30,000")),
        ("en de", "a $4m loan", "ein Kredit über 4 Mio. €", ("$4", "4 Mio. €")),
        ("en fr", "CA$20 or more", "20 USD ou plus", ("CA$20", "20 USD")),
        ("en it", "It holds 2,750 litres", "Contiene 2,750 litri", ("2,750", "2,750")),
        ("de en", "Es wiegt 3.125 kg", "It weighs 3.125 kg", ("3.125", "3.125")),
        ("en fr", "A gap of 1.375 mm", "Un écart de 1 375 mm", ("1.375", "1 375")),
    ],
)
def test_a_changed_unit_currency_or_separator(languages, source, translation, expected):
    assert alarms("measure", languages, source, translation) == [expected]


def test_numbers_that_have_changed_units_with_each_other():
    found = alarms("measure", "en cs", "Take 20 mg for 7 days.", "Užívejte 7 mg po dobu 20 dnů.")
    assert ("7 days", "7 mg") in found


def test_a_separator_says_what_each_side_means():
    [finding] = findings("measure", "en nl", "Over 4,500 came.", "Er kwamen er ruim 4,500.")
    assert (finding.severity, finding.message) == (
        "minor",
        "“4,500” is 4500 in en, and “4,500” is 4.5 in nl.",
    )


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en uk", "Give 250 mg in 5 ml.", "Дайте 250 мг у 5 мл."),
        ("en de", "Add 0.25 g.", "250 mg zugeben."),
        ("de en", "Nach 16 km links", "Turn left after 10 miles"),
        ("ru en", "Нагрейте до 180 °C.", "Heat to 350 °F."),
        ("en ja", "a 12-inch screen", "30センチメートルの画面"),
        ("en zh", "Drive 5 km.", "行驶5千米。"),
        ("en fr", "2 GB free", "2 048 Mo libres"),
        ("en es", "Wait 3 hours.", "Espere 180 minutos."),
        ("en it", "Add 5 mL.", "Aggiungere 5 cm³."),
        ("en de", "It costs 9 pounds.", "Es kostet 9 £."),
        ("en fr", "It costs $30.", "Il coûte 30 $ US."),
        ("en pl", "€15 or $18", "18 dolarów lub 15 euro"),
        ("zh-Hant en", "每張收費80元", "Each costs HK$80"),
        ("zh en", "成立20周年", "20 years since its founding"),
        ("en de", "5 in stock", "5 auf Lager"),
        ("en de", "Use 2 mg/mL", "2 g/l verwenden"),
        ("en de", "She is 5 ft 6 in.", "Sie ist 1,68 m groß."),
        ("en ru", "8 GB", "8 Гб"),
        ("en be", "%s hours ago", "%s г таму"),
        ("en de", "%d days and %d hours", "%d Tage und %d Stunden"),
        ("en de", "See section 2.104", "Siehe Abschnitt 2.104"),
        ("en es-MX", "It holds 2,750 litres", "Contiene 2,750 litros"),
        ("en yo", "Take 5 mg.", "Lo 5 mg."),
    ],
)
def test_the_same_measure_is_no_alarm(languages, source, translation):
    assert quantity_alarms(languages, source, translation) == []


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "Add 0.25 g.", "25 mg zugeben."),
        ("en fr", "Drive 60 miles.", "Roulez 97 m."),
        ("ru en", "Нагрейте до 180 °C.", "Heat to 250 °F."),
        ("en es", "Wait 3 hours.", "Espere 30 minutos."),
    ],
)
def test_a_wrong_conversion_is_an_alarm(languages, source, translation):
    assert quantity_alarms(languages, source, translation)


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en de", "Take 5 mg daily.", "Nehmen Sie täglich 5 ein.", ("5 mg", "5")),
        ("en de", "Take 5 mg daily.", "5 täglich einnehmen.", ("5 mg", "5")),
        ("en fr", "Keep it below 25 °C.", "Conserver en dessous de 25.", ("25 °C", "25")),
        ("en es", "It costs $450 in all.", "Cuesta 450 en total.", ("$450", "450")),
        ("en zh", "The dose is 20 ml.", "剂量为20。", ("20 ml", "20")),
        ("ru en", "Осталось 12 км до города.", "There are 12 to the town.", ("12 км", "12")),
        ("en it", "Up 15% on the year", "In aumento di 15", ("15%", "15")),
    ],
)
def test_a_dropped_unit(languages, source, translation, expected):
    assert alarms("measure", languages, source, translation) == [expected]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en de", "Take 5 mg or 10 mg.", "5 oder 10 mg einnehmen."),
        ("en de", "Weight: 5 kg", "Gewicht in Kilogramm: 5"),
        ("en de", "Buy 5 kg.", "Kaufen Sie 5 Kilo."),
        ("en fr", "She is 40 years old.", "Elle en a 40."),
        ("en de", "1st key", "1. Schlüssel"),
        ("en zh", "10 percent", "百分之10"),
        ("en tr", "10 percent", "yüzde 10"),
        ("en sw", "Big (8 byte) integer", "Inteja kubwa (baiti 8)"),
        ("zh en", "沙盒2.0升级版", "Sandbox 2.0"),
        ("en de", "Python 2.2 really has two.", "Zwei hat Python 2.2."),
    ],
)
def test_a_bare_number_whose_unit_is_elsewhere_or_was_none(languages, source, translation):
    assert alarms("measure", languages, source, translation) == []
