"""Uploads or a folder, read as the command line would read them, and made ready to be stored."""

import hashlib
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

import regex
from msgspec import json, msgpack
from msgspec.structs import replace

from qelens.errors import InputError, QelensError, place
from qelens.files.discovery import Exclusions
from qelens.files.formats import format_of
from qelens.files.jobs import Job, open_job, open_parallel
from qelens.files.reading import InputFile, ReadOptions
from qelens.records import Languages, Segment, digest
from qelens.runs.run import missing_by_pair, to_be_scored
from qelens.scoring.scorer import Scorer
from qelens.workspace.rows import Origin, Row, likeness

# A small upload may unpack to any size.
MAX_UPLOAD_SEGMENTS = 100_000
MAX_UPLOAD_CHARACTERS = 30_000_000
MAX_UPLOAD_BYTES = 200 * 1024 * 1024
_LONGEST_PART_ON_DISK = 60
_DEEPEST_PATH = 20
_LONE_SURROGATE = regex.compile(r"\p{Cs}")
_WINDOWS_DEVICE = regex.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


class TooLarge(InputError):
    """An upload holds more than the service takes."""


class Upload(NamedTuple):
    # The client's name for it, with any folders.
    name: str
    content: IO[bytes]


class Intake(NamedTuple):
    origin: Origin
    files: Mapping[str, bytes]
    rows: list[Row]


def read_uploads(
    files: Sequence[Upload], sources: Upload | None, options: ReadOptions, scorer: Scorer
) -> Intake:
    """With `sources`, the files hold their translations. Files that come with folders are searched as one."""
    with TemporaryDirectory(prefix="qelens-") as temporary:
        # The two sides may have one name, as `en/translation.json` and `de/translation.json` have.
        root, sources_root = Path(temporary, "files"), Path(temporary, "sources")
        names = _staged(files, root)
        tops = {name.partition("/")[0] for name in names.values()}
        title = tops.pop() if len(tops) == 1 else ""
        labels = _Labels(names | _staged([sources] if sources else [], sources_root), [root, sources_root])
        options = _for_review(options)
        try:
            if sources:
                job = open_parallel(list(labels.names)[-1], names, options)
            else:
                job = open_job([root] if any("/" in name for name in names.values()) else names, options)
            return _read(job, title, labels, options, scorer, limited=True)
        except QelensError as error:
            kind = TooLarge if isinstance(error, TooLarge) else InputError
            raise kind(labels.within(str(error))) from None


def read_folder(folder: Path, options: ReadOptions, exclusions: Exclusions, scorer: Scorer) -> Intake:
    """A file may stand in for the folder."""
    options, folder = _for_review(options), folder.resolve()
    job = open_job(folder, options, exclusions)
    for path in job.paths:
        if path.is_symlink() and not path.resolve().is_relative_to(folder):
            raise InputError(
                f"{path}: is a link to a file outside {folder}, which reviewers would see. "
                "Give --exclude for it."
            )
    # One locale's folder is read with those beside it, and their files may have the same names.
    root = Path(os.path.commonpath([folder, *(path.parent for path in job.paths)]))
    labels = _Labels({path: label_of(os.path.relpath(path, root)) for path in job.paths}, [root])
    intake = _read(job, folder.name, labels, options, scorer, limited=False)
    content = hashlib.sha256(msgpack.encode([intake.files, json.encode(intake.rows)])).hexdigest()
    return intake._replace(origin=replace(intake.origin, folder=str(folder), digest=content))


def carried_over(earlier: Iterable[Row], rows: Iterable[Row]) -> list[Row]:
    """The rows of a folder that has changed, with the work on each segment that has not.

    A correction that has reached its file since is a correction no more, and stays approved.
    """
    by_id: dict[object, Row] = {}
    # Ids shift when a catalogue gains an entry. Then the text must be the only one of its kind.
    by_text: defaultdict[object, dict[int, Row]] = defaultdict(dict)
    for old in earlier:
        applied = Row(old.number, old.current, replace(old.work, correction=None))
        for state in applied, old:
            text = state.segment.file, likeness(state.segment)
            by_id[text, state.segment.id] = by_text[text][old.number] = state

    def carried(row: Row) -> Row:
        text = row.segment.file, likeness(row.segment)
        only = next(iter(by_text[text].values())) if len(by_text[text]) == 1 else None
        old = by_id.get((text, row.segment.id), only)
        if old and old.is_worked:
            return replace(row, work=old.work, triage=old.triage, assessment=old.assessment)
        return Row(row.number, row.segment) if old else row

    return list(map(carried, rows))


