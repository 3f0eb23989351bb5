"""A record of a run's estimates so far, from which a run that was stopped goes on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec

from qelens.errors import UsageError
from qelens.records import Estimate, Segment

_DECODER = msgspec.json.Decoder(Estimate)


def journal_of(outputs: Sequence[Path]) -> Path:
    if not outputs:
        raise UsageError("--resume needs -o FILE, beside which it keeps its journal.")
    return outputs[0].with_name(f"{outputs[0].name}.resume")


def resumed(
    path: Path,
    signature: Callable[[Segment], str],
    segments: Iterable[Segment],
    score: Callable[[Iterator[Segment]], Iterator[Estimate]],
) -> Iterator[Estimate]:
    """Replay the journal at `path`, then score the segments that are left and add them to it.

    The first line of a journal is the run's signature.
    """
    segments = iter(segments)
    first = next(segments, None)
    if first is None:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        _check_signature(file, path, signature(first).encode() + b"\n")
        segments = chain([first], segments)
        for number, (estimate, segment) in enumerate(zip(_whole_lines(file), segments, strict=False), 1):
            if (estimate.source, estimate.translation) != (segment.source, segment.translation):
                raise _another_run(path, f"segment {number:,} has other text")
            yield estimate
        for estimate in score(segments):
            file.write(msgspec.json.encode(estimate) + b"\n")
            yield estimate


def _check_signature(file: BinaryIO, path: Path, signature: bytes) -> None:
    file.seek(0)
    recorded = file.readline()
    if not recorded:
        file.write(signature)
        file.flush()
    elif recorded != signature:
        raise _another_run(path, "the graph, models or settings differ")


def _whole_lines(file: BinaryIO) -> Iterator[Estimate]:
    """A kill may have cut the last line short. It is dropped, and scored again."""
    while line := file.readline():
        try:
            estimate = _DECODER.decode(line) if line.endswith(b"\n") else None
        except msgspec.DecodeError:
            estimate = None
        if estimate is None:
            file.truncate(file.seek(-len(line), 1))
            return
        yield estimate


def _another_run(path: Path, difference: str) -> UsageError:
    return UsageError(f"{path}: is from another run: {difference}. Delete it to start again.")
