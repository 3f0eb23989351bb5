from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from qelens.text.number_words import number_words, unaccented
from qelens.text.numbers import read_numbers


def values(language, text):
    return [number.value for number in read_numbers(text, number_words(language))]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "1,250", "1250"),
        ("de", "1,250", "1.25"),
        ("de", "1.250", "1250"),
        ("de", "0.250", "0.25"),
        ("de", "1.5", "1.5"),
        ("de-CH", "1'250.5", "1250.5"),
        ("fr", "1\u202f250,5", "1250.5"),
        ("en", "12,34,567", "1234567"),
        ("ar", "١٢٣٫٥", "123.5"),
        ("hi", "५ लाख २० हज़ार", "520000"),
        ("en", "in 2019 100 came", "2019 100"),
        ("en", "3.5 million", "3500000"),
        ("en", "5 million 20 years ago", "5000000 20"),
        ("en", "two hundred and twenty-one thousand", "221000"),
        ("en", "two and three", "2 3"),
        ("de", "2 Billionen", "2000000000000"),
        ("de", "einundzwanzig", "21"),
        ("es", "3 mil millones", "3000000000"),
        ("fr", "quatre-vingt-dix-sept", "97"),
        ("ro", "20 de milioane", "20000000"),
        ("ro", "douăzeci și cinci", "25"),
        ("ru", "двухсот сорока", "240"),
        ("et", "sada viiskümmend", "150"),
        ("zh", "3.5万", "35000"),
        ("zh", "3亿5千万", "350000000"),
        ("zh", "1.2万亿", "1200000000000"),
        ("zh", "3000多万", "30000000"),
        ("zh", "一百零五", "105"),
        ("zh", "二〇二〇年", "2020"),
        ("zh", "百分之三点五", "3.5"),
        ("zh", "三四天", "3 4"),
        ("zh", "483.5，519.1", "483.5 519.1"),
        ("ja", "１億２０００万", "120000000"),
        ("ko", "1억 2000만 명", "120000000"),
        ("en", "5½", "5.5"),
        ("fr", "XIXe siècle", "19"),
    ],
)
def test_values(language, text, expected):
    assert values(language, text) == [Decimal(value) for value in expected.split()]


@pytest.mark.parametrize("text", ["1.2.3", "12.03.2020", "10.0.0.1", "1,2,3"])
def test_versions_dates_and_lists_have_no_one_value(text):
    assert values("de", text) == [None]


@pytest.mark.parametrize("language", ["en", "de", "fr", "ru", "hi", "pt-BR"])
@given(value=st.decimals(0, 10**12, places=3))
def test_a_number_reads_back_as_its_locale_writes_it(language, value):
    assert values(language, format_decimal(value, locale=language.replace("-", "_"))) == [value]


@pytest.mark.parametrize(
    ("language", "text", "value", "expected"),
    [
        ("de", "ein dreitägiges Fest", 3, True),
        ("de", "dreihundertfünfzig", 350, True),
        ("ru", "в марте", 3, True),
        ("en", "a dozen", 12, True),
        ("th", "สามวัน", 3, True),
        ("en", "high tension", 10, False),
        ("tlh", "wej", 3, False),
    ],
)
def test_mentions(language, text, value, expected):
    assert number_words(language).mentions(unaccented(text), Decimal(value)) is expected
