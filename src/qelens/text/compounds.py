"""Dividing closed compounds, such as Aufgabenprotokoll, into words that the dictionary knows."""

from functools import lru_cache
from os.path import commonprefix

from qelens.text.function_words import function_words
from qelens.text.morphology import Morphology

# What each language may put between two parts.
_LINKS = {
    "de": ("s", "es", "n", "en"),
    "nl": ("s", "en", "e"),
    "lb": ("s", "en"),
    **dict.fromkeys(("da", "nb", "nn", "no", "sv", "is"), ("s", "e")),
    **dict.fromkeys(("et", "fi", "hu"), ()),
}
COMPOUNDING_LANGUAGES = frozenset(_LINKS)

# Endings that happen to be words too.
_SUFFIXES = frozenset(
    {"bar", "haft", "heit", "isch", "keit", "lich", "los", "ion", "schaft", "chen", "ismus"}
)
_LONGEST_COMPOUND = 64


class CompoundSplitter:
    def __init__(self, morphology: Morphology) -> None:
        self._links = _LINKS[morphology.language]
        self._function_words = function_words(morphology.language)
        self._capital_nouns = morphology.language == "de"
        self._lemma = lru_cache(200_000)(morphology.lemma)
        self.parts = lru_cache(100_000)(self._parts)

    def _parts(self, word: str) -> tuple[tuple[int, str], ...]:
        """Each part's length, and the word to look it up as. A simple word is its own only part."""
        whole = ((len(word), word),)
        if not 7 <= len(word) <= _LONGEST_COMPOUND or not word.isalpha():
            return whole
        lemma = self._lemma(word)
        if lemma and lemma.lower() != word.lower():
            # Cut where the lemma is cut, so that every inflection of a word has the same parts.
            heads = self.parts(lemma)[:-1]
            cut = sum(length for length, _ in heads)
            if not heads or cut > min(len(commonprefix([word.lower(), lemma.lower()])), len(word) - 3):
                return whole
            return (*heads, (len(word) - cut, self._tail(word, cut)))
        # A word that the dictionary lists needs more to show that it is a compound: not Dia-gramm.
        for cut in range(4 if lemma else 3, len(word) - 2):
            if head := self._head(word[:cut]):
                tail = self._tail(word, cut)
                tail_parts = self.parts(tail)
                if len(tail_parts) > 1 or self._can_end(tail):
                    return ((cut, head), *tail_parts)
        return whole

    def _head(self, text: str) -> str | None:
        unlinked = [text.removesuffix(link) for link in self._links if len(text) - len(link) >= 3]
        for form in dict.fromkeys([text, *unlinked]):
            if self._lemma(form) and form.casefold() not in self._function_words:
                return form
        return None

    def _tail(self, word: str, cut: int) -> str:
        return word[cut:].capitalize() if word[0].isupper() else word[cut:]

    def _can_end(self, tail: str) -> bool:
        lemma = self._lemma(tail)
        if not lemma or lemma.lower() in _SUFFIXES or tail.casefold() in self._function_words:
            return False
        if self._capital_nouns and tail[0].isupper():
            return lemma[0].isupper()
        return len(lemma) >= 4
