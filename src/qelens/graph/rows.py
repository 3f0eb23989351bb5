"""What a graph stores for a language pair."""

from msgspec import Struct

from qelens.records import Term


class Edge(Struct, frozen=True, gc=False):
    """A term with what it is looked up by."""

    term: Term
    source_key: str
    target_key: str
    # A person's word on it stands. The fields after this one are its statistics.
    decided: bool = False
    # As `Term.segments` and `Term.reliability`, read from the translation's side.
    target_segments: int = 0
    target_reliability: float | None = None
    # The share of its uses that are in different surroundings: low for boilerplate.
    variety: float = 1.0


# Stored as columns of the table `mined`, and carried by an export.
STATISTICS = Edge.__struct_fields__[Edge.__struct_fields__.index("decided") + 1 :]


class LexiconWord(Struct, frozen=True, gc=False):
    """How the memory's translators treat one word."""

    count: int
    # The share of its uses that have no regular counterpart on the other side.
    unlinked: float
    # The keys of the words that it is linked to on the other side, and how strongly, 0-1.
    partners: dict[str, float] = {}


class Vetting(Struct, frozen=True):
    """When a missing term is an alarm: weights for each kind of error, and the log-odds to reach."""

    weights: dict[str, dict[str, float]]
    threshold: float


class Trial(Struct, frozen=True):
    """A vetting, and how it fared on the held-out pairs."""

    # None is the rule of KG-IQES: every missing term is an alarm.
    vetting: Vetting | None
    # Shares of the pairs that raise an alarm, and of the errors planted in them that are caught.
    false_alarm_rate: float | None
    caught: dict[str, float]


class Build(Struct, frozen=True, kw_only=True):
    """The record of how a pair's terms were mined."""

    segments: int
    terms: int
    translations: int
    held_out: int
    trial: Trial
    # For runs with the encoder, if the build had it.
    encoder_trial: Trial | None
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