def label_of(name: str) -> str:
    """A relative path that leads nowhere else, when it is unpacked from a download."""
    parts = regex.split(r"[/\\]", regex.sub(r"[\p{Cc}\p{Cs}]", "_", name))
    if parts[0] == "" or ":" in parts[0] or ".." in parts:
        parts = parts[-1:]
    return "/".join([part.replace(":", "_") for part in parts if part.strip(". ")][-_DEEPEST_PATH:]) or "job"


def path_on_disk(label: str, folder: Path) -> Path:
    """Where a file lies while it is read. Its ending and its locale stay, on any file system."""

    def plain(part: str) -> str:
        safe = regex.sub(r"[^\w.()@+ -]", "_", part).rstrip(". ")[-_LONGEST_PART_ON_DISK:]
        return part if safe == part and not _WINDOWS_DEVICE.match(part) else f"{digest(part)[:8]}_{safe}"

    return folder.joinpath(*map(plain, label.split("/")))


class _Labels(NamedTuple):
    """The names that people know files by, in place of their paths on the server."""

    names: dict[Path, str]
    roots: list[Path]

    def within(self, message: str) -> str:
        for path in sorted((path for path in self.names if str(path) in message), key=str, reverse=True):
            message = message.replace(str(path), self.names[path])
        for root in self.roots:
            message = message.replace(f"{root}{os.sep}", "").replace(str(root), "The folder")
        return message


def _staged(files: Iterable[Upload], folder: Path) -> dict[Path, str]:
    names = {}
    for file in files:
        label = label_of(file.name)
        path = path_on_disk(label, folder)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as copy:
                shutil.copyfileobj(file.content, copy)
        except (FileExistsError, NotADirectoryError):
            raise InputError(
                f"Two of the files are called {label}. Choose the folder that holds them, "
                "or give the one in the source language as “Sources”."
            ) from None
        names[path] = label
    return names


def _for_review(options: ReadOptions) -> ReadOptions:
    return replace(options, every_pair=True, list_missing=True)


def _read(
    job: Job, title: str, labels: _Labels, options: ReadOptions, scorer: Scorer, *, limited: bool
) -> Intake:
    by_name = {file.name: file for file in job.files}
    label = {name: labels.names.get(file.path) or labels.within(name) for name, file in by_name.items()}
    if limited and sum(map(_unpacked_size, job.files)) > MAX_UPLOAD_BYTES:
        raise TooLarge(f"The files unpack to over {MAX_UPLOAD_BYTES >> 20} MB. Split the job.")
    rows: list[Row] = []
    read: dict[str, None] = {}
    characters = 0
    for number, segment in enumerate(scorer.default_languages.checking_fit(to_be_scored(scorer, job)), 1):
        name, text = segment.file or "", segment.source + segment.translation
        if _LONE_SURROGATE.search(text):
            raise InputError(
                f"{place(name, segment.line)}: is not text in this encoding. Give another, or none."
            )
        characters += len(text)
        if limited and (number > MAX_UPLOAD_SEGMENTS or characters > MAX_UPLOAD_CHARACTERS):
            raise TooLarge(
                f"An upload may have {MAX_UPLOAD_SEGMENTS:,} segments and {MAX_UPLOAD_CHARACTERS:,} "
                "characters at most. Split the job."
            )
        read[name] = None
        rows.append(
            Row(
                number,
                _stored(
                    segment, label.get(name) or labels.within(name), scorer.default_languages.of(segment)
                ),
            )
        )
    files = {label[name]: by_name[name] for name in read if name in by_name}
    first, *others = files or ["job"]
    origin = Origin(
        title or (f"{first} and {len(others):,} more" if others else first),
        options,
        sorted({row.segment.languages for row in rows}),
        list(files),
        [name for name, file in files.items() if _takes_comments(file)],
        list(map(labels.within, job.notes)),
        dict(job.passed_over),
        list(missing_by_pair(scorer, job).items()),
    )
    return Intake(origin, {name: file.content() for name, file in files.items()}, rows)


def _stored(segment: Segment, file: str, languages: Languages) -> Segment:
    return replace(segment, file=file, source_lang=languages[0], target_lang=languages[1], fields=None)


def _unpacked_size(file: InputFile) -> int:
    with file.open() as stream:
        return len(stream.read(MAX_UPLOAD_BYTES + 1))


def _takes_comments(file: InputFile) -> bool:
    # A file of plain text may start like anything.
    with suppress(InputError):
        return format_of(file).takes_comments
    return False
