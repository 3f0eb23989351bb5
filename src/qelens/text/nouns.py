"""Whether a word is used as a noun or as a name. Terminologists list those, and seldom verbs or adjectives.

Each word has a `Cue`, and a use is judged by its own cue and its two neighbours'. That can be done for one
word or, by indexing `evidence_table` with arrays, for a whole memory.
"""

from enum import IntEnum, auto
from functools import cache

from qelens.text.abbreviations import letters_of
from qelens.text.languages import base_language
from qelens.text.words import Analysis, Word


class Cue(IntEnum):
    OTHER = 0
    # For German, which marks its nouns.
    NOUN = auto()
    NO_NOUN = auto()
    # For languages where a dictionary's tag or an ending is all there is to go by.
    MAY_BE_NOUN = auto()
    SELDOM_NOUN = auto()
    # For English, where the same form is a noun or a verb by its place.
    BASE_FORM = auto()
    PLURAL = auto()
    PARTICIPLE = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    BEFORE_VERB = auto()


_ENGLISH = {
    word: cue
    for cue, words in {
        Cue.DETERMINER: """a an the this these those each every any all some no another your my our their its
            it""",
        Cue.PREPOSITION: "of in on at for from with without by about into per between under",
        Cue.BEFORE_VERB: """to can cannot could may might must shall should will would please not t you we i
            they who be is are was were been very""",
    }.items()
    for word in words.split()
}
_ENGLISH_CONTENT = (Cue.BASE_FORM, Cue.PLURAL, Cue.PARTICIPLE)
_SENTENCE_ENDS = frozenset(".!?:#*•-–")


def cue_of(word: Word, language: str) -> Cue:
    language = base_language(language)
    if word.role != "content":
        return _ENGLISH.get(word.folded, Cue.OTHER) if language == "en" else Cue.OTHER
    if language == "en":
        is_inflected = word.lemma not in (None, word.folded)
        if not word.nominal or (is_inflected and not word.folded.endswith("s")):
            return Cue.PARTICIPLE
        return Cue.PLURAL if is_inflected else Cue.BASE_FORM
    if language == "de":
        return Cue.NOUN if word.nominal else Cue.NO_NOUN
    return Cue.MAY_BE_NOUN if word.nominal else Cue.SELDOM_NOUN


@cache
def _evidence(before: Cue, own: Cue, after: Cue) -> float:
    """From -1, surely no noun, to 1."""
    if own not in _ENGLISH_CONTENT:
        return {Cue.NOUN: 0.5, Cue.NO_NOUN: -0.5, Cue.MAY_BE_NOUN: 0.25, Cue.SELDOM_NOUN: -0.25}.get(own, 0.0)
    if before == Cue.BEFORE_VERB or (own == Cue.PARTICIPLE and after not in _ENGLISH_CONTENT):
        return -1.0
    is_introduced = before in (Cue.DETERMINER, Cue.PREPOSITION)
    if after == Cue.DETERMINER and not is_introduced:
        return -1.0
    if own == Cue.PLURAL:
        return 1.0
    if after in _ENGLISH_CONTENT:
        return -0.3
    # After a participle it may be an adverb or a preposition, as in `saved due to`.
    return 1.0 if is_introduced or before in (Cue.BASE_FORM, Cue.PLURAL) else 0.0


def evidence_table() -> list[list[list[float]]]:
    """By the cues before, of and after a word."""
    return [[[_evidence(before, own, after) for after in Cue] for own in Cue] for before in Cue]


def noun_evidence(text: Analysis, place: int) -> float:
    before, own, after = (
        cue_of(text.words[near], text.language) if 0 <= near < len(text.words) else Cue.OTHER
        for near in (place - 1, place, place + 1)
    )
    return _evidence(before, own, after)


def is_capitalised(word: Word, language: str) -> bool:
    """German spells every noun with a capital, so there it says nothing of one that the dictionary has."""
    if base_language(language) == "de" and (word.lemma or word.glued):
        return letters_of(word) is not None
    return word.text[0].isupper()


def is_name_at(text: Analysis, place: int) -> bool:
    """A capital at the start of a sentence says nothing."""
    word = text.words[place]
    if word.role != "content" or not is_capitalised(word, text.language):
        return False
    return letters_of(word) is not None or (place > 0 and not ends_sentence(text.words[place - 1]))


def ends_sentence(word: Word) -> bool:
    """The next word has a capital whether or not it is a name."""
    return word.folded in _SENTENCE_ENDS
