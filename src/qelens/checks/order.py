"""Two numbers that have changed places. Word order may do that too, so their neighbours must tell."""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.records import Finding, Severity, Span
from qelens.text.dates import holds_a_date
from qelens.text.languages import base_language
from qelens.text.units import unit_names
from qelens.text.words import Analysis

_NUMBER = lazy_pattern(r"\d+(?:[.,:]\d+)*")
_RANGE = lazy_pattern(r" ?[-–—~～〜至到:/] ?")
# Languages that put "3 of 5" and "from 3 to 5" in the same order.
_SAME_ORDER = lazy_pattern(
    "af|be|bg|bs|ca|cs|da|de|el|en|es|fr|gl|hr|id|it|mk|ms|nb|nl|nn|no|pl|pt|ro|ru|sk|sl|sr|sv|uk|vi"
)
_YEAR = lazy_pattern(r"(?:19|20)\d\d")
_LABEL = lazy_pattern(r"([^\W\d_]{3,30})\.? $")
_MOST_NUMBERS = 12
_FARTHEST = 4


class _Placed(NamedTuple):
    start: int
    end: int
    # How many words stand before it, and the start of the last of them.
    place: int
    label: str


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    numbers = _NUMBER.findall(source.masked) if source.has_digit else []
    if not 2 <= len(numbers) <= _MOST_NUMBERS or _NUMBER.findall(translation.masked) == numbers:
        return []
    olds, news = _placed(source), _placed(translation)
    for first, second in combinations([digits for digits in olds if digits in news], 2):
        was, now = (olds[first], olds[second]), (news[second], news[first])
        if now[0].start < now[1].start and (severity := _severity(pair, was, now)):
            old = Span.of(source.text, was[0].start, was[1].end)
            new = Span.of(translation.text, now[0].start, now[1].end)
            if not (holds_a_date(source, old) or holds_a_date(translation, new)):
                message = f"{first} and {second} have changed places."
                return [
                    Finding(kind="number", severity=severity, source=old, translation=new, message=message)
                ]
    return []


def _placed(text: Analysis) -> dict[str, _Placed]:
    """The numbers that come once and are no part of a name."""
    masked = text.masked
    matches = list(_NUMBER.finditer(masked))[: 2 * _MOST_NUMBERS]
    counts = Counter(match[0] for match in matches)
    placed = {}
    for match in matches:
        start, end = match.span()
        if counts[match[0]] == 1 and not re.search("[A-Za-z][-_]?$", masked[max(start - 2, 0) : start]):
            label = _LABEL.search(masked, max(start - 32, 0), start)
            place = len(masked[:start].split())
            placed[match[0].replace(",", ".")] = _Placed(
                start, end, place, label[1][:4].lower() if label else ""
            )
    return placed


def _severity(pair: Pair, was: tuple[_Placed, _Placed], now: tuple[_Placed, _Placed]) -> Severity | None:
    source, text = pair.source.masked, pair.translation.masked
    links = source[was[0].end : was[1].start], text[now[0].end : now[1].start]
    if all(map(_RANGE.fullmatch, links)):
        return "major"
    # "Terminal 2, Gate 5" and "Terminal 5, Gate 2".
    stayed = [old.label and old.label == new.label for old, new in zip(was, now, strict=True)]
    moved = [old.label and old.label == new.label for old, new in zip(was, reversed(now), strict=True)]
    if any(moved):
        return None
    if all(stayed):
        return "major"
    if not all(_SAME_ORDER.fullmatch(base_language(tag)) for tag in pair.languages):
        return None
    gaps = [len(link.split()) for link in links]
    if max(gaps) <= 1 and all(link.strip(" -–").isalpha() or _RANGE.fullmatch(link) for link in links):
        return "major"
    # A year is found anywhere in a sentence, and the rule on measures follows a number that has a unit.
    names = unit_names(pair.source.language)
    if any(_YEAR.fullmatch(source, start, end) or names.beside(source, start, end) for start, end, *_ in was):
        return None
    is_parallel = (
        max(gaps) <= _FARTHEST and abs(gaps[0] - gaps[1]) <= 1 and abs(was[0].place - now[0].place) <= 2
    )
    return "minor" if is_parallel else None
