"""Which rows a model trained on. It scores those too well, so they must not vouch for it."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from qelens.records import Segment

_FILE = "training-rows.txt"


def record_training_rows(directory: Path, segments: Iterable[Segment]) -> None:
    (directory / _FILE).write_text("\n".join(sorted(map(_digest, segments))), encoding="ascii")


def unseen_rows(directory: Path | None, segments: Sequence[Segment]) -> list[Segment]:
    if directory is None or not (directory / _FILE).is_file():
        return list(segments)
    seen = set((directory / _FILE).read_text(encoding="ascii").split())
    return [segment for segment in segments if _digest(segment) not in seen]


def _digest(segment: Segment) -> str:
    texts = f"{segment.source.strip()}\0{segment.translation.strip()}"
    return hashlib.blake2b(texts.encode(errors="replace"), digest_size=8).hexdigest()
