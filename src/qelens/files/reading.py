"""What every reader starts from: the user's options, and one file as bytes or as lines of text."""

import codecs
import gzip
import io
import sys
import weakref
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, cast

from msgspec import Struct

from qelens.errors import InputError, place
from qelens.files.encodings import detect_encoding
from qelens.lazy import lazy_pattern
from qelens.records import Languages, Segment
from qelens.text.languages import normalise_tag

STANDARD_INPUT = "-"
NO_TRANSLATION = "with no translation yet"
NOT_TRANSLATABLE = "not to be translated"
NOT_XML = lazy_pattern("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Workbooks, PO files and resources are read whole.
MAX_WHOLE_FILE = 10**9
MAX_LINE = 50_000_000
MAX_DEPTH = 256
TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} levels. Flatten it."
_HEAD_BYTES = 1 << 20
_BLOCK = 1 << 16
_SAMPLE_LINES = 20
_MARKED_CODECS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class ReadOptions(Struct, frozen=True, kw_only=True):
    source_lang: str | None = None
    target_lang: str | None = None
    source_column: str | None = None
    translation_column: str | None = None
    encoding: str | None = None
    # Picks among the languages of a file where the options do not: a graph's only pair, or a job's.
    fallback_languages: Languages | None = None
    skip_approved: bool = False
    skip_fuzzy: bool = False
    # Keep what has no translation yet in each file's `missing`, besides counting it.
    list_missing: bool = False
    # Read each target language of a file that has several, once its source language is known.
    every_pair: bool = False

    @property
    def languages(self) -> tuple[str | None, str | None]:
        return (
            normalise_tag(self.source_lang) if self.source_lang else None,
            normalise_tag(self.target_lang) if self.target_lang else None,
        )


DEFAULT_OPTIONS = ReadOptions()


