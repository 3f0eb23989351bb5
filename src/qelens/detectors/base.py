"""What every detector is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, final

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.records import Finding, Languages

if TYPE_CHECKING:
    from qelens.estimator.meaning import Meaning
    from qelens.terms.reading import TermReading


@final
class Prediction(Struct, frozen=True):
    """`quality` runs from 0 to 100. `effort` is HTER, from 0 to 1, if the model was taught it."""

    quality: float
    effort: float | None
    # The places, among the segment's findings, of alarms that the model was not shown this time.
    without: tuple[int, ...] = ()
    detector: str = ""


class Draft(Struct):
    """One segment on its way through the detectors, with what the earlier ones have left."""

    pair: Pair
    findings: list[Finding] = []
    predictions: list[Prediction] = []
    reading: "TermReading | None" = None
    meaning: "Meaning | None" = None


# For each draft, in order.
Results = Iterable[Iterable[Finding | Prediction]]


class Detector(ABC):
    """It measures, and decides nothing: it sees no severity setting, dismissal or pass threshold."""

    name: str
    # The one pair that its model serves, which segments that name no languages then have.
    trained_on: Languages | None = None

    @abstractmethod
    def detect(self, drafts: Sequence[Draft]) -> Results:
        """A result never depends on the other drafts, which may be in other languages."""

    def prepare(self, languages: Languages) -> None:
        """Load what this pair needs, or refuse it."""
        return

    def fingerprint(self, pairs: Collection[Languages]) -> dict[str, str]:
        """Whatever can change its results for these pairs, besides qelens's version and `model_name`."""
        return {}

    def model_name(self, languages: Languages | None = None) -> str | None:
        """If it has a model that reads these languages: its name, with a digest of its files."""
        return None
