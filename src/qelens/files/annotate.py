"""Copies of a job's files with the alarms as comments, and on request the passed segments' state set."""

from contextlib import suppress
from pathlib import Path

from qelens.errors import InputError, QelensError, UsageError
from qelens.files.copies import Copies
from qelens.files.formats import PO, format_of
from qelens.files.formats.document import Document, Edit
from qelens.files.jobs import Job
from qelens.files.output import Deliveries, check_writable, packed_as_named, replacing
from qelens.files.pairing import key_in_source
from qelens.files.reading import NOT_XML, STANDARD_INPUT, InputFile
from qelens.records import Estimate, Languages, Segment, State, segment_key
from qelens.text.languages import base_language


class _Remarks:
    """What is said of one file's segments, which are found again when the file is read again."""

    def __init__(self) -> None:
        # By the languages that they were scored in, then by id and key: either alone may repeat.
        self._said: dict[Languages, dict[tuple[int | str | None, str], list[str]]] = {}
        self._by_translation: dict[tuple[int | str | None, str], list[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_translation)

    def add(self, estimate: Estimate, remarks: list[str]) -> None:
        in_pair = self._said.setdefault(estimate.languages, {})
        if remarks:
            in_pair[estimate.id, estimate.key] = remarks
            self._by_translation[estimate.id, estimate.translation] = remarks

    def on(self, segment: Segment) -> list[str]:
        """The file's own tags hold, unless the run gave it others or read it the other way round."""
        sides = list(zip((segment.source, segment.translation), segment.languages, strict=True))
        for languages in [segment.languages] if segment.languages in self._said else self._said:
            for (source, source_lang), (translation, target_lang) in sides, sides[::-1]:
                tags = zip((source_lang, target_lang), languages, strict=True)
                if all(base_language(own) in ("", base_language(given)) for own, given in tags) and (
                    found := self._said[languages].get(
                        (segment.id, segment_key(source, translation, languages))
                    )
                ):
                    return found
        key = key_in_source(segment)
        return self._by_translation.get((key, segment.translation), []) if key else []


class Annotator:
    """Collects the alarms of a job as its estimates go by, then writes the copies."""

    def __init__(self, job: Job, directory: Path, passed_as: State | None = None) -> None:
        self._passed_as = passed_as
        files = [file for file in job.files if self._gets_a_copy(file)]
        if not files:
            raise UsageError("--annotate works on XLIFF, SDLXLIFF, memoQ and PO files, and the job has none.")
        for file in job.files:
            if file not in files:
                file.note("has no place for comments, so it gets no annotated copy.")
        paths = {file: _path_of(file) for file in files}
        self._folder = Copies(directory, ".qelens-copies.json", paths.values())
        self._copies = {file: self._folder.path_of(path) for file, path in paths.items()}
        originals = {path.resolve() for path in job.paths}
        for copy in self._copies.values():
            check_writable(copy)
            if copy.resolve() in originals:
                raise UsageError(
                    f"{copy}: its annotated copy would replace it. Give --annotate another folder."
                )
        for file, copy in self._copies.items():
            self._refuse_other_work(file, copy)
        self._comments: dict[str | None, _Remarks] = {file.name: _Remarks() for file in files}
        self._passes: dict[str | None, _Remarks] = {file.name: _Remarks() for file in files}

    def add(self, estimate: Estimate) -> None:
        if estimate.file not in self._comments:
            return
        comments = (f"{alarm.kind} ({alarm.severity}): {alarm.message}" for alarm in estimate.alarms)
        one_line = (" ".join(NOT_XML.sub(" ", comment).split()) for comment in comments)
        self._comments[estimate.file].add(estimate, list(dict.fromkeys(one_line)))
        if self._passed_as:
            self._passes[estimate.file].add(estimate, ["pass"] if estimate.verdict == "pass" else [])

    def write(self, deliveries: Deliveries) -> None:
        for file, copy in self._copies.items():
            with deliveries.attempt(copy):
                self._refuse_other_work(file, copy)
                content = _commented(file, self._comments[file.name])
                if self._passed_as and (passes := self._passes[file.name]):
                    document = _opened(file, content)
                    content = document.write(_marks(document, passes, self._passed_as))
                content = packed_as_named(copy, content)
                with replacing(copy) as scratch:
                    scratch.write_bytes(content)
                self._folder.remember(copy, content)
        with deliveries.attempt(), replacing(self._folder.record_path) as scratch:
            scratch.write_bytes(self._folder.record())

    def _gets_a_copy(self, file: InputFile) -> bool:
        """A file of plain text may start like anything."""
        try:
            its_format = format_of(file)
        except InputError:
            return False
        return its_format.takes_comments or bool(self._passed_as and its_format.has_states)

    def _refuse_other_work(self, file: InputFile, copy: Path) -> None:
        """A file may also go if it differs from the original only by qelens's comments."""
        if self._folder.may_replace(copy):
            return
        with suppress(QelensError):
            if _commented(InputFile(copy, file.options), _Remarks()) == _commented(file, _Remarks()):
                return
        raise UsageError(
            f"{copy}: is another file, or a copy that has been edited, and the annotated copy of {file.name} "
            "would replace it. Give --annotate another folder, or move that file away."
        )


def _path_of(file: InputFile) -> Path:
    if str(file.path) != STANDARD_INPUT:
        return file.path
    return Path("stdin.po" if format_of(file) is PO else "stdin.xlf")


def _opened(file: InputFile, content: bytes) -> Document:
    fresh = file.afresh(content)
    return format_of(fresh).open(fresh)


def _commented(file: InputFile, comments: _Remarks) -> bytes:
    content = file.content()
    if not comments and b"qelens" not in content.replace(b"\0", b"") and not content.startswith(b"PK"):
        return content
    document = _opened(file, content)
    return document.write(document.comment(comments.on))


def _marks(document: Document, passes: _Remarks, state: State) -> set[Edit]:
    """A state that several segments share is set only if all of them passed. None is ever lowered."""
    wanted: set[Edit] = set()
    barred: set[Edit] = set()
    for slot in document.slots:
        rises = passes.on(slot.segment) and slot.segment.state != "approved"
        (wanted if rises else barred).update(slot.mark(state))
    return wanted - barred
