"""Running an estimator: the small network that reads the encoder's view of a pair."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from qelens.errors import ModelError
from qelens.models.directory import read_config
from qelens.models.encoder import Encoder, open_session
from qelens.records import Languages

KIND = "estimator"
NETWORK_FILE = "network.onnx"
SHIPPED = Path(__file__).with_name("shipped")


class EstimatorConfig(msgspec.Struct, frozen=True):
    encoder: str
    # The pair and the kind of label that it was adapted to; None if it serves any pair.
    languages: Languages | None = None
    label: str | None = None
    reads_corpus_features: bool = False


class EstimatorInput(NamedTuple):
    """One row for each piece. The first feature is 1 in the translation and 0 in the source."""

    states: NDArray[np.float32]
    features: NDArray[np.float32]
    # The rows of a piece's partner on the other side, and of its four neighbours.
    related: NDArray[np.int64]


class EstimatorOutput(NamedTuple):
    """Scores from 0 to 1 for a pair, and probabilities for each of its pieces."""

    quality: float
    effort: float
    # A post-editor would change it; a reviewer would call it an error; the other side lacks its meaning.
    edited: NDArray[np.float32]
    wrong: NDArray[np.float32]
    unmatched: NDArray[np.float32]


class Estimator:
    def __init__(self, directory: Path, encoder: Encoder) -> None:
        self.directory = directory
        self.config = read_config(directory, KIND, EstimatorConfig)
        if self.config.encoder != encoder.config.name:
            raise ModelError(
                f"{directory}: was trained on the encoder {self.config.encoder}, but this run has "
                f"{encoder.config.name}. Train it again, or set QELENS_ENCODER to that encoder's folder."
            )
        self._session = open_network(directory)

    def run(self, seen: EstimatorInput) -> EstimatorOutput:
        """One pair a call, so that no score can depend on another pair."""
        scores, pieces = self._session.run(None, seen._asdict())
        return EstimatorOutput(float(scores[0]), float(scores[1]), *pieces.T)


def open_network(directory: Path) -> InferenceSession:
    try:
        return open_session(directory / NETWORK_FILE)
    except Exception as error:  # The runtime raises no narrower type.
        raise ModelError(f"{directory}: is damaged: {error}. Train or copy the model again.") from error


def estimator_folder(encoder: Path) -> Path:
    """The shipped estimator's, unless the encoder's folder brings its own."""
    return encoder / KIND if (encoder / KIND).is_dir() else SHIPPED


@cache
def default_estimator(encoder: Encoder) -> Estimator:
    return Estimator(estimator_folder(encoder.directory), encoder)
