"""Telling a language from those that are so like it that a system or a person may mix them up."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from qelens.text import dictionaries
from qelens.text.function_words import COMMON_LANGUAGES, function_words
from qelens.text.languages import base_language, script_of
from qelens.text.locales import locale_of
from qelens.text.morphology import plain
from qelens.text.words import Word

# A language, then those that turn up in its place.
_ROWS = """
    ar fa ur; az tr; be ru uk; bg ru mk; bs sl; ca es; cs sk; da nb sv; de nl; es pt ca it; et fi; fa ar ur;
    fi et; gl es pt; hr sl; it es; kk ru; ky ru; lt lv; lv lt; mk bg sr ru; mn ru; mr hi; nb da sv; ne hi;
    nl de; nn da sv; no da sv; pl cs; pt es; ru uk bg be; sk cs; sl hr; sr ru bg mk; sv da nb; tg ru; tr az;
    uk ru be; ur ar
"""
NEIGHBOURS = {language: others for language, *others in map(str.split, _ROWS.split(";"))}
# These share whole sentences with a widely used language.
_DIALECT_LIKE = "af an ast co fur fy gl gsw ia ie io lb li nds oc pap sc sco vec".split()
# Of the words, at least this share must speak for the neighbour.
_LEAST_SHARE = 0.25
_LEAST_MARGIN = 3
# With no dictionary of the language itself, this many must all be the neighbour's.
_FEWEST_WORDS = 5


def likelier_neighbour(words: Sequence[Word], tag: str) -> str | None:
    """A neighbour's dictionary is opened only when the language's own fails."""
    language = base_language(tag)
    if len(words) < 2 or script_of(tag) != script_of(language):
        return None
    spellings = _spellings(words)
    others = NEIGHBOURS.get(language, [])
    if (
        not dictionaries.lemmas(language)
        and len(spellings) >= _FEWEST_WORDS
        and language not in _DIALECT_LIKE
    ):
        for other in (*others, *_rivals(spellings)):
            if _is_all(other, spellings):
                return other
    if not others and not dictionaries.lemmas(language):
        return None
    strange = {word for word in spellings if _rules_out(language, word)}
    if len(strange) < max(2, _LEAST_SHARE * len(spellings)):
        return None
    if len(strange) > len(spellings) / 2 and dictionaries.lemmas(language) and language not in _DIALECT_LIKE:
        others = [*others, *_rivals(strange)]
    margins = {other: _margin(spellings, strange, language, other) for other in others}
    best = max(margins, key=margins.__getitem__, default=None)
    return best if best and margins[best] >= max(_LEAST_MARGIN, _LEAST_SHARE * len(spellings)) else None


def _rivals(spellings: set[str]) -> list[str]:
    """The widely used languages that have two of these among their function words."""
    return [other for other in COMMON_LANGUAGES if len(spellings & function_words(other)) >= 2]


def _spellings(words: Sequence[Word]) -> set[str]:
    """Less the parts of compounds, and names as far as a capital tells."""
    whole = (word for word, after in pairwise([*words, None]) if word and not (after and after.glued))
    return {
        plain(word.text).lower()
        for word in whole
        if not word.glued
        and not (len(word.text) == 1 and word.text.isascii())
        and (word is words[0] or not word.text[0].isupper())
    }


def _margin(spellings: set[str], strange: set[str], language: str, other: str) -> float:
    """Dictionaries have gaps, so a word that speaks for the language itself counts for more."""
    weights = [_weight(word, language, other) for word in strange]
    against = sum(_rules_out(other, word) and _attests(language, other, word) for word in spellings - strange)
    return sum(weights) - 3 * against


def _weight(word: str, language: str, other: str) -> float:
    if not _attests(other, language, word):
        return -0.5
    # The Galician dictionary is small, and the language has Portuguese grammar words and Spanish spelling.
    if language == "gl":
        return 2 if other == "es" and word in function_words("es") - function_words("pt") else 0.6
    return 2 if word in function_words(other) or not _alphabet(language).issuperset(word) else 1


def _is_all(language: str, spellings: set[str]) -> bool:
    grammar = {word for word in spellings & function_words(language) if len(word) > 1}
    return len(grammar) >= 2 and all(_is_listed(language, word) for word in spellings)


@lru_cache(maxsize=100_000)
def _rules_out(language: str, word: str) -> bool:
    if len(word) > 1 and dictionaries.lemmas(language):
        return not _is_listed(language, word)
    return not _alphabet(language).issuperset(word)


def _attests(language: str, rival: str, word: str) -> bool:
    """By the dictionary or, where there is none, by a letter that the rival lacks."""
    if not _alphabet(language).issuperset(word):
        return False
    if len(word) > 1 and dictionaries.lemmas(language):
        return _is_listed(language, word)
    return not _alphabet(rival).issuperset(word)


def _is_listed(language: str, word: str) -> bool:
    return len(word) == 1 or word in function_words(language) or word in dictionaries.lemmas(language)


@cache
def _alphabet(language: str) -> frozenset[str]:
    """The letters in CLDR's names for countries, languages and currencies, which leave out very few."""
    locale = locale_of(language)
    tables = (locale.territories, locale.languages, locale.currency_names, locale.scripts) if locale else ()
    counts = Counter("".join(name for table in tables for name in table.values()).lower())
    # Names in Latin letters keep a foreign one here and there.
    fewest = 3 if script_of(language) == "Latn" else 1
    return frozenset(
        [*(letter for letter in counts if counts[letter] >= fewest or letter.isascii()), *"'’\u200c"]
    )
