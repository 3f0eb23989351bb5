"""Months, weekdays, dates and times of day, under their names in the Unicode CLDR."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal, NamedTuple

from qelens.lazy import lazy_pattern
from qelens.records import Span
from qelens.text.function_words import function_words
from qelens.text.languages import base_language, script_of
from qelens.text.locales import locale_of, locales_of
from qelens.text.number_words import WORD, unaccented
from qelens.text.words import Analysis

Series = Literal["months", "days"]

_NUMERIC = re.compile(r"(?<![\d./-])(\d{1,4})([./-]) ?(\d{1,2})\2 ?(\d{1,4})(?![./-]?\d)")
_COUNTED = re.compile(r"(?<!\d)(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日号號일]")
_NUMBERED_MONTH = re.compile(r"(?<!\d)(1[0-2]|0?[1-9]) ?[月월]")
_DAY_BEFORE = lazy_pattern(r"(?<![\d:.,])(\d{1,2})(?:\.|[a-zº]{1,2})? (?:de |of )?$")
_DAY_AFTER = lazy_pattern(r"\.? (\d{1,2})(?![\d:]|[.,]\d)")
_TIME = re.compile(
    r"(?<![\d:.,])(?P<hour>\d{1,2})(?:[:：.](?P<minutes>\d\d)(?::\d\d)?)?(?![\d]|[.,:]\d)"
    r"(?P<clock> ?(?i:h(?: ?\d\d)?\b|uhr|uur|o.clock|heures?|horas?|час(?:ов|а)?"
    r"|[点點时時시](?![間间간])|बजे))?"
)
_PREPOSITION = re.compile(r"^(?:[^\W\d]{1,3}[ '’])+(?=\w{4})")
_ENGLISH_PERIODS = {"am": range(12), "pm": range(12, 24)}
# People start an evening earlier or later than CLDR does.
_SLACK = 2
_LONGEST_ENDING = 3


class Date(NamedTuple):
    month: int
    day: int
    start: int
    end: int
    # False where only the language's custom says which is the month.
    is_sure: bool


class Time(NamedTuple):
    # As written, then the hours from 0 to 23 that it may mean.
    hour: int
    hours: frozenset[int]
    start: int
    end: int
    # Whether anything but the number says that it is a time.
    is_time: bool


class Calendar:
    """One language's names."""

    def __init__(self, tag: str) -> None:
        self._tag = tag
        # Its 12-hour clock starts at 0.
        self._is_japanese = base_language(tag) == "ja"
        self._locales = locales_of(tag)
        self._is_alphabetic = script_of(tag) in ("Latn", "Cyrl", "Grek")
        self._is_inflected = self._is_alphabetic and base_language(tag) != "en"
        self._is_spaced = script_of(tag) not in (
            "Hans",
            "Hant",
            "Jpan",
            "Kore",
            "Thai",
            "Laoo",
            "Khmr",
            "Mymr",
        )
        self._names = {series: self._read_names(series, "wide") for series in ("months", "days")}
        self._short = {series: self._read_names(series, "abbreviated") for series in ("months", "days")}
        # Long names may change their ending, and short ones may not.
        self._stems = {
            series: {name[: len(name) - self._ending(name)]: number for name, number in names.items()}
            for series, names in self._names.items()
        }
        names = {name for series in self._names for name in (*self._stems[series], *self._short[series])}
        self.sign = _any_of(
            names
            | {
                name[:-1]
                for each in self._names.values()
                for name in each
                if len(name) > 3 and self._is_alphabetic
            }
        )

    def _ending(self, name: str) -> int:
        return 1 if self._is_alphabetic and len(name) > 5 else 0

    def named(self, series: Series, text: str) -> Iterator[tuple[int, int, int]]:
        """The number, start and end of each name. A short form counts only alone or beside digits."""
        for match in self.sign.finditer(text):
            start, end = match.span()
            if self._is_spaced:
                if WORD.match(before := text[start - 1 : start]) or before == "\u200c":
                    continue
                end = rest.end() if (rest := WORD.match(text, end, end + 20)) else end
            word = text[start:end]
            number = self._names[series].get(word)
            if number is None and len(match[0]) > 4 and end - match.end() <= _LONGEST_ENDING:
                number = self._stems[series].get(match[0])
            if number is None and (len(text) < 6 or re.search(r"\d", text[max(start - 3, 0) : end + 3])):
                number = self._short[series].get(word)
            if number is not None:
                yield number, start, end

    def named_in(self, series: Series, text: Analysis) -> dict[int, Span]:
        """With the forms that the dictionary knows, and months that are numbered, as in 7月."""
        found = list(self.named(series, text.masked))
        if series == "months":
            found += ((int(match[1]), *match.span()) for match in _NUMBERED_MONTH.finditer(text.masked))
        if self._is_inflected:
            names = self._names[series]
            words = zip(text.words, text.starts, text.ends, strict=True)
            found += (
                (names[word.lemma], start, end)
                for word, start, end in words
                if word.lemma and word.lemma in names
            )
        return {number: Span.of(text.text, start, end) for number, start, end in found}

    def may_mention(self, series: Series, number: int, text: str) -> bool:
        """In any form, shortened or inflected."""
        plain = unaccented(text)
        words = set(WORD.findall(plain))
        for names, is_short in ((self._names[series], False), (self._short[series], True)):
            for name in (unaccented(name) for name, each in names.items() if each == number):
                stem = name[: max(len(name) - 2, 4 if len(name) > 4 else 3)]
                if not self._is_alphabetic and name in plain:
                    return True
                if (
                    name in words
                    if is_short
                    else self._is_alphabetic and any(word.startswith(stem) for word in words)
                ):
                    return True
        return False

    def dates(self, text: str) -> Iterator[Date]:
        for match in _NUMERIC.finditer(text):
            first, second, third = map(int, match.group(1, 3, 4))
            if len(match[1]) == 4:
                yield Date(second, third, *match.span(), is_sure=True)
            elif len(match[4]) == 4 or (len(match[4]) == 2 and match[2] == "/"):
                # Nobody puts the month first between dots.
                is_month_first = self._is_month_first and match[2] != "." and first <= 12
                month, day = (first, second) if is_month_first else (second, first)
                yield Date(month, day, *match.span(), is_sure=self._tag != "en" or match[2] == ".")
        for match in _COUNTED.finditer(text):
            yield Date(int(match[1]), int(match[2]), *match.span(), is_sure=True)
        for month, start, end in self.named("months", text):
            if near := _DAY_BEFORE.search(text, max(start - 9, 0), start) or _DAY_AFTER.match(text, end):
                yield Date(month, int(near[1]), min(start, near.start()), max(end, near.end()), is_sure=True)

    def times(self, text: str) -> Iterator[Time]:
        if len(lower := text.lower()) == len(text):
            text = lower
        for match in _TIME.finditer(text):
            hour, (start, end) = int(match["hour"]), match.span()
            if hour > 24:
                continue
            is_time = bool(match["clock"] or (match["minutes"] and "." not in match[0]))
            hours = (
                {hour % 24}
                if hour > 12 or (hour == 0 and not self._is_japanese)
                else {hour % 12, hour % 12 + 12}
            )
            if len(hours) > 1 and (period := self._period_beside(text, start, end)):
                hours &= self._periods[0].get(_squeezed(period[1]), hours)
                start, end, is_time = min(start, period.start(1)), max(end, period.end()), True
            yield Time(hour, frozenset(hours), start, end, is_time)

    def _period_beside(self, text: str, start: int, end: int) -> re.Match[str] | None:
        if not WORD.search(text, max(start - 8, 0), end + 8) and self._is_spaced:
            return None
        _, after, before = self._periods
        return after.match(text, end) or before.search(text, max(start - 24, 0), start)

    def speaks_of(self, hour: int, text: str) -> bool:
        """Whether the text has any word for a part of the day that holds this hour."""
        plain = _squeezed(text)
        words = (
            word for name, hours in self._period_names().items() if hour in hours for word in name.split()
        )
        return any(
            _squeezed(word)[: max(len(word) - 2, 4)] in plain
            for word in words
            if len(word) > 3 or not self._is_spaced
        )

    @cached_property
    def has_24_hours(self) -> bool:
        locale = locale_of(self._tag)
        return locale is not None and "H" in locale.short_time

    @cached_property
    def _is_month_first(self) -> bool:
        locale = locale_of(self._tag)
        pattern = locale.short_date if locale else ""
        return 0 <= pattern.find("M") < pattern.find("d")

    @cached_property
    def _periods(self) -> tuple[dict[str, set[int]], re.Pattern[str], re.Pattern[str]]:
        """The hours of each, and patterns for one after a time and for one before it."""
        hours: dict[str, set[int]] = defaultdict(set)
        for name, span in self._period_names().items():
            # "Di mattina" is also "del mattino".
            word = _PREPOSITION.sub("", name)
            hours[_squeezed(word[: len(word) - self._ending(word)])] |= span
        names = sorted(hours, key=len, reverse=True)
        spelled = ["[.\\s]{0,2}".join(map(re.escape, name)).replace("'", "['’]") for name in names]
        leading = [
            pattern for name, pattern in zip(names, spelled, strict=True) if name not in _ENGLISH_PERIODS
        ]
        ending = r"(?:(?<=\w{5})\w{1,2})?" if self._is_alphabetic else ""
        boundary = r"(?!\w)" if self._is_spaced else "(?![a-z])"
        after, before = (f"({'|'.join(each) or '(?!)'}){ending}" for each in (spelled, leading))
        return (
            dict(hours),
            re.compile(rf"[ \xa0\u202f]?(?:\w{{1,3}}[ '’]){{0,2}}?{after}{boundary}"),
            re.compile(rf"{'(?<![^ (])' * self._is_spaced}{before}(?: \w{{1,5}})? ?$"),
        )

    def _period_names(self) -> dict[str, set[int]]:
        # "Am" is a German preposition.
        grammar = function_words(base_language(self._tag)) - function_words("en") | (
            {"am"} if self._tag[:2] == "de" else set()
        )
        periods: dict[str, set[int]] = defaultdict(
            set, {name: set(hours) for name, hours in _ENGLISH_PERIODS.items()}
        )
        for locale in self._locales:
            rules = locale.day_period_rules
            for width in ("wide", "abbreviated"):
                for period, name in locale.day_periods[width].items():
                    periods[name.lower()].update(
                        _ENGLISH_PERIODS.get(period) or _hours(rules.get(period, []))
                    )
        return {name: hours for name, hours in periods.items() if hours and name not in grammar}

    def _read_names(self, series: str, width: str) -> dict[str, int]:
        """As CLDR has them, with a capital, and without Persian's half space. None has digits."""
        return {
            form: number
            for locale in self._locales
            for use in ("format", "stand-alone")
            for number, name in getattr(locale, series)[use][width].items()
            if len(bare := name.rstrip(".")) > 1 and not any(map(str.isdigit, name))
            for form in (
                bare,
                bare[0].upper() + bare[1:],
                *(bare.replace("\u200c", gap) for gap in ("", " ")),
            )
        }


def _any_of(names: set[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")


def _squeezed(name: str) -> str:
    return re.sub(r"[.\s]", "", name.lower()).replace("’", "'")


def _hours(rules: list[dict[str, int]]) -> Iterator[int]:
    for rule in rules:
        if "at" in rule:
            yield rule["at"] // 3600 % 24
        else:
            first, stop = rule["from"] // 3600, rule["before"] // 3600
            yield from ((first + step) % 24 for step in range(-_SLACK, (stop - first) % 24 + _SLACK))


def holds_a_date(text: Analysis, span: Span) -> bool:
    near = text.masked[max(span.start - 12, 0) : span.end + 12]
    calendar = calendar_of(text.language)
    return (
        any(calendar.dates(near))
        or any(calendar.named("months", near))
        or bool(re.search(r"\d ?[年月년월]", near))
    )


@cache
def calendar_of(tag: str) -> Calendar:
    return Calendar(tag)
