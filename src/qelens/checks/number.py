"""Quantities that the translation changes, loses or adds."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import islice
from operator import attrgetter

from qelens.checks.pair import Pair
from qelens.lazy import lazy, lazy_pattern
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import analyser_for
from qelens.text.dates import calendar_of
from qelens.text.number_readings import in_other_calendar, metric_values, other_readings
from qelens.text.number_words import number_words, unaccented
from qelens.text.numbers import Number, numbers_in
from qelens.text.units import ROUNDING, Unit, converts, unit_names
from qelens.text.words import Analysis

_FOLDED = attrgetter("folded")
_DIGITS = re.compile(r"\d+")
_CJK_NUMERAL = re.compile("[二两兩三四五六七八九十百千万萬亿億兆]|\\d ?[만억조천]")
_CJK_SCALE = re.compile("[百千万萬亿億兆백천만억조]")
_NAME_BEFORE = re.compile(r"(?:[A-Za-z]_?|[A-Z]-)\Z")
_NAME_AFTER = re.compile(r"[A-Z]\b|[A-Za-z]+\d")
# Not a dash in a range or a list, and not "-5%", which may become "5% less".
_NEGATIVE = re.compile(r"[-−](?<![^\s(（:：=\u4e00-\u9fff].)(?<![\d%] .)(?<!^.)(\d+)(?![\d.,]* ?[%％])")
_PHONE = lazy_pattern(r"(?<![\d.,])(?:\+\d|0\d|\(\d{3}\))[\d ()/-]{6}")
_ALWAYS = lazy_pattern(r"24(?: ?[/x×*] ?7|時間 ?365)")
# A value for the translator to choose, as in GTK's "calendar:week_start:0".
_SETTING = re.compile(r"(?:[a-z_]{2,30}:){2,4}\d{1,3}")
_EXAMPLE = lazy_pattern(r"\b(?:[eE]\.g\.|[fF]or example|z\. ?B\.|p(?:ar|\.) ?ex\w*)\W{0,4}\Z")
_HALF = Decimal("0.5")
_LONGEST_DATE = 24
# Looking for a number among the words costs a pass over the text, so only so many are looked for.
_MOST_SOUGHT = 100


class _Side:
    """One text's numbers, and every way in which it could be stating a number of the other text."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.text = analysis.masked
        self.words = number_words(analysis.language)
        self.numbers = numbers_in(self.text, analysis.language)
        self.values = Counter(number.value for number in self.numbers if number.value is not None)
        self.in_digits = Counter(number.value for number in self.numbers if number.groups)
        self._mentioned: dict[Decimal, bool] = {}
        self.written = {(number.groups, number.scale) for number in self.numbers if number.groups}
        self.scaled = {groups for groups, scale in self.written if scale > 1}

    @lazy
    def readings(self) -> set[Decimal]:
        return {
            reading for number in self.numbers for reading in other_readings(number, self.text, self.words)
        }

    @lazy
    def parts(self) -> set[Decimal]:
        """The groups of digits inside dates, versions, lists and markup."""
        text = self.analysis.text
        # The Turkish for 5% looks like a variable.
        pieces = [
            text[start:end]
            for start, end, kind in self.analysis.markup
            if kind in ("code", "url") or (text[start + 1 : end].isdigit() and self.words.percent_first)
        ]
        parts = {Decimal(group) for piece in pieces for group in _DIGITS.findall(piece)}
        parts.update(*(_parts(number) for number in self.numbers if number.value is None))
        return parts | {part % 100 for part in parts if 1900 <= part < 2100}

    @lazy
    def months(self) -> set[int]:
        return self.words.months_in(self.prose)

    @lazy
    def metric(self) -> list[float]:
        return sorted(value for number in self.numbers for value in metric_values(number, self.text))

    @lazy
    def ordered(self) -> list[float]:
        return sorted(map(float, self.values))

    @lazy
    def measures(self) -> dict[Number, frozenset[Unit]]:
        """The numbers that have a unit which CLDR names."""
        names = unit_names(self.analysis.language)
        found = ((number, names.after(self.text, number.end)) for number in self.numbers[:_MOST_SOUGHT])
        return {number: named.units for number, named in found if named and number.value is not None}

    @lazy
    def foreign_years(self) -> set[Decimal]:
        """The Gregorian years of its dates in a calendar whose months and days differ too."""
        return {year for number in self.numbers for year in in_other_calendar(number, self.words.language)}

    @lazy
    def prose(self) -> str:
        """The text between its numbers, so that "sixty" is no mention of 6."""
        ends = [0, *(number.end for number in self.numbers)]
        starts = [*(number.start for number in self.numbers), len(self.text)]
        return unaccented(" ".join(self.text[end:start] for end, start in zip(ends, starts, strict=True)))

    def mentions(self, value: Decimal) -> bool:
        if value not in self._mentioned:
            self._mentioned[value] = self.words.mentions(self.prose, value)
        return self._mentioned[value]

    def states(self, value: Decimal) -> bool:
        return value in self.values or value in self.readings or self.mentions(value)

    def span(self, number: Number) -> Span:
        return Span.of(self.analysis.text, number.start, number.end)

    def is_in_name(self, number: Number) -> bool:
        """As in MP3, COVID-19 and 3D."""
        before = _NAME_BEFORE.search(self.text, max(number.start - 2, 0), number.start)
        return bool(before or _NAME_AFTER.match(self.text, number.end))


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    digits = _DIGITS.findall(source.masked) if source.has_digit else []
    translated_digits = _DIGITS.findall(translation.masked) if translation.has_digit else []
    findings = list(_lost_signs(source, translation)) if digits and translated_digits else []
    if digits == translated_digits or _is_phone_regrouped(source.masked, digits, translated_digits):
        # Words still matter if they multiply the digits, or if one number word may have become another.
        is_multiplied = digits and (_has_multiplier(source) or _has_multiplier(translation))
        if not (is_multiplied or (_has_number_words(source) and _has_number_words(translation))):
            return findings
    if _SETTING.fullmatch(source.text):
        return findings
    return findings + _differences(_Side(source), _Side(translation))


