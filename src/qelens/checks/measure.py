"""A number that is kept, but whose unit, currency or separator makes it another quantity."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import NamedTuple

from qelens.checks.number import number_word_ends
from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.numbers import Number, numbers_in
from qelens.text.units import Unit, converts, unit_names
from qelens.text.words import Analysis

_DIGIT = re.compile(r"\d")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_THREE_DECIMALS = re.compile(r"[.,]\d{3}(?![.,]?\d)")
_SCALE_LETTER = re.compile(r"[kKmM]\b")
# One of these in place of another is a fault. Other pairs are as often two ways to say one thing.
_CONFUSABLE = ({"mass", "volume", "length", "area", "currency"}, {"electric", "power", "energy", "frequency"})
# As in "she is 40" and "ten past five".
_OFTEN_UNSAID = ("duration",)
_MOST_NUMBERS = 100


class _Measure(NamedTuple):
    # A number's value, or the text of the variable that stands for it.
    amount: Hashable
    units: frozenset[Unit]
    span: Span
    # The millilitre of "5 mg/ml".
    per: frozenset[Unit] = frozenset()


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    findings: list[Finding] = []
    if source.markup and translation.markup and (olds := _by_variables(source)):
        findings += _changed_units(olds, _by_variables(translation))
    has_digits = source.has_digit
    if has_digits and (_THREE_DECIMALS.search(source.masked) or _THREE_DECIMALS.search(translation.masked)):
        findings += _changed_separators(pair)
    if (has_digits and _has_unit(source)) or _has_unit_after_a_word(source):
        olds, news = _by_numbers(source), _by_numbers(translation)
        findings += [*_changed_units(olds, news), *_dropped_units(olds, news, pair)]
    return findings


def _has_unit(text: Analysis) -> bool:
    names = unit_names(text.language)
    return any(names.beside(text.masked, *digits.span()) for digits in _DIGITS.finditer(text.masked))


def _has_unit_after_a_word(text: Analysis) -> bool:
    ends = number_word_ends(text)
    return bool(ends) and any(unit_names(text.language).after(text.masked, end) for end in ends)


def _by_variables(text: Analysis) -> list[_Measure]:
    """Of one that comes twice, as %d may, nothing says which is which."""
    measures = []
    for start, end, kind in text.markup[:_MOST_NUMBERS]:
        if kind == "variable" and (named := unit_names(text.language).beside(text.masked, start, end)):
            variable = text.text[start:end]
            if text.text.count(variable) == 1:
                measures.append(_Measure(variable, named.units, Span.of(text.text, named.start, named.end)))
    return measures


def _by_numbers(text: Analysis) -> list[_Measure]:
    """A number with no unit is listed too, since the right unit may be one that has no name here."""
    names = unit_names(text.language)
    measures = []
    for number in numbers_in(text.masked, text.language)[:_MOST_NUMBERS]:
        if number.value is not None and (number.firm or number.groups):
            named = names.beside(text.masked, number.start, number.end)
            units, start, end = named or (frozenset(), number.start, number.end)
            per = units and text.masked[end : end + 1] == "/" and names.after(text.masked, end + 1)
            span = Span.of(text.text, start, per.end if per else end)
            amount = _amount(number, units, text.masked)
            measures.append(_Measure(amount, units, span, per.units if per else frozenset()))
    return measures


def _amount(number: Number, units: frozenset[Unit], text: str) -> Decimal | None:
    """With the multiplier of "$5m"."""
    letter = _SCALE_LETTER.match(text, number.end)
    if number.value and letter and any(unit.dimension == "currency" for unit in units):
        return number.value * (1000 if letter[0] in "kK" else 10**6)
    return number.value


def _changed_units(olds: list[_Measure], news: list[_Measure]) -> Iterator[Finding]:
    by_amount: dict[Hashable, list[_Measure]] = defaultdict(list)
    for new in news:
        by_amount[new.amount].append(new)
    for old in olds:
        alike = by_amount.get(old.amount, [])
        if not old.units or not alike or any(not new.units or _agree(old, new) for new in alike):
            continue
        if any(_agree(old, new) for new in news):
            continue
        for new in alike:
            if not any(_agree(each, new) for each in olds) and (
                _are_comparable(old, new) or _are_swapped(old, new, olds, news)
            ):
                yield _finding(old.span, new.span, "critical" if _DIGIT.search(old.span.text) else "major")
                break


def _dropped_units(olds: list[_Measure], news: list[_Measure], pair: Pair) -> Iterator[Finding]:
    """The same number stands bare, and no unit of that kind is anywhere in the translation."""
    translation = pair.translation
    kinds = {unit.dimension for new in news for unit in new.units}
    for old in olds:
        dimensions = {unit.dimension for unit in old.units}
        if not dimensions or dimensions & {*kinds, *_OFTEN_UNSAID} or not _is_sure(old.span, pair.source):
            continue
        alike = [new for new in news if new.amount == old.amount]
        is_bare = alike and all(not new.units and _ends_its_phrase(new.span, translation) for new in alike)
        if is_bare and not unit_names(translation.language).mentions(translation.text, old.units):
            message = f"The source has “{old.span.text}”, and the translation has no unit for it."
            yield _finding(old.span, alike[0].span, "major", message)


def _is_sure(measure: Span, text: Analysis) -> bool:
    """Not the start of a longer word, such as the litre in 升级 or the Brazilian real in "really"."""
    if not (places := text.words_in(measure)) or text.ends[places[-1]] != measure.end:
        return False
    last = text.words[places[-1]]
    is_noun = last.nominal and (last.role != "function" or len(last.text) == 1)
    return is_noun and not text.is_inside_word(places.start, places.stop)


def _ends_its_phrase(number: Span, text: Analysis) -> bool:
    """Any noun or sign that follows may be a unit that has no name here."""
    places = text.words_in(number)
    if not places or text.ends[places[-1]] != number.end or not _DIGIT.search(number.text):
        return False
    following = text.words[places.stop : places.stop + 1]
    return all(
        word.folded in ".,;:!?)。、"
        or (word.role == "function" and len(word.text) > 1)
        or (word.role == "content" and word.lemma and not word.nominal)
        for word in following
    )


def _agree(old: _Measure, new: _Measure) -> bool:
    is_same = any(_is_same(unit, other) for unit in old.units for other in new.units)
    if old.per and new.per and old.per.isdisjoint(new.per):
        # Only a change to both can keep the value, as in mg/ml and g/l.
        return not is_same or old.amount != new.amount
    if old.amount == new.amount and is_same:
        return True
    if not (isinstance(old.amount, Decimal) and isinstance(new.amount, Decimal)):
        return False
    return old.amount != new.amount and converts(float(old.amount), old.units, float(new.amount), new.units)


def _is_same(unit: Unit, other: Unit) -> bool:
    """A millilitre is a cubic centimetre."""
    is_sized = bool(unit.size) and unit.dimension != "temperature"
    return unit == other or (is_sized and (unit.dimension, unit.size) == (other.dimension, other.size))


def _are_comparable(old: _Measure, new: _Measure) -> bool:
    first, second = ({unit.dimension for unit in measure.units} for measure in (old, new))
    return bool(first & second) or (
        isinstance(old.amount, Decimal) and any(first & group and second & group for group in _CONFUSABLE)
    )


def _are_swapped(old: _Measure, new: _Measure, olds: list[_Measure], news: list[_Measure]) -> bool:
    """As "5 mg for 10 days" and "10 mg for 5 days" are."""
    amounts = {each.amount for each in olds if each.units & new.units}
    return any(each.units & old.units and each.amount in amounts for each in news)


def _changed_separators(pair: Pair) -> Iterator[Finding]:
    """The same digits with a value a thousand times another, as 1,250 has in English and in German."""
    source, translation = pair.source, pair.translation
    olds, news = (numbers_in(text.masked, text.language) for text in (source, translation))
    old_values, new_values = ({number.value for number in numbers} for numbers in (olds, news))
    by_digits = {"".join(new.groups or ()): new for new in news if new.value not in old_values}
    for old in olds:
        new = by_digits.get("".join(old.groups or "-"))
        if not (new and old.value and new.value) or old.value in new_values or old.scale != new.scale:
            continue
        if max(old.value, new.value) != 1000 * min(old.value, new.value):
            continue
        is_measure = unit_names(source.language).beside(source.masked, old.start, old.end) is not None
        spans = Span.of(source.text, old.start, old.end), Span.of(translation.text, new.start, new.end)
        # A decimal that is copied and has no unit is as likely a version or a section.
        if is_measure or old.value > new.value or spans[0].text != spans[1].text:
            message = (
                f"“{spans[0].text}” is {old.value.normalize():f} in {source.language}, "
                f"and “{spans[1].text}” is {new.value.normalize():f} in {translation.language}."
            )
            yield _finding(*spans, "major" if is_measure else "minor", message)


def _finding(old: Span, new: Span, severity: Severity, message: str = "") -> Finding:
    message = message or f"The source has “{old.text}” where the translation has “{new.text}”."
    return Finding(kind="number", severity=severity, source=old, translation=new, message=message)
