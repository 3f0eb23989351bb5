"""The models of a run: the encoder, the estimator that finds meaning errors, and the one that scores."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from qelens.alignment.encoder_links import EncoderLinks, link_words
from qelens.checks.language import check_language
from qelens.checks.meaning import Meaning, check_meaning
from qelens.checks.pair import Pair
from qelens.errors import ModelError
from qelens.features.adapted import AdaptedEstimator
from qelens.features.meanings import understand
from qelens.features.prediction import Prediction, Predictor
from qelens.models import estimator
from qelens.models.directory import fingerprint, model_kind
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import load_encoder
from qelens.records import Finding, Languages

_log = logging.getLogger("qelens")


class Appraiser:
    """The encoder is opened on first use, so that a mistake in the input is reported before any download."""

    def __init__(self, model: Path | None, *, fast: bool) -> None:
        self._model, self._fast = model, fast
        self._predictor: Predictor | None = None
        self._adapted: AdaptedEstimator | None = None
        self._unknown_languages: set[str] = set()
        kind = model and model_kind(model)
        if model and kind == estimator.KIND:
            if fast:
                raise ModelError(f"{model}: needs the encoder. Leave out --fast.")
            self._adapted = AdaptedEstimator(model)
        elif model:
            from qelens.features.predictor import FeaturePredictor

            self._predictor = FeaturePredictor(model)

    @property
    def languages(self) -> Languages | None:
        """The pair that the user's model was trained on."""
        trained = self._adapted or self._predictor
        return trained.languages if trained else None

    @cached_property
    def name(self) -> str:
        trained = [f"{model_kind(self._model)}-{fingerprint(self._model)}"] if self._model else []
        if self._fast:
            return "+".join(["fast", *trained])
        shipped = fingerprint(estimator.default_estimator(self._encoder).directory)
        return "+".join([f"{self._encoder.config.name}-{shipped}", *trained])

    def link(self, pairs: Sequence[Pair]) -> list[EncoderLinks | None]:
        """None for a pair that the encoder does not read."""
        readable = [self._can_read(pair) for pair in pairs]
        texts = [(pair.source, pair.translation) for pair, read in zip(pairs, readable, strict=True) if read]
        links = iter(link_words(self._encoder, texts) if texts else ())
        return [next(links) if read else None for read in readable]

    def understand(self, links: EncoderLinks | None, rule_findings: list[Finding]) -> Meaning | None:
        return understand(self._encoder, links, rule_findings) if links else None

    def appraise(
        self, pair: Pair, meaning: Meaning | None, findings: list[Finding]
    ) -> tuple[list[Finding], Prediction | None]:
        """All the findings, with those about meaning, and the prediction if a model makes one."""
        prediction = None
        if meaning:
            is_copy = any(finding.kind == "untranslated" and finding.is_alarm for finding in findings)
            findings = check_meaning(meaning, findings + ([] if is_copy else check_language(pair)))
            prediction = Prediction(100 * meaning.judgement.quality, meaning.judgement.effort)
            if self._adapted:
                prediction = self._adapted.predict(pair, meaning.seen, self._encoder)
        return findings, self._predictor.predict([pair])[0] if self._predictor else prediction

    @cached_property
    def _encoder(self) -> Encoder:
        return load_encoder()

    def _can_read(self, pair: Pair) -> bool:
        if self._fast:
            return False
        unknown = {
            tag for tag in (pair.source.language, pair.translation.language) if not self._encoder.knows(tag)
        }
        for tag in sorted(unknown - self._unknown_languages):
            self._unknown_languages.add(tag)
            _log.warning(
                "The encoder lacks the language '%s': its segments get only the checks of --fast.", tag
            )
        return not unknown
