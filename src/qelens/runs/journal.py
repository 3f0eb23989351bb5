"""A record of a run's assessments so far, from which a run that was stopped goes on."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec

from qelens.errors import UsageError
from qelens.files.output import naming_a_full_disk
from qelens.records import Segment
from qelens.scoring.assessment import Assessment

Assessed = Iterator[tuple[Segment, Assessment]]

_DECODER = msgspec.json.Decoder(Assessment)


def journal_of(outputs: Sequence[Path]) -> Path:
    if not outputs:
        raise UsageError("--resume needs -o FILE, beside which it keeps its journal.")
    return outputs[0].with_name(f"{outputs[0].name}.resume")


def resumed(
    path: Path,
    segments: Iterator[Segment],
    is_valid: Callable[[Assessment, Segment], bool],
    assess: Callable[[Iterator[Segment]], Assessed],
) -> Assessed:
    """Replay the journal at `path`, then assess the segments that are left and add them to it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # It quotes the job, whose output may be private.
    path.touch(0o600)
    with naming_a_full_disk(path), path.open("a+b") as file:
        for number, (stored, segment) in enumerate(zip(_whole_lines(file, path), segments, strict=False), 1):
            if stored.key != segment.key:
                raise _another_run(path, f"segment {number:,} has other text or languages")
            if not is_valid(stored, segment):
                raise _another_run(path, "the graph, glossary, models, context or settings differ")
            yield segment, stored
        for segment, assessment in assess(segments):
            file.write(msgspec.json.encode(assessment) + b"\n")
            yield segment, assessment


def _whole_lines(file: BinaryIO, path: Path) -> Iterator[Assessment]:
    """A kill may have cut the last line short. It is dropped, and assessed again."""
    file.seek(0)
    while line := file.readline():
        try:
            assessment = _DECODER.decode(line) if line.endswith(b"\n") else None
        except (msgspec.DecodeError, UnicodeError) as error:
            if file.tell() == len(line):
                raise _another_run(path, "this version of qelens cannot read it") from error
            assessment = None
        if assessment is None:
            file.truncate(file.seek(-len(line), 1))
            return
        yield assessment


def _another_run(path: Path, difference: str) -> UsageError:
    return UsageError(f"{path}: is from another run: {difference}. Delete it to start again.")
