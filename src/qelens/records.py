"""The values that pass between the parts of qelens."""

from hashlib import blake2b
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import replace

Kind = Literal[
    "aligned",
    "misaligned",
    "out_of_kg",
    "forbidden",
    "added",
    "omitted",
    "mistranslated",
    "number",
    "placeholder",
    "untranslated",
    "empty",
    "missing",
    "repetition",
    "too_long",
    "length",
    "punctuation",
    "spacing",
    "garbled",
    "commentary",
    "plural",
    "spelling",
    "inconsistent",
    "custom",
    "doubtful",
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


def digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=10).hexdigest()


def segment_key(source: str, translation: str, languages: Languages) -> str:
    """What a segment is, wherever it stands. Results carry it, so it must never change."""
    return digest(f"{languages[0]}\0{languages[1]}\0{len(source)}\0{source}{translation}")


class Plural(Struct, frozen=True, omit_defaults=True):
    """A segment's place among the forms of one plural message. A reader gives each form as a segment.

    The segment's source is the source's form of the same name, or else its general one. An ICU message holds
    all its forms in its text, and has no `Plural`.
    """

    # CLDR's category, `zero` to `other`. Where a format numbers its forms, as PO and Qt do: "0", "1" and on.
    form: str
    # Every form that the translation has, in the file's order. The last one is told what is missing.
    forms: tuple[str, ...]
    # The source's general form: `other`, or `msgid_plural`.
    general_source: str
    # PO's `Plural-Forms` header. Without one, numbered forms follow CLDR's categories for whole numbers.
    rule: str = ""
    # 1st, 2nd and 3rd, which have categories of their own.
    ordinal: bool = False


class InlineCode(Struct, frozen=True, omit_defaults=True):
    """What a numbered tag stands for. A reader lists only those of which its file says something."""

    # As it is in the texts: `<x1/>`, `<g2>` or `</g2>`.
    tag: str
    # The native code on each side, such as `{name}` or `<a href="/terms">`. Empty where the file has none.
    source: str = ""
    translation: str = ""
    # One side may lack it: it is a copy, or has moved to another segment of its unit.
    optional: bool = False


class Context(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What a file says about a segment, besides its texts.

    Tags that a file has by name, such as Android's `<a href>`, stay in the texts with their attributes.
    """

    # As gettext and Weblate have them: `c-format`, `no-wrap`. A reader adds the one for its format's runtime:
    # `java-printf-format` (Android), `objc-format` (Apple), `qt-format`, `flutter-format` (ARB).
    flags: tuple[str, ...] = ()
    # What the developer or the file's maker tells the translator.
    notes: tuple[str, ...] = ()
    # The most characters that the translation may have.
    max_length: int | None = None
    plural: Plural | None = None
    # Pieces of the source that the file marks as not to be translated. The marks are not in the texts.
    protected: tuple[str, ...] = ()
    codes: tuple[InlineCode, ...] = ()
    # What tells it from the same text in another sense: PO's `msgctxt`, or Qt's `<comment>`.
    sense: str = ""
    # The file has no translation for it yet, which is not the same as a blank one.
    missing: bool = False
    # Variables that the program passes though the source may not show them, as `{ $count }`.
    arguments: tuple[str, ...] = ()

    @property
    def without_remarks(self) -> "Context":
        """All that detectors are shown. Notes and the sense are for people."""
        if not (self.notes or self.sense):
            return self
        bare = replace(self, notes=(), sense="")
        return NO_CONTEXT if bare == NO_CONTEXT else bare


NO_CONTEXT = Context()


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
    context: Context = NO_CONTEXT

    @property
    def languages(self) -> Languages:
        return self.source_lang or "", self.target_lang or ""

    @property
    def key(self) -> str:
        return segment_key(self.source, self.translation, self.languages)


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


class Finding(Struct, frozen=True, kw_only=True, gc=False):
    """One thing that a check has to say about a segment."""

    kind: Kind
    severity: Severity
    source: Span | None = None
    translation: Span | None = None
    expected: list[str] = []
    type: str | None = None
    message: str
    detector: str = ""

    @property
    def is_alarm(self) -> bool:
        return self.severity in ALARMS

    @property
    def is_cosmetic(self) -> bool:
        """An alarm that is worth fixing, but no reason for a person to read the segment."""
        return self.severity == "minor" and self.kind in ("punctuation", "spacing")


class Estimate(Struct, frozen=True, kw_only=True):
    """The scores of one segment, and the findings behind them."""

    source: str
    translation: str
    source_lang: str = ""
    target_lang: str = ""
    file: str | None = None
    line: int | None = None
    id: int | str | None = None
    key: str = ""
    term_score: float | None
    quality: float
    effort: float | None
    verdict: Verdict
    findings: list[Finding]
    # From the segment's context, for the reviewer.
    notes: tuple[str, ...] = ()
    max_length: int | None = None

    @property
    def languages(self) -> Languages:
        return self.source_lang, self.target_lang

    @property
    def alarms(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity in ALARMS]


class Dismissal(NamedTuple):
    """An alarm by its segment's key, its kind and its words, with no position that could change."""

    key: str
    kind: Kind
    source_span: str
    translation_span: str

    @classmethod
    def matching(cls, segment: Segment | Estimate, alarm: Finding) -> "list[Dismissal]":
        """Those that dismiss this alarm: one for its languages, and one that names no languages."""
        spans = [span.text if span else "" for span in (alarm.source, alarm.translation)]
        keys = segment.key, segment_key(segment.source, segment.translation, ("", ""))
        return [cls.of(key, alarm.kind, *spans) for key in keys]

    @classmethod
    def of(cls, key: str, kind: Kind, source_span: str, translation_span: str) -> "Dismissal":
        """Which words stand in a term's place is a guess, so it is no part of what was dismissed."""
        return cls(key, kind, source_span, "" if kind == "misaligned" else translation_span)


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
    # In an export only: the rest of a mined row's statistics, as JSON.
    statistics: str | None = None
