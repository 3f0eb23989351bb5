"""What else a number may rightly become in a translation: 3 p.m. is 15:00, and 八折 is 20% off."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from qelens.lazy import lazy_pattern
from qelens.text.number_words import WORD, NumberWords
from qelens.text.numbers import CJK_SCALES, Number, read_numbers

_NEARBY = 40
_GAPS = (" ", "\xa0", "\u202f", "-")
_LARGEST = 10**24

_CLOCK = re.compile(
    r"[:：∶]\d\d|\s?(?i:[ap]\.?\s?m\b|h(?:\b|\d)|uhr|uur|o.clock|heure|hora|hod|godz|час|год|[点點时時시]|बजे)"
)
# What follows a number, and the values that the two then stand for.
_BY_SUFFIX: dict[str, Callable[[Decimal], list[Decimal]]] = {
    r"[kK]\b": lambda value: [value * 1000],
    r"(?:m|M|MM)\b": lambda value: [value * 10**6],
    r"[bB]\b": lambda value: [value * 10**9],
    "[%％]": lambda value: [value / 100],
    "[成割]|decade|Jahrzehnt|décennie|década": lambda value: [value * 10],
    "dozen|Dutzend|打": lambda value: [value * 12],
    # Two weeks are "quinze jours".
    "week|Woche|semaine|semana|[周週]": lambda value: [value * 7, value * Decimal("7.5")],
    "(?i:minut)|分[钟鐘]": lambda value: [value / 60],
    "hour|Stunde|heure|hora|[个個]?小[时時]": lambda value: [value / 24],
    "month|Monat|mois|meses|[个個か]月": lambda value: [value / 12],
    # "More than one" is "two or more".
    "つ以上|개 이상": lambda value: [value - 1],
    "折": lambda value: [value * 10, 100 - value * 10, 100 - value],
    r"['’]?s\b|er|年代": lambda value: [value // 100 + 1] if 1000 <= value < 3000 else [],
}
# Units that translators convert, and their size in the units that they convert them to.
_UNITS = {
    r"miles?\b|mi\b|mph": (1.609,),
    r"f[eo][eo]t|ft\b|['′]": (0.3048, 30.48),
    r"inch|in\.|[\"″]": (2.54, 25.4),
    r"yards?\b": (0.9144,),
    r"pounds?\b|lbs?\b": (0.4536, 453.6),
    r"ounce|oz\b": (28.35,),
    r"gallon": (3.785, 4.546),
    r"stone\b": (6.35,),
    r"acre": (0.4047,),
    r"square f|sq\.? ?ft": (0.0929,),
    r"square mile": (2.59,),
    "斤": (0.5, 0.0005),
    "[亩畝]": (1 / 15, 0.1647),
}
_HEIGHT = re.compile(r"\b(\d) ?(?:['′’]|f[eo][eo]t|ft\.?),? ?(\d\d?)(?!\d)")
_FAHRENHEIT = re.compile(r"\s?(?:[°º]\s?F|℉|(?:degrees )?F(?:ahrenheit)?\b)")
_SUFFIXES = [(lazy_pattern(rf"[\s-]?(?:{suffix})"), readings) for suffix, readings in _BY_SUFFIX.items()]
_UNIT_SIZES = [(lazy_pattern(rf"[\s-]?(?:{unit})"), sizes) for unit, sizes in _UNITS.items()]

# The year before each calendar's first.
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "民國": 1911, "民国": 1911}
_BUDDHIST_ERA = 543
_BUDDHIST_LANGUAGES = ("km", "lo", "my", "si", "th")
# Calendars with months of their own: the years in use, a year's length in Gregorian ones, and an offset.
_PERSIAN, _HIJRI = (range(1200, 1500), 1, 621.22), (range(1200, 1500), 0.970224, 621.5774)
_VIKRAM = range(1950, 2150), 1, -56.72
_ETHIOPIC, _HEBREW = (range(1850, 2050), 1, 7.69), (range(5600, 5900), 1, -3760.3)
_CALENDARS = {
    **dict.fromkeys(("fa", "ps", "ckb"), (_PERSIAN, _HIJRI)),
    **dict.fromkeys(("ar", "ur"), (_HIJRI,)),
    **dict.fromkeys(("am", "ti"), (_ETHIOPIC,)),
    "he": (_HEBREW,),
    "ne": (_VIKRAM,),
}
_FRACTION = re.compile(r"(?<![\d/])(\d)/([1-9])(?![\d/])")
# 1万5 is 15,000.
_CLIPPED = re.compile("[百千万萬][1-9一二三四五六七八九]$")
_RANGE = re.compile(r"\s?%?\s?(?:[-–—~～〜/至到]|[^\W\d]{1,5}\s)\s?")
# 千克 is a kilogram, 兆 may be mega, and 제3조 is Article 3.
_DOUBTFUL_SCALES = ("千", "兆", "조", "만", "mil")


def other_readings(number: Number, text: str, words: NumberWords) -> set[Decimal]:
    value = number.value
    if value is None or value > _LARGEST:
        return set()
    readings = {*_as_time(number, value, text, words), *_as_scaled(number, value, text, words)}
    if fraction := _FRACTION.search(text, max(number.start - 2, 0), number.end + 3):
        readings.add(Decimal(fraction[1]) / Decimal(fraction[2]))
    for suffix, readings_of in _SUFFIXES:
        if suffix.match(text, number.end):
            readings.update(readings_of(value))
    return readings


def metric_values(number: Number, text: str) -> list[float]:
    """About what a measure in miles, pounds and the like comes to."""
    if number.value is None:
        return []
    value = float(number.value)
    for height in _HEIGHT.finditer(text, max(number.start - 9, 0), number.end + 12):
        if height.start() <= number.start < height.end():
            centimetres = (12 * int(height[1]) + int(height[2])) * 2.54
            return [centimetres, centimetres / 100]
    if _FAHRENHEIT.match(text, number.end):
        return [abs(value - 32) / 1.8, (value + 32) / 1.8]
    return [value * size for unit, sizes in _UNIT_SIZES if unit.match(text, number.end) for size in sizes]


def in_other_calendar(number: Number, language: str) -> Iterator[Decimal]:
    """The Gregorian years that a year of the language's own calendar overlaps."""
    for years, length, offset in _CALENDARS.get(language, ()):
        for year in (int(group) for group in number.groups or () if len(group) == 4):
            if year in years:
                yield from (Decimal(int(each * length + offset)) for each in (year, year + 1))


