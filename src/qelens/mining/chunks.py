"""A run of a memory's pairs as arrays: its words, and every phrase in it that could be a term."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import numpy as np

from qelens.mining.tallies import Array, Tally, select
from qelens.records import Languages
from qelens.text.analysis import Analysis, Word, analyser_for
from qelens.text.candidates import (
    LONGEST_CANDIDATE,
    may_bound_translation,
    may_end_term,
    may_join_term,
    may_start_term,
)
from qelens.text.morphology import plain

TextPair = tuple[str, str]

_BASE = 0x100000001B3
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
        ("joins", bool),
        ("glued", bool),
    ],
    align=True,
)


class Phrases(NamedTuple):
    """Occurrences, of `words[first:first + length]`, in text order."""

    first: Array
    length: Array
    pair: Array
    # A position in `hashes`, which is sorted.
    number: Array
    # The phrase has not occurred earlier in its pair.
    is_new: Array
    # It is made of whole words, and starts and ends as a term may.
    is_candidate: Array
    hashes: Array


class Side(NamedTuple):
    # Positions in `vocabulary` and `keys`.
    words: Array
    offsets: Array
    starts: Array
    ends: Array
    vocabulary: Array
    keys: list[str]
    phrases: Phrases

    def column(self, name: str) -> Array:
        """A property of the vocabulary, token by token."""
        return np.asarray(np.ascontiguousarray(self.vocabulary[name])[self.words])

    def phrase_table(self) -> Array:
        """The number of the phrase at each [first, length - 1]; -1 where there is none."""
        table = np.full((len(self.words) + 1, LONGEST_CANDIDATE), -1, np.int32)
        table[self.phrases.first, self.phrases.length - 1] = self.phrases.number
        return table


class Chunk(NamedTuple):
    number: int
    source: Side
    target: Side
    # For each pair: whether it is kept out of the trial graph, to measure false alarms on.
    held_out: Array


def key_hash(key: str) -> tuple[int, int]:
    """A hash and its shift. A phrase hashes the same however its key is cut into words."""
    value, shift = 0, 1
    for unit in key.split(" "):
        digest = blake2b(unit.encode(errors="surrogatepass"), digest_size=8).digest()
        value, shift = (value * _BASE + int.from_bytes(digest)) % 2**64, shift * _BASE % 2**64
    return value, shift


def analyse_chunk(languages: Languages, numbered: tuple[int, Sequence[TextPair]]) -> Chunk:
    number, pairs = numbered
    source, target = (
        _side(map(analyser_for(language).analyse, [pair[side] for pair in pairs]))
        for side, language in enumerate(languages)
    )
    return Chunk(number, source, target, np.zeros(len(pairs), bool))


def count_candidates(chunk: Chunk) -> Tally:
    """The pairs that each candidate term is in."""
    phrases = chunk.source.phrases
    counted = phrases.is_new & phrases.is_candidate
    counts = np.bincount(phrases.number[counted], minlength=len(phrases.hashes)).astype(np.int32)
    return select({"key": phrases.hashes, "count": counts}, counts > 0)


class _Numbering(dict[Word, int]):
    def __missing__(self, word: Word) -> int:
        self[word] = len(self)
        return self[word]


def _side(texts: Iterable[Analysis]) -> Side:
    tokens: list[Word] = []
    token_starts: list[int] = []
    token_ends: list[int] = []
    bounds = [0]
    for text in texts:
        tokens += text.words
        token_starts += text.starts
        token_ends += text.ends
        bounds.append(len(tokens))
    numbering = _Numbering()
    words = np.fromiter(map(numbering.__getitem__, tokens), np.int32, len(tokens))
    offsets, starts, ends = (
        np.array(bounds, np.int64),
        np.array(token_starts, np.uint16),
        np.array(token_ends, np.uint16),
    )
    vocabulary = np.array(list(map(_describe, numbering)), _WORD)
    return Side(
        words,
        offsets,
        starts,
        ends,
        vocabulary,
        [word.key for word in numbering],
        _phrases(vocabulary[words], offsets),
    )


@lru_cache(maxsize=200_000)
def _describe(word: Word) -> tuple[object, ...]:
    inflected = word.lemma is not None and word.lemma != word.folded
    oddness = 2 * inflected + 2 * (word.text != word.text.lower()) + 6 * (plain(word.text) != word.text)
    return (
        *key_hash(word.key),
        crc32(word.text.encode(errors="surrogatepass")),
        oddness,
        word.role == "content",
        may_start_term(word),
        may_end_term(word),
        may_bound_translation(word),
        may_join_term(word),
        word.glued,
    )


def _phrases(tokens: Array, offsets: Array) -> Phrases:
    pairs = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
    content, bounds, hashes, shifts = (
        tokens[name].copy() for name in ("content", "bounds_translation", "hash", "shift")
    )
    continues = np.append(tokens["joins"][1:] & (pairs[1:] == pairs[:-1]), False)
    glued = np.append(tokens["glued"], False)
    first = np.flatnonzero(bounds)
    running = hashes[first]
    found = []
    for length in range(1, LONGEST_CANDIDATE + 1):
        last = first + length - 1
        complete = bounds[last] & (content[first] | content[last])
        found.append((first[complete] * 8 + length, running[complete]))
        first, running = first[continues[last]], running[continues[last]]
        running = running * shifts[first + length] + hashes[first + length]
    places, phrase_hashes = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(places, kind="stable")
    first, length = places[order] // 8, places[order] % 8
    distinct, numbers = np.unique(phrase_hashes[order], return_inverse=True)
    is_candidate = (
        tokens["starts_term"][first]
        & tokens["ends_term"][first + length - 1]
        & ~glued[first]
        & ~glued[first + length]
    )
    by_phrase = np.sort(numbers << 32 | np.arange(len(first))) & 0xFFFFFFFF
    is_new = np.ones(len(first), bool)
    is_new[by_phrase[1:]] = (np.diff(numbers[by_phrase]) != 0) | (np.diff(pairs[first[by_phrase]]) != 0)
    return Phrases(
        first.astype(np.int32),
        length.astype(np.int8),
        pairs[first],
        numbers.astype(np.int32),
        is_new,
        is_candidate,
        distinct,
    )
