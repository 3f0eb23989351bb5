"""Cutting a sentence into overlapping windows of word pieces, the same way in training and in use."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qelens.files.entities import Entity

# The grid grows with the square of the window.
WINDOW_PIECES = 128
OVERLAP_PIECES = 40
# A unit as long as this is a URL or a hash, and its first pieces say so.
_UNIT_PIECES = 16


class Window(NamedTuple):
    units: range
    ids: list[int]
    # One row per unit: where its pieces are in `ids`, the last repeated to fill the row.
    pieces: NDArray[np.int64]


def overlapping(sizes: Sequence[int], limit: int, overlap: int) -> list[range]:
    """Ranges that cover the items, each at most `limit` in size and sharing `overlap` with the next."""
    ends = np.cumsum([0, *sizes])
    ranges, start = [], 0
    while start < len(sizes):
        stop = max(start + 1, int(np.searchsorted(ends, ends[start] + limit, "right")) - 1)
        ranges.append(range(start, stop))
        if stop == len(sizes):
            break
        start = max(start + 1, int(np.searchsorted(ends, ends[stop] - overlap, "right")) - 1)
    return ranges


def merge(windows: Sequence[Window], found: Iterable[dict[Entity, float]]) -> dict[Entity, float]:
    """Each entity as judged by the window that has the most context around it."""
    merged = {}
    for number, entities in enumerate(found):
        neighbours = [window.units for window in windows[max(number - 1, 0) : number + 2]]
        for entity, probability in entities.items():
            first, last = entity.index[0], entity.index[-1]
            roomiest = max(neighbours, key=lambda units: min(first - units.start, units.stop - 1 - last))
            if roomiest == windows[number].units:
                merged[entity] = probability
    return merged


def special_pieces(tokenizer: Tokenizer, *texts: str) -> list[list[int]]:
    """What the tokeniser puts before, between and after one text or two."""
    encoding = tokenizer.encode(texts[0], texts[1] if texts[1:] else None)
    gaps: list[list[int]] = [[] for _ in range(len(texts) + 1)]
    gap = 0
    for piece, text in zip(encoding.ids, encoding.sequence_ids, strict=True):
        if text is None:
            gaps[gap].append(piece)
        else:
            gap = text + 1
    return gaps


class Windower:
    """Turns units into an encoder's input."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._opening, self._closing = special_pieces(tokenizer, "a")
        self._unknown = tokenizer.token_to_id("[UNK]") or tokenizer.token_to_id("<unk>") or 0
        self._pieces_of = lru_cache(maxsize=100_000)(self._tokenise)

    def windows(self, units: Sequence[str]) -> list[Window]:
        pieces = [self._pieces_of(unit) for unit in units]
        ranges = overlapping([len(ids) for ids in pieces], WINDOW_PIECES, OVERLAP_PIECES)
        return [self._window(units, pieces[units.start : units.stop]) for units in ranges]

    def _window(self, units: range, pieces: list[list[int]]) -> Window:
        bounds = np.array(list(pairwise(accumulate(map(len, pieces), initial=len(self._opening)))))
        positions = np.minimum(bounds[:, :1] + np.arange(max(map(len, pieces))), bounds[:, 1:] - 1)
        return Window(units, [*self._opening, *chain(*pieces), *self._closing], positions.astype(np.int64))

    def _tokenise(self, unit: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(f" {unit}", add_special_tokens=False).ids
        if self._unknown in ids:
            # bert-base-chinese has no capital letters, and its tokeniser does not fold them.
            folded = unicodedata.normalize("NFKC", unit).lower()
            ids = self._tokenizer.encode(f" {folded}", add_special_tokens=False).ids
        return ids[:_UNIT_PIECES] or [self._unknown]
