"""What a reviewed job gives back."""

import io
import shutil
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from qelens.errors import InputError
from qelens.files.annotate import Annotator
from qelens.files.baseline import Baseline
from qelens.files.edit_lists import Correction
from qelens.files.formats import format_named
from qelens.files.jobs import open_job
from qelens.files.output import Deliveries, packed_as_named
from qelens.files.reading import InputFile, ReadOptions
from qelens.records import Estimate
from qelens.reports.html import write_html
from qelens.reports.overview import Overview, overview_of
from qelens.reports.workbook import write_workbook
from qelens.runs.corrections import Corrected, correct_file
from qelens.runs.run import judged
from qelens.workspace.intake import path_on_disk
from qelens.workspace.lessons import Lessons, lessons_of, sample_of
from qelens.workspace.listing import Filter, pair_name
from qelens.workspace.rows import UNTOUCHED, Alarm, Job, Row
from qelens.workspace.store import Workspace
from qelens.workspace.workbench import Workbench


class Download(NamedTuple):
    name: str
    content: bytes


class Refusal(msgspec.Struct):
    """A correction that its file cannot take."""

    segment: int
    file: str
    reason: str


class Exports:
    """It has its own connection to the workspace, so it holds up no reviewer. Close it after use."""

    def __init__(self, bench: Workbench, job: Job, signature: str) -> None:
        self._bench, self._job, self._signature = bench, job.id, signature
        self._store = Workspace(bench.store.path)
        self.origin = job.origin

    def close(self) -> None:
        self._store.close()

    @cached_property
    def worked(self) -> list[Row]:
        return self._store.worked_rows(self._job)

    def overview(self, estimates: Iterable[Estimate] | None = None) -> Overview:
        terms, passed_over = self._bench.scorer.terms, self.origin.passed_over
        whole = overview_of(estimates or self._estimates(), terms.known_terms, passed_over, self._signature)
        for languages, count in self.origin.missing:
            whole.summary.languages[languages].missing += count
        return whole._replace(with_terms=list(terms.checks))

    def lessons(self, language: str = "") -> Lessons:
        """`language` is one pair, as in `en>de`. Few reviewers can read a sample of them all."""

        def among(rows: Iterable[Row]) -> Iterator[Row]:
            return (row for row in rows if language in ("", pair_name(row.segment.languages)))

        alarmed = (
            (row, self._bench.estimate(row)) for row in among(self._scored_rows()) if row.triage.alarms
        )
        return lessons_of(alarmed, list(among(self.worked)), self._drawn(language))

    def refusals(self) -> list[Refusal]:
        return [
            Refusal(int(correction.origin), name, reason)
            for name, result in self._corrected.items()
            for correction, reason in result.refused
        ]

    def corrected(self) -> Download:
        """Only the files that change."""
        changed = {name: result.content for name, result in self._corrected.items() if result.applied}
        if not changed:
            raise InputError("No file has a correction yet.")
        return self._as_files(changed, "corrected")

    def annotated(self) -> Download:
        """The corrected files, with a comment for each alarm that nobody has answered."""
        if not self.origin.annotatable:
            raise InputError("None of this job's files has a place for comments.")
        with _scratch() as folder:
            paths = {name: path_on_disk(name, folder / "files") for name in self.origin.annotatable}
            for name, path in paths.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                corrected = self._corrected.get(name)
                path.write_bytes(corrected.content if corrected else self._store.file(self._job, name))
            job = open_job(paths.values(), self._options)
            for file, name in zip(job.files, paths, strict=True):
                file.name = name
            annotator = Annotator(job, folder / "copies")
            for row in self._scored_rows():
                if not row.work.approved:
                    annotator.add(self._bench.estimate(row))
            annotator.write(deliveries := Deliveries())
            deliveries.raise_failures()
            copies = [InputFile(copy).content() for copy in deliveries.written]
        return self._as_files(dict(zip(paths, copies, strict=True)), "annotated")

    def xlsx(self) -> Download:
        """The job as it came, with the corrections as post-edits, so that `qelens apply` takes it."""
        received, postedits = [], []
        for row in self._scored_rows():
            received.append(self._bench.estimate(replace(row, work=UNTOUCHED) if row.is_corrected else row))
            postedits.append(row.work.correction or "")
        with _scratch() as folder:
            write_workbook(folder / "a.xlsx", received, self.overview(received), postedits)
            return Download(f"{self.origin.title}.review.xlsx", (folder / "a.xlsx").read_bytes())

    def html(self) -> Download:
        estimates, known_terms = list(self._estimates()), self._bench.scorer.terms.known_terms
        with _scratch() as folder:
            write_html(folder / "a.html", estimates, self.overview(estimates), known_terms)
            return Download(f"{self.origin.title}.report.html", (folder / "a.html").read_bytes())

    def baseline(self) -> Download:
        """The service's own baseline, with the dismissed alarms and those of approved segments."""
        standing = self._bench.baseline
        with _scratch() as folder:
            path = folder / (standing.path.name if standing else "qelens-baseline.jsonl")
            if standing and standing.path.exists():
                shutil.copyfile(standing.path, path)
            baseline = Baseline(path, updating=True)
            for row in self.worked:
                # A baseline names files from its own folder.
                file = str(folder / (row.segment.file or ""))
                estimate = self._bench.estimate(row)
                dismissed = [f for f in estimate.findings if Alarm.of(f) in row.work.dismissed]
                alarms = [replace(finding, severity="major") for finding in dismissed]
                baseline.take_in(replace(estimate, file=file, findings=alarms))
                if row.work.approved and row.current_assessment:
                    judged(
                        replace(row.current, file=file), row.current_assessment, self._bench.scorer, baseline
                    )
            baseline.finish()
            return Download(path.name, path.read_bytes())

    def labels(self) -> Download:
        """A file for each pair of languages, since a model is trained on one."""
        pairs = {pair_name(row.segment.languages) for row in self.worked if row.triage.passed}
        sampled = {row.number for pair in pairs for row in sample_of(self.worked, self._drawn(pair))}
        files: defaultdict[str, list[bytes]] = defaultdict(list)
        for row in self.worked:
            if row.work.approved and row.current.translation.strip():
                label = _label(row, sampled=row.number in sampled)
                files[f"labels.{'_'.join(row.segment.languages)}.jsonl"].append(label)
        if not files:
            raise InputError("No segment is approved yet, so there is nothing to learn from.")
        contents = {name: b"".join(lines) for name, lines in files.items()}
        return Download(*contents.popitem()) if len(files) == 1 else self._zipped(contents, "labels")

    def _scored_rows(self) -> Iterator[Row]:
        return (row for row in self._store.all_rows(self._job) if row.current_assessment)

    def _estimates(self) -> Iterator[Estimate]:
        """As the job now stands: only what is left to do is `review`."""
        for row in self._scored_rows():
            estimate = self._bench.estimate(row)
            yield replace(estimate, verdict="review" if row.standing(estimate) == "todo" else "pass")

    def _drawn(self, language: str) -> list[int]:
        return self._store.listed(self._job, Filter("sample", language=language))[0]

    @property
    def _options(self) -> ReadOptions:
        """Those that `qelens apply` takes."""
        given = self.origin.options
        return ReadOptions(
            source_column=given.source_column,
            translation_column=given.translation_column,
            encoding=given.encoding,
        )

    @cached_property
    def _corrected(self) -> dict[str, Corrected]:
        by_file: defaultdict[str, list[Correction]] = defaultdict(list)
        for row in self.worked:
            if row.work.correction is not None:
                correction = Correction(row.segment, row.work.correction, str(row.number))
                by_file[row.segment.file or ""].append(correction)
        return {name: self._correct(name, corrections) for name, corrections in by_file.items()}

    def _correct(self, name: str, corrections: list[Correction]) -> Corrected:
        if name not in self.origin.files:
            return Corrected(b"", [], [], [(each, "the file does not exist yet") for each in corrections])
        result = correct_file(InputFile(name, self._options, self._store.file(self._job, name)), corrections)
        if format_named(Path(name)) or result.applied or result.needless:
            return result
        return result._replace(
            refused=[(each, "lines of plain text have no address") for each in corrections]
        )

    def _as_files(self, contents: Mapping[str, bytes], what: str) -> Download:
        """Where the job has several, even one goes in a zip, whose paths say which it is."""
        packed = {name: packed_as_named(Path(name), content) for name, content in contents.items()}
        if len(self.origin.files) > 1:
            return self._zipped(packed, what)
        name, content = packed.popitem()
        return Download(PurePosixPath(name).name, content)

    def _zipped(self, contents: Mapping[str, bytes], what: str) -> Download:
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return Download(f"{self.origin.title}.{what}.zip", packed.getvalue())


def _label(row: Row, *, sampled: bool) -> bytes:
    segment = row.segment
    fields = {
        "source": segment.source,
        "translation": segment.translation,
        "postedit": row.current.translation,
        **dict(zip(("source_lang", "target_lang"), segment.languages, strict=True)),
        "file": segment.file,
        "line": segment.line,
        "id": segment.id,
        "verdict": "pass" if row.triage.passed else "review",
        "sampled": sampled,
    }
    return msgspec.json.encode(fields) + b"\n"


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="qelens-") as folder:
        yield Path(folder)
