"""The unit or currency that stands by a number, under its names in the Unicode CLDR."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from qelens.text import chinese
from qelens.text.function_words import function_words
from qelens.text.languages import base_language
from qelens.text.locales import Locale, locales_of
from qelens.text.number_words import WORD


class Unit(NamedTuple):
    name: str
    dimension: str
    # In the dimension's base unit. A currency has none.
    size: float = 0


class Named(NamedTuple):
    """What a name or symbol may mean, and the text from the number to it."""

    units: frozenset[Unit]
    start: int
    end: int


# CLDR's identifiers. Babel has their names, but not their sizes.
_SIZES = {
    "length": """kilometer 1e3 meter 1 decimeter .1 centimeter .01 millimeter 1e-3 micrometer 1e-6
        nanometer 1e-9 mile 1609.344 nautical-mile 1852 yard .9144 foot .3048 inch .0254""",
    "area": """square-kilometer 1e6 hectare 1e4 square-meter 1 square-centimeter 1e-4 square-mile 2589988
        acre 4046.86 square-yard .8361 square-foot .0929 square-inch 6.4516e-4""",
    "volume": """cubic-meter 1e3 hectoliter 100 liter 1 deciliter .1 centiliter .01 milliliter 1e-3
        cubic-centimeter 1e-3 cubic-foot 28.317 gallon 3.785 gallon-imperial 4.546 quart .946 pint .473
        cup .24 fluid-ounce .02957 tablespoon .015 teaspoon .005""",
    "mass": """tonne 1e6 ton 907185 kilogram 1e3 gram 1 milligram 1e-3 microgram 1e-6 stone 6350 pound
        453.6 ounce 28.35""",
    "duration": """year 31557600 month 2629800 week 604800 day 86400 hour 3600 minute 60 second 1
        millisecond 1e-3 microsecond 1e-6 nanosecond 1e-9""",
    "digital": """petabyte 1e15 terabyte 1e12 gigabyte 1e9 megabyte 1e6 kilobyte 1e3 byte 1 terabit
        1.25e11 gigabit 1.25e8 megabit 1.25e5 kilobit 125 bit .125""",
    "speed": "kilometer-per-hour 1 meter-per-second 3.6 mile-per-hour 1.609 knot 1.852",
    "temperature": "celsius 1 fahrenheit 1 kelvin 1",
    "frequency": "gigahertz 1e9 megahertz 1e6 kilohertz 1e3 hertz 1",
    "power": "gigawatt 1e9 megawatt 1e6 kilowatt 1e3 watt 1 milliwatt 1e-3 horsepower 745.7",
    "energy": "kilowatt-hour 3.6e6 kilocalorie 4184 kilojoule 1e3 joule 1",
    "pressure": """megapascal 1e6 bar 1e5 kilopascal 1e3 hectopascal 100 millibar 100 pascal 1
        pound-force-per-square-inch 6895 millimeter-ofhg 133.3""",
    "electric": "ampere 1 milliampere 1e-3 volt 0 ohm 0",
    "concentr": "percent .01 permille .001",
}
_UNITS = {
    name: Unit(name, dimension, float(size))
    for dimension, sizes in _SIZES.items()
    for name, size in zip(sizes.split()[::2], sizes.split()[1::2], strict=True)
}
# People use one name for both.
_ALSO = {"ton": "tonne", "tonne": "ton", "ounce": "fluid-ounce", "gallon": "gallon-imperial", "pound": "GBP"}
_CURRENCIES = """
    AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR IRR ISK JPY KRW KZT
    MOP MXN MYR NGN NOK NZD PHP PKR PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR
