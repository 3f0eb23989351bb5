"""What the encoder says of a term that only one side has."""

from functools import cached_property
from math import log, log1p

import numpy as np

from qelens.alignment.piece_matches import Floats
from qelens.checks.pair import Pair
from qelens.estimator.meaning import Meaning
from qelens.graph.matcher import Match, TargetMatch
from qelens.records import Span
from qelens.terms.reading import TermReading
from qelens.terms.risk import Opinion
from qelens.text.analysis import Analysis

# The estimator's probability at which it adds nothing.
_NEUTRAL = 0.37
_SYNONYM_SIMILARITY = 0.58
_SETTLED_RELIABILITY = 0.95


class EncoderOpinion:
    def __init__(self, pair: Pair, reading: TermReading, meaning: Meaning) -> None:
        self._pair = pair
        self._reading = reading
        self._meaning = meaning
        self._omitted = _open_words(meaning.omitted, pair.source, reading.source_covered)
        self._added = _open_words(meaning.added, pair.translation, reading.target_covered)

    def said_instead(self, source: Span) -> Span | None:
        said = self._meaning.links.project(source)
        if said and not self._reading.target_covered.issuperset(self._pair.translation.words_in(said)):
            return said
        return None

    def on_missing(self, match: Match) -> Opinion:
        opinion = self._opinion(match, self._omitted, self._added)
        source = self._pair.source.span(match.first, match.stop)
        said = self.said_instead(source)
        if said is None:
            return opinion
        # To the encoder, uplink and downlink are near-synonyms. The memory knows that they are two terms,
        # so here the encoder may doubt, but not reassure.
        if not self._other_terms.isdisjoint(self._pair.translation.words_in(said)):
            return opinion._replace(
                unmatched=max(opinion.unmatched, 0.0),
                unmatched_opposite=max(opinion.unmatched_opposite, 0.0),
                is_replaced=True,
                is_other_term=True,
                quality=min(opinion.quality, 0.0),
            )
        similarity = self._meaning.links.similarity(source, said)
        return opinion._replace(is_replaced=True, synonymy=max(similarity - _SYNONYM_SIMILARITY, 0))

    def on_unprompted(self, match: TargetMatch) -> Opinion:
        return self._opinion(match, self._added, self._omitted)

    def _opinion(self, match: Match | TargetMatch, own: Floats, opposite: Floats) -> Opinion:
        of_term = own[match.first : match.stop]
        return Opinion(
            unmatched=_log_odds(of_term.max()),
            unmatched_opposite=_log_odds(opposite.max(initial=0)),
            unmatched_beside=log1p(max(own.sum() - of_term.sum(), 0)),
            is_replaced=False,
            synonymy=0.0,
            is_other_term=False,
            quality=_log_odds(self._meaning.output.quality),
        )

    @cached_property
    def _other_terms(self) -> set[int]:
        """The translation's words that nearly always translate some term that this source lacks."""
        return {
            index
            for match in self._reading.unprompted
            if (match.commonest.target_reliability or 0) >= _SETTLED_RELIABILITY
            for index in range(match.first, match.stop)
        }


def _open_words(probabilities: Floats, text: Analysis, covered: set[int]) -> Floats:
    """Zero for all but the content words that no aligned term accounts for."""
    is_open = [word.role == "content" and index not in covered for index, word in enumerate(text.words)]
    return probabilities * np.array(is_open, np.float32)


def _log_odds(probability: float) -> float:
    return log((probability + 1e-3) / (1.001 - probability)) - log(_NEUTRAL / (1 - _NEUTRAL))
