"""What a correction changed, word by word."""

from difflib import SequenceMatcher
from typing import Literal

import regex
from msgspec import Struct

from qelens.reports.views import Text, text_view
from qelens.text.markup import find_markup

# Where words run together, each character counts as one.
_WORD = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]]+|\X", regex.V1)
# Matching takes time with the square of this.
_MOST_WORDS = 2000


class Piece(Struct, frozen=True):
    change: Literal["kept", "removed", "added"]
    text: Text


def difference(before: str, after: str, language: str) -> list[Piece]:
    old, new = _words(before), _words(after)
    steps = [("replace", 0, len(old), 0, len(new))]
    if max(len(old), len(new)) <= _MOST_WORDS:
        steps = list(SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes())
    pieces = []
    for step, old_start, old_end, new_start, new_end in steps:
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if step == "equal":
            pieces.append(Piece("kept", text_view(added, language)))
        else:
            pieces += [
                Piece("removed", text_view(removed, language)),
                Piece("added", text_view(added, language)),
            ]
    return [piece for piece in pieces if piece.text]


def _words(text: str) -> list[str]:
    """A variable or a tag is one word."""
    words, position = [], 0
    for markup in find_markup(text):
        words += [*_WORD.findall(text[position : markup.start]), text[markup.start : markup.end]]
        position = markup.end
    return words + _WORD.findall(text[position:])