def _is_phone_regrouped(source: str, digits: list[str], translated_digits: list[str]) -> bool:
    return "".join(digits) == "".join(translated_digits) and bool(_PHONE.search(source))


def _differences(source: _Side, translation: _Side) -> list[Finding]:
    lost, spare_in_source = _unaccounted(source, translation)
    added, spare_in_translation = _unaccounted(translation, source)
    findings = [
        _changed(source.span(old), translation.span(new), _severity_of_change(old, new, source))
        for olds, news in ((lost, added), (lost, spare_in_translation), (spare_in_source, added))
        for old, new in _take_changes(olds, news, source, translation)
    ]
    findings += (_lost(number, source, translation) for number in lost if number.groups)
    findings += (_added(number, source, translation) for number in added if number.groups)
    return findings


def _lost_signs(source: Analysis, translation: Analysis) -> Iterator[Finding]:
    """Negative numbers that the translation has with no dash, brackets or word for the sign."""
    negatives = {match[1]: match for match in _NEGATIVE.finditer(source.masked)}
    for negative in islice(negatives.values(), _MOST_SOUGHT):
        text, digits = translation.masked, negative[1]
        bare = re.search(rf"(?<![\d.,]){digits}(?!\d)", text)
        if not bare or re.search(rf"[-−－‐‑–—▲△]\W{{0,2}}{digits}|{digits}[\d.,]*(?:-(?!\w)|\))", text):
            continue
        if not number_words(translation.language).mentions(unaccented(text), Decimal(-1)):
            yield _changed(
                Span.of(source.text, *negative.span()),
                Span.of(translation.text, *bare.span()),
                "critical",
            )


def _has_number_words(text: Analysis, scales_only: bool = False) -> bool:
    if (telling := _telling_words(text.language, scales_only)) is None:
        return bool((_CJK_SCALE if scales_only else _CJK_NUMERAL).search(text.masked))
    return bool(text.unusual) and not telling.isdisjoint(map(_FOLDED, text.unusual))


