"""Many texts' words as arrays. Each distinct piece of text passes through Python once, not at each use."""

import threading
from array import array
from hashlib import blake2b
from itertools import repeat
from struct import Struct
from typing import NamedTuple
from zlib import crc32

import numpy as np

from qelens.mining.tallies import Array
from qelens.text.analysis import analyser_for
from qelens.text.candidates import (
    may_bound_translation,
    may_end_term,
    may_join_term,
    may_join_translation,
    may_start_term,
)
from qelens.text.markup import find_markup, mask_markup
from qelens.text.morphology import plain
from qelens.text.nouns import cue_of, ends_sentence, is_capitalised
from qelens.text.vocabulary import vocabulary_dict
from qelens.text.words import Word

_BASE = 0x100000001B3
_MOST_PIECES_KEPT = 200_000
_WORD = np.dtype(
    [
        ("hash", np.uint64),
        # What a phrase's hash is multiplied by to make room for this word.
        ("shift", np.uint64),
        ("spelling", np.uint32),
        # How far the spelling is from the one that a dictionary would give.
        ("oddness", np.uint8),
        ("content", bool),
        ("starts_term", bool),
        ("ends_term", bool),
        ("bounds_translation", bool),
        ("joins_term", bool),
        ("joins_translation", bool),
        ("capital", bool),
        ("nominal", bool),
        ("ends_sentence", bool),
        ("cue", np.uint8),
        ("glued", bool),
    ],
    align=True,
)
# The same layout, in which a row is quicker to write.
_ROW = Struct(f"{''.join(_WORD[name].char for name in _WORD.names or ())}0Q")

_of_thread = threading.local()


class Tokens(NamedTuple):
    # Positions in `vocabulary` and `keys`. Text k has `words[offsets[k]:offsets[k + 1]]`.
    words: Array
    offsets: Array
    starts: Array
    ends: Array
    vocabulary: Array
    keys: list[str]


class _Pieces:
    """Numbers them, and lists their tokens."""

    def __init__(self, language: str) -> None:
        self.analyser = analyser_for(language)
        self.numbers: dict[str, int] = vocabulary_dict()
        # For each piece: its first token, how many it has, and its length.
        self.places = array("i")
        # For each token: its word, and its start and end in the piece.
        self.tokens = array("i")
        self.descriptions = bytearray()
        self.word_keys: list[str] = []
        self._words: dict[Word, int] = {}

    def number(self, pieces: list[str]) -> Array:
        numbers = np.fromiter(map(self.numbers.get, pieces, repeat(-1)), np.int32, len(pieces))
        unknown = np.flatnonzero(numbers < 0)
        new = list(map(pieces.__getitem__, unknown.tolist()))
        self._add(list(dict.fromkeys(new)))
        numbers[unknown] = list(map(self.numbers.__getitem__, new))
        return numbers

    def _add(self, pieces: list[str]) -> None:
        places: list[int] = []
        rows: list[int] = []
        new_words = []
        for piece, tokens in zip(pieces, list(map(self.analyser.tokens_of, pieces)), strict=True):
            self.numbers[piece] = len(self.numbers)
            places += (len(self.tokens) + len(rows)) // 3, len(tokens), len(piece)
            for word, start, end in tokens:
                if (number := self._words.get(word)) is None:
                    number = self._words[word] = len(self._words)
                    new_words.append(word)
                rows += number, start, end
        self.places.fromlist(places)
        self.tokens.fromlist(rows)
        for word in new_words:
            self.word_keys.append(word.key)
            self.descriptions += _ROW.pack(*_describe(self.analyser.language, word))


def tokens_of(texts: list[str], language: str) -> Tokens:
    """As `Analyser.analyse` gives them."""
    # It is put back only if all goes well, since an interruption could leave its lists out of step.
    known: _Pieces = vars(_of_thread).pop(language, None) or _Pieces(language)
    pieces: list[str] = []
    bounds = [0]
    for text in texts:
        pieces += known.analyser.pieces_of(mask_markup(text, find_markup(text)))
        bounds.append(len(pieces))
    numbers = known.number(pieces)
    first, counts, lengths = np.frombuffer(known.places, np.intc).reshape(-1, 3).take(numbers, axis=0).T
    tokens_before = np.append(0, np.cumsum(counts))
    positions = np.append(0, np.cumsum(lengths + known.analyser.gap))
    in_text = np.repeat(positions[:-1] - np.repeat(positions[bounds[:-1]], np.diff(bounds)), counts)
    rows = np.arange(tokens_before[-1]) + np.repeat(first - tokens_before[:-1], counts)
    words, starts, ends = np.frombuffer(known.tokens, np.intc).reshape(-1, 3).take(rows, axis=0).T
    is_used = np.bincount(words, minlength=len(known.word_keys)) > 0
    tokens = Tokens(
        (np.cumsum(is_used, dtype=np.int32) - 1)[words],
        tokens_before[bounds],
        (in_text + starts).astype(np.uint16),
        (in_text + ends).astype(np.uint16),
        np.frombuffer(known.descriptions, _WORD).take(np.flatnonzero(is_used)),
        list(map(known.word_keys.__getitem__, np.flatnonzero(is_used).tolist())),
    )
    if len(known.numbers) < _MOST_PIECES_KEPT:
        setattr(_of_thread, language, known)
    return tokens


def key_hash(key: str) -> tuple[int, int]:
    """A hash and its shift. A phrase hashes the same however its key is cut into words."""
    value, shift = 0, 1
    for unit in key.split(" "):
        digest = blake2b(unit.encode(errors="surrogatepass"), digest_size=8).digest()
        value, shift = (value * _BASE + int.from_bytes(digest)) % 2**64, shift * _BASE % 2**64
    return value, shift


def _describe(language: str, word: Word) -> tuple[object, ...]:
    inflected = word.lemma is not None and word.lemma != word.folded
    oddness = (
        2 * inflected + 2 * (word.text[1:] != word.text[1:].lower()) + 6 * (plain(word.text) != word.text)
    )
    return (
        *key_hash(word.key),
        crc32(word.text.encode(errors="surrogatepass")),
        oddness,
        word.role == "content",
        may_start_term(word),
        may_end_term(word),
        may_bound_translation(word),
        may_join_term(word),
        may_join_translation(word),
        is_capitalised(word, language),
        word.nominal,
        ends_sentence(word),
        cue_of(word, language),
        word.glued,
    )
