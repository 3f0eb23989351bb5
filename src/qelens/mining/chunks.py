"""A run of a memory's pairs as arrays: its words, and every phrase in it that could be a term."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple
from zlib import crc32

import numpy as np

from qelens.mining.tallies import Array, Tally, select
from qelens.records import Languages
from qelens.text.abbreviations import definitions
from qelens.text.analysis import Word, analyser_for
from qelens.text.candidates import (
    LONGEST_PHRASE,
    may_bound_translation,
    may_end_term,
    may_join_term,
    may_join_translation,
    may_start_term,
)
from qelens.text.morphology import plain
from qelens.text.nouns import NOUN_EVIDENCE, cue_of, ends_sentence, is_capitalised

TextPair = tuple[str, str]

_BASE = 0x100000001B3
_MOST_FUNCTION_WORDS = 2
# A word follows another content word; or it continues a name, or a word with a hyphen in it.
LOOSE, FIRM = 1, 4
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


class Phrases(NamedTuple):
    """Occurrences, of `words[first:first + length]`, in text order."""

    first: Array
    length: Array
    pair: Array
    # A position in `hashes`, which is sorted.
    number: Array
    # The phrase has not occurred earlier in its pair.
    is_new: Array
    # It is made of whole words on one line, and starts and ends as a term may.
    is_candidate: Array
    hashes: Array


class Side(NamedTuple):
    # Positions in `vocabulary` and `keys`.
    words: Array
    offsets: Array
    starts: Array
    ends: Array
    # How firmly each token is bound to the one before it. There is one more, for the end.
    bonds: Array
    # How surely each token is used as a noun, from -100 to 100, and whether it is used as a name.
    nouns: Array
    names: Array
    # For each `Long Form (LF)`, its first token and the abbreviation's.
    definitions: Array
    vocabulary: Array
    keys: list[str]
    phrases: Phrases

    def column(self, name: str) -> Array:
        """A property of the vocabulary, token by token."""
        return np.asarray(np.ascontiguousarray(self.vocabulary[name])[self.words])

    def phrase_table(self) -> Array:
        """The number of the phrase at each [first, length - 1]; -1 where there is none."""
        table = np.full((len(self.words) + 1, LONGEST_PHRASE), -1, np.int32)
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
        _side([pair[side] for pair in pairs], languages[side], joins)
        for side, joins in enumerate(("joins_term", "joins_translation"))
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


def _side(texts: list[str], language: str, joins: str) -> Side:
    tokens: list[Word] = []
    token_starts: list[int] = []
    token_ends: list[int] = []
    bounds = [0]
    defined: list[tuple[int, int]] = []
    for text in map(analyser_for(language).analyse, texts):
        defined += [(len(tokens) + first, len(tokens) + short) for first, short in definitions(text)]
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
    vocabulary = np.array([_describe(language, word) for word in numbering], _WORD)
    codes = np.frombuffer(f" {''.join(texts)}".encode("utf-32-le", "surrogatepass"), np.uint32)
    text_starts = np.repeat(np.cumsum([0, *map(len, texts[:-1])]), np.diff(offsets))
    described = vocabulary.take(words)
    lines = np.cumsum(codes == ord("\n"), dtype=np.int32)[text_starts + starts]
    return Side(
        words,
        offsets,
        starts,
        ends,
        *_grammar(described, offsets, codes[text_starts + starts] == ord("-")),
        np.array(defined, np.int32).reshape(-1, 2),
        vocabulary,
        [word.key for word in numbering],
        _phrases(described, offsets, lines, joins),
    )


@lru_cache(maxsize=200_000)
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


def _grammar(tokens: Array, offsets: Array, follows_hyphen: Array) -> tuple[Array, Array, Array]:
    """The bonds, nouns and names of a side."""

    def beside(values: Array, step: int) -> Array:
        """Each token's neighbour's value, or zero at the end of its text."""
        shifted = np.append(np.roll(values, -step), values.dtype.type(0))
        shifted[offsets - (step > 0)] = 0
        return shifted[:-1]

    content, cues = tokens["content"], tokens["cue"]
    capital = content & tokens["capital"]
    # At the start of a sentence, a capital shows a name only if the next word has one too.
    names = capital & (beside(~tokens["ends_sentence"], -1) | beside(capital, 1))
    inner = capital & beside(~tokens["ends_sentence"], -1)
    # As in Bank of China.
    inner |= ~content & tokens["joins_term"] & beside(inner, -1) & beside(inner, 1)
    is_firm = (inner & beside(inner, -1)) | (follows_hyphen & content & beside(content, -1))
    bonds = np.append(np.where(is_firm, FIRM, LOOSE * (content & beside(content, -1))), 0)
    nouns = 100 * np.array(NOUN_EVIDENCE)[beside(cues, -1), cues, beside(cues, 1)]
    return bonds.astype(np.int8), nouns.astype(np.int8), names


def _phrases(tokens: Array, offsets: Array, lines: Array, joins: str) -> Phrases:
    """`joins` names the property of the words that may stand inside a phrase."""
    pairs = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))
    content, bounds, hashes, shifts = (
        tokens[name].copy() for name in ("content", "bounds_translation", "hash", "shift")
    )
    continues = np.append(tokens[joins][1:] & (pairs[1:] == pairs[:-1]), False)
    glued = np.append(tokens["glued"], False)
    first = np.flatnonzero(bounds)
    running = hashes[first]
    function_words = np.append(0, np.cumsum(~content))
    found = []
    for length in range(1, LONGEST_PHRASE + 1):
        last = first + length - 1
        complete = bounds[last] & (content[first] | content[last])
        found.append((first[complete] * 16 + length, running[complete]))
        goes_on = continues[last] & (function_words[last + 1] - function_words[first] <= _MOST_FUNCTION_WORDS)
        first, running = first[goes_on], running[goes_on]
        running = running * shifts[first + length] + hashes[first + length]
    places, phrase_hashes = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(places, kind="stable")
    first, length = places[order] // 16, places[order] % 16
    distinct, numbers = np.unique(phrase_hashes[order], return_inverse=True)
    is_candidate = (
        tokens["starts_term"][first]
        & tokens["ends_term"][first + length - 1]
        & ~glued[first]
        & ~glued[first + length]
        & (lines[first] == lines[first + length - 1])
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
