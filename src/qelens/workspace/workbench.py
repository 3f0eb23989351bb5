"""Stored jobs: keeping their scores in step, and people's writes. One thread at a time may use it."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from qelens.errors import InputError, QelensError
from qelens.files.baseline import Baseline
from qelens.records import Dismissal, Estimate, digest
from qelens.reports.summary import kinds_of
from qelens.scoring.judge import judge
from qelens.scoring.scorer import Scorer
from qelens.workspace.intake import Intake, carried_over
from qelens.workspace.listing import search_text, tags_of
from qelens.workspace.reach import EVERYTHING, Keys, Reach
from qelens.workspace.rows import UNSCORED, Change, Origin, Row, Work, likeness
from qelens.workspace.store import Index, NotFound, Workspace

MAX_CHANGES = 1000
# So few that a reviewer's write, which waits for the turn in progress, is hardly held up.
_SEGMENTS_A_FAST_TURN = 16
_SEGMENTS_A_MODEL_TURN = 8


class Stale(QelensError):
    """A write names a state that someone has changed since. `rows` are the newer one."""

    def __init__(self, message: str, rows: Sequence[Row] = ()) -> None:
        super().__init__(message)
        self.rows = rows


class Workbench:
    def __init__(
        self,
        store: Workspace,
        scorer: Scorer,
        baseline: Baseline | None = None,
        reaches_between: Callable[[int, int], list[Reach]] = lambda earlier, later: [],
        on_first_score: Callable[[list[Estimate]], object] = lambda estimates: None,
    ) -> None:
        """`reaches_between` says what the graph's changes between two revisions touch, if it knows."""
        self.store = store
        self.scorer = scorer
        self.baseline = baseline
        self._reaches_between = reaches_between
        self._on_first_score = on_first_score
        self._setups: dict[str, str] = {}

    def add(self, job: str, intake: Intake) -> None:
        """Adding the same id again does nothing."""
        # Languages that cannot be scored are refused before the job is stored.
        self._setup(intake.origin)
        with self.store.writing():
            if not self.store.find_job(job):
                self.store.add_job(job, intake.origin, intake.files, intake.rows)

    def add_folder(self, job: str, intake: Intake) -> str:
        """The folder's last job if its files are the same, and else a new one with the earlier ones' work."""
        earlier = self.store.jobs_of(intake.origin.folder)
        if earlier and earlier[0].origin.digest == intake.origin.digest:
            return earlier[0].id
        # From all of them, since a segment may be gone for a while, as on another branch.
        for old in reversed(earlier):
            intake = intake._replace(rows=carried_over(self.store.all_rows(old.id), intake.rows))
        self.add(job, intake)
        for old in earlier:
            if not (old.version or self.store.worked_rows(old.id)):
                self.delete(old.id, old.version)
        return job

    def delete(self, job: str, version: int) -> None:
        if not self.store.find_job(job):
            return
        with self.store.writing():
            if self.store.job(job).version != version:
                raise Stale("Someone has just worked on this job, so it was not deleted.")
            self.store.delete_job(job)
        self.store.shrink()
        self._setups.pop(job, None)

    def open(self, job: str) -> None:
        """Call it before anything else on a job. Segments whose scores are outdated start to wait."""
        stored = self.store.job(job)
        self.follow_graph()
        if job not in self._setups:
            self._setups[job] = self._setup(stored.origin)
        if stored.setup != self._setups[job]:
            with self.store.writing():
                self.store.follow_setup(job, self._setups[job])

    def follow_graph(self) -> None:
        if not ((graph := self.scorer.graph) and self.store.path.exists()):
            return
        with graph.reading():
            revision, stamp = graph.revision, graph.stamp
        known_revision, known_stamp = self.store.graph_state
        if stamp != known_stamp:
            reaches = self._reaches_between(known_revision, revision) or [EVERYTHING]
            with self.store.writing():
                self.store.follow_graph(revision, stamp, reaches)

    def catch_up(self, job: str) -> bool:
        """Score a few of the segments that wait. False if none does.

        A job that a service with other settings has opened since is left to it, or the two would never end.
        """
        stored = self.store.find_job(job)
        if not stored or stored.setup != self._setups.get(job):
            return False
        self.follow_graph()
        turn = _SEGMENTS_A_FAST_TURN if self.scorer.fast else _SEGMENTS_A_MODEL_TURN
        with self.store.writing():
            return bool(self._save(job, self._assessed(self.store.waiting_rows(job, turn))))

    def rows(self, job: str, numbers: Sequence[int]) -> list[Row]:
        """None of them waits any more."""
        if self.store.waiting_among(job, numbers):
            with self.store.writing():
                self._save(job, self._assessed(self.store.waiting_among(job, numbers)))
        return self.store.rows(job, numbers)

    def row(self, job: str, number: int) -> Row:
        return self._required(job, [number])[0]

    def alike(self, job: str, row: Row) -> list[Row]:
        """The other segments that this one's correction fits: they still have the text that it had."""
        found = self.store.rows_like(job, likeness(row.segment), MAX_CHANGES) if row.is_corrected else []
        return [other for other in found if not other.work.approved]

    def draft(self, job: str, number: int, translation: str) -> Row:
        """The segment as it would be with this translation. Nothing is stored."""
        row = self.row(job, number)
        return self._with_work([row], [Change(number, row.version, translation).applied_to(row)])[0]

    def write(self, job: str, name: str, changes: Sequence[Change]) -> list[Row]:
        """All of the changes are stored, or none. A `name` that has been stored is not stored again."""
        changes = sorted(changes, key=lambda change: change.segment)
        numbers, content = [change.segment for change in changes], digest(repr(changes))
        self._required(job, numbers)
        with self.store.writing():
            rows = self.store.rows(job, numbers)
            if earlier := self.store.find_write(job, name):
                if earlier.digest != content:
                    raise InputError("Another write has this id. Give each its own.")
                return rows
            self._refuse_if_succeeded(job)
            if any(row.version != change.version for row, change in zip(rows, changes, strict=True)):
                raise Stale("Someone else changed this first, so yours was not stored.", rows)
            changed = self._with_work(rows, list(map(Change.applied_to, changes, rows)))
            if any(row.is_corrected and not row.current.translation.strip() for row in changed):
                raise InputError("A correction cannot be blank.")
            changed = self._save(job, list(map(self._approved_if_sound, changed, changes)))
            self.store.log_write(job, name, content, rows, changed)
        return changed

    def undo(self, job: str, name: str) -> list[Row]:
        """Take back exactly that write, once."""
        with self.store.writing():
            if not (write := self.store.find_write(job, name)):
                raise NotFound("This job has no such change to undo.")
            before = self.store.work_before(write)
            rows = self.store.rows(job, before)
            if write.undone:
                return rows
            self._refuse_if_succeeded(job)
            if self.store.is_overwritten(job, write):
                raise Stale("Someone has changed this since, so it was not undone.", rows)
            self.store.log_undo(job, write)
            return self._save(job, self._with_work(rows, [before[row.number] for row in rows]))

    def estimate(self, row: Row) -> Estimate:
        """Of a scored segment as it now stands. Pure, so any thread may call it."""
        assert row.current_assessment
        dismissals: Collection[Dismissal] = self.baseline.dismissals if self.baseline else ()
        if row.work.dismissed:
            dismissals = {*dismissals, *(alarm.dismissal(row.current.key) for alarm in row.work.dismissed)}
        return judge(row.current, row.current_assessment, self.scorer.settings, dismissals)

    def _refuse_if_succeeded(self, job: str) -> None:
        if self.store.successor(self.store.job(job)):
            raise Stale("The folder's files have changed, and the work goes on in its newer job.")

    def _required(self, job: str, numbers: list[int]) -> list[Row]:
        if len(set(numbers)) < len(numbers):
            raise InputError("A write may name each segment only once.")
        if len(rows := self.rows(job, numbers)) < len(numbers):
            raise NotFound("This job has no such segment.")
        return rows

    def _with_work(self, rows: Sequence[Row], works: Sequence[Work]) -> list[Row]:
        return self._assessed(
            [replace(row, work=work, version=row.version + 1) for row, work in zip(rows, works, strict=True)]
        )

    def _approved_if_sound(self, row: Row, change: Change) -> Row:
        if change.translation is None or change.approved is not None or self.estimate(row).alarms:
            return row
        return replace(row, work=replace(row.work, approved=True))

    def _assessed(self, rows: Sequence[Row]) -> list[Row]:
        """An assessment that still holds is kept."""
        outdated = {
            row.number: row.current
            for row in rows
            if not (row.current_assessment and self.scorer.is_valid(row.current_assessment, row.current))
        }
        assessments = (assessment for _, assessment in self.scorer.assess_all(outdated.values()))
        fresh = dict(zip(outdated, assessments, strict=True))
        return [row.with_assessment(fresh[row.number]) if row.number in fresh else row for row in rows]

    def _save(self, job: str, rows: Iterable[Row]) -> list[Row]:
        indexed, first_scored = [], []
        for row in rows:
            estimate = self.estimate(row)
            if not row.is_worked:
                first_scored += [estimate] if row.triage == UNSCORED else []
                row = replace(row, triage=row.triage.after(estimate))
            indexed.append((row, self._index(row, estimate)))
        if indexed:
            self.store.save(job, indexed)
            self._on_first_score(first_scored)
        return [row for row, _ in indexed]

    def _index(self, row: Row, estimate: Estimate) -> Index:
        keys = Keys.of(estimate) if self.scorer.graph else Keys("", "")
        return Index(
            standing=row.standing(estimate),
            likeness=likeness(row.current),
            worked=row.is_worked,
            passed=row.triage.passed,
            quality=row.triage.quality,
            term_score=row.triage.term_score,
            kinds=" ".join(kinds_of(estimate.findings)),
            tags=tags_of(row, estimate, self.scorer.terms.known_terms),
            text=search_text(estimate),
            source_keys=keys.source,
            target_keys=keys.translation,
        )

    def _setup(self, origin: Origin) -> str:
        """All that can move the job's scores, but for the graph's content."""
        for languages in origin.pairs:
            self.scorer.assessor.prepare(languages)
        fingerprint = self.scorer.assessor.fingerprint(origin.pairs) | {"graph": ""}
        return digest(repr([fingerprint, self.scorer.settings, self.baseline and self.baseline.fingerprint]))
