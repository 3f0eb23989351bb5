"""Word links and span similarity from the encoder. They need no training and no memory."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from qelens.alignment.piece_matches import Floats, Indices, PieceMatches, match_pieces, unit
from qelens.models.encoder import Encoder, Encoding
from qelens.records import Span
from qelens.text import chinese
from qelens.text.languages import base_language
from qelens.text.words import Analysis

# Linked words further apart than this are not one phrase.
_WIDEST_GAP = 2
_WHOLE = slice(None)


class EncodedText:
    """A text's words beside its pieces. A piece may cover several words, and a word several pieces."""

    def __init__(self, analysis: Analysis, encoding: Encoding) -> None:
        self.analysis, self.encoding = analysis, encoding
        starts, ends = encoding.offsets.T
        self.first_word: Indices = np.searchsorted(analysis.ends, starts, "right")
        self.stop_word: Indices = np.searchsorted(analysis.starts, ends, "left")

    def pieces_in(self, start: int, end: int) -> slice:
        """The pieces that touch a range of characters."""
        starts, ends = self.encoding.offsets.T
        return slice(int(np.searchsorted(ends, start, "right")), int(np.searchsorted(starts, end, "left")))

    def part(self, words: range) -> "EncodedText":
        """Only these words and their pieces, at the offsets that they have in the whole text."""
        analysis = self.analysis.part(words.start, words.stop)
        pieces = self.pieces_in(analysis.starts[0], analysis.ends[-1]) if words else slice(0)
        ids, offsets, states = self.encoding
        return EncodedText(analysis, Encoding(ids[pieces], offsets[pieces], states[pieces]))

    def words_of(self, piece: int) -> range:
        return range(self.first_word[piece], self.stop_word[piece])

    def word_means(self, values: Floats) -> Floats:
        """One value for each piece becomes one for each word: 0 if the word has no pieces."""
        starts, ends = self.encoding.offsets.T
        first = np.searchsorted(ends, self.analysis.starts, "right")
        stop = np.searchsorted(starts, self.analysis.ends, "left")
        sums = np.concatenate([[0], np.cumsum(values, dtype=np.float64)])
        return ((sums[stop] - sums[first]) / np.maximum(stop - first, 1)).astype(np.float32)  # type: ignore[no-any-return]


class EncoderLinks:
    """What the encoder sees in one pair."""

    def __init__(self, source: EncodedText, translation: EncodedText) -> None:
        self.source, self.translation = source, translation

    @cached_property
    def matches(self) -> PieceMatches | None:
        """None if a side has nothing to read: it is blank, or all tags."""
        source, translation = self.source.encoding.states, self.translation.encoding.states
        return match_pieces(source, translation) if len(source) and len(translation) else None

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """(source word, translation word), as positions in `Analysis.words`, in order."""
        pieces = self.matches.links.tolist() if self.matches else []
        return sorted(
            {
                (source_word, translation_word)
                for source_piece, translation_piece in pieces
                for source_word in self.source.words_of(source_piece)
                for translation_word in self.translation.words_of(translation_piece)
            }
        )

    def project(self, source: Span) -> Span | None:
        """What the translation says for a span of the source; None if no content word stands for it."""
        words, translation = self.source.analysis.words_in(source), self.translation.analysis
        first, stop = (bisect_left(self.links, (position, 0)) for position in (words.start, words.stop))
        linked = sorted({j for _, j in self.links[first:stop] if translation.words[j].role == "content"})
        if not linked:
            return None
        phrase = max(np.split(linked, np.flatnonzero(np.diff(linked) > _WIDEST_GAP + 1) + 1), key=len)
        return translation.span(phrase[0], phrase[-1] + 1)

    def similarity(self, source: Span, translation: Span) -> float:
        """The cosine of two spans' mean states, in their sentences."""
        first, second = (
            text.encoding.states[text.pieces_in(span.start, span.end)].sum(0)
            for text, span in ((self.source, source), (self.translation, translation))
        )
        return float(unit(first) @ unit(second))


def link_words(encoder: Encoder, pairs: Sequence[tuple[Analysis, Analysis]]) -> list[EncoderLinks]:
    """Encode (source, translation) pairs. A few hundred a call is fastest; the results hold their states."""
    analyses = [analysis for pair in pairs for analysis in pair]
    encodings = encoder.encode(list(map(as_read, analyses)))
    texts = list(map(EncodedText, analyses, encodings))
    return list(map(EncoderLinks, texts[0::2], texts[1::2]))


def as_read(analysis: Analysis, part: slice = _WHOLE) -> str:
    """The estimator learnt from Simplified Chinese, and would mark Traditional down."""
    is_chinese = base_language(analysis.language) == "zh"
    return chinese.simplify(analysis.masked[part]) if is_chinese else analysis.masked[part]
