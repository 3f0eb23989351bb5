"""Running a model from `qelens train estimator`."""

from pathlib import Path
from typing import Final, TypeVar

import numpy as np
from numpy.typing import NDArray

from qelens.checks.pair import Pair
from qelens.features.prediction import Prediction
from qelens.models.directory import read_config
from qelens.models.encoder import Encoder
from qelens.models.estimator import KIND, Estimator, EstimatorConfig, EstimatorInput

Float = TypeVar("Float", np.float16, np.float32)

# The groups of `train features` that take seconds to learn. The encoder stands in for the neural ones.
CORPUS_GROUPS: Final = ("baseline", "ratios", "edits")


class AdaptedEstimator:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._config = read_config(directory, KIND, EstimatorConfig)
        self.languages = self._config.languages
        self._estimator: Estimator | None = None
        self._features = None
        if self._config.reads_corpus_features:
            from qelens.features.feature_set import FeatureSet

            self._features = FeatureSet.load(directory, CORPUS_GROUPS)

    def predict(self, pair: Pair, seen: EstimatorInput, encoder: Encoder) -> Prediction:
        if self._features:
            (values,) = np.hstack(list(self._features.extract([pair]).values()))
            seen = seen._replace(features=with_corpus_features(seen.features, values))
        self._estimator = self._estimator or Estimator(self._directory, encoder)
        judgement = self._estimator.judge(seen)
        if self._config.label == "hter":
            return Prediction(100 * (1 - judgement.effort), judgement.effort)
        return Prediction(100 * judgement.quality, None if self._config.label else judgement.effort)


def with_corpus_features(features: NDArray[Float], values: NDArray[np.floating]) -> NDArray[Float]:
    """Every piece gets the features of its pair, with their long tails drawn in."""
    return np.hstack([features, np.tile(np.arcsinh(values), (len(features), 1))], dtype=features.dtype)
