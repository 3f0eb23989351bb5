"""Copies of a job's files with the alarms as comments. Only qelens's own comments change."""

import gzip
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import msgspec

from qelens.errors import QelensError, UsageError
from qelens.files.formats import format_of
from qelens.files.jobs import Job
from qelens.files.output import Deliveries, check_writable, replacing
from qelens.files.po import po_encoding, read_entries, read_po
from qelens.files.reading import STANDARD_INPUT, InputFile
from qelens.files.xliff import placed_segments
from qelens.files.xliff_comments import Edit, comment_edits
from qelens.files.xml_stream import NOT_XML, root_name, stream_units
from qelens.records import Estimate, Languages, Segment, segment_key
from qelens.text.languages import base_language

# A file's comments, by the languages that it was scored in, then by id and key: either alone may repeat.
_Comments = dict[Languages, dict[tuple[int | str | None, str], list[str]]]
_UNICODE_STARTS = {
    **dict.fromkeys([b"\xff\xfe", b"<\0"], "utf-16-le"),
    **dict.fromkeys([b"\xfe\xff", b"\0<"], "utf-16-be"),
    b"\xef\xbb\xbf": "utf-8",
}
_PO_COMMENT = re.compile(r"# qelens: (?:msgstr\[\d+\]: )?\w+ \(\w+\):")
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
    return format_of(file) == "po" or (format_of(file) == "xml" and root_name(file) == "xliff")


def _copy_paths(files: list[InputFile], directory: Path) -> list[Path]:
    """Subfolders are kept, because the files of several languages often share a name."""
    named = (
        Path("stdin.po" if format_of(file) == "po" else "stdin.xlf")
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
    with file.open() as stream:
        original = stream.read()
    is_po = format_of(file) == "po"
    declared = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", original)
    encoding = po_encoding(file) if is_po else declared[1].decode() if declared else "utf-8"
    try:
        codec = _exact_codec(original, encoding)
        text = original.decode(codec)
    except (LookupError, UnicodeError) as error:
        raise file.error(f"cannot be annotated in its encoding, {encoding}. Save it as UTF-8.") from error
    if not any(comments.values()) and "qelens" not in text:
        return original
    # Reading the file again must not count what it passes over twice.
    counts = file.passed_over.copy()
    edits = list((_po_edits if is_po else _xliff_edits)(file, text, comments))
    file.passed_over = counts
    return b"".join(_spliced(original, text, codec, edits))


def _xliff_edits(file: InputFile, text: str, comments: _Comments) -> Iterator[Edit]:
    segments = list(placed_segments(file, keep=True))
    commented = [(placed, found) for placed in segments if (found := _comments_on(placed[0], comments))]
    # A file with nothing left to score may still have old comments.
    units = [unit for _, unit, _ in segments] or list(
        stream_units(file, "trans-unit", "unit", long_texts=True, keep=True)
    )
    if units:
        yield from comment_edits(text, units[0].getroottree().getroot(), commented)


def _exact_codec(original: bytes, encoding: str) -> str:
    """One that keeps a byte order mark as a character, and adds none."""
    return next((codec for start, codec in _UNICODE_STARTS.items() if original.startswith(start)), encoding)


def _spliced(original: bytes, text: str, codec: str, edits: list[Edit]) -> Iterator[bytes]:
    character = byte = 0
    for start, end, new in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        kept = len(text[character:start].encode(codec))
        yield original[byte : byte + kept]
        yield new.encode(codec, "xmlcharrefreplace")
        character, byte = end, byte + kept + len(text[start:end].encode(codec))
    yield original[byte:]


def _po_edits(file: InputFile, text: str, comments: _Comments) -> Iterator[Edit]:
    """Translator comments, which editors show and msgmerge keeps."""
    by_line: dict[int | None, list[str]] = {}
    for segment in read_po(file):
        form = str(segment.id).lstrip("0123456789")
        for comment in _comments_on(segment, comments):
            by_line.setdefault(segment.line, []).append(f"# qelens: {form and f'msgstr{form}: '}{comment}")
    ends = list(re.finditer("\r?\n" if "\n" in text else "\r", text))
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in ends)]
    for start, end in pairwise([*starts, len(text)]):
        if _PO_COMMENT.match(text, start):
            yield Edit(start, end, "")
    for entry in read_entries(file):
        start = starts[entry.first_line - 1]
        for comment in by_line.get(entry.line, ()):
            yield Edit(start, start, comment + ends[0][0])
