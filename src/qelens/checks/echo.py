"""Words that the translation says twice, where the source has no such repeat."""

import re
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import pairwise
from operator import is_

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.locales import locale_of
from qelens.text.words import Analysis, Word

# A phrase, a short word, and the phrase again at the end of a clause.
_LISTED_TWICE = re.compile(r"(?<![\w-])((?:[^\W\d]{1,20} )?[^\W\d]{4,30}),? ([^\W\d]{1,5}) \1(?![\w-]| \w)")
# In characters, as that pattern has it.
_LONGEST_ITEM = 51
# In words between the two, and in characters. Shorter phrases are often grammar that no list has.
_FARTHEST, _SHORTEST = 8, 9
# So many content words, twice, need half as many twice in the source.
_LONG = 8


def check(pair: Pair) -> list[Finding]:
    if not (repeats := pair.translation.repeats):
        return []
    found = _listed_twice(pair) or (_said_twice(pair.translation) if pair.translation.repeats_two else None)
    if found and not _repeats(pair.source, 1):
        return [_finding(*found)]
    found = _long_repeat(pair.translation) if repeats >= _LONG else None
    return [_finding(*found)] if found and not _repeats(pair.source, _LONG // 2) else []


def _finding(span: Span, phrase: str) -> Finding:
    message = f"“{phrase}” stands twice, and the source has no such repeat."
    return Finding(kind="repetition", severity="minor", translation=span, message=message)


def _listed_twice(pair: Pair) -> tuple[Span, str] | None:
    """Two things that became one: "design and design". Not "bigger and bigger", for "immer größer"."""
    text = pair.translation
    if _may_list_twice(text) and any(any(map(is_, text.words, text.words[step:])) for step in (2, 3, 4)):
        for match in _LISTED_TWICE.finditer(text.masked):
            is_list = match[2] in _conjunctions(text.language)
            if is_list and any(
                word.folded in _conjunctions(pair.source.language) for word in pair.source.words
            ):
                return Span.of(text.text, *match.span()), match[1]
    return None


def _may_list_twice(text: Analysis) -> bool:
    """A quick test: the letters before a conjunction come again soon after it."""
    for conjunction in _spaced_conjunctions(text.language):
        if conjunction in text.masked:
            for before, after in pairwise(text.masked.split(conjunction)):
                if before.removesuffix(",")[-4:] in after[:_LONGEST_ITEM]:
                    return True
    return False


def _said_twice(text: Analysis) -> tuple[Span, str] | None:
    """Two content words that come again: "puts the par value before the par value"."""
    seen: dict[tuple[Word, Word], int] = {}
    for at, both in enumerate(pairwise(text.words)):
        is_again = both in seen and at - seen[both] <= _FARTHEST
        if is_again and all(word.role == "content" for word in both) and text.gap_before(at + 1) == " ":
            span = text.span(at, at + 2)
            if len(span.text) >= _SHORTEST:
                return span, span.text
        seen[both] = at
    return None


def _long_repeat(text: Analysis) -> tuple[Span, str] | None:
    # Shorter ones may be single characters of a script with no spaces.
    places = [at for at, word in enumerate(text.words) if word.role == "content" and len(word.text) > 2]
    if not (first := _repeated_run([text.words[at] for at in places], _LONG)):
        return None
    span = text.span(places[first], places[first + _LONG - 1] + 1)
    return span, f"{span.text[:40]}…"


def _repeats(text: Analysis, length: int) -> bool:
    """Whether so many content words in a row come twice."""
    return bool(_repeated_run([word.key for word in text.words if word.role == "content"], length))


def _repeated_run(items: Sequence[Hashable], length: int) -> int | None:
    """Where a run of this length first comes again."""
    seen: dict[tuple[Hashable, ...], int] = {}
    runs = enumerate(zip(*(items[first:] for first in range(length)), strict=False))
    return next((at for at, run in runs if seen.setdefault(run, at) <= at - length), None)


@cache
def _spaced_conjunctions(language: str) -> list[str]:
    return [f" {word} " for word in _conjunctions(language)]


@cache
def _conjunctions(language: str) -> frozenset[str]:
    """Its words for "and" and "or"."""
    patterns = locale.list_patterns if (locale := locale_of(language)) else {}
    pairs = (patterns[style].get("2", "") for style in ("standard", "or") if style in patterns)
    return frozenset(pattern.format("", "").strip() for pattern in pairs)