def _as_time(number: Number, value: Decimal, text: str, words: NumberWords) -> Iterator[Decimal]:
    if value < 25 and _CLOCK.match(text, number.end):
        yield from ((value + 12) % 24, abs(value - 12), value % 24)
        # "3.30 p.m." is 15:30.
        yield from ((value // 1 + 12) % 24, abs(value // 1 - 12))
    if words.language == "sw" and text[max(number.start - 4, 0) : number.start].lower() == "saa ":
        # Its hours are counted from six o'clock.
        yield from ((value + 5) % 12 + 1, (value + 5) % 12 + 13)
    if 1900 <= value < 2100:
        yield value % 100
    if words.language in _BUDDHIST_LANGUAGES:
        yield value - _BUDDHIST_ERA
    if era := _ERAS.get(text[max(number.start - 3, 0) : number.start].rstrip()[-2:]):
        yield value + era
    elif words.language == "zh" and 80 <= value < 130 and text.startswith("年", number.end):
        # Taiwan's years are often written with no name for the era.
        yield value + _ERAS["民國"]


def _as_scaled(number: Number, value: Decimal, text: str, words: NumberWords) -> Iterator[Decimal]:
    if text.endswith(_DOUBTFUL_SCALES, number.start, number.end):
        yield value / number.scale
    if clipped := _CLIPPED.search(text, number.start, number.end):
        yield value + value % 10 * (CJK_SCALES[clipped[0][0]] // 10 - 1)
    if number.scale == 1 and (link := _RANGE.match(text, number.end)):
        # In "5 to 6 million", the multiplier serves both.
        following = read_numbers(text[link.end() : link.end() + _NEARBY], words)
        yield from (value * upper.scale for upper in following[:1] if upper.start <= 4 and upper.scale > 1)
    if word := WORD.match(text, number.end + text.startswith(_GAPS, number.end), number.end + _NEARBY):
        yield from (value * size for size in words.inflected_scales(word[0]))
    groups = number.groups or ()
    if len(groups) == 2 and len(groups[1]) == 3 and groups[0] != "0" and value < 1000:
        # Thousands grouped as another language does it, which is common.
        yield value * 1000
    if len(groups) == 1 and number.start and text[number.start - 1] == ".":
        yield value / 10 ** len(groups[0][:_NEARBY])
