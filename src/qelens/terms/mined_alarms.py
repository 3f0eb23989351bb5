"""Whether a mined term that only one side of a pair has is an alarm. People's terms never come here."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.graph.matcher import Match, TargetMatch
from qelens.graph.terminology import Terminology
from qelens.terms.reading import TermReading
from qelens.terms.risk import PRIOR_VETTING, RiskModel, Witnesses

if TYPE_CHECKING:
    from qelens.terms.encoder_opinion import EncoderOpinion

# A vetting that was never tried with the encoder needs more to go on with it, or false alarms rise.
_UNTRIED_MARGIN = 0.15


class MinedRule:
    """What one build says."""

    def __init__(self, terminology: Terminology) -> None:
        self.lexicon = lru_cache(25_000)(terminology.word)
        build = terminology.build
        vetting = encoder_vetting = build.trial.vetting if build else PRIOR_VETTING
        if build and build.encoder_trial:
            encoder_vetting = build.encoder_trial.vetting
        elif build and vetting:
            encoder_vetting = replace(vetting, threshold=vetting.threshold + _UNTRIED_MARGIN)
        self.model = RiskModel(vetting) if vetting else None
        self.encoder_model = RiskModel(encoder_vetting) if encoder_vetting else None
        # The rule of KG-IQES: mined terms bind as prescribed ones do.
        self.trusts_all = vetting is None
        if build and build.counted_letters:
            self.model, self.encoder_model, self.trusts_all = None, None, False


class MinedAlarms:
    """The rule, on one pair."""

    def __init__(
        self, rule: MinedRule, pair: Pair, reading: TermReading, encoder: "EncoderOpinion | None"
    ) -> None:
        self._rule, self._pair, self._reading, self._encoder = rule, pair, reading, encoder
        self._model = rule.encoder_model if encoder else rule.model

    def is_missing_an_alarm(self, match: Match) -> bool:
        """`match.entry.accepted` has the memory's translations, and is never empty."""
        if self._model is None or not self._model.is_alarm(self._witnesses.of_missing(match)):
            return False
        return not any(map(self._reading.finder.leniently, match.entry.accepted))

    def is_addition_an_alarm(self, match: TargetMatch) -> bool:
        if self._model is None or not match.commonest.target_segments:
            return False
        return self._model.is_alarm(self._witnesses.of_unprompted(match))

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self._pair, self._reading, self._rule.lexicon, self._encoder)
