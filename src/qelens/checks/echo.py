"""Two things in the source that have become the same thing twice: "design and design"."""

import re
from functools import cache
from operator import is_

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.locales import locale_of

# A phrase, a short word, and the phrase again at the end of a clause.
_ECHO = re.compile(r"(?<![\w-])((?:[^\W\d]{1,20} )?[^\W\d]{4,30}),? ([^\W\d]{1,5}) \1(?![\w-]| \w)")


def check(pair: Pair) -> list[Finding]:
    translation, words = pair.translation, pair.translation.words
    # A quick test: a word comes again soon.
    if not any(any(map(is_, words, words[step:])) for step in (2, 3, 4)):
        return []
    for match in _ECHO.finditer(translation.masked):
        if match[2] in _conjunctions(translation.language) and _lists_different_things(pair):
            message = f"“{match[1]}” stands twice, where the source names two different things."
            span = Span.of(translation.text, *match.span())
            return [Finding(kind="repetition", severity="minor", translation=span, message=message)]
    return []


def _lists_different_things(pair: Pair) -> bool:
    """Not "bigger and bigger", for "immer größer" or for "größer und größer"."""
    words = pair.source.words
    keys = [word.key for word in words if word.role == "content"]
    conjunctions = _conjunctions(pair.source.language)
    return len(set(keys)) == len(keys) and any(word.folded in conjunctions for word in words)


@cache
def _conjunctions(language: str) -> frozenset[str]:
    """Its words for "and" and "or"."""
    patterns = locale.list_patterns if (locale := locale_of(language)) else {}
    pairs = (patterns[style].get("2", "") for style in ("standard", "or") if style in patterns)
    return frozenset(pattern.format("", "").strip() for pattern in pairs)
