"""Running a model from `qelens train features`."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from qelens.checks.pair import Pair
from qelens.feature_model.feature_set import FeatureSet, Group
from qelens.feature_model.regression import Regression
from qelens.models.directory import read_config
from qelens.records import Languages

KIND = "features"


class FeaturesConfig(msgspec.Struct, frozen=True):
    languages: Languages
    groups: list[Group]
    # The regression predicts quality. If it learnt from HTER, effort is what that leaves of 100.
    predicts_effort: bool


class FeatureModel:
    def __init__(self, directory: Path) -> None:
        self.config = read_config(directory, KIND, FeaturesConfig)
        self._features = FeatureSet.load(directory, self.config.groups)
        self._regression = Regression.load(directory, self.config.groups)

    def qualities(self, pairs: Sequence[Pair]) -> list[float]:
        features = self._features.extract(pairs)
        qualities: list[float] = np.clip(self._regression.predict(features), 0, 100).round(2).tolist()
        return qualities
