"""The values that pass between the parts of qelens."""

from typing import Any, Literal, get_args

from msgspec import Struct

Kind = Literal[
    "aligned",
    "misaligned",
    "out_of_kg",
    "forbidden",
    "added",
    "omitted",
    "number",
    "placeholder",
    "untranslated",
    "empty",
    "repetition",
    "too_long",
]
Severity = Literal["none", "info", "minor", "major", "critical"]
Verdict = Literal["pass", "review"]
Status = Literal["preferred", "admitted", "forbidden", "do-not-translate", "rejected"]
Origin = Literal["mined", "imported", "added"]
State = Literal["translated", "fuzzy", "approved"]
Languages = tuple[str, str]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
ALARMS = frozenset(SEVERITIES[SEVERITIES.index("minor") :])
MAX_SEGMENT_LENGTH = 50_000


class Segment(Struct, frozen=True):
    """A source text and its translation, with where they came from."""

    source: str
    translation: str
    file: str | None = None
    line: int | None = None
    id: int | str | None = None
    state: State = "translated"
    source_lang: str | None = None
    target_lang: str | None = None
    # The whole row of a table or a JSON Lines file, where labels live.
    fields: dict[str, Any] | None = None


class Span(Struct, frozen=True, gc=False):
    """Half-open offsets in code points, and the text between them."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> "Span":
        return cls(start, end, text[start:end])

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Finding(Struct, frozen=True, kw_only=True):
    """One thing that a check has to say about a segment."""

    kind: Kind
    severity: Severity
    source: Span | None = None
    translation: Span | None = None
    expected: list[str] = []
    type: str | None = None
    message: str

    @property
    def is_alarm(self) -> bool:
        return self.severity in ALARMS


class Estimate(Struct, frozen=True, kw_only=True):
    """The scores of one segment, and the findings behind them."""

    source: str
    translation: str
    file: str | None = None
    line: int | None = None
    id: int | str | None = None
    term_score: float | None
    quality: float
    effort: float | None
    verdict: Verdict
    findings: list[Finding]

    @property
    def alarms(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity in ALARMS]


class Term(Struct, frozen=True):
    """One translation of one source term: a glossary row, or an edge of the graph.

    `rejected` with a target withdraws that translation; with none, it stops the term being checked.
    """

    source: str
    target: str = ""
    status: Status = "preferred"
    case_sensitive: bool = False
    type: str | None = None
    origin: Origin = "imported"
    # 1 is the best translation of the source; 0 until a graph has ranked it.
    rank: int = 0
    # Segments of the memory that translate the source this way.
    count: int = 0
    # Mined terms: segments that hold the source, and the share of them that use a known translation.
    segments: int = 0
    reliability: float | None = None
    example_source: str | None = None
    example_translation: str | None = None
