"""A run of a memory's pairs as arrays: its words, and every phrase in it that could be a term."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qelens.mining.tallies import Array, Tally, select, stable_order
from qelens.mining.tokens import tokens_of
from qelens.records import Languages
from qelens.text.abbreviations import definitions, may_define
from qelens.text.analysis import analyser_for
from qelens.text.candidates import LONGEST_PHRASE
from qelens.text.nouns import evidence_table

TextPair = tuple[str, str]

_MOST_FUNCTION_WORDS = 2
# A word follows another content word; or it continues a name, or a word with a hyphen in it.
LOOSE, FIRM = 1, 4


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


def _side(texts: list[str], language: str, joins: str) -> Side:
    words, offsets, starts, ends, vocabulary, keys = tokens_of(texts, language)
    defined = [
        offsets[number] + np.array(places)
        for number, text in enumerate(texts)
        if may_define(text)
        for places in definitions(analyser_for(language).analyse(text))
    ]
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
        keys,
        _phrases(described, offsets, lines, joins),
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
    nouns = 100 * np.array(evidence_table())[beside(cues, -1), cues, beside(cues, 1)]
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
        found.append((first[complete] << 4 | length, running[complete]))
        goes_on = continues[last] & (function_words[last + 1] - function_words[first] <= _MOST_FUNCTION_WORDS)
        first, running = first[goes_on], running[goes_on]
        running = running * shifts[first + length] + hashes[first + length]
    places, phrase_hashes = map(np.concatenate, zip(*found, strict=True))
    order = stable_order(places)
    places = places[order]
    first, length = places >> 4, places & 15
    distinct, numbers = np.unique(phrase_hashes[order], return_inverse=True)
    is_candidate = (
        tokens["starts_term"][first]
        & tokens["ends_term"][first + length - 1]
        & ~glued[first]
        & ~glued[first + length]
        & (lines[first] == lines[first + length - 1])
    )
    by_phrase = stable_order(numbers)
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
