"""Abbreviations that are made of a phrase's initials."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from qelens.text.words import Analysis, Word

_ABBREVIATION = regex.compile(r"\p{Lu}\p{Ll}?\p{Lu}[\p{Lu}\p{Ll}]{0,6}")
_LOWER_CASE = regex.compile(r"\p{Ll}")
_MOST_LETTERS = 12
_DEFINITION = regex.compile(r"[(（]\p{Lu}")


def may_have_abbreviation(text: str) -> bool:
    return _ABBREVIATION.search(text) is not None


@lru_cache(maxsize=50_000)
def letters_of(word: Word) -> str | None:
    """The initials in an abbreviation such as `PBoC` or `EFBNs`, folded; None for other words."""
    text = word.text
    if text.islower() or not _ABBREVIATION.fullmatch(text):
        return None
    return _LOWER_CASE.sub("", text).casefold()


def initials_of(words: Sequence[Word]) -> str:
    """An abbreviation among the words gives all its letters: `AML/CFT Guideline` is AMLCFTG."""
    return "".join(letters_of(word) or word.folded[0] for word in words if word.role == "content")


def may_define(text: str) -> bool:
    return ("(" in text or "（" in text) and _DEFINITION.search(text) is not None


def definitions(text: Analysis) -> Iterator[tuple[int, int]]:
    """For each `Long Form (LF)`: the position of its first word, and that of the abbreviation."""
    words = text.words
    for place in range(2, len(words) - 1) if may_define(text.text) else ():
        if (words[place - 1].folded, words[place + 1].folded) != ("(", ")"):
            continue
        letters = letters_of(words[place]) or ""
        for first in range(place - 3, max(place - 2 * len(letters) - 2, -1), -1):
            if words[first].folded[0] == letters[:1] and _abbreviates(letters, words[first : place - 1]):
                yield first, place
                break


def _abbreviates(letters: str, words: Sequence[Word]) -> bool:
    """The first and the last word give their initials. Any may give more, as `Interbank` does in HIBOR."""
    pattern = "".join(
        f"(?:{regex.escape(word.folded[0])}"
        + "".join(f"{regex.escape(letter)}?" for letter in word.folded[1:_MOST_LETTERS] if letter in letters)
        + (")" if place in (0, len(words) - 1) else ")?")
        for place, word in enumerate(words)
    )
    return regex.fullmatch(pattern, letters) is not None
