"""Copies of a job's files with the alarms as comments. Every byte of the original stays as it was."""

import gzip
import os
import re
from collections.abc import Iterator
from pathlib import Path

from qelens.errors import UsageError
from qelens.files.formats import format_of
from qelens.files.jobs import Job
from qelens.files.output import replacing
from qelens.files.po import po_encoding, read_entries, read_po
from qelens.files.reading import STANDARD_INPUT, InputFile
from qelens.files.xliff import placed_segments
from qelens.files.xliff_comments import Insertion, comment_insertions
from qelens.files.xml_stream import NOT_XML, root_name
from qelens.records import Estimate, Segment

# An id alone may repeat in a file. The texts are unordered because a file can be read the other way round.
_Key = tuple[int | str | None, frozenset[str]]
_UNICODE_STARTS = {
    **dict.fromkeys([b"\xff\xfe", b"<\0"], "utf-16-le"),
    **dict.fromkeys([b"\xfe\xff", b"\0<"], "utf-16-be"),
    b"\xef\xbb\xbf": "utf-8",
}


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
        for copy in self._copies.values():
            if copy.resolve() in originals:
                raise UsageError(
                    f"{copy}: its annotated copy would replace it. Give --annotate another folder."
                )
        self._comments: dict[str | None, dict[_Key, list[str]]] = {file.name: {} for file in files}

    def add(self, estimate: Estimate) -> None:
        if estimate.file in self._comments and (alarms := estimate.alarms):
            comments = (f"{alarm.kind} ({alarm.severity}): {alarm.message}" for alarm in alarms)
            one_line = (" ".join(NOT_XML.sub(" ", comment).split()) for comment in comments)
            self._comments[estimate.file][_key(estimate)] = list(dict.fromkeys(one_line))

    def write(self) -> list[Path]:
        for file, copy in self._copies.items():
            # Reading the file again must not count what it passes over twice.
            counts = file.passed_over.copy()
            content = _annotated(file, self._comments[file.name])
            file.passed_over = counts
            with replacing(copy) as scratch:
                scratch.write_bytes(gzip.compress(content) if copy.suffix.lower() == ".gz" else content)
        return list(self._copies.values())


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


def _key(segment: Segment | Estimate) -> _Key:
    return segment.id, frozenset((segment.source, segment.translation))


def _annotated(file: InputFile, comments: dict[_Key, list[str]]) -> bytes:
    with file.open() as stream:
        original = stream.read()
    if not comments:
        return original
    if format_of(file) == "po":
        codec = _exact_codec(original, po_encoding(file))
        text = original.decode(codec)
        insertions = list(_po_insertions(file, text, comments))
    else:
        commented = [
            (placed, comments[key])
            for placed in placed_segments(file, keep=True)
            if (key := _key(placed[0])) in comments
        ]
        declared = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", original)
        codec = _exact_codec(original, declared[1].decode() if declared else "utf-8")
        text = original.decode(codec)
        insertions = comment_insertions(text, commented) if commented else []
    return b"".join(_spliced(original, text, codec, insertions))


def _exact_codec(original: bytes, encoding: str) -> str:
    """One that keeps a byte order mark as a character, and adds none."""
    return next((codec for start, codec in _UNICODE_STARTS.items() if original.startswith(start)), encoding)


def _spliced(original: bytes, text: str, codec: str, insertions: list[Insertion]) -> Iterator[bytes]:
    character = byte = 0
    for start, end, new in sorted(insertions, key=lambda insertion: insertion.start):
        kept = len(text[character:start].encode(codec))
        yield original[byte : byte + kept]
        yield new.encode(codec, "xmlcharrefreplace")
        character, byte = end, byte + kept + len(text[start:end].encode(codec))
    yield original[byte:]


def _po_insertions(file: InputFile, text: str, comments: dict[_Key, list[str]]) -> Iterator[Insertion]:
    """Translator comments, which editors show and msgmerge keeps."""
    by_line: dict[int | None, list[str]] = {}
    for segment in read_po(file):
        form = str(segment.id).lstrip("0123456789")
        for comment in comments.get(_key(segment), ()):
            by_line.setdefault(segment.line, []).append(f"# qelens: {form and f'msgstr{form}: '}{comment}")
    ends = list(re.finditer("\r?\n" if "\n" in text else "\r", text))
    starts = [int(text.startswith("\ufeff")), *(end.end() for end in ends)]
    for entry in read_entries(file):
        start = starts[entry.first_line - 1]
        there = text[start : starts[entry.line - 1]]
        for comment in by_line.get(entry.line, ()):
            if comment not in there:
                yield Insertion(start, start, comment + ends[0][0])