""".split()
_DOLLARS = "ARS AUD CAD CLP COP HKD MOP MXN NZD SGD TWD USD"
# CLDR's narrow symbols, which Babel lacks, and short forms that CLDR lacks.
_SIGNS = {
    "$ ＄ ドル 달러 ดอลลาร์": _DOLLARS,
    "¥ ￥": "CNY JPY",
    "£ ￡": "EGP GBP",
    "US$ USD$": "USD",
    "S$": "SGD",
    "RMB": "CNY",
    "₽ руб": "RUB",
    "원": "KRW",
    "₺": "TRY",
    "₴": "UAH",
    "₸": "KZT",
    "฿": "THB",
    "₦": "NGN",
    "zł": "PLN",
    "Kč": "CZK",
    "円": "JPY",
    "港幣 港币": "HKD",
    "美金": "USD",
    "元": "CNY",
    "kb Kb KB кб Кб": "kilobyte kilobit",
    "mb Mb Мб": "megabyte megabit",
    "gb Gb Гб": "gigabyte gigabit",
    "tb Tb Тб": "terabyte terabit",
    "mcg µg ug": "microgram",
    "ml mL": "milliliter",
    "l L": "liter",
    "lbs": "pound",
    "℃ ºC": "celsius",
    "℉ ºF": "fahrenheit",
    "公斤": "kilogram",
    "周年 週年": "year",
    "％ 百分之": "percent",
}
# A point is no pint, and 1st is no stone.
_AMBIGUOUS = ("", '"', "'", "′", "″", "°", "#", "pt", "c", "st")
_KELVIN = {"celsius": (1, 273.15), "fahrenheit": (1 / 1.8, 459.67 / 1.8), "kelvin": (1, 0)}
# Conversions between systems are rounded, and a kilobyte may be 1,024 bytes.
ROUNDING = 0.08

_GAP = re.compile(r"(?:(?<=[^\W\d])\.)?[ \xa0\u202f\u2009-]?(?:(?:de |d['’]|of )(?=\w{4}))?")
_SPACES = str.maketrans("\xa0\u202f\u2009-", "    ")
_LONGEST_NAME = 40
_LONGEST_ENDING = 4
_SHORTEST_WORD = 4


class UnitNames:
    """One language's, with the symbols that all share."""

    def __init__(self, tag: str) -> None:
        self._is_chinese = base_language(tag) == "zh"
        self._locales = locales_of(tag)
        self._after: dict[str, set[Unit]] = defaultdict(set)
        self._before: dict[str, set[Unit]] = defaultdict(set)
        for name, unit in {
            *_shared_symbols(),
            *(each for locale in self._locales for each in _names_in(locale)),
        }:
            self._add(name, unit)
        for word in function_words(base_language(tag)):
            self._after.pop(word, None)
        # By their first two characters, longest first.
        self._by_start: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        for name in sorted(self._after, key=len, reverse=True):
            stem = name[:-1] if _is_word(name) and len(name) > _SHORTEST_WORD else name
            self._by_start[name[:2].lower()].append((stem, name, _is_word(name)))
        self._last_characters = {name[-1] for name in self._before}

    def beside(self, text: str, start: int, end: int) -> Named | None:
        """Of the number at `text[start:end]`. A currency may stand before it."""
        before, after = self._unit_before(text, start), self.after(text, end)
        if before:
            return Named(before.units, before.start, end)
        return after and Named(after.units, start, after.end)

    def after(self, text: str, end: int) -> Named | None:
        gap = _GAP.match(text, end)
        start = gap.end() if gap else end
        first = text[start : start + 2].lower()
        names = self._by_start.get(first, [])
        if len(first) > 1 and not (first.isascii() and first.isalpha()):
            names = names + self._by_start.get(first[0], [])
        if not names:
            return None
        tail = text[start : start + _LONGEST_NAME].translate(_SPACES)
        lower = tail.lower()
        inflected = None
        for stem, name, is_word in names:
            if not (lower if is_word else tail).startswith(stem):
                continue
            stop = len(name)
            if _takes_endings(name):
                stop = ending.end() if (ending := WORD.match(tail, len(stem))) else len(stem)
            found = Named(self._meanings(name, text), start, start + stop)
            if name in (tail[:stop], lower[:stop]) and not tail[stop : stop + 1].isdigit():
                return inflected if inflected and inflected.end > found.end else found
            if stop - len(name) <= _LONGEST_ENDING and (is_word or "가" <= name[-1] <= "힣"):
                inflected = inflected or found
        return inflected

    def mentions(self, text: str, units: frozenset[Unit]) -> bool:
        """Whether a name of one of these may stand anywhere in a text. It may, if the names are not known."""
        names = [name for name, meanings in self._after.items() if not units.isdisjoint(meanings)]
        # As in the Swahili "baiti 8".
        names += (
            before.strip()
            for locale in self._locales
            for before, _, unit in _unit_patterns(locale, "long", "short")
            if unit in units and before.strip()
        )
        lower = text.translate(_SPACES).lower()
        return not self._locales or any(
            name[:_SHORTEST_WORD] in lower
            if len(name) > 2 or not name.isascii()
            else re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", lower)
            for name in map(str.lower, names)
        )

    def _unit_before(self, text: str, start: int) -> Named | None:
        head = text[max(start - 7, 0) : start]
        bare = head.rstrip(" \xa0\u202f")
        for at in range(len(bare) if bare[-1:] in self._last_characters else 0):
            name = bare[at:]
            if name in self._before and not (bare[at - 1 : at].isalpha() and bare[at - 1 : at + 1].isascii()):
                # In "5 € 6 €", the first sign is the first number's.
                is_taken = bare != head and bare[:at].rstrip()[-1:].isdigit()
                return (
                    None if is_taken else Named(frozenset(self._before[name]), start - len(head) + at, start)
                )
        return None

    def _meanings(self, name: str, text: str) -> frozenset[Unit]:
        # Where Traditional characters are written, 元 is the local dollar.
        if name == "元" and self._is_chinese and chinese.characters_foreign_to("Hans", text[:500]):
            return frozenset(self._after[name] | self._after["$"])
        return frozenset(self._after[name])

    def _add(self, name: str, unit: Unit) -> None:
        name = name.translate(_SPACES).strip(" \u200e\u200f")
        name = name.rstrip(".")
        if name in _AMBIGUOUS:
            return
        units = {unit, _unit(_ALSO.get(unit.name, unit.name))}
        if unit.dimension == "duration" and len(name) == 1 and "\x7f" < name < "\u0800":
            # In Cyrillic or Arabic, one letter is the start of several such words.
            units = {each for each in _UNITS.values() if each.dimension == "duration"}
        self._after[name.lower() if _is_word(name.lower()) else name] |= units
        if unit.dimension == "currency" and not _is_word(name) and name != "元":
            self._before[name] |= units