class InputFile:
    """One file, gzipped or not, and what its reader has to report about it."""

    def __init__(
        self, path: Path | str, options: ReadOptions = DEFAULT_OPTIONS, content: bytes | None = None
    ) -> None:
        """With `content`, `path` is only a name."""
        self._content = content
        self.path = Path(path)
        self.name = "<stdin>" if str(path) == STANDARD_INPUT else str(path)
        self.suffix = Path(self.path.name.lower().removesuffix(".gz")).suffix
        self.options = options
        self.passed_over: Counter[str] = Counter()
        self.notes: list[str] = []
        self.missing: list[Segment] = []
        # A monolingual file's language, once its reader has found it stated.
        self.language: str | None = None

    def lacks(self, segment: Segment) -> None:
        """Report a unit, a key or a plural form that has no translation yet."""
        self.passed_over[NO_TRANSLATION] += 1
        if self.options.list_missing:
            self.missing.append(segment)

    def afresh(self, content: bytes | None = None) -> "InputFile":
        """The same file, or other content under its name, to read without adding to this one's counts."""
        copy = InputFile(self.path, self.options, self.content() if content is None else content)
        copy.name = self.name
        return copy

    def error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{place(self.name, line)}: {problem}")

    def note(self, remark: str) -> None:
        if f"{self.name}: {remark}" not in self.notes:
            self.notes.append(f"{self.name}: {remark}")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self._content is not None:
            yield io.BytesIO(self._content)
            return
        try:
            with self._regular_file.open("rb") as raw:
                if raw.peek(2)[:2] != b"\x1f\x8b":
                    yield raw
                    return
                with gzip.open(raw) as unpacked:
                    yield cast(IO[bytes], unpacked)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise self.error(f"the gzip data is damaged or cut short ({error}). Copy it again.") from error
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror}. Check the path.") from error

    @cached_property
    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD_BYTES)

    def content(self) -> bytes:
        """All of it, unpacked."""
        if self._content is not None:
            return self._content
        self.refuse_if_too_big()
        with self.open() as stream:
            return stream.read()

    def text(self, encoding: str) -> str:
        """All of it, with its own line ends and no byte order mark."""
        with self._decoding(encoding):
            return self.content().decode(self.exact_codec(encoding)).removeprefix("\ufeff")

    def exact_codec(self, encoding: str) -> str:
        """One that keeps a byte order mark as a character, and adds none."""
        marked = (codec for mark, codec in _MARKED_CODECS.items() if self.head.startswith(mark))
        name = codecs.lookup(encoding).name
        return next(
            marked, {"utf-16": "utf-16-le", "utf-32": "utf-32-le", "utf-8-sig": "utf-8"}.get(name, name)
        )

    def refuse_if_too_big(self, unpacked_size: int = 0) -> None:
        with self.open() as stream:
            stream.seek(MAX_WHOLE_FILE)
            if stream.read(1) or unpacked_size > MAX_WHOLE_FILE:
                raise self.error("is over the limit of 1 GB, unpacked, for this format. Split it.")

    def encoding(self, languages: Collection[str] = ()) -> str:
        """The user's choice, else what the first lines fit. `languages` are the file's own, if known."""
        known = languages or [*filter(None, self.options.languages)] or self.options.fallback_languages
        # A few whole lines that tell encodings apart, so that one damaged byte further on is an error
        # and not a change of encoding. UTF-16, with its zero bytes, cannot be cut this way.
        telling = (line for line in io.BytesIO(self.head) if not line.isascii() and line.endswith(b"\n"))
        sample = self.head if b"\0" in self.head else b"".join(islice(telling, _SAMPLE_LINES)) or self.head
        encoding = self.options.encoding or detect_encoding(sample, known or ())
        if encoding is None:
            raise self.error("is not text in a known encoding. Save it as UTF-8, or give --encoding.")
        if not self.options.encoding and not encoding.startswith("utf"):
            self.note(f"read as {encoding}; --encoding names another.")
        return encoding

    def lines(self, encoding: str | None = None, *, any_line_end: bool = False) -> Iterator[str]:
        """Decoded lines with their ends. A lone CR ends one if `any_line_end`, or if nothing else does."""
        encoding = encoding or self.encoding()
        newline = None if any_line_end or b"\n" not in self.head else "\n"
        with (
            self._decoding(encoding),
            self.open() as stream,
            io.TextIOWrapper(stream, encoding, newline=newline) as text,
        ):
            # In blocks, because asking a gzip stream for each line is slow.
            block = text.readline(MAX_LINE).removeprefix("\ufeff")
            while block:
                if len(block) >= MAX_LINE:
                    raise self.error(f"has a line past the limit of {MAX_LINE:,} characters. Split it.")
                yield from io.StringIO(block)
                block = text.read(_BLOCK) + text.readline(MAX_LINE)

    @contextmanager
    def _decoding(self, encoding: str) -> Iterator[None]:
        try:
            yield
        except LookupError as error:
            raise self.error(f"{encoding!r} is not an encoding. Give one such as utf-8 or cp1252.") from error
        except UnicodeError as error:
            problem = f"is not valid {encoding}. Save it as UTF-8, or give the right --encoding."
            raise self.error(problem, self._first_undecodable_line(encoding)) from error

    def _first_undecodable_line(self, encoding: str) -> int | None:
        with self.open() as stream, io.TextIOWrapper(stream, encoding, "replace") as text:
            try:
                return next((number for number, line in enumerate(text, 1) if "\ufffd" in line), None)
            except UnicodeError:
                return None

    @cached_property
    def _regular_file(self) -> Path:
        """Readers look at a file more than once, so a pipe is first copied to disk."""
        from_stdin = str(self.path) == STANDARD_INPUT
        if not from_stdin and not self.path.is_fifo():
            return self.path
        import shutil
        import tempfile

        with tempfile.NamedTemporaryFile(prefix="qelens-", delete=False) as copy:
            weakref.finalize(self, Path(copy.name).unlink, missing_ok=True)
            with nullcontext(sys.stdin.buffer) if from_stdin else self.path.open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        return Path(copy.name)
