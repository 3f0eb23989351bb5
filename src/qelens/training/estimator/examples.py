"""Rows made ready for the network. The encoder is frozen, so each text is encoded once and kept on disk."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qelens.alignment.encoder_links import EncodedText, EncoderLinks, link_words
from qelens.checks.pair import Pair
from qelens.checks.rules import load_rule
from qelens.estimator.pieces import RULES_SHOWN, estimator_input
from qelens.models.encoder import Encoder
from qelens.parallel import chunked
from qelens.progress import Progress, no_progress
from qelens.text.analysis import analyser_for
from qelens.training.estimator.rows import Offsets, Row

_ROWS_AT_A_TIME = 512


class Example(NamedTuple):
    # Where the source's and the translation's states are in the store.
    states: tuple[slice, slice]
    features: NDArray[np.float16]
    related: NDArray[np.int32]
    # Quality, effort and critical for the pair; edited, wrong and unmatched for each piece. NaN is unknown.
    scores: NDArray[np.float32]
    pieces: NDArray[np.float16]
    spoiled: "list[Example]"


class StateStore:
    """States in half precision, in a file that may outgrow memory."""

    def __init__(self, path: Path, width: int) -> None:
        self.path, self.width = path, width
        self._places: dict[str, slice] = {}
        self._size = 0

    def add(self, text: EncodedText) -> slice:
        key, states = text.analysis.masked, text.encoding.states
        if key not in self._places:
            with self.path.open("ab") as file:
                file.write(states.astype(np.float16).data)
            self._places[key] = slice(self._size, self._size + len(states))
            self._size += len(states)
        return self._places[key]

    def open(self) -> NDArray[np.float16]:
        return np.asarray(np.memmap(self.path, np.float16, "r", shape=(self._size, self.width)))


def link_rows(encoder: Encoder, rows: Sequence[Row]) -> list[EncoderLinks]:
    pairs = [
        (
            analyser_for(row.languages[0]).analyse(row.source),
            analyser_for(row.languages[1]).analyse(row.translation),
        )
        for row in rows
    ]
    return link_words(encoder, pairs)


def make_examples(
    rows: Sequence[Row], encoder: Encoder, store: StateStore, progress: Progress = no_progress
) -> Iterator[Example | None]:
    """One for each row, in order; None for a row with a side that has nothing to read."""
    for number, chunk in enumerate(chunked(rows, _ROWS_AT_A_TIME)):
        progress("Encoding", number * _ROWS_AT_A_TIME, len(rows))
        links = iter(link_rows(encoder, [member for row in chunk for member in (row, *row.spoiled)]))
        for row in chunk:
            example, *spoiled = (_example(member, next(links), store) for member in (row, *row.spoiled))
            yield example and example._replace(spoiled=list(filter(None, spoiled)))


def _example(row: Row, links: EncoderLinks, store: StateStore) -> Example | None:
    source, translation = links.source, links.translation
    pair = Pair(source.analysis, translation.analysis)
    seen = estimator_input(links, [finding for rule in RULES_SHOWN for finding in load_rule(rule)(pair)])
    if seen is None:
        return None
    pieces = [
        np.concatenate([_marks(source, in_source), _marks(translation, in_translation)])
        for in_source, in_translation in ((None, row.edited), (None, row.wrong), (row.omitted, row.added))
    ]
    return Example(
        (store.add(source), store.add(translation)),
        seen.features.astype(np.float16),
        seen.related.astype(np.int32),
        np.array([row.quality, row.effort, row.critical], np.float32),
        np.column_stack(pieces),
        [],
    )


def _marks(text: EncodedText, spans: list[Offsets] | None) -> NDArray[np.float16]:
    marks = np.full(len(text.encoding.ids), np.nan if spans is None else 0, np.float16)
    for start, end in spans or ():
        marks[text.pieces_in(start, end)] = 1
    return marks
