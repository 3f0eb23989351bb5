"""Uploaded files, kept in a folder of their own and read as the command line would read them."""

import os
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import regex
from fastapi import HTTPException, UploadFile

from qelens.errors import InputError, QelensError, place
from qelens.files.annotate import Annotator
from qelens.files.jobs import ReadOptions, open_job, open_parallel
from qelens.files.output import Deliveries
from qelens.records import Estimate, Segment

# A job is held in memory, and a small upload may unpack to any size.
MAX_JOB_SEGMENTS = 100_000
MAX_JOB_CHARACTERS = 30_000_000
_LONGEST_NAME = 60
_LONE_SURROGATE = regex.compile(r"\p{Cs}")
_WINDOWS_DEVICE = regex.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


class Upload:
    def __init__(self, files: Sequence[UploadFile], sources: UploadFile | None, options: ReadOptions) -> None:
        """With `sources`, the one file holds their translations, as with `-s` and `-t`."""
        if sources and len(files) != 1:
            raise InputError("A file of sources goes with exactly one file of translations.")
        self._folder = TemporaryDirectory(prefix="qelens-")
        self._inputs = Path(self._folder.name, "inputs")
        self._inputs.mkdir()
        paths = [self._store(file) for file in files]
        with self._hiding_paths():
            self.job = (
                open_parallel(self._store(sources), paths[0], options)
                if sources
                else open_job(paths, options)
            )
        for file in self.job.files:
            file.name = file.path.name

    def read(self) -> list[Segment]:
        segments: list[Segment] = []
        characters = 0
        with self._hiding_paths():
            for segment in self.job:
                if _LONE_SURROGATE.search(segment.source + segment.translation):
                    where = place(segment.file, segment.line)
                    raise InputError(f"{where}: is not text in this encoding. Give another, or none.")
                segments.append(segment)
                characters += len(segment.source) + len(segment.translation)
                if len(segments) > MAX_JOB_SEGMENTS or characters > MAX_JOB_CHARACTERS:
                    raise HTTPException(
                        413,
                        f"The page takes {MAX_JOB_SEGMENTS:,} segments and {MAX_JOB_CHARACTERS:,} characters "
                        "at most. Split the job, or use `qelens score`.",
                    )
        return segments

    def annotated(self, estimates: Iterable[Estimate]) -> tuple[str, bytes]:
        """The name and the content of the annotated copy, or of a zip of them."""
        with TemporaryDirectory(dir=self._folder.name) as folder, self._hiding_paths():
            annotator = Annotator(self.job, Path(folder))
            for estimate in estimates:
                annotator.add(estimate)
            annotator.write(deliveries := Deliveries())
            deliveries.raise_failures()
            copies = deliveries.written
            if len(copies) == 1:
                return copies[0].name, copies[0].read_bytes()
            packed = Path(folder, "annotated.zip")
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for copy in copies:
                    archive.write(copy, copy.relative_to(folder))
            return packed.name, packed.read_bytes()

    def close(self) -> None:
        self._folder.cleanup()

    def _store(self, file: UploadFile) -> Path:
        """The client's name for a file is only a label: just the plain characters of its last part count."""
        last_part = regex.split(r"[/\\]", file.filename or "")[-1]
        name = regex.sub(r"[^\w.() -]", "_", last_part)[-_LONGEST_NAME:].strip(". ") or "job"
        path = self._inputs / (f"_{name}" if _WINDOWS_DEVICE.match(name) else name)
        if path.exists():
            raise InputError(f"Two of the files are called {name}. Rename one.")
        with path.open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
        return path

    @contextmanager
    def _hiding_paths(self) -> Iterator[None]:
        try:
            yield
        except QelensError as error:
            raise InputError(str(error).replace(f"{self._inputs}{os.sep}", "")) from None