def number_word_ends(text: Analysis) -> list[int]:
    if not _has_number_words(text):
        return []
    if (telling := _telling_words(text.language, False)) is None:
        return [numeral.end() for numeral in _CJK_NUMERAL.finditer(text.masked)]
    return [end for word, end in zip(text.words, text.ends, strict=True) if word.folded in telling]


def _has_multiplier(text: Analysis) -> bool:
    return _has_number_words(text, scales_only=True)


@cache
def _telling_words(tag: str, scales_only: bool) -> frozenset[str] | None:
    """Multipliers and the words for numbers above 1. None where numerals are characters within words."""
    words, analyser = number_words(tag), analyser_for(tag)
    if words.cjk:
        return None
    if scales_only:
        return frozenset(map(analyser.morphology.fold, words.large_scales))
    return analyser.quantity_words


def _parts(number: Number) -> list[Decimal]:
    return [Decimal(group) for group in number.groups] if number.groups and len(number.groups) > 1 else []


def _unaccounted(side: _Side, other: _Side) -> tuple[list[Number], list[Number]]:
    """The numbers of `side` that `other` has in no form, and those that it has less often."""
    unmatched, spare = [], []
    unused = other.values.copy()
    for number in side.numbers:
        if not number.firm:
            continue
        if number.value is not None and number.value in unused:
            unused[number.value] -= 1
            # A word is often said once where the other side says it twice.
            if unused[number.value] < 0 and number.groups:
                spare.append(number)
        elif (number.groups, number.scale) not in other.written:
            unmatched.append(number)
    if not unmatched:
        return [], spare
    split = {part for number in other.numbers if _is_split(number, side) for part in _parts(number)}
    missing = (
        number
        for number in unmatched
        if not (number.value in split or _is_split(number, other) or _is_restated(number, side, other))
    )
    return list(islice(missing, _MOST_SOUGHT)), spare


def _is_split(number: Number, other: _Side) -> bool:
    """Whether `other` has each group of digits as a number of its own: 9.05 as 9:05, or 5.3. as March 5."""
    parts = Counter(_parts(number))
    is_date = number.value is None and parts.total() == 3
    return bool(parts) and all(
        other.in_digits[part] >= times
        or part in other.readings
        or part in other.months
        or (number.value is None and (not part or part in other.values))
        or (is_date and 1900 <= part < 2100 and part % 100 in other.values)
        or (is_date and 1900 <= max(parts) < 2100 and part in other.parts)
        for part, times in parts.items()
    )


def _is_restated(number: Number, side: _Side, other: _Side) -> bool:
    if _is_in_converted_date(number, side, other):
        return True
    if (value := number.value) is None:
        return False
    readings = other_readings(number, side.text, side.words)
    return (
        value in other.parts
        or (_is_year(number) and value % 100 in other.parts)
        # Two small readings can meet by chance: both 3 p.m. and 2015 may be 15.
        or any(each in other.values or (each > 1000 and each in other.readings) for each in readings)
        or _is_converted(number, side, other)
        or _has_unread_scale(number, side, other)
        or other.states(value)
        # The seventies.
        or (_is_year(number) and value % 10 == 0 and value % 100 > 10 and other.mentions(value % 100))
        or (value in (7, 365) and bool(_ALWAYS.search(side.text, max(number.start - 6, 0), number.end)))
        or any(each % 1 == _HALF and other.mentions(each) for each in readings if each < 3)
        or (value < 100 and _is_and_a_half(value, side, other))
    )


def _is_converted(number: Number, side: _Side, other: _Side) -> bool:
    """Where both units are known, the sum must be right. Otherwise a near value will do."""
    value, units = float(number.value or 0), side.measures.get(number)
    if units:
        measures = [(float(each.value or 0), others) for each, others in other.measures.items()]
        if any(converts(value, units, *measure) or converts(*measure, value, units) for measure in measures):
            return True
        dimensions = {unit.dimension for unit in units}
        if len(measures) == len(other.numbers) and all(
            any(unit.dimension in dimensions for unit in others) for _, others in measures
        ):
            return False
    near = metric_values(number, side.text)
    return _is_near(value, other.metric) or any(_is_near(each, other.ordered) for each in near)


