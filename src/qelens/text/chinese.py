"""Chinese: word boundaries, parts of speech, and Traditional characters read as Simplified."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import regex

from qelens.cache import kept, version_of
from qelens.lazy import lazy_pattern
from qelens.text import unspaced

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
# `re` takes a millisecond to compile each range this wide, and is then the faster at `findall`.
_HAN = regex.compile(f"[{HAN}]")
_RUNS = lazy_pattern(f"([{HAN}]+)|( *[^ {HAN}]+ *| +)")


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


@cache
def _simplified() -> dict[str, str]:
    """For each Traditional character. One for one, so that offsets hold."""

    def convert_all() -> bytes:
        characters = _HAN.findall("".join(map(chr, range(0x40000))))
        pairs = zip(characters, map(_converter("t2s").convert, characters), strict=True)
        return "".join(old + new for old, new in pairs if old != new and len(new) == 1).encode()

    both = kept(f"opencc-{version_of('opencc')}/t2s", convert_all, lambda content: str(content, "utf-8"))
    return dict(zip(both[::2], both[1::2], strict=True))


def simplify(text: str) -> str:
    table = _simplified()
    return text if table.keys().isdisjoint(text) else "".join(map(table.get, text, text))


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
    simplified = simplify(text)
    pieces: list[str] = []
    for run, other in _RUNS.findall(simplified):
        if len(run) > 1:
            # Without guessing at unknown words, a term is cut the same way in every sentence.
            pieces += _jieba().cut(run, False)
        else:
            pieces.append(run or other)
    if simplified == text:
        return pieces
    return [text[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]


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
