"""Quantities that the translation changes, loses or adds."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import Analysis
from qelens.text.number_readings import other_readings, parts_of
from qelens.text.number_words import number_words, plain
from qelens.text.numbers import DIGITS, Number, has_number_words, read_numbers

_NAME_BEFORE = re.compile(r"[A-Za-z][-_]?$")
_NAME_AFTER = re.compile(r"[A-Z]\b|[A-Za-z]+\d")


class _Side:
    """One text's numbers, and every way in which it could be stating a number of the other text."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.words = number_words(analysis.language)
        self.numbers = read_numbers(analysis.masked, self.words)
        self.keys = {key for number in self.numbers for key in _keys(number)}

    def readings_of(self, number: Number) -> set[Decimal]:
        return other_readings(number, self.analysis.masked, self.words)

    @cached_property
    def readings(self) -> set[Decimal]:
        return {reading for number in self.numbers for reading in self.readings_of(number)}

    @cached_property
    def parts(self) -> set[Decimal]:
        """The groups of digits in dates, lists and markup."""
        text = self.analysis.text
        in_markup = re.findall(
            r"\d+",
            " ".join(
                text[start:end]
                for start, end, kind in self.analysis.markup
                if kind != "variable" or text[start + 1].isdigit()
            ),
        )
        return {*map(Decimal, in_markup), *(part for number in self.numbers for part in parts_of(number))}

    @cached_property
    def prose(self) -> str:
        """The text between its numbers, so that "sixty" is no mention of 6."""
        text = self.analysis.masked
        ends = [0, *(number.end for number in self.numbers)]
        starts = [*(number.start for number in self.numbers), len(text)]
        return plain(" ".join(text[end:start] for end, start in zip(ends, starts, strict=True)))

    def states(self, value: Decimal) -> bool:
        return value in self.keys or value in self.readings or self.words.mentions(self.prose, value)

    def span(self, number: Number) -> Span:
        return Span.of(self.analysis.text, number.start, number.end)


def check_numbers(pair: Pair) -> list[Finding]:
    if _plainly_agree(pair.source, pair.translation):
        return []
    source, translation = _Side(pair.source), _Side(pair.translation)
    lost, spare_source = _unaccounted(source, translation)
    added, spare_translation = _unaccounted(translation, source)
    findings = []
    for old, new in _changes(lost, added, spare_source, spare_translation):
        before, after = source.span(old), translation.span(new)
        findings.append(
            Finding(
                kind="number",
                severity="critical" if old.digits and new.digits else "major",
                source=before,
                translation=after,
                expected=[before.text],
                message=f"The source has “{before.text}” where the translation has “{after.text}”.",
            )
        )
    for number in lost:
        if number.digits:
            span = source.span(number)
            message = f"The number “{span.text}” is missing from the translation."
            severity = _severity_alone(number, source, translation, "major")
            findings.append(
                Finding(kind="number", severity=severity, source=span, expected=[span.text], message=message)
            )
    for number in added:
        if number.digits:
            span = translation.span(number)
            message = f"The number “{span.text}” is not in the source."
            severity = _severity_alone(number, translation, source, "minor")
            findings.append(Finding(kind="number", severity=severity, translation=span, message=message))
    return findings


def _plainly_agree(source: Analysis, translation: Analysis) -> bool:
    digits = DIGITS.findall(source.masked)
    if digits != DIGITS.findall(translation.masked):
        return False
    # Without digits, only a number word on each side can make a finding.
    if has_number_words(source.masked, number_words(source.language)):
        return not digits and not has_number_words(translation.masked, number_words(translation.language))
    return not digits or not has_number_words(translation.masked, number_words(translation.language))


def _keys(number: Number) -> list[object]:
    """Two numbers are the same if they share a key."""
    if number.digits is None or number.digits.isdecimal():
        return [number.value]
    written = (re.sub(r"\D", ".", number.digits), number.scale)
    return (
        [written]
        if parts_of(number) and number.digits.count(".") > 1 and number.value < 10**6
        else [number.value, written]
    )


def _unaccounted(side: _Side, other: _Side) -> tuple[list[Number], list[Number]]:
    """The numbers of `side` that `other` has in no form, and those that it has less often."""
    missing, spare = [], []
    unused = Counter(number.value for number in other.numbers)
    for number in side.numbers:
        if not number.firm:
            continue
        if number.value in unused and number.value in _keys(number):
            unused[number.value] -= 1
            if unused[number.value] < 0:
                spare.append(number)
        elif not _is_restated(number, side, other):
            missing.append(number)
    return missing, spare


def _is_restated(number: Number, side: _Side, other: _Side) -> bool:
    if not other.keys.isdisjoint([*_keys(number), *side.readings_of(number)]):
        return True
    if number.value in _keys(number) and (number.value in other.parts or other.states(number.value)):
        return True
    parts = parts_of(number)
    is_date = len(parts) == 3 and max(parts) > 1000
    return bool(parts) and all(
        not part or other.states(part) or (is_date and part in other.parts) for part in parts
    )


def _changes(
    lost: list[Number], added: list[Number], spare_source: list[Number], spare_translation: list[Number]
) -> Iterator[tuple[Number, Number]]:
    """Take from the lists the pairs that look like one number turned into another."""
    for olds, news in ((lost, added), (lost, spare_translation), (spare_source, added)):
        count = min(len(olds), len(news))
        yield from zip(olds, news, strict=False)
        del olds[:count], news[:count]


def _severity_alone(number: Number, side: _Side, other: _Side, usual: Severity) -> Severity:
    """A number with no counterpart at all may just be put in words that qelens does not know."""
    text = side.analysis.masked
    in_name = _NAME_BEFORE.search(text, max(number.start - 2, 0), number.start) or _NAME_AFTER.match(
        text, number.end
    )
    return "info" if in_name or number.value <= 1 or not other.words.known else usual
