"""Running a model from `qelens train features`."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from qelens.checks.pair import Pair
from qelens.feature_model.feature_set import FeatureSet, Group, load_arrays
from qelens.feature_model.svr import Svr
from qelens.models.directory import read_config
from qelens.records import Languages

KIND = "features"
REGRESSION = "regression"


class FeaturesConfig(msgspec.Struct, frozen=True):
    languages: Languages
    groups: list[Group]
    # The regression predicts quality. If it learnt from HTER, effort is what that leaves of 100.
    predicts_effort: bool


class FeatureModel:
    def __init__(self, directory: Path) -> None:
        self.config = read_config(directory, KIND, FeaturesConfig)
        self._features = FeatureSet.load(directory, self.config.groups)
        self._regression: Svr = load_arrays(directory, REGRESSION, Svr)

    def qualities(self, pairs: Sequence[Pair]) -> list[float]:
        features = np.hstack(list(self._features.extract(pairs).values()))
        qualities: list[float] = np.clip(self._regression.predict(features), 0, 100).round(2).tolist()
        return qualities
