"""What else a number may rightly become in a translation: 3 p.m. is 15:00, and 八折 is 20% off."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from qelens.text.number_words import NumberWords
from qelens.text.numbers import Number, digit_groups, read_numbers

_Readings = Callable[[Decimal], Iterable[Decimal | int]]
_NEARBY = 40


def _other_clock(hour: Decimal) -> list[Decimal]:
    return [(hour + 12) % 24, abs(hour - 12), hour % 24] if hour <= 24 else []


# What follows a number, and the values that it then stands for.
_BY_SUFFIX: list[tuple[re.Pattern[str], _Readings]] = [
    (re.compile(suffix), readings)
    for suffix, readings in {
        r":\d\d|\s?(?i:[ap]\.?\s?m\b|h(?:\b|\d)|uhr|uur|o.clock|heure|hora|час|[点點时時시]|बजे)": _other_clock,
        r"\s?[kK]\b": lambda value: [value * 1000],
        r"\s?(?:m|M|MM)\b": lambda value: [value * 10**6],
        r"\s?[bB]\b": lambda value: [value * 10**9],
        r"\s?[%％]": lambda value: [value / 100],
        r"\s?[成割]": lambda value: [value * 10],
        r"\s?折": lambda value: [value * 10, 100 - value * 10, 100 - value],
        r"['’]?s\b|er|\s?年代": lambda value: [value // 100 + 1] if 1000 <= value < 3000 else [],
    }.items()
]
# Calendars that count years from another start.
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "民國": 1911, "民国": 1911}
_BUDDHIST_ERA = 543
_RANGE = re.compile(r"\s?%?\s?(?:[-–—~～〜/]|[^\W\d]{1,5})\s?\D{0,4}(?=\d)|[至到]")
# 千克 is a kilogram, 兆 may be mega, and 제3조 is Article 3.
_DOUBTFUL_SCALES = ("千", "兆", "조", "만", "mil")


def other_readings(number: Number, text: str, words: NumberWords) -> set[Decimal]:
    value = number.value
    if value > 10**24:
        return set()
    readings: list[Decimal | int] = []
    groups = digit_groups(number.digits or "")
    for suffix, readings_of in _BY_SUFFIX:
        if suffix.match(text, number.end):
            readings += readings_of(groups[0] if readings_of is _other_clock and groups else value)
    if 1900 <= value < 2100 and number.digits:
        readings.append(value % 100)
    if words.language == "th":
        readings.append(value - _BUDDHIST_ERA)
    if era := _ERAS.get(text[: number.start].rstrip()[-2:]):
        readings.append(value + era)
    if text.endswith(_DOUBTFUL_SCALES, number.start, number.end):
        readings.append(value / number.scale)
    if number.scale == 1 and (link := _RANGE.match(text, number.end)):
        # In "5 to 6 million", the multiplier serves both.
        following = read_numbers(text[link.end() : link.end() + _NEARBY], words)
        readings += [value * upper.scale for upper in following[:1]]
    if len(groups) == 2 and len(number.digits or "") > 4 and (number.digits or "")[-4] == words.decimal_mark:
        # Writers often group thousands the way another language does.
        readings.append(value * 1000)
    return set(map(Decimal, readings))


def parts_of(number: Number) -> list[Decimal]:
    """The separate numbers that digits with marks may be: a date, a time, or a list with no spaces."""
    groups = digit_groups(number.digits or "")
    return groups if len(groups) > 1 else []
