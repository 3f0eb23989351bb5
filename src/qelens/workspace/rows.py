"""What a workspace stores of a job and of each segment. A change to these is a change of its format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from qelens.files.reading import ReadOptions
from qelens.records import Dismissal, Estimate, Finding, Kind, Languages, Segment, digest
from qelens.scoring.assessment import Assessment

# `done` is approved, or has had its alarms dismissed. `passed` never needed a person.
Standing = Literal["todo", "done", "passed"]

# The alarms that a decision on a term can answer.
TERM_KINDS = ("misaligned", "forbidden", "added")


class Alarm(Struct, frozen=True, omit_defaults=True):
    """An alarm by its kind and its words, so that it is the same one after an edit elsewhere in the text."""

    kind: Kind
    source: str = ""
    translation: str = ""

    @classmethod
    def of(cls, finding: Finding) -> "Alarm":
        source, translation = (span.text if span else "" for span in (finding.source, finding.translation))
        return cls(finding.kind, source, translation).without_guess()

    def without_guess(self) -> "Alarm":
        return Alarm(*self.dismissal("")[1:])

    def dismissal(self, key: str) -> Dismissal:
        return Dismissal.of(key, self.kind, self.source, self.translation)


class Work(Struct, frozen=True, omit_defaults=True):
    """All that people have done to a segment. Undoing is putting an earlier one back."""

    correction: str | None = None
    approved: bool = False
    dismissed: tuple[Alarm, ...] = ()


UNTOUCHED = Work()


class Triage(Struct, frozen=True, omit_defaults=True):
    """What qelens said of a segment before anyone touched it. Reviewers' work is held against this."""

    passed: bool = False
    quality: float | None = None
    term_score: float | None = None
    # With those that a decision on a term has since taken away.
    alarms: tuple[Alarm, ...] = ()

    def after(self, estimate: Estimate) -> "Triage":
        on_terms = [alarm for alarm in self.alarms if alarm.kind in TERM_KINDS]
        alarms = tuple(dict.fromkeys([*on_terms, *map(Alarm.of, estimate.alarms)]))
        return Triage(estimate.verdict == "pass", estimate.quality, estimate.term_score, alarms)


UNSCORED = Triage()


class Row(Struct, frozen=True, omit_defaults=True):
    # From 1, in the order of the files.
    number: int
    # As it was read.
    segment: Segment
    work: Work = UNTOUCHED
    # Rises with each write and each undo.
    version: int = 0
    triage: Triage = UNSCORED
    # Of the translation as it was read, and of the correction.
    assessment: Assessment | None = None
    assessment_of_correction: Assessment | None = None

    @property
    def current(self) -> Segment:
        correction = self.work.correction
        return self.segment if correction is None else replace(self.segment, translation=correction)

    @property
    def current_assessment(self) -> Assessment | None:
        return self.assessment if self.work.correction is None else self.assessment_of_correction

    @property
    def is_corrected(self) -> bool:
        return self.work.correction is not None

    @property
    def is_worked(self) -> bool:
        return self.work != UNTOUCHED

    def with_assessment(self, assessment: Assessment) -> "Row":
        if self.is_corrected:
            return replace(self, assessment_of_correction=assessment)
        return replace(self, assessment=assessment, assessment_of_correction=None)

    def standing(self, estimate: Estimate) -> Standing:
        if self.work.approved:
            return "done"
        if estimate.verdict == "review" or self.is_corrected:
            return "todo"
        return "passed" if self.triage.passed else "done"


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """What one write does to one segment. What it leaves out stays as it is."""

    segment: Annotated[int, Meta(ge=1, le=2**31)]
    version: Annotated[int, Meta(description="The segment's version that the writer saw.")]
    translation: str | None = None
    approved: Annotated[
        bool | None, Meta(description="Without it, a new translation is approved if it raises no alarm.")
    ] = None
    dismiss: Alarm | None = None
    restore: Alarm | None = None

    def applied_to(self, row: Row) -> Work:
        work = row.work
        if self.translation is not None:
            correction = None if self.translation == row.segment.translation else self.translation
            work = replace(work, correction=correction, approved=False)
        named = [alarm.without_guess() for alarm in (self.dismiss, self.restore) if alarm]
        dismissed = [alarm for alarm in work.dismissed if alarm not in named]
        dismissed += [self.dismiss.without_guess()] if self.dismiss else []
        approved = work.approved if self.approved is None else self.approved
        return Work(work.correction, approved, tuple(dismissed))


class Edit(Struct, frozen=True):
    """One line of a segment's history."""

    time: float
    before: Work
    after: Work
    undone: bool


class Origin(Struct, frozen=True):
    """What a job was made from, and what its reading had to report."""

    title: str
    options: ReadOptions
    pairs: list[Languages]
    # Those that hold translations, and those of them that have a place for comments.
    files: list[str]
    annotatable: list[str]
    notes: list[str]
    passed_over: dict[str, int]
    # Keys with no translation, for each pair that has some.
    missing: list[tuple[Languages, int]]
    # The served folder's absolute path, and a digest of what was read in it.
    folder: str = ""
    digest: str = ""


class Job(Struct, frozen=True):
    id: str
    created: float
    origin: Origin
    # Rises with each write and each undo.
    version: int
    # Rises with anything that a page would show.
    clock: int
    # A digest of the models and settings that its segments are scored with.
    setup: str


class Tally(Struct, frozen=True):
    segments: int
    scored: int
    todo: int
    done: int
    # Not scored yet, or to be scored again.
    waiting: int


def likeness(segment: Segment) -> str:
    """The same for segments that one correction fits. Senses and plural forms differ by nature."""
    plural = segment.context.plural
    return digest(f"{segment.key}\0{segment.context.sense}\0{plural and plural.form}")
