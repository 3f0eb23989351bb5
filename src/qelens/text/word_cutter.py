"""Word boundaries in Thai, Lao, Khmer and Burmese, by ICU's dictionaries."""

from collections.abc import Container
from functools import lru_cache
from itertools import accumulate, pairwise

import regex
from icu4py.breakers import WordBreaker

from qelens.text.unspaced import ACCELERATOR, SCRIPTS, compound_cuts

_ACCELERATOR = regex.compile(ACCELERATOR)
_MARKED_CHARACTER = regex.compile(f".(?:{ACCELERATOR})?")
# What ICU leaves over of a word that it does not know: a lone consonant, perhaps a silenced one, or a vowel.
_LEFTOVER = regex.compile(
    r"[[\p{Thai}\p{Lao}\p{Khmer}]--[ๆໆៗฯឬឮ]][์໌៍់]?|\p{Myanmar}\u1037?\u103a\p{M}*|[\p{M}ะาำະາຳ].*", regex.V1
)
# No word starts with a mark, a vowel or a silenced consonant, nor ends with what belongs to the next letter.
_BROKEN_OFF = regex.compile(r"^(?:[\p{M}ะาำະາຳ]|.\u1037?[\u103a์໌៍់])|[\u17d2\u1039เ-ไເ-ໄ]$")
# A consonant with its vowels, some of which are written before it: ปิด (close) is not in เปิด (open).
_LETTER = regex.compile(r"[เ-ไເ-ໄ]?\X[ะาະາ]*")
_SHORTEST_PART = 3


class WordCutter:
    def __init__(self, language: str, function_words: Container[str]) -> None:
        self._language = language
        self._function_words = function_words
        letter = rf"[\p{{{SCRIPTS[language]}}}&&[\p{{L}}\p{{M}}]]"
        self.run = regex.compile(rf"((?:{letter}++(?:{ACCELERATOR})?)++)", regex.V1)
        self._words = lru_cache(20_000)(self._cut)
        self._parts = lru_cache(20_000)(self._split_function_word)

    def split_pieces(self, text: str) -> list[str]:
        """The language's words, and whatever lies between runs of them. Joined, they give `text` back."""
        pieces: list[str] = []
        for index, run in enumerate(self.run.split(text)):
            pieces += self._words(run) if index % 2 else [run]
        return pieces

    @staticmethod
    def spell(word: str) -> str:
        """A key letter by letter, which is the same however a sentence was cut."""
        return " ".join(_LETTER.findall(word))

    def compound_cuts(self, word: str) -> list[int]:
        return [] if _ACCELERATOR.search(word) else compound_cuts(word, self._is_word, _SHORTEST_PART)

    def _cut(self, run: str) -> list[str]:
        bare = _ACCELERATOR.sub("", run)
        words: list[str] = []
        for word in WordBreaker(bare, self._language):
            if words and len(word) < 5 and _LEFTOVER.fullmatch(word):
                words[-1] += word
            else:
                words += self._parts(word)
        if bare == run:
            return words
        characters = _MARKED_CHARACTER.findall(run)
        return ["".join(characters[a:b]) for a, b in pairwise(accumulate(map(len, words), initial=0))]

    def _split_function_word(self, word: str) -> list[str]:
        """The dictionaries list phrases such as មានឈ្មោះ (has a name), which would hide the noun."""
        for cut in range(2, len(word) - 3):
            if word[:cut] in self._function_words and self._is_word(word[cut:]):
                return [word[:cut], word[cut:]]
        return [word]

    def _is_word(self, text: str) -> bool:
        """ICU has no way to ask, and leaves an unknown word whole. Said twice, only a known one is parted."""
        return not _BROKEN_OFF.search(text) and list(WordBreaker(text * 2, self._language)) == [text, text]
