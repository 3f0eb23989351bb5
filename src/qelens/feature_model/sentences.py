"""Text as runs of word numbers, which is what the language resources count and learn from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import regex
from numpy.typing import NDArray

from qelens.feature_model.rnn import Ids
from qelens.records import Span
from qelens.stats.bootstrap import Rows
from qelens.text.analysis import analyser_for
from qelens.text.markup import MASK
from qelens.text.words import Analysis

END, UNKNOWN = 0, 1
# Three word numbers fit one 64-bit integer.
WORD_BITS = 21
Tokens = list[str]
_WRITTEN_WORD = regex.compile(rf"{MASK}+|-?\w+(?:[^\w\s'’{MASK}]\w+)*-?|\S")
_NEEDS_CUTTING = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)


@dataclass(frozen=True)
class Sentences:
    """Sentence n is `ids[starts[n]:starts[n + 1]]`, and its last id is END."""

    ids: Ids
    starts: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __add__(self, other: "Sentences") -> "Sentences":
        starts = np.concatenate([self.starts, other.starts[1:] + len(self.ids)])
        return Sentences(np.concatenate([self.ids, other.ids]), starts)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """In words, without the end mark."""
        return np.diff(self.starts) - 1

    def take(self, rows: Rows) -> "Sentences":
        sizes = self.lengths[rows] + 1
        starts = np.concatenate([[0], np.cumsum(sizes)])
        positions = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], sizes)
        return Sentences(self.ids[positions], starts)

    def sums(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """Add up, for each sentence, values given for each id."""
        return np.add.reduceat(values, self.starts[:-1], dtype=np.float64)


@dataclass(frozen=True)
class Side:
    """The sources or the translations of some rows."""

    tokens: Sequence[Tokens]
    sentences: Sentences

    def take(self, rows: Rows) -> "Side":
        return Side([self.tokens[row] for row in rows], self.sentences.take(rows))


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(dict.fromkeys(words))[: 2**WORD_BITS - UNKNOWN - 1]
        self._ids = {word: number for number, word in enumerate(self.words, UNKNOWN + 1)}

    def __len__(self) -> int:
        return len(self.words) + UNKNOWN + 1

    def encode(self, texts: Sequence[Tokens]) -> Side:
        ids = chain.from_iterable([*(self._ids.get(word, UNKNOWN) for word in text), END] for text in texts)
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        return Side(texts, Sentences(np.fromiter(ids, np.int32), starts))


def written_words(text: Analysis) -> Tokens:
    """Words as they stand between spaces, which is what post-editors move and HTER counts."""
    fold = analyser_for(text.language).morphology.fold
    tokens: Tokens = []
    for match in _WRITTEN_WORD.finditer(text.masked):
        if _NEEDS_CUTTING.search(match[0]):
            words = text.words_in(Span(*match.span(), match[0]))
            tokens += word_parts(text.part(words.start, words.stop))
        else:
            tokens.append(MASK if match[0].startswith(MASK) else fold(match[0]) or match[0])
    return tokens


def word_parts(text: Analysis) -> Tokens:
    """With compounds split, and without hyphens."""
    return [word.folded or word.text for word in text.words]


def tokenise(text: str, language: str) -> Tokens:
    return written_words(analyser_for(language).analyse(text))