def _is_in_converted_date(number: Number, side: _Side, other: _Side) -> bool:
    """A year that the other side has in another calendar, or the day or month that stands by it."""
    if not (side.foreign_years or other.foreign_years):
        return False
    at = bisect_left(side.numbers, number.start, key=attrgetter("start"))
    is_small = number.value is not None and number.value <= 32
    for near in side.numbers[max(at - 2, 0) : at + 3] if is_small else [number]:
        years = {near.value, *_parts(near)} & other.foreign_years
        years |= set(in_other_calendar(near, side.words.language)) & (other.values.keys() | other.parts)
        if years and abs(near.start - number.start) < _LONGEST_DATE:
            return True
    return False


def _has_unread_scale(number: Number, side: _Side, other: _Side) -> bool:
    """The same digits stand bare in a language whose ways of saying "million" are only partly known."""
    if number.scale > 1:
        return not other.words.scales_known and (number.groups, 1) in other.written
    return not side.words.scales_known and number.groups in other.scaled


def _is_and_a_half(value: Decimal, side: _Side, other: _Side) -> bool:
    if value % 1 == _HALF:
        return other.mentions(_HALF) and other.states(value - _HALF)
    return value + _HALF in other.values and side.mentions(_HALF)


def _is_near(value: float, ordered: list[float]) -> bool:
    slack = max(value * ROUNDING, 0.5 if value > 1 else 0)
    index = bisect_left(ordered, value - slack)
    return index < len(ordered) and ordered[index] <= value + slack


def _take_changes(
    olds: list[Number], news: list[Number], source: _Side, translation: _Side
) -> Iterator[tuple[Number, Number]]:
    """Take from the lists, in order, the pairs that look like one number turned into another."""
    for old in olds[:_MOST_SOUGHT]:
        for new in news[:_MOST_SOUGHT]:
            if source.is_in_name(old) == translation.is_in_name(new) and (
                (old.groups and new.groups) or _is_year(old) == _is_year(new)
            ):
                olds.remove(old)
                news.remove(new)
                yield old, new
                break


def _is_year(number: Number) -> bool:
    return number.value is not None and 1900 <= number.value < 2100 and number.end - number.start == 4


def _severity_of_change(old: Number, new: Number, source: _Side) -> Severity:
    """An example may be made local, and "two-factor" is a term that a language may put otherwise."""
    is_term = not old.groups and not new.groups and source.text.startswith("-", old.end)
    if is_term or _EXAMPLE.search(source.text, max(old.start - 24, 0), old.start):
        return "minor"
    return "critical" if old.groups and new.groups else "major"


def _changed(old: Span, new: Span, severity: Severity) -> Finding:
    return Finding(
        kind="number",
        severity=severity,
        source=old,
        translation=new,
        expected=[old.text],
        message=f"The source has “{old.text}” where the translation has “{new.text}”.",
    )


def _lost(number: Number, source: _Side, translation: _Side) -> Finding:
    span = source.span(number)
    severity: Severity = "info" if _may_be_implied(number, source, translation) else "major"
    message = f"The number “{span.text}” is missing from the translation."
    return Finding(kind="number", severity=severity, source=span, expected=[span.text], message=message)


def _added(number: Number, source: _Side, translation: _Side) -> Finding:
    span = translation.span(number)
    severity: Severity = "info" if _may_be_implied(number, translation, source) else "minor"
    message = f"The number “{span.text}” is not in the source."
    return Finding(kind="number", severity=severity, translation=span, message=message)


def _may_be_implied(number: Number, side: _Side, other: _Side) -> bool:
    """A number with no counterpart at all may be there in words: "this year", "off" for 0."""
    if _is_year(number):
        return other.words.mentions_year(other.prose)
    small = (
        number.value is not None
        and number.value <= (1 if other.words.small_known else 10)
        and not _parts(number)
    )
    return small or side.is_in_name(number) or _is_a_weekday(number, other)


def _is_a_weekday(number: Number, other: _Side) -> bool:
    """Vietnamese and Portuguese number them."""
    calendar = calendar_of(other.analysis.language)
    return number.value is not None and number.value <= 7 and any(calendar.named("days", other.text))
