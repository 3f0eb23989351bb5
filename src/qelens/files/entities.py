"""Sentences with labelled entities."""

from msgspec import Struct


class Entity(Struct, frozen=True):
    """The positions of an entity's units in its sentence, rising but not always adjacent."""

    index: tuple[int, ...]
    type: str


class Sentence(Struct, frozen=True):
    """A sentence as units (words, or characters) with its entities, which may nest."""

    units: list[str]
    entities: list[Entity] = []
    # The first and last unit of each span that may or may not be an entity: training leaves it open.
    undecided: list[tuple[int, int]] = []
