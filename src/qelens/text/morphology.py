"""The forms of one word: its folded spelling, its lemma and its stem."""

import threading
import unicodedata
from itertools import takewhile
from operator import eq

import Stemmer

from qelens.cache import version_of
from qelens.lazy import lazy, lazy_pattern
from qelens.text import chinese, dictionaries

# Accelerator marks, soft hyphens, joiners, and the vowel signs that Arabic and Hebrew mostly omit.
_SILENT = lazy_pattern("[&_~\u00ad\u200b-\u200f\u2060\u0591-\u05c7\u0640\u064b-\u065f]")
_VARIANT_LETTERS = str.maketrans({"ё": "е", "ı": "i", "\u0307": None, "ş": "ș", "ţ": "ț", "’": "'"})
_HAS_VARIANT = lazy_pattern(f"[{''.join(map(chr, _VARIANT_LETTERS))}]")
_STEMMER_NAMES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}
# Plurals that mean something else than their dictionary singular.
_OWN_LEMMAS = ("daten", "données", "данные", "dati", "datos", "dados", "media")

_KOREAN_ENDING = lazy_pattern(
    "(?:(?<=.)(?:에서|에게|으로|을|를|은|는|에|입니다)"
    "|(?<=..)(?:부터|까지|처럼|보다|[이가의로와과도만들할한함된됨]|[하되했됩합해][가-힣]{0,4}))$"
)
_SEMITIC_PREFIX = lazy_pattern("^(?:[وف]?(?:[بك]?ال|لل)(?=..)|ו?[בלמשכ]?ה(?=...))")
_ONE_LETTER_PREFIX = lazy_pattern("[وف]?[بلك]?|ו?(?:כ?ש)?[בלמכ]?")
# A listed word that may be a preposition and a noun all the same. Most Hebrew infinitives are not.
_LIKELY_PREPOSITION = lazy_pattern("(?!ל..ו.$)[בלبل]")
# Endings of forms that a dictionary lacks, or gives to another word, and those of their lemmas.
_IRREGULAR_ENDINGS = {
    "de": "izen>ix izes>ix izes>ex ices>ix ices>ex een>us sen>sis xen>xis emen>ema anten>as mata>ma",
    "en": "xes>xis ses>sis lves>lf eaves>eaf ives>ife ices>ix ices>ex ae>a ii>ius mata>ma",
    "he": "ת>ה",
    "nl": "ices>ix ices>ex ea>eum ici>icus ses>sis mata>ma",
}


class Morphology:
    """What is known about one language's words. With no dictionary or stemmer, forms stay as they are."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._stemmer_lock = threading.Lock()
        self._irregular = [pair.split(">") for pair in _IRREGULAR_ENDINGS.get(language, "").split()]
        self._irregular_endings = tuple(ending for ending, _ in self._irregular)
        try:
            self._stemmer = Stemmer.Stemmer(_STEMMER_NAMES.get(language, language), 0)
        except KeyError:
            self._stemmer = None

    @lazy
    def dictionary(self) -> dictionaries.Dictionary:
        is_needless = self.language in ("zh", "ja", "ko")
        return dictionaries.NO_DICTIONARY if is_needless else dictionaries.lemmas(self.language)

    @lazy
    def signature(self) -> str:
        """Names what makes this language's keys, so that keys made otherwise can be told apart."""
        tools = [dictionaries.VERSION if self.dictionary else "no-lemmatiser"]
        if self._stemmer:
            tools.append(f"snowball-{version_of('pystemmer')}")
        return "+".join(tools)

    def fold(self, word: str) -> str:
        """`word` without the differences that do not make another word."""
        if word.isascii() and word.isalnum():
            return word.lower()
        folded = plain(word).casefold()
        if _HAS_VARIANT.search(folded):
            folded = folded.translate(_VARIANT_LETTERS) or folded
        return chinese.simplify(folded) if self.language == "zh" and not folded.isascii() else folded

    def lemma(self, word: str) -> str | None:
        """The dictionary form, in its own letter case; None for an unknown word."""
        return self.lemma_of_plain(plain(word))

    def lemma_of_plain(self, word: str) -> str | None:
        lower, look_up = word.lower(), self.dictionary.get
        if lower in _OWN_LEMMAS:
            return word
        if self.language in ("ar", "he"):
            bare = _SEMITIC_PREFIX.sub("", word)
            lemma = look_up(bare) or look_up(word)
            return lemma or next(filter(None, map(look_up, _without_prefixes(bare))), None)
        # Only German spells nouns with a capital wherever they stand.
        return look_up(lower, self.language == "de" and word[:1].isupper())

    def known_starts(self, word: str) -> set[int]:
        """The lengths of the starts of a plain word that have a lemma, in a language that joins words."""
        lower = word.lower()
        starts = self.dictionary.prefixes(lower)
        if lower.startswith(_OWN_LEMMAS):
            starts += filter(lower.startswith, _OWN_LEMMAS)
        return set(map(len, starts))

    def other_readings(self, word: str) -> list[str]:
        """What else `word` may be a form of. A dictionary gives one lemma at most: Matrize for Matrizen."""
        guesses = []
        if word.endswith(self._irregular_endings):
            guesses = [word.removesuffix(old) + new for old, new in self._irregular if word.endswith(old)]
        unlisted = []
        if self.language in ("ar", "he"):
            listed = self.dictionary.get(word)
            if listed is None:
                unlisted = _without_prefixes(word)
            elif listed == word:
                return []
            elif len(word) > 3 and _LIKELY_PREPOSITION.match(word):
                guesses.append(word[1:])
        if not guesses:
            return unlisted
        return unlisted + [guess for guess in guesses if (self.lemma(guess) or "").lower() == guess.lower()]

    def stem(self, folded: str) -> str:
        if self.language == "ko":
            while (shorter := _KOREAN_ENDING.sub("", folded)) != folded:
                folded = shorter
        elif self.language == "ja":
            folded = folded.rstrip("ー") or folded
        elif self.language in ("ar", "he"):
            folded = _SEMITIC_PREFIX.sub("", folded)
        if self._stemmer is None:
            return folded
        with self._stemmer_lock:
            return self._stemmer.stemWord(folded) or folded


def shared_length(first: str, second: str) -> int:
    """How many characters two words start with in common."""
    return sum(takewhile(bool, map(eq, first, second)))


def has_attached_prefix(word: str, root: str) -> bool:
    """Arabic and Hebrew join prepositions to the next word, where no rule can tell them from its letters."""
    return word.endswith(root) and bool(_ONE_LETTER_PREFIX.fullmatch(word.removesuffix(root)))


def _without_prefixes(word: str) -> list[str]:
    return [word[cut:] for cut in range(1, min(len(word) - 2, 5)) if has_attached_prefix(word, word[cut:])]


def is_korean_particle(word: str) -> bool:
    """Particles stand alone after a word in another script."""
    return _KOREAN_ENDING.fullmatch(f"..{word}", 2) is not None


def plain(word: str) -> str:
    """`word` in its usual characters, with its letter case kept."""
    if word.isalnum() and (
        word.isascii() or (unicodedata.is_normalized("NFKC", word) and "\u0640" not in word)
    ):
        return word
    normal = unicodedata.normalize("NFKC", _SILENT.sub("", word) or word)
    # That takes the Thai and Lao vowel am apart, which nobody writes so.
    return normal.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")
