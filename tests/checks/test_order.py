import pytest

from tests.checks.rule_helpers import alarms


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en de", "Step 2 of 7", "Schritt 7 von 2", ("2 of 7", "7 von 2")),
        ("en ru", "Raise it from 15 to 40.", "Поднимите с 40 до 15.", ("15 to 40", "40 до 15")),
        ("en ja", "Ages 6–12", "12～6歳", ("6–12", "12～6")),
        ("en tr", "Terminal 3, Salon 8", "Terminal 8, Salon 3", ("3, Salon 8", "8, Salon 3")),
        (
            "en es",
            "for 4 adults and 6 children",
            "para 6 adultos y 4 niños",
            ("4 adults and 6", "6 adultos y 4"),
        ),
        ("en fr", "between 1.5 and 2.5", "entre 2,5 et 1,5", ("1.5 and 2.5", "2,5 et 1,5")),
    ],
)
def test_numbers_that_change_places(languages, source, translation, expected):
    assert alarms("order", languages, source, translation) == [expected]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en ja", "Step 2 of 7", "7 ステップ中 2"),
        ("en tr", "Page 2 of 7", "7 sayfadan 2"),
        ("en de", "Terminal 3, Gate 8", "Gate 8, Terminal 3"),
        ("en de", "Due 3/12/2024", "Fällig am 12/3/2024"),
        ("en sv", "on 5 May 2020", "2020 maj 5"),
        ("en fr", "a 64-bit Windows 11", "un Windows 11 64 bits"),
        ("en de", "It had 40 staff in 2019.", "2019 hatte es 40 Mitarbeiter."),
    ],
)
def test_word_order_may_move_them(languages, source, translation):
    assert alarms("order", languages, source, translation) == []
