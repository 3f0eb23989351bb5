"""What the encoder adds to the memory's judgement of a term, in log-odds of an error."""

from functools import cached_property
from math import log

from qelens.alignment.piece_matches import Floats
from qelens.checks.meaning import Meaning
from qelens.checks.pair import Pair
from qelens.checks.term_reading import TermReading
from qelens.graph.matcher import Match, TargetMatch
from qelens.records import Span

# The encoder is heard in part only: the memory knows the user's terms, and has said much the same already.
_OMISSION_WEIGHT = 0.2
_ADDITION_WEIGHT = 0.6
# The estimator's probability at which it adds nothing.
_NEUTRAL = 0.37
_SYNONYM_SIMILARITY = 0.58
_SYNONYM_WEIGHT = 20.0
_SETTLED_RELIABILITY = 0.95


class EncoderOpinion:
    def __init__(self, pair: Pair, reading: TermReading, meaning: Meaning) -> None:
        self._pair = pair
        self._reading = reading
        self._meaning = meaning

    def said_instead(self, source: Span) -> Span | None:
        said = self._meaning.links.project(source)
        if said and not self._reading.target_covered.issuperset(self._pair.translation.words_in(said)):
            return said
        return None

    def on_missing(self, match: Match) -> float:
        """More if the term's meaning is gone, less if the translation has a near-synonym."""
        odds = _OMISSION_WEIGHT * _log_odds(self._meaning.omitted, match, self._reading.source_covered)
        source = self._pair.source.span(match.first, match.stop)
        said = self.said_instead(source)
        if said is None:
            return odds
        # To the encoder, uplink and downlink are near-synonyms. The memory knows that they are two terms.
        if not self._other_terms.isdisjoint(self._pair.translation.words_in(said)):
            return max(odds, 0.0)
        return odds - _SYNONYM_WEIGHT * max(
            self._meaning.links.similarity(source, said) - _SYNONYM_SIMILARITY, 0
        )

    def on_unprompted(self, match: TargetMatch) -> float:
        return _ADDITION_WEIGHT * _log_odds(self._meaning.added, match, self._reading.target_covered)

    @cached_property
    def _other_terms(self) -> set[int]:
        """The translation's words that nearly always translate some term that this source lacks."""
        return {
            index
            for match in self._reading.unprompted
            if (match.commonest.target_reliability or 0) >= _SETTLED_RELIABILITY
            for index in range(match.first, match.stop)
        }


def _log_odds(probabilities: Floats, match: Match | TargetMatch, covered: set[int]) -> float:
    """For the likeliest of a term's words that no aligned term accounts for."""
    open_words = [index for index in range(match.first, match.stop) if index not in covered]
    likeliest = float(probabilities[open_words].max(initial=0))
    return log((likeliest + 1e-3) / (1.001 - likeliest)) - log(_NEUTRAL / (1 - _NEUTRAL))