@cache
def _shared_symbols() -> list[tuple[str, Unit]]:
    (english,) = locales_of("en")
    symbols = [(name, unit) for name, unit in _unit_names(english, "short") if not _is_word(name.strip())]
    symbols += (
        (name, _unit(code))
        for code in _CURRENCIES
        for name in (code, english.currency_symbols.get(code, code))
    )
    return symbols + [
        (sign, _unit(name))
        for signs, names in _SIGNS.items()
        for sign in signs.split()
        for name in names.split()
    ]


def _names_in(locale: Locale) -> Iterator[tuple[str, Unit]]:
    yield from _unit_names(locale, "long", "short")
    names, plurals = locale.currency_names, locale.currency_names_plural
    symbols, countries = locale.currency_symbols, locale.territories
    for code in _CURRENCIES:
        yield symbols.get(code, code), _unit(code)
        for name in {names.get(code, code), *plurals.get(code, {}).values()}:
            for each in (name, *_without_country(name.lower(), countries.get(code[:2], "").lower())):
                yield each, _unit(code)


def _unit_names(locale: Locale, *widths: str) -> Iterator[tuple[str, Unit]]:
    patterns = _unit_patterns(locale, *widths)
    return ((after, unit) for before, after, unit in patterns if not before.strip("\u200e\u200f"))


def _unit_patterns(locale: Locale, *widths: str) -> Iterator[tuple[str, str, Unit]]:
    """What stands before the number and after it."""
    for unit in _UNITS.values():
        by_width = locale.unit_patterns.get(f"{unit.dimension}-{unit.name}", {})
        for width in widths:
            for count, form in by_width.get(width, {}).items():
                before, _, after = form.partition("{0}")
                if count != "per":
                    yield before, after, unit


def _unit(name: str) -> Unit:
    return _UNITS.get(name) or Unit(name, "currency")


def _without_country(name: str, country: str) -> Iterator[str]:
    """The "dollar" of "US dollar"."""
    words = name.translate(_SPACES).split()
    if len(words) > 1:
        yield from (word for word in words if len(word) > 2 and word[:3] not in country and word != "new")


@cache
def _is_word(name: str) -> bool:
    """A word takes endings and either case. A symbol takes neither."""
    return len(name) >= _SHORTEST_WORD and name[1:] == name[1:].lower() and _takes_endings(name)


def _takes_endings(name: str) -> bool:
    """Thai, Lao, Burmese and Khmer have no spaces, so whatever follows is another word."""
    return bool(WORD.match(name[-1])) and not ("ก" <= name[-1] <= "႟" or "ក" <= name[-1] <= "៿")


def converts(value: float, units: frozenset[Unit], other_value: float, others: frozenset[Unit]) -> bool:
    """Whether two measures in different units are about equal. Signs are not read, so either may hold."""
    for unit in units:
        for other in others:
            if unit.dimension != other.dimension or unit == other or not (unit.size and other.size):
                continue
            if unit.dimension == "temperature":
                (scale, zero), (other_scale, other_zero) = _KELVIN[unit.name], _KELVIN[other.name]
                results = [abs(sign * value * scale + zero - other_zero) / other_scale for sign in (1, -1)]
            else:
                results = [value * unit.size / other.size]
            is_exact = unit.dimension not in (
                "digital",
                "temperature",
            ) and f"{unit.size / other.size:e}".startswith("1.000000")
            if any(abs(result - other_value) <= _slack(result, is_exact=is_exact) for result in results):
                return True
    return False


def _slack(value: float, *, is_exact: bool) -> float:
    return value * 0.005 if is_exact else max(value * ROUNDING, 0.5 if value > 1 else 0)


@cache
def unit_names(tag: str) -> UnitNames:
    return UnitNames(tag)
