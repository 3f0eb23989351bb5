"""Finding a term's translation in a sentence with a trained aligner."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from tokenizers import Tokenizer

from qelens.alignment.encoder_links import link_words
from qelens.models.directory import fingerprint, read_config
from qelens.models.encoder_store import load_encoder
from qelens.records import Languages, Span
from qelens.term_models.exported import ExportedNetwork
from qelens.term_models.windows import OVERLAP_PIECES, WINDOW_PIECES, overlapping, special_pieces
from qelens.text.words import Analysis

KIND = "aligner"
# What each piece of the input is. The last is a piece of the translation that is linked to the term.
OTHER, CONTEXT, TERM, TRANSLATION, LINKED = range(5)
_CONTEXT_PIECES = 8
_CONTEXT_CHARACTERS = 100
_TERM_PIECES = 64
_LONG_TRANSLATION_PIECES = 48
_NEIGHBOUR_PIECES = 10
_MARKER = "¶"


class AlignerConfig(Struct, frozen=True):
    languages: Languages
    # It starts from the word links of qelens's own encoder.
    reads_links: bool = False


class Query(NamedTuple):
    """The encoder's input: a term marked among its neighbours, then a window of the translation."""

    ids: list[int]
    roles: NDArray[np.int64]
    # Where each piece of the window starts and ends in the translation.
    offsets: NDArray[np.int64]


def linked_words(source: Analysis, terms: Sequence[Span], translation: Analysis) -> list[Span | None]:
    """The encoder's answers, which need no training."""
    (links,) = link_words(load_encoder(), [(source, translation)])
    return list(map(links.project, terms))


def make_queries(
    tokenizer: Tokenizer, source: str, term: Span, translation: str, linked: Span | None = None
) -> list[Query]:
    def pieces(text: str) -> list[int]:
        encoding = tokenizer.encode(text.strip(), add_special_tokens=False)
        # SentencePiece opens most Chinese text with a piece that stands for nothing but a space.
        return [piece for piece, token in zip(encoding.ids, encoding.tokens, strict=True) if token != "▁"]

    opening, middle, closing = special_pieces(tokenizer, "a", "a")
    question = [
        (OTHER, opening),
        (CONTEXT, pieces(source[max(term.start - _CONTEXT_CHARACTERS, 0) : term.start])[-_CONTEXT_PIECES:]),
        (OTHER, pieces(_MARKER)),
        (TERM, pieces(term.text)[:_TERM_PIECES]),
        (OTHER, pieces(_MARKER)),
        (CONTEXT, pieces(source[term.end : term.end + _CONTEXT_CHARACTERS])[:_CONTEXT_PIECES]),
        (OTHER, middle),
    ]
    encoding = tokenizer.encode(translation, add_special_tokens=False)
    ids, offsets = encoding.ids, np.array(encoding.offsets, dtype=np.int64)
    queries = []
    for window in _windows(offsets, linked):
        parts = [*question, (TRANSLATION, ids[window.start : window.stop]), (OTHER, closing)]
        roles = np.array([role for role, part in parts for _ in part], dtype=np.int64)
        if linked:
            roles[roles == TRANSLATION] += pieces_inside(offsets[window], linked)
        queries.append(Query([piece for _, part in parts for piece in part], roles, offsets[window]))
    return queries


def _windows(offsets: NDArray[np.int64], linked: Span | None) -> list[range]:
    """Of a long translation, only the linked words and their neighbours are read."""
    is_long = len(offsets) > _LONG_TRANSLATION_PIECES
    if linked and is_long and len(inside := np.flatnonzero(pieces_inside(offsets, linked))):
        first = max(inside[0] - _NEIGHBOUR_PIECES, 0)
        return [range(first, min(inside[-1] + 1 + _NEIGHBOUR_PIECES, first + WINDOW_PIECES, len(offsets)))]
    return overlapping([1] * len(offsets), WINDOW_PIECES, OVERLAP_PIECES)


def pieces_inside(offsets: NDArray[np.int64], span: Span) -> NDArray[np.bool_]:
    return (offsets[:, 0] < span.end) & (offsets[:, 1] > span.start)


def best_span(translation: Analysis, answers: list[tuple[Query, NDArray[np.float32]]]) -> Span | None:
    """The run of words with the highest summed log-odds of being inside, if that beats an empty run."""
    best, best_total = None, 0.0
    for query, probabilities in answers:
        outside, inside = np.log(probabilities[query.roles >= TRANSLATION] + 1e-9).T
        starts, ends = query.offsets.T
        words = translation.words_in(Span(int(starts[0]), int(ends[-1]), ""))
        first, total = words.start, 0.0
        for word in words:
            if total <= 0:
                first, total = word, 0.0
            own = (starts < translation.ends[word]) & (ends > translation.starts[word])
            is_text = own.any() and translation.words[word].role != "markup"
            total += float((inside - outside)[own].mean()) if is_text else -np.inf
            if total > best_total:
                best, best_total = translation.span(first, word + 1), total
    return best


class EntityAligner:
    def __init__(self, directory: Path, threads: int = 0) -> None:
        self._directory = directory
        self._config = read_config(directory, KIND, AlignerConfig)
        self.languages = self._config.languages
        self._network = ExportedNetwork(directory, threads)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self._directory)

    def align(self, source: Analysis, terms: Sequence[Span], translation: Analysis) -> list[Span | None]:
        """For each of `terms`, spans of `source`, the words of `translation` that translate it, or None."""
        links = linked_words(source, terms, translation) if self._config.reads_links else [None] * len(terms)
        spans = []
        for term, linked in zip(terms, links, strict=True):
            queries = make_queries(self._network.tokenizer, source.text, term, translation.text, linked)
            answers = [(query, self._network.run(query.ids, query.roles)) for query in queries]
            spans.append(best_span(translation, answers))
        return spans
