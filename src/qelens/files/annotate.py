"""Copies of a job's files with the alarms as comments. Only qelens's own comments change."""

import gzip
import hashlib
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from qelens.errors import InputError, QelensError, UsageError
from qelens.files.formats import PO, format_of
from qelens.files.jobs import Job
from qelens.files.output import Deliveries, check_writable, replacing
from qelens.files.reading import STANDARD_INPUT, InputFile
from qelens.files.xml_stream import NOT_XML
from qelens.records import Estimate, Languages, Segment, segment_key
from qelens.text.languages import base_language

# A file's comments, by the languages that it was scored in, then by id and key: either alone may repeat.
_Comments = dict[Languages, dict[tuple[int | str | None, str], list[str]]]
_RECORD_FILE = ".qelens-copies.json"


class _Record(msgspec.Struct):
    """The digest of each copy written to a folder. It tells a copy from anyone's work of the same name."""

    format_version: int = 1
    copies: dict[str, str] = {}


class Annotator:
    """Collects the alarms of a job as its estimates go by, then writes the copies."""

    def __init__(self, job: Job, directory: Path) -> None:
        files = [file for file in job.files if _takes_comments(file)]
        if not files:
            raise UsageError("--annotate works on XLIFF, SDLXLIFF, memoQ and PO files, and the job has none.")
        for file in job.files:
            if file not in files:
                file.note("has no place for comments, so it gets no annotated copy.")
        self._copies = dict(zip(files, _copy_paths(files, directory), strict=True))
        originals = {path.resolve() for path in job.paths}
        self._directory = directory
        for copy in self._copies.values():
            check_writable(copy)
            if copy.resolve() in originals:
                raise UsageError(
                    f"{copy}: its annotated copy would replace it. Give --annotate another folder."
                )
        record = self._read_record()
        for file, copy in self._copies.items():
            self._refuse_other_work(file, copy, record)
        self._comments: dict[str | None, _Comments] = {file.name: {} for file in files}

    def add(self, estimate: Estimate) -> None:
        if estimate.file not in self._comments:
            return
        in_pair = self._comments[estimate.file].setdefault(estimate.languages, {})
        if alarms := estimate.alarms:
            comments = (f"{alarm.kind} ({alarm.severity}): {alarm.message}" for alarm in alarms)
            one_line = (" ".join(NOT_XML.sub(" ", comment).split()) for comment in comments)
            in_pair[estimate.id, estimate.key] = list(dict.fromkeys(one_line))

    def write(self, deliveries: Deliveries) -> None:
        record = self._read_record()
        for file, copy in self._copies.items():
            with deliveries.attempt(copy):
                self._refuse_other_work(file, copy, record)
                content = _annotated(file, self._comments[file.name])
                content = gzip.compress(content) if copy.suffix.lower() == ".gz" else content
                with replacing(copy) as scratch:
                    scratch.write_bytes(content)
                record.copies[self._name_of(copy)] = _digest(content)
        with deliveries.attempt(), replacing(self._directory / _RECORD_FILE) as scratch:
            scratch.write_bytes(msgspec.json.encode(record))

    def _refuse_other_work(self, file: InputFile, copy: Path, record: _Record) -> None:
        """A file may go if it is a copy that nobody has touched, or differs only by qelens's comments."""
        if not copy.is_file() or record.copies.get(self._name_of(copy)) == _digest(copy.read_bytes()):
            return
        with suppress(QelensError):
            there = InputFile(copy, file.options)
            if _takes_comments(there) and _annotated(there, {}) == _annotated(file, {}):
                return
        raise UsageError(
            f"{copy}: is another file, or a copy that has been edited, and the annotated copy of {file.name} "
            "would replace it. Give --annotate another folder, or move that file away."
        )

    def _read_record(self) -> _Record:
        try:
            return msgspec.json.decode((self._directory / _RECORD_FILE).read_bytes(), type=_Record)
        except (FileNotFoundError, msgspec.DecodeError):
            return _Record()

    def _name_of(self, copy: Path) -> str:
        return ascii(copy.relative_to(self._directory).as_posix())[1:-1]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _takes_comments(file: InputFile) -> bool:
    """A file of plain text may start like anything."""
    try:
        return format_of(file).takes_comments
    except InputError:
        return False


def _copy_paths(files: list[InputFile], directory: Path) -> list[Path]:
    """Subfolders are kept, because the files of several languages often share a name."""
    named = (
        Path("stdin.po" if format_of(file) is PO else "stdin.xlf")
        if str(file.path) == STANDARD_INPUT
        else file.path
        for file in files
    )
    paths = [Path(os.path.normpath(path.absolute())) for path in named]
    common = os.path.commonpath([path.parent for path in paths])
    return [directory / path.relative_to(common) for path in paths]


def _comments_on(segment: Segment, comments: _Comments) -> list[str]:
    """The file's own tags hold, unless the run gave it others or read it the other way round."""
    sides = list(zip((segment.source, segment.translation), segment.languages, strict=True))
    for languages in [segment.languages] if segment.languages in comments else comments:
        for (source, source_lang), (translation, target_lang) in sides, sides[::-1]:
            tags = zip((source_lang, target_lang), languages, strict=True)
            if all(base_language(own) in ("", base_language(given)) for own, given in tags) and (
                found := comments[languages].get((segment.id, segment_key(source, translation, languages)))
            ):
                return found
    return []


def _annotated(file: InputFile, comments: _Comments) -> bytes:
    fresh = file.afresh()
    if not any(comments.values()) and b"qelens" not in fresh.content().replace(b"\0", b""):
        return fresh.content()
    document = format_of(fresh).open(fresh)
    return document.write(document.comment(partial(_comments_on, comments=comments)))
