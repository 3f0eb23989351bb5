"""What the scorer asks of a model that predicts quality."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from qelens.checks.pair import Pair
from qelens.records import Languages


class Prediction(NamedTuple):
    """`quality` runs from 0 to 100. `effort` is HTER, from 0 to 1, if the model was taught it."""

    quality: float
    effort: float | None


class Predictor(Protocol):
    """A model that needs no encoder. A prediction never depends on the other pairs of the call."""

    @property
    def languages(self) -> Languages | None:
        """The pair that the model was trained on; None if it serves any."""

    def predict(self, pairs: Sequence[Pair]) -> list[Prediction]: ...
