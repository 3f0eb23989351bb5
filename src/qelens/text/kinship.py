"""How a word of a text is related to a word of a term: as an inflection, as a derivation, or not at all."""

import re
from functools import lru_cache

from qelens.text.analysis import analyser_for
from qelens.text.languages import base_language
from qelens.text.morphology import has_attached_prefix, shared_length
from qelens.text.words import Word

# These make a verb perfective and leave its meaning alone.
_ASPECT_PREFIXES = {
    "ru": ("с", "от", "по", "на", "за", "про"),
    "uk": ("з", "с", "від"),
    "pl": ("z", "s", "za"),
}
# What a noun takes to serve as an adjective or to name an action, where Snowball does not cut it.
_EXTENSIONS = {
    "cs": "(?:ov|n|sk)[ýáéíoů].{0,3}",
    "de": "ier(?:en|t|ung).{0,2}",
    "fr": "(?:ure|age)s?",
    "nl": "e(?:ren|ring|erd).{0,2}",
    "pl": "(?:ow|n|sk)[yaeiąo].{0,3}",
    "ru": "(?:ь?н|[ое]в|ь?ск)[аоуыи][еийюямхг].?|(?:инг|аци|иров).{0,7}",
    "uk": "(?:ь?н|[ое]в|ськ)[аеиіоу].{0,2}",
}
# What a verb's two aspects put after one root: удалить, удалять.
_ASPECT_SUFFIXES = {
    "cs": "(?:ov|áv|ív)?[aiěe]t",
    "pl": "(?:ow|yw|iw)?[aiye]ć",
    "ru": "л?(?:ов|[ыи]?в)?[аяиеы]?ть(?:ся)?",
    "uk": "л?(?:[ую]?в)?[аяиі]ти(?:ся)?",
}
_GERMAN_ADJECTIVE_ENDING = re.compile("e[mnrs]?$")
_LONGEST_ENDING = 4


def is_inflection(word: Word, term_word: Word) -> bool:
    """For two words that share a key: whether they are the same word, and not merely related."""
    if word.key != term_word.key:
        return True
    if word.role != term_word.role and word.role == "function":
        return False
    # The lemma of a compound's part is a guess: the end of `Werkzeuge` reads as `Zeuge`.
    if word.lemma is None or term_word.lemma is None or (word.glued and term_word.glued):
        return True
    return not {word.folded, word.lemma}.isdisjoint((term_word.folded, term_word.lemma))


@lru_cache(maxsize=50_000)
def clues(word: Word) -> frozenset[str]:
    """Words that are akin have one of these in common, which is quicker to test."""
    lemma = word.lemma or word.folded
    return frozenset(
        (word.key, word.stem or word.key, word.folded[:3], lemma[:3], lemma[-4:], *word.other_keys)
    )


class Kinship:
    def __init__(self, language: str) -> None:
        self._base = base_language(language)
        self._morphology = analyser_for(language).morphology
        self._extension = re.compile(_EXTENSIONS.get(self._base, "(?!)"))
        self._verb = re.compile(f"(.{{4,}}?){_ASPECT_SUFFIXES.get(self._base, '(?!)')}")

    def is_form(self, word: Word, term_word: Word) -> bool:
        """Whether the two are inflections of one word."""
        if word.key == term_word.key:
            return is_inflection(word, term_word) or self._is_declined_alike(word, term_word)
        return _shares_a_reading(word, term_word) or self._is_declined_alike(word, term_word)

    def is_akin(self, word: Word, term_word: Word) -> bool:
        """Whether a reader would take `word` for the term's, inflected or closely derived."""
        if word.key == term_word.key or word.folded == term_word.folded or word.lemma == term_word.folded:
            return True
        if word.role != "content":
            return False
        if _shares_a_reading(word, term_word) or (word.stem and word.stem == term_word.stem):
            return True
        if word.folded[:3] != term_word.folded[:3]:
            return self._has_prefix(word, term_word)
        return (
            self._is_extension(word, term_word)
            or self._shares_verb_root(word, term_word)
            or self._differs_in_ending(word, term_word)
            or self._has_prefix(word, term_word)
        )

    def _is_declined_alike(self, word: Word, term_word: Word) -> bool:
        """The German dictionary lists some forms of a participle as words of their own."""
        if self._base != "de" or word.folded[:4] != term_word.folded[:4] or word.glued:
            return False
        found, wanted = (_GERMAN_ADJECTIVE_ENDING.sub("", each.folded) for each in (word, term_word))
        return found == wanted and found.endswith(("t", "nd", "en")) and term_word.text.islower()

    def _has_prefix(self, word: Word, term_word: Word) -> bool:
        if self._base in ("ar", "he"):
            return len(term_word.folded) > 2 and has_attached_prefix(word.folded, term_word.folded)
        if not (word.lemma and term_word.lemma and self._base in _ASPECT_PREFIXES):
            return False
        shorter, longer = sorted((word.lemma, term_word.lemma), key=len)
        is_verb = shorter.endswith(("ть", "ти", "ć"))
        return is_verb and longer.removesuffix(shorter) in _ASPECT_PREFIXES[self._base]

    def _shares_verb_root(self, word: Word, term_word: Word) -> bool:
        found, wanted = (self._verb.fullmatch(each.lemma or "") for each in (word, term_word))
        return bool(found and wanted and found[1] == wanted[1])

    def _is_extension(self, word: Word, term_word: Word) -> bool:
        root = term_word.folded.rstrip("aоаьe")
        if len(root) < 3 or len(term_word.folded) < 4 or not word.folded.startswith(root):
            return False
        rest = word.folded[len(root) :]
        # A German compound drops a final e: Farb-verlauf.
        drops_e = self._base == "de" and len(root) > 3 and len(rest) > 4 and term_word.folded == f"{root}e"
        if drops_e and (self._morphology.lemma(rest.capitalize()) or "").istitle():
            return True
        return self._extension.fullmatch(rest) is not None

    def _differs_in_ending(self, word: Word, term_word: Word) -> bool:
        """A dictionary may take a form for that of another word, or lack it. Then the spelling decides."""
        found, wanted = word.folded, term_word.folded
        if found[:3] != wanted[:3] or len(wanted) < 3:
            return False
        if self._is_declined_alike(word, term_word):
            return True
        are_listed = word.lemma and term_word.lemma
        if are_listed and self._base in ("de", "en", "fr"):
            return False
        shared = shared_length(found, wanted)
        has_ending = shared >= max(4, len(wanted) - 2) and len(found) - shared <= _LONGEST_ENDING
        return self._morphology.stem(found) == self._morphology.stem(wanted) or (
            has_ending and not are_listed and self._base != "en"
        )


def _shares_a_reading(word: Word, other: Word) -> bool:
    return other.key in word.other_keys or word.key in other.other_keys
