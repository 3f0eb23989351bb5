"""A segment read sentence by sentence: what each model makes of each passage, and the segment's quality."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qelens.alignment.encoder_links import EncodedText, EncoderLinks, as_read
from qelens.alignment.piece_matches import Floats
from qelens.estimator.head import Marks, Scores, default_head
from qelens.estimator.network import EstimatorOutput
from qelens.models.encoder import Encoding
from qelens.models.reader import Reader, Reading
from qelens.text.languages import base_language

_FLIP_ALARM = 2.4
# The log-odds from which the second reader finds that a passage lacks or adds something.
LIKELY_UNMATCHED = 1.2
_COST_OF_A_FLIP, _COST_OF_A_LOSS = 0.45, 0.2
# The head's own view of quality, from its scores.
_BASE, _OF_QUALITY, _OF_MAJOR, _OF_CRITICAL = 0.55, 0.4, 0.3, 0.15
# Into English, only Chinese had ratings of strong systems to learn from. Sound translations from other
# languages are marked down, by about these log-odds.
_INTO_ENGLISH = 0.3
_QUALITY_OF_A_LONE_SENTENCE = 0.4
# In log-odds, for each factor of e in the number of passages.
_ALLOWANCE = 0.13


class Opinion(NamedTuple):
    """The second reader's, with marks for each word."""

    scores: Scores
    share: float
    source: Marks
    translation: Marks

    @property
    def flip(self) -> float:
        """Above 0, the translation says something else. The head and the reader's own verdict err apart."""
        return self.scores.flipped + self.scores.contradiction / 2 - _FLIP_ALARM

    def mixed(self, first: Floats, second: Floats) -> Floats:
        """The estimator's log-odds and the head's, each with its weight."""
        return (1 - self.share) * first + self.share * second


class Passage(NamedTuple):
    """Sentences that stand for each other. No model reads one that has only one side."""

    links: EncoderLinks
    output: EstimatorOutput | None
    opinion: Opinion | None

    @property
    def quality(self) -> float:
        if not (self.output and self.opinion):
            return self.output.quality if self.output else _QUALITY_OF_A_LONE_SENTENCE
        opinion, scores = self.opinion, self.opinion.scores
        first = log_odds(np.array(self.output.quality))
        second = (
            _BASE + _OF_QUALITY * scores.quality - _OF_MAJOR * scores.major - _OF_CRITICAL * scores.critical
        )
        source, target = (
            base_language(side.analysis.language) for side in (self.links.source, self.links.translation)
        )
        allowance = _INTO_ENGLISH if target == "en" and source != "zh" else 0
        quality = probability(opinion.mixed(first, np.array(second)) + allowance)
        flip, loss = probability(np.array([opinion.flip, scores.lacking - LIKELY_UNMATCHED]))
        return float(quality * (1 - _COST_OF_A_FLIP * flip) * (1 - _COST_OF_A_LOSS * loss))


def quality_of(passages: Sequence[Passage]) -> float:
    """That of the worst passage. The worst of many is lower by chance alone, which is given back."""
    qualities = np.array([passage.quality for passage in passages])
    _, output, opinion = passages[int(qualities.argmin())]
    # A changed meaning or a missing sentence is no chance.
    allowance = _ALLOWANCE * np.log(len(passages)) if output and not (opinion and opinion.flip >= 0) else 0
    return float(min(probability(log_odds(qualities.min()) + allowance), qualities.mean()))


def second_opinions(reader: Reader, pairs: Sequence[EncoderLinks]) -> list[Opinion | None]:
    texts = [(_words_as_read(pair.source), _words_as_read(pair.translation)) for pair in pairs]
    return [
        reading and _opinion(reader, pair, reading)
        for pair, reading in zip(pairs, reader.read(texts), strict=True)
    ]


def _words_as_read(text: EncodedText) -> str:
    analysis = text.analysis
    return as_read(analysis, slice(analysis.starts[0], analysis.ends[-1])) if analysis.words else ""


def _opinion(reader: Reader, pair: EncoderLinks, reading: Reading) -> Opinion:
    head, pieces = default_head(reader), reading.pieces
    scores, marks = head.run(reading)

    def of_words(text: EncodedText, side: slice) -> Marks:
        offsets = pieces.offsets[side] + text.analysis.starts[0]
        read = EncodedText(text.analysis, Encoding(pieces.ids[side], offsets, reading.states[side]))
        return Marks(*(log_odds(read.word_means(column)) for column in probability(marks[side]).T))

    source, translation = map(of_words, (pair.source, pair.translation), pieces.sides)
    return Opinion(scores, head.config.share, source, translation)


def probability(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2  # type: ignore[no-any-return]


def log_odds(probability: Floats) -> Floats:
    return np.log(probability + 1e-6) - np.log(1 - probability + 1e-6)  # type: ignore[no-any-return]
