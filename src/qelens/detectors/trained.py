"""A user's own model as a detector. It predicts, and has no findings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from qelens.detectors.base import Detector, Draft, Prediction, Results
from qelens.detectors.estimator import choices_of_alarms
from qelens.errors import ModelError
from qelens.estimator.network import KIND, Estimator, EstimatorConfig
from qelens.estimator.pieces import CORPUS_GROUPS, estimator_input, with_corpus_features
from qelens.models.directory import fingerprint, model_kind, read_config
from qelens.models.encoder_store import load_encoder
from qelens.records import Languages
from qelens.text.languages import base_language


def trained_detector(directory: Path, *, fast: bool) -> Detector:
    if model_kind(directory) != KIND:
        return _FeatureModel(directory)
    if fast:
        raise ModelError(f"{directory}: needs the encoder. Leave out --fast.")
    return _AdaptedEstimator(directory)


class _Trained(Detector):
    name = "model"

    def __init__(self, directory: Path, trained_on: Languages | None) -> None:
        self._directory, self.trained_on = directory, trained_on

    def prepare(self, languages: Languages) -> None:
        trained = self.trained_on
        if trained and list(map(base_language, trained)) != list(map(base_language, languages)):
            raise ModelError(
                f"{self._directory}: was trained on {'>'.join(trained)}, but the segments are "
                f"{'>'.join(languages)}. Leave out --model, or train one for this pair."
            )

    def model_name(self, languages: Languages | None = None) -> str:
        return self._model_name

    @cached_property
    def _model_name(self) -> str:
        return f"{model_kind(self._directory)}-{fingerprint(self._directory)}"


class _FeatureModel(_Trained):
    """From `qelens train features`."""

    def __init__(self, directory: Path) -> None:
        from qelens.feature_model.model import FeatureModel

        self._model = FeatureModel(directory)
        super().__init__(directory, self._model.config.languages)

    def detect(self, drafts: Sequence[Draft]) -> Results:
        for quality in self._model.qualities([draft.pair for draft in drafts]):
            yield [Prediction(quality, 1 - quality / 100 if self._model.config.predicts_effort else None)]


class _AdaptedEstimator(_Trained):
    """From `qelens train estimator`."""

    def __init__(self, directory: Path) -> None:
        config = read_config(directory, KIND, EstimatorConfig)
        super().__init__(directory, config.languages)
        self._label = config.label
        self._features = None
        if config.reads_corpus_features:
            from qelens.feature_model.feature_set import FeatureSet

            self._features = FeatureSet.load(directory, CORPUS_GROUPS)

    def detect(self, drafts: Sequence[Draft]) -> Results:
        return [list(self._predict(draft)) for draft in drafts]

    def _predict(self, draft: Draft) -> Iterator[Prediction]:
        if not draft.meaning:
            return
        values = np.hstack(list(self._features.extract([draft.pair]).values()))[0] if self._features else None
        for without, alarms in choices_of_alarms(draft.findings):
            seen = estimator_input(draft.meaning.links, alarms)
            assert seen
            if values is not None:
                seen = seen._replace(features=with_corpus_features(seen.features, values))
            output = self._estimator.run(seen)
            if self._label == "hter":
                yield Prediction(100 * (1 - output.effort), output.effort, without)
            else:
                yield Prediction(100 * output.quality, None if self._label else output.effort, without)

    @cached_property
    def _estimator(self) -> Estimator:
        return Estimator(self._directory, load_encoder())
