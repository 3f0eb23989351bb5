"""Chinese: word boundaries, parts of speech, and Traditional characters read as Simplified."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import regex

from qelens.lazy import lazy_pattern
from qelens.text import unspaced

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# `re` takes a millisecond to compile each range this wide, and is then the faster at `findall`.
_HAN = regex.compile(f"[{HAN}]")
_RUNS = lazy_pattern(f"([{HAN}]+)|( *[^ {HAN}]+ *| +)")


class _Simplified(dict[int, str]):
    """One character for one, so that offsets hold."""

    def __missing__(self, code: int) -> str:
        simplified = _converter("t2s").convert(chr(code))
        self[code] = simplified if len(simplified) == 1 else chr(code)
        return self[code]


_SIMPLIFIED = _Simplified()
_CHARSETS = {"Hans": ("t2s", "gb2312"), "Hant": ("s2t", "big5"), "Jpan": ("s2t", "cp932")}


@cache
def _converter(direction: str):  # type: ignore[no-untyped-def]
    import opencc

    return opencc.OpenCC(direction)


@cache
def _jieba() -> Any:
    """Importing it loads its dictionary."""
    import rjieba

    return rjieba


def simplify(text: str) -> str:
    return text.translate(_SIMPLIFIED)


def characters_foreign_to(script: str, text: str) -> set[str]:
    """Those that only the other of Hans and Hant has. For Jpan, those that only Hans has."""
    return {character for character in set(text) if _is_foreign(script, character)}


@cache
def _is_foreign(script: str, character: str) -> bool:
    """A converter also changes characters that both have, such as 台 and 后, so it is not enough."""
    direction, charset = _CHARSETS[script]
    if character.encode(charset, "ignore") or not _HAN.match(character):
        return False
    return bool(_converter(direction).convert(character) != character)


def split_pieces(text: str) -> list[str]:
    """Chinese words, and whatever lies between them, cut at spaces. Joined, they give `text` back."""
    pieces: list[str] = []
    for run, other in _RUNS.findall(text):
        if other:
            pieces.append(other)
        else:
            pieces += _cut(run) if len(run) > 1 else run
    return pieces


def _cut(run: str) -> list[str]:
    simplified = simplify(run)
    # Without guessing at unknown words, a term is cut the same way in every sentence.
    words: list[str] = _jieba().cut(simplified, False)
    if simplified == run:
        return words
    return [run[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]


def part_of_speech(word: str) -> str:
    """The first letter of the dictionary's tag: n for nouns, v for verbs, and so on."""
    tags = _jieba().tag(word, False)
    tag: str = tags[-1][1]
    return "n" if tag in ("vn", "an") or len(tags) > 1 else tag[0]


def is_function_word(word: str, tag: str) -> bool:
    """Conjunctions and particles; prepositions and pronouns too, whose tags some nouns wrongly have."""
    if tag == "r":
        return word[0] != "本"
    return tag in "ceuy" or (tag == "p" and (len(word) > 1 or word in "从与于向往跟据因按用比自"))


def compound_cuts(word: str) -> list[int]:
    return unspaced.compound_cuts(word, _jieba().has_word)
