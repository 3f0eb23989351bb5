"""How well found entities agree with labelled ones: exact positions and type, pooled over sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from qelens.files.entities import Entity, Sentence


@dataclass
class EntityTally:
    right: int = 0
    found: int = 0
    labelled: int = 0

    def add(self, sentence: Sentence, found: Iterable[Entity]) -> None:
        """An entity found at an undecided span is neither right nor wrong."""
        labelled, undecided = set(sentence.entities), set(sentence.undecided)
        judged = {e for e in found if e in labelled or (e.index[0], e.index[-1]) not in undecided}
        self.right += len(judged & labelled)
        self.found += len(judged)
        self.labelled += len(labelled)

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.labelled, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.found + self.labelled, 1)
