"""Terms located in a source and in its translation: what the entity aligner learns from."""

import msgspec

from qelens.errors import InputError, place
from qelens.records import Segment, Span

_SHAPE = '"term": {"source": [0, 2], "translation": [4, 16]}, with null where it is not translated'


class AlignedTerm(msgspec.Struct, frozen=True):
    source: str
    term: Span
    translation: str
    # None where the translation leaves the term out.
    rendering: Span | None


class _Offsets(msgspec.Struct):
    source: tuple[int, int]
    translation: tuple[int, int] | None


def aligned_term(segment: Segment) -> AlignedTerm:
    """The label in a JSON Lines row's `term` field."""
    where = place(segment.file, segment.line)
    try:
        offsets = msgspec.convert((segment.fields or {}).get("term"), _Offsets)
    except msgspec.ValidationError as error:
        problem = f"has no labelled term ({error}). A row needs {_SHAPE}"
        raise InputError(f"{where}: {problem}. For a memory, add --glossary or --graph.") from error

    def span(side: str, text: str, start: int, end: int) -> Span:
        if not (0 <= start < end <= len(text) and text[start:end].strip()):
            problem = f"[{start}, {end}] holds no text of the {side}, which has {len(text)} characters"
            raise InputError(f"{where}: {problem}. Give a start from 0, and an end just past the term.")
        return Span.of(text, start, end)

    term = span("source", segment.source, *offsets.source)
    rendering = (
        span("translation", segment.translation, *offsets.translation) if offsets.translation else None
    )
    return AlignedTerm(segment.source, term, segment.translation, rendering)
