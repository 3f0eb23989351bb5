"""Running the head: the small network that turns the second reader's states into scores and marks."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from qelens.alignment.piece_matches import Floats
from qelens.errors import ModelError
from qelens.estimator.network import open_network
from qelens.models.directory import read_config
from qelens.models.reader import Reader, Reading

KIND = "head"
SHIPPED = Path(__file__).with_name("shipped_head")
INPUTS = ("states", "sides", "summary", "logits")


class HeadConfig(msgspec.Struct, frozen=True):
    reader: str
    # Its weight in a sentence's quality. The estimator has the rest.
    share: float


class Marks(NamedTuple):
    """Log-odds for each piece or word of one side."""

    # A post-editor would change it; a rater would call it an error, or a major one.
    edited: Floats
    wrong: Floats
    serious: Floats
    # The other side says something else here, or has nothing for it.
    flipped: Floats
    unmatched: Floats


class Scores(NamedTuple):
    """Log-odds for a pair."""

    quality: float
    critical: float
    major: float
    flipped: float
    # The translation lacks more than a word of the source, or the source of the translation.
    lacking: float
    extra: float
    # The reader's own classifier, untrained by qelens.
    contradiction: float
    unsupported: float


class Head:
    def __init__(self, directory: Path, reader: Reader) -> None:
        self.directory = directory
        self.config = read_config(directory, KIND, HeadConfig)
        if self.config.reader != reader.config.name:
            raise ModelError(
                f"{reader.directory}: holds {reader.config.name}, but this qelens needs "
                f"{self.config.reader}. Delete the folder and run: qelens download"
            )
        self._session = open_network(directory)

    def run(self, reading: Reading) -> tuple[Scores, Floats]:
        """One pair a call, so that no score can depend on another pair. The marks have a row a piece."""
        seen = reading.states, reading.pieces.membership, reading.summary, reading.logits
        scores, marks = self._session.run(None, dict(zip(INPUTS, seen, strict=True)))
        entailed, neutral, contradicted = reading.logits
        own = contradicted - np.logaddexp(entailed, neutral), np.logaddexp(neutral, contradicted) - entailed
        return Scores(*map(float, (*scores, *own))), marks


def head_folder(reader: Path) -> Path:
    """The shipped head's, unless the reader's folder brings its own."""
    return reader / KIND if (reader / KIND).is_dir() else SHIPPED


@cache
def default_head(reader: Reader) -> Head:
    return Head(head_folder(reader.directory), reader)
