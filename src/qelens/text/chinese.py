"""Chinese: word boundaries, parts of speech, and Traditional characters read as Simplified."""

import re
from functools import cache
from itertools import accumulate, pairwise

from qelens.text import unspaced

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_HAN_RUN = re.compile(f"([{HAN}]+)")


class _Simplified(dict[int, str]):
    """One character for one, so that offsets hold."""

    def __missing__(self, code: int) -> str:
        simplified = _converter().convert(chr(code))
        self[code] = simplified if len(simplified) == 1 else chr(code)
        return self[code]


_SIMPLIFIED = _Simplified()


@cache
def _converter():  # type: ignore[no-untyped-def]
    import opencc

    return opencc.OpenCC("t2s")


def simplify(text: str) -> str:
    return text.translate(_SIMPLIFIED)


def split_pieces(text: str) -> list[str]:
    """Chinese words, and whatever lies between runs of them. Joined, they give `text` back."""
    import rjieba

    pieces = []
    for index, run in enumerate(_HAN_RUN.split(text)):
        if index % 2 == 0:
            pieces.append(run)
            continue
        # Without guessing at unknown words, a term is cut the same way in every sentence.
        simplified = simplify(run)
        words = rjieba.cut(simplified, False)
        if simplified != run:
            words = [run[start:end] for start, end in pairwise(accumulate(map(len, words), initial=0))]
        pieces += words
    return pieces


def part_of_speech(word: str) -> str:
    """The first letter of the dictionary's tag: n for nouns, v for verbs, and so on."""
    import rjieba

    tags = rjieba.tag(word, False)
    tag: str = tags[-1][1]
    return "n" if tag in ("vn", "an") or len(tags) > 1 else tag[0]


def is_function_word(word: str, tag: str) -> bool:
    """Conjunctions and particles; prepositions and pronouns too, whose tags some nouns wrongly have."""
    if tag == "r":
        return word[0] != "本"
    return tag in "ceuy" or (tag == "p" and (len(word) > 1 or word in "从与于向往跟据因按用比自"))


def compound_cuts(word: str) -> list[int]:
    import rjieba

    return unspaced.compound_cuts(word, rjieba.has_word)
