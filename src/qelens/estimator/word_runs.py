"""From a number for each word to the stretches of text that a finding marks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from qelens.alignment.encoder_links import EncodedText
from qelens.alignment.piece_matches import Floats
from qelens.records import Span

# In log-odds: a word joins the likeliest one when it is this close to it, and a side is marked from this.
_NEARLY_AS_LIKELY = 1.5
_WORTH_MARKING = -1.5


class Run(NamedTuple):
    """Suspect content words, with nothing but grammar and punctuation between them."""

    span: Span
    words: int
    is_part_of_word: bool
    probability: float


def runs_of(
    text: EncodedText, probabilities: Floats, least: float, settled: list[Span | None]
) -> Iterator[Run]:
    if probabilities.max(initial=0) < least:
        return
    analysis = text.analysis
    taken = words_in(text, settled)
    runs: list[list[int]] = [[]]
    for place, word in enumerate(analysis.words):
        if word.role == "content" and probabilities[place] >= least and place not in taken:
            runs[-1].append(place)
        elif runs[-1] and (word.role in ("content", "markup") or place in taken):
            runs.append([])
    for run in filter(None, runs):
        words = word_count(text, run)
        is_part = words == 1 and analysis.is_inside_word(run[0], run[-1] + 1)
        yield Run(analysis.span(run[0], run[-1] + 1), words, is_part, float(probabilities[run].max()))


def words_in(text: EncodedText, spans: list[Span | None]) -> set[int]:
    return {word for span in filter(None, spans) for word in text.analysis.words_in(span)}


def content_words(text: EncodedText) -> list[int]:
    return [place for place, word in enumerate(text.analysis.words) if word.role == "content"]


def whole_words(text: EncodedText) -> Iterator[range]:
    """The content words, each with all the parts of its compound, and all that its word pieces cover."""
    words, first = text.analysis.words, 0
    covered = {word for piece in range(len(text.first_word)) for word in text.words_of(piece)[1:]}
    for stop in range(1, len(words) + 1):
        if stop == len(words) or not (words[stop].glued or stop in covered):
            if any(word.role == "content" for word in words[first:stop]):
                yield range(first, stop)
            first = stop


def word_count(text: EncodedText, places: list[int]) -> int:
    """A compound is one word, and so is a piece that spans several, as in scripts with no spaces."""
    analysis = text.analysis
    starts = [
        analysis.starts[place] for place in places if place == places[0] or not analysis.words[place].glued
    ]
    return len(set(np.searchsorted(text.encoding.offsets[:, 1], starts, "right")))


def likeliest_words(*sides: tuple[EncodedText, Floats]) -> list[Span | None]:
    """On each side, the whole words around the highest log-odds. The likelier side is marked in any case."""
    found = [_peak(*side) for side in sides]
    least = min(_WORTH_MARKING, max(height for height, _ in found))
    return [span if height >= least else None for height, span in found]


def _peak(text: EncodedText, log_odds: Floats) -> tuple[float, Span | None]:
    words = text.analysis.words
    heights = np.where([word.role in ("markup", "punctuation") for word in words], -np.inf, log_odds)
    first = last = int(heights.argmax())
    if (top := float(heights[first])) == -np.inf:
        return top, None
    while first and (words[first].glued or heights[first - 1] >= top - _NEARLY_AS_LIKELY):
        first -= 1
    while last + 1 < len(words) and (words[last + 1].glued or heights[last + 1] >= top - _NEARLY_AS_LIKELY):
        last += 1
    return top, text.analysis.span(first, last + 1)
