"""Running the second reader, which sees a source and its translation together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, normalizers

from qelens.models.directory import read_config
from qelens.models.encoder import Layers, default_threads, naming_damage, run_by_length
from qelens.text.markup import MASK

KIND = "reader"
TOKENIZER_FILE = "tokenizer.json"
# The most pieces of a pair, with the three that frame it.
LONGEST = 320

# A placeholder is read as a name, and the mark of a keyboard shortcut is left out.
_STAND_INS = {f"{MASK}+": "X", r"\([_&~][A-Za-z0-9]\)|[_&~](?=\p{L})": "", r"\s+": " "}


class ReaderConfig(msgspec.Struct, frozen=True):
    name: str


class Pieces(NamedTuple):
    """A pair as the reader takes it: a start, the source, an end, the translation and another end."""

    ids: NDArray[np.int64]
    # Each piece's (start, end) in its own text. The three marks are empty.
    offsets: NDArray[np.int64]
    # Where the translation's pieces start.
    cut: int

    @property
    def sides(self) -> tuple[slice, slice]:
        return slice(1, self.cut - 1), slice(self.cut, len(self.ids) - 1)

    @property
    def membership(self) -> NDArray[np.float32]:
        """A row for each piece, with a 1 in the column of its side."""
        columns = np.zeros((len(self.ids), 2), np.float32)
        columns[self.sides[0], 0] = columns[self.sides[1], 1] = 1
        return columns


class Reading(NamedTuple):
    pieces: Pieces
    # That the source entails the translation, leaves it open, or contradicts it; and what those come from.
    logits: NDArray[np.float32]
    summary: NDArray[np.float32]
    states: NDArray[np.float32]


class Reader:
    """A converted reader folder, ready to run. Safe to share between threads."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.config = read_config(directory, KIND, ReaderConfig)
        with naming_damage(directory, "the second reader"):
            self._layers = Layers(directory, self.config.name, _tokenizer)
        self._start, self._end = map(self._layers.tokenizer.token_to_id, ("[CLS]", "[SEP]"))
        self.threads = default_threads()

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading | None]:
        """The same whatever else is in the call. None for a pair that is too long, or has a blank side."""
        split = {pair: self._split(*pair) for pair in dict.fromkeys(pairs)}
        readings = {}

        def run(batch: list[tuple[tuple[str, str], Pieces]]) -> None:
            outputs = self._layers.run(np.stack([pieces.ids for _, pieces in batch]))
            for (pair, pieces), logits, summary, states in zip(batch, *outputs, strict=True):
                readings[pair] = Reading(pieces, logits[0], summary[0], states)

        readable = [(pair, pieces) for pair, pieces in split.items() if pieces]
        run_by_length(run, readable, lambda item: len(item[1].ids), self.threads)
        return [readings.get(pair) for pair in pairs]

    def _split(self, source: str, translation: str) -> Pieces | None:
        first, second = map(self._layers.pieces, (source, translation))
        ids = [self._start, *first.ids, self._end, *second.ids, self._end]
        if not (first.ids and second.ids) or len(ids) > LONGEST:
            return None
        offsets = [(0, 0), *first.offsets, (0, 0), *second.offsets, (0, 0)]
        return Pieces(np.array(ids, np.int64), np.array(offsets, np.int64), len(first.ids) + 2)


def _tokenizer(directory: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(directory / TOKENIZER_FILE))
    tokenizer.no_truncation()
    stand_ins = [normalizers.Replace(Regex(signs), plain) for signs, plain in _STAND_INS.items()]
    tokenizer.normalizer = normalizers.Sequence([*stand_ins, *tokenizer.normalizer])
    return tokenizer
