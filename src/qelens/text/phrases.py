"""What grammar may change in a term of several words, and what makes it another term."""

from collections.abc import Sequence
from itertools import pairwise

from qelens.text.words import Word

_NEGATIONS = frozenset("no non not without nicht ohne sans sin не без 不 非 无 未".split())
_ADJECTIVE_OR_VERB_ENDINGS = {
    "cs": ("ý", "í", "t"),
    "pl": ("y", "i", "ć"),
    "ru": ("ый", "ий", "ой", "ть", "ся", "ти"),
    "uk": ("ий", "ій", "ти", "ся"),
}
_INFINITIVE_ENDINGS = {
    "cs": ("t",),
    "de": ("en", "ln", "rn", "tun", "sein"),
    "es": ("r", "rse"),
    "fr": ("er", "ir", "re"),
    "it": ("re", "rsi"),
    "nl": ("en", "aan", "zijn"),
    "pl": ("ć", "c"),
    "pt": ("r",),
    "ru": ("ть", "ти", "чь", "ться", "тись"),
    "uk": ("ти", "тися", "тись"),
}
_CONJUNCTIONS = frozenset("and or e et o ou u y и или або і й a i lub oraz nebo".split())
# In these, only a compound's last part is inflected.
_FIXED_LINKS = ("da", "de", "nb", "nl", "nn", "no", "sv")


def is_filler(word: Word) -> bool:
    return word.role == "function" or word.folded == "'"


def essential_positions(words: Sequence[Word]) -> list[int]:
    """The words that carry a term. Single letters do, as in `type B`, unless they are elided articles."""
    essential = [
        at
        for at, (word, following) in enumerate(zip(words, [*words[1:], None], strict=False))
        if not is_filler(word)
        or (word.text.isupper() and not (following and following.folded == "'"))
        or word.folded in _NEGATIONS
    ]
    return essential or list(range(len(words)))


def is_another_term(language: str, words: Sequence[Word], found: Sequence[int], term: Sequence[Word]) -> bool:
    """Whether a term's essential words, at `found` in a text, are joined so as to say something else."""
    wanted = essential_positions(term)
    if language in _FIXED_LINKS:
        # Endedatum for Enddatum.
        return any(
            term[there].glued and words[here].glued and words[here - 1].folded != term[there - 1].folded
            for (before, here), there in zip(pairwise(found), wanted[1:], strict=True)
            if here == before + 1
        )
    endings = _ADJECTIVE_OR_VERB_ENDINGS.get(language)
    return any(_has_noun(words[before + 1 : here], endings) for before, here in pairwise(found))


def _has_noun(gap: Sequence[Word], endings: tuple[str, ...] | None) -> bool:
    """A noun put in between makes a narrower term, where an adjective only describes this one."""
    inserted = [word for word in gap if not is_filler(word)]
    if not inserted or any(word.role != "content" for word in inserted):
        return False
    if not _CONJUNCTIONS.isdisjoint(word.folded for word in gap):
        return False
    if endings is None:
        # As in `date de calcul de facturation`.
        return is_filler(gap[0]) and is_filler(gap[-1])
    return all(word.lemma and not word.lemma.endswith(endings) for word in inserted)


def may_be_verb(language: str, term: Sequence[Word]) -> bool:
    """False only where a language's infinitives show it."""
    endings = _INFINITIVE_ENDINGS.get(language)
    return endings is None or any(word.folded.endswith(endings) for word in term)
