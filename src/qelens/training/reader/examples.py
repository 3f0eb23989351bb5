"""Rows made ready for the head. The reader is frozen, so each pair is read once and kept on disk."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.alignment.encoder_links import as_read
from qelens.models.reader import Pieces, Reader, Reading
from qelens.parallel import chunked
from qelens.progress import Progress, no_progress
from qelens.text.analysis import analyser_for
from qelens.training.estimator.rows import Offsets, Row

_ROWS_AT_A_TIME = 256
# A stored state is this many steps to a standard deviation.
STEPS = 20


class Example(NamedTuple):
    states: slice
    pieces: Pieces
    logits: NDArray[np.float32]
    summary: NDArray[np.float16]
    # Quality, critical, major, flipped, lacking and extra. NaN is unknown.
    scores: NDArray[np.float32]
    # For each piece: edited, wrong, serious, flipped and unmatched.
    marks: NDArray[np.float16]
    spoiled: "list[Example]"


class StateStore:
    """Standardised states, a byte each, in a file that may outgrow memory."""

    def __init__(self, path: Path, sample: Sequence[Reading]) -> None:
        states = np.concatenate([reading.states for reading in sample])
        self.path, self.centre, self.spread = path, states.mean(0), np.maximum(states.std(0), 1e-3)
        self._size = 0

    def add(self, states: NDArray[np.float32]) -> slice:
        steps = np.rint((states - self.centre) * (STEPS / self.spread)).clip(-127, 127)
        with self.path.open("ab") as file:
            file.write(steps.astype(np.int8).data)
        self._size += len(states)
        return slice(self._size - len(states), self._size)

    def open(self) -> NDArray[np.int8]:
        return np.asarray(np.memmap(self.path, np.int8, "r")).reshape(-1, len(self.centre))


def read_rows(reader: Reader, rows: Sequence[Row]) -> list[Reading | None]:
    def text(side: str, language: str) -> str:
        return as_read(analyser_for(language).analyse(side))

    return reader.read([(text(r.source, r.languages[0]), text(r.translation, r.languages[1])) for r in rows])


def make_examples(
    rows: Sequence[Row], reader: Reader, store: StateStore, progress: Progress = no_progress
) -> Iterator[Example]:
    for number, chunk in enumerate(chunked(rows, _ROWS_AT_A_TIME)):
        progress("Reading", number * _ROWS_AT_A_TIME, len(rows))
        readings = iter(read_rows(reader, [member for row in chunk for member in (row, *row.spoiled)]))
        for row in chunk:
            example, *spoiled = (_example(member, next(readings), store) for member in (row, *row.spoiled))
            if example:
                yield example._replace(spoiled=list(filter(None, spoiled)))


def _example(row: Row, reading: Reading | None, store: StateStore) -> Example | None:
    if reading is None:
        return None
    pieces = reading.pieces
    is_planted = row.flipped is not None
    flips = (row.contradicted, row.serious) if is_planted else (None, None)
    sides = [(None, row.edited), (None, row.wrong), (None, row.serious), flips, (row.omitted, row.added)]
    marks = np.column_stack([_marks(pieces, *spans) for spans in sides])
    marks[:, 2] /= row.raters
    scores = [row.quality, row.critical, row.major, row.flipped, *map(_is_much, (row.omitted, row.added))]
    return Example(
        store.add(reading.states),
        pieces,
        reading.logits,
        reading.summary.astype(np.float16),
        np.array(scores, np.float32),
        marks.clip(max=1).astype(np.float16),
        [],
    )


def _is_much(spans: list[Offsets] | None) -> bool | None:
    """Whether more than a word is unmatched. A lone word is neither that nor sound."""
    if not spans:
        return None if spans is None else False
    return True if len(spans) > 1 or spans[0][1] - spans[0][0] > 12 else None


def _marks(pieces: Pieces, *sides: list[Offsets] | None) -> NDArray[np.float32]:
    """How many of its side's spans touch each piece."""
    counts = np.full(len(pieces.ids), np.nan, np.float32)
    for side, spans in zip(pieces.sides, sides, strict=True):
        if spans is not None:
            starts, ends = pieces.offsets[side].T
            counts[side] = sum((starts < end) & (start < ends) for start, end in spans)
    return counts
