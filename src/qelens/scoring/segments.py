"""What callers give as segments, checked, and cut into batches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from qelens.errors import InputError, place
from qelens.records import NO_CONTEXT, Context, Segment

SegmentLike = Segment | tuple[str, str] | Mapping[str, Any]

# Every detector is fastest with many texts a call. But the encoder's states take about 1 KB a character,
# and a writer to the graph waits while a fast batch is checked.
_SEGMENTS_IN_A_BATCH = 1024
_CHARACTERS_IN_A_BATCH = 100_000


def as_segment(given: SegmentLike, number: int) -> Segment:
    if isinstance(given, Segment):
        if not (isinstance(given.source, str) and isinstance(given.translation, str)):
            where = place(given.file, given.line) if given.file else f"Segment {number}"
            raise InputError(f"{where}: the source and the translation must both be text.")
        return given
    try:
        if isinstance(given, Mapping):
            # Many a row has a column of this name with other content, which is passed over as any other is.
            context = given.get("context")
            known = {**given, "context": context if isinstance(context, Context) else NO_CONTEXT}
            return msgspec.convert(known, Segment)
        return Segment(*msgspec.convert(given, tuple[str, str]))
    except msgspec.ValidationError as error:
        raise InputError(f"Segment {number}: needs a source and a translation: {error}.") from error


def batches(segments: Iterable[Segment], size: int = _CHARACTERS_IN_A_BATCH) -> Iterator[list[Segment]]:
    """Runs of about `size` characters."""
    batch: list[Segment] = []
    characters = 0
    for segment in segments:
        batch.append(segment)
        characters += len(segment.source) + len(segment.translation)
        if len(batch) == _SEGMENTS_IN_A_BATCH or characters >= size:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
