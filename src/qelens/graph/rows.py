"""What a graph stores for a language pair."""

from typing import Literal

from msgspec import Struct

from qelens.records import Term

Side = Literal["source", "target"]
SIDES: tuple[Side, Side] = ("source", "target")
# A translation that is this often its term's is that term's and no other's. Packed rows depend on both.
SETTLED_SHARE = 0.8
_FEWEST_SETTLED_SEGMENTS = 3


def is_settled(segments: int, reliability: float | None) -> bool:
    return segments >= _FEWEST_SETTLED_SEGMENTS and (reliability or 0) >= SETTLED_SHARE


class Edge(Struct, frozen=True, gc=False, cache_hash=True):
    """A term with what it is looked up by."""

    term: Term
    source_key: str
    target_key: str
    # A person's word on it stands. The fields after this one are its statistics.
    decided: bool = False
    # As `Term.segments` and `Term.reliability`, read from the translation's side.
    target_segments: int = 0
    target_reliability: float | None = None
    # How surely its uses are nouns, from -1 to 1; and the shares of them that are names, and that stand
    # inside one longer phrase.
    noun: float = 0.5
    name: float = 0.0
    fragment: float = 0.0

    @property
    def is_name(self) -> bool:
        return self.name >= 0.5

    @property
    def is_settled(self) -> bool:
        """Whether the memory uses the translation for its own terms and little else."""
        return is_settled(self.target_segments, self.target_reliability)


# Stored as columns of the table `mined`, and carried by an export.
STATISTICS = Edge.__struct_fields__[Edge.__struct_fields__.index("decided") + 1 :]


class LexiconWord(Struct, frozen=True, gc=False):
    """How the memory's translators treat one word."""

    count: int
    # The share of its uses that have no regular counterpart on the other side.
    unlinked: float
    # The keys of the words that it is linked to on the other side, and how strongly, 0-1.
    partners: dict[str, float] = {}


class Risks(Struct, frozen=True):
    """That a term was said in other words, and that its meaning was lost or added."""

    reworded: float
    lost: float

    def beyond(self, thresholds: "Risks") -> float:
        """An alarm is due from 0 up."""
        return max(self.reworded - thresholds.reworded, self.lost - thresholds.lost)


# For mined terms that came with no held-out pairs to choose thresholds on.
UNVETTED_THRESHOLDS = Risks(0.75, 0.25)


class Vetting(Struct, frozen=True):
    """The risks at which a mined term raises an alarm, and how that fared on held-out pairs."""

    # None is the rule of KG-IQES: every missing term is an alarm.
    thresholds: Risks | None
    held_out: int = 0
    sentences: float = 0
    false_alarms: int = 0
    # The share caught of the errors planted in those pairs, and their number.
    caught: float | None = None
    planted: int = 0


class Build(Struct, frozen=True, kw_only=True):
    """The record of how a pair's terms were mined."""

    segments: int
    terms: int
    translations: int
    vetting: Vetting
    # The part that each model played, and which one it was.
    models: dict[str, str]
    # It counted runs of letters in a language that is now cut into words, so its terms raise no alarm.
    counted_letters: bool = False


class Pending(Struct, frozen=True):
    """A term that jobs use and the graph lacks. Its suggestion is machine output, so no check uses it."""

    source: str
    count: int
    suggestion: str | None
    example_source: str
    example_translation: str
