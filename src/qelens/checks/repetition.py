"""A word or phrase that the translation says again and again, where the source does not."""

import re
from collections.abc import Iterator
from operator import eq
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.languages import base_language
from qelens.text.number_words import number_words
from qelens.text.words import LONG_WORD, Analysis, Word

_LONGEST_PHRASE = 60
# Languages that say a word twice for emphasis or a plural, or whose "words" here are single characters.
_REDUPLICATING = re.compile(
    "az|bn|bo|fa|fil|gu|hi|id|ja|km|kn|ko|lo|ml|mr|ms|my|ne|pa|si|sw|ta|te|th|tr|ur|vi|zh"
)
_STUTTER = re.compile(r"([^\W\d_]{1,8}?)\1{7,}")
_BRANCH = re.compile(r"\}\s*+=?\w++\s*+\{")
_MOST_MULTIPLIERS = 6
_SENTENCE_ENDS = frozenset(".!?。！？।")


class _Loop(NamedTuple):
    first: int
    period: int
    times: int


def check(pair: Pair) -> list[Finding]:
    translation = pair.translation
    found = _loops(translation.folded) if translation.repeats and _may_loop(translation) else None
    loops = [(loop, _severity(loop, translation)) for loop in found] if found else []
    if loops and any(severity for _, severity in loops):
        in_source = _most_repeats(pair.source)
        return [
            _finding(loop, severity, translation)
            for loop, severity in loops
            if severity and (in_source == 1 or loop.times > in_source + 1)
        ]
    for word in translation.unusual:
        if len(word.text) > LONG_WORD:
            return _stutter(pair)
    return []


def _may_loop(text: Analysis) -> bool:
    """A quick test: every loop has a word twice in a row, or the same two words twice."""
    keys = text.keys
    return text.repeats_two or any(map(eq, keys, keys[1:]))


def _loops(keys: list[str]) -> Iterator[_Loop]:
    """Each stretch that is one phrase at least twice over, found from the gap between two uses of a word."""
    last_seen: dict[str, int] = {}
    searched_to: dict[int, int] = {}
    following = [*keys[1:], ""]
    for index, key in enumerate(keys):
        period = index - last_seen.get(key, -_LONGEST_PHRASE - 1)
        last_seen[key] = index
        if period > _LONGEST_PHRASE or index < searched_to.get(period, 0):
            continue
        # A loop of several words goes on matching on one side at least.
        if (
            period > 1
            and keys[index - 1] != keys[index - 1 - period]
            and following[index] != following[index - period]
        ):
            continue
        start, stop = index, index + 1
        while start > period and keys[start - 1] == keys[start - 1 - period]:
            start -= 1
        while stop < len(keys) and keys[stop] == keys[stop - period]:
            stop += 1
        searched_to[period] = stop
        if stop - start >= period:
            yield _Loop(start - period, period, (stop - start) // period + 1)


def _severity(loop: _Loop, text: Analysis) -> Severity | None:
    words = text.words[loop.first : loop.first + loop.period]
    roles = [word.role for word in words]
    prose = roles.count("content") + roles.count("function")
    if not prose and not (roles == ["number"] and loop.times > 3):
        return None
    # The branches of an ICU message may well be the same.
    if "{" in text.text and _BRANCH.search(text.span(loop.first, loop.first + 2 * loop.period).text):
        return None
    # Large numbers are "milioni di miliardi di miliardi".
    if loop.period <= 2 and loop.times <= _MOST_MULTIPLIERS and _has_multiplier(words, text.language):
        return None
    if loop.times > 3 or (loop.times == 3 and prose > 1):
        return "major"
    if "markup" in roles or not _is_plain_repeat(loop, text):
        return None
    if prose < loop.period:
        # Lists repeat their punctuation by nature, but a whole sentence twice is a fault.
        return "minor" if prose >= 3 and words[-1].text in _SENTENCE_ENDS else None
    if _REDUPLICATING.fullmatch(base_language(text.language)):
        # Short words repeat by chance; one Chinese character says as much as three.
        shortest = 4 if "\u4e00" <= words[0].text[0] <= "\u9fff" else 12
        long_enough = prose > 1 and sum(len(word.text) for word in words) >= shortest
        return "minor" if long_enough and roles[0] == roles[-1] == "content" else None
    # Not "die die", nor "from time to time to".
    is_clear = loop.times == 3 or roles.count("content") >= min(loop.period, 2)
    return "minor" if is_clear else None


def _has_multiplier(words: list[Word], language: str) -> bool:
    return any(word.text in number_words(language).scales for word in words)


def _is_plain_repeat(loop: _Loop, text: Analysis) -> bool:
    """The very same characters, as whole words, with no more than a space between."""
    second = loop.first + loop.period
    stop = second + loop.period
    start, end = text.starts[loop.first], text.ends[stop - 1]
    gap = text.gap_before(second)
    before, after = text.text[max(start - 1, 0) : start], text.text[end : end + 1]
    same = text.span(loop.first, second).text == text.span(second, stop).text
    return (
        same
        and gap in ("", " ")
        and "-" not in (before, after)
        and not text.is_inside_word(loop.first, stop)
        and not text.words[second].glued
    )


def _most_repeats(source: Analysis) -> int:
    """How often the source repeats itself, whatever stands between: "no, no and no"."""
    content = [word.key for word in source.words if word.role in ("content", "number")]
    prose = [word.key for word in source.words if word.role != "punctuation" and word.role != "markup"]
    return max((loop.times for keys in (content, prose) for loop in _loops(keys)), default=1)


def _finding(loop: _Loop, severity: Severity, text: Analysis) -> Finding:
    phrase = text.span(loop.first, loop.first + loop.period).text
    return Finding(
        kind="repetition",
        severity=severity,
        translation=text.span(loop.first, loop.first + loop.period * loop.times),
        message=f"“{phrase}” comes {loop.times} times in a row.",
    )


def _stutter(pair: Pair) -> list[Finding]:
    """A loop inside one word: "Datenbankbankbankbank..."."""
    match = _STUTTER.search(pair.translation.masked)
    if not match or _STUTTER.search(pair.source.masked):
        return []
    message = f"“{match[1]}” comes {len(match[0]) // len(match[1])} times in a row."
    return [
        Finding(
            kind="repetition",
            severity="major",
            translation=Span.of(pair.translation.text, *match.span()),
            message=message,
        )
    ]
