"""Words that the translation says twice, close together, where the source repeats nothing."""

import re
from functools import cache
from itertools import pairwise
from operator import is_

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.analysis import Analysis, Word
from qelens.text.locales import locale_of

# A phrase, a short word, and the phrase again at the end of a clause.
_LISTED_TWICE = re.compile(r"(?<![\w-])((?:[^\W\d]{1,20} )?[^\W\d]{4,30}),? ([^\W\d]{1,5}) \1(?![\w-]| \w)")
# In words between the two, and in characters. Shorter phrases are often grammar that no list has.
_FARTHEST, _SHORTEST = 8, 9


def check(pair: Pair) -> list[Finding]:
    words = pair.translation.words
    if len(set(words)) == len(words):
        return []
    found = _listed_twice(pair) or _said_twice(pair.translation)
    if not found or _repeats_a_word(pair.source):
        return []
    span, phrase = found
    message = f"“{phrase}” stands twice, and the source repeats nothing."
    return [Finding(kind="repetition", severity="minor", translation=span, message=message)]


def _listed_twice(pair: Pair) -> tuple[Span, str] | None:
    """Two things that became one: "design and design". Not "bigger and bigger", for "immer größer"."""
    text = pair.translation
    # A quick test: a word comes again soon.
    if any(any(map(is_, text.words, text.words[step:])) for step in (2, 3, 4)):
        for match in _LISTED_TWICE.finditer(text.masked):
            is_list = match[2] in _conjunctions(text.language)
            if is_list and any(
                word.folded in _conjunctions(pair.source.language) for word in pair.source.words
            ):
                return Span.of(text.text, *match.span()), match[1]
    return None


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


def _repeats_a_word(text: Analysis) -> bool:
    keys = [word.key for word in text.words if word.role == "content"]
    return len(set(keys)) < len(keys)


@cache
def _conjunctions(language: str) -> frozenset[str]:
    """Its words for "and" and "or"."""
    patterns = locale.list_patterns if (locale := locale_of(language)) else {}
    pairs = (patterns[style].get("2", "") for style in ("standard", "or") if style in patterns)
    return frozenset(pattern.format("", "").strip() for pattern in pairs)
