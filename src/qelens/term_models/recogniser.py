"""Finding terms in text with a trained W2NER model."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from qelens.files.entities import Entity, Sentence
from qelens.models.directory import fingerprint, read_config
from qelens.records import Span
from qelens.term_models import grid
from qelens.term_models.exported import ExportedNetwork
from qelens.term_models.windows import Windower, merge
from qelens.text.analysis import analyser_for
from qelens.text.words import Analysis

KIND = "recogniser"
UnitKind = Literal["characters", "words"]


class RecogniserConfig(Struct, frozen=True):
    language: str
    units: UnitKind
    types: list[str]


class Mention(NamedTuple):
    span: Span
    type: str
    probability: float


def split_units(analysis: Analysis, kind: UnitKind) -> list[Span]:
    """A text as a recogniser reads it. Its words are whole: the parts of a compound are joined again."""
    if kind == "characters":
        return [
            Span(at, at + 1, analysis.text[at]) for at, c in enumerate(analysis.masked) if not c.isspace()
        ]
    firsts = [position for position, word in enumerate(analysis.words) if not word.glued]
    return [analysis.span(first, stop) for first, stop in pairwise([*firsts, len(analysis.words)])]


def unit_kind(sentences: Iterable[Sentence]) -> UnitKind:
    return (
        "characters" if all(len(unit) <= 1 for sentence in sentences for unit in sentence.units) else "words"
    )


def join_units(sentence: Sentence) -> str:
    return ("" if unit_kind([sentence]) == "characters" else " ").join(sentence.units)


class Recogniser:
    def __init__(self, directory: Path, threads: int = 0) -> None:
        self._directory = directory
        self.config = read_config(directory, KIND, RecogniserConfig)
        self.language = self.config.language
        self._network = ExportedNetwork(directory, threads)
        self._windower = Windower(self._network.tokenizer)

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self._directory)

    def units(self, text: str) -> list[str]:
        return [
            unit.text for unit in split_units(analyser_for(self.language).analyse(text), self.config.units)
        ]

    def tag(self, units: Sequence[str]) -> dict[Entity, float]:
        """The entities among `units`, in order, each with its probability."""
        windows = self._windower.windows(units)
        grids = ((self._network.run(window.ids, window.pieces), window.units.start) for window in windows)
        found = merge(windows, (grid.decode(cells, self.config.types, start) for cells, start in grids))
        return dict(sorted(found.items(), key=lambda item: item[0].index))

    def find(self, analysis: Analysis) -> list[Mention]:
        """The entities that are one stretch of the text and hold no markup, in order. They may nest."""
        units = split_units(analysis, self.config.units)
        mentions = []
        for entity, probability in self.tag([unit.text for unit in units]).items():
            first, last = entity.index[0], entity.index[-1]
            span = Span.of(analysis.text, units[first].start, units[last].end)
            if len(entity.index) == last - first + 1 and analysis.masked[span.start : span.end] == span.text:
                mentions.append(Mention(span, entity.type, probability))
        return mentions
