"""Whether findings point at the words that people marked, as error spans or as bad tokens."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec

from qelens.errors import InputError, place
from qelens.evaluation.labels import column_named, read_cells
from qelens.records import Estimate, Finding, Segment
from qelens.stats.spans import ErrorSpan, SpanScore, mcc, span_f1
from qelens.text.analysis import analyser_for

Offsets = tuple[int, int]
Item = TypeVar("Item")

_SERIOUS = ("major", "critical")
_SELECTIONS: dict[str, Callable[[Finding], bool]] = {
    "alarms": lambda finding: finding.is_alarm,
    "alarms and info": lambda finding: finding.kind not in ("aligned", "out_of_kg"),
}


class WordAgreement(msgspec.Struct, frozen=True):
    findings: str
    mcc: float
    # None where the labels tag tokens, with no severity.
    spans: SpanScore | None


class WordLabels(NamedTuple):
    """For each segment, the words of its translation and the errors among them."""

    words: list[list[Offsets]]
    errors: list[list[ErrorSpan]]
    have_severity: bool


class _Error(msgspec.Struct):
    severity: str = "minor"
    side: str = "translation"
    start: int | None = None
    end: int | None = None


def read_word_labels(segments: Sequence[Segment], target_langs: Sequence[str]) -> WordLabels | None:
    """From `bad_tokens` with `translation_tokens`, or from `errors`. None if the rows have neither."""
    if column_named(segments, "bad_tokens"):
        return _tagged_tokens(segments)
    if not column_named(segments, "errors") or not any(map(_is_list, read_cells(segments, "errors"))):
        return None
    analyses = (
        analyser_for(tag).analyse(s.translation) for s, tag in zip(segments, target_langs, strict=True)
    )
    words = [list(zip(analysis.starts, analysis.ends, strict=True)) for analysis in analyses]
    errors = [
        _error_spans(segment, listed)
        for segment, listed in zip(segments, _read_lists(segments, "errors", _Error), strict=True)
    ]
    return WordLabels(words, errors, have_severity=True) if any(errors) else None


def word_agreements(labels: WordLabels, estimates: Sequence[Estimate]) -> list[WordAgreement]:
    gold_tags = _tags(labels.words, labels.errors)
    agreements = []
    for name, selected in _SELECTIONS.items():
        marked = [
            [
                ErrorSpan(finding.translation.start, finding.translation.end, finding.severity in _SERIOUS)
                for finding in estimate.findings
                if finding.translation and selected(finding)
            ]
            for estimate in estimates
        ]
        spans = span_f1(marked, labels.errors) if labels.have_severity else None
        agreements.append(WordAgreement(name, mcc(_tags(labels.words, marked), gold_tags), spans))
    return agreements


def locate_tokens(text: str, tokens: list[str]) -> list[Offsets]:
    """Where each token is in the text it was cut from; an empty range if the tokeniser rewrote it."""
    offsets = []
    position = 0
    for token in tokens:
        start = text.find(token, position, position + len(token) + 8)
        if start >= 0:
            position = start + len(token)
        offsets.append((position if start < 0 else start, position))
    return offsets


def _tagged_tokens(segments: Sequence[Segment]) -> WordLabels:
    labels = WordLabels([], [], have_severity=False)
    column = column_named(segments, "translation_tokens")
    for segment, bad in zip(segments, _read_lists(segments, "bad_tokens", int), strict=True):
        tokenised = (column and (segment.fields or {}).get(column)) or segment.translation
        tokens = list(map(str, tokenised)) if isinstance(tokenised, list) else str(tokenised).split()
        words = locate_tokens(segment.translation, tokens)
        if not all(0 <= position < len(words) for position in bad):
            raise _bad_row(segment, f"'bad_tokens' must count from 0, and stay below the {len(words)} tokens")
        labels.words.append([(start, end) for start, end in words if start < end])
        labels.errors.append([ErrorSpan(*words[position], major=False) for position in bad])
    return labels


def _error_spans(segment: Segment, errors: list[_Error]) -> list[ErrorSpan]:
    spans = [
        ErrorSpan(error.start, error.end, error.severity.casefold() in _SERIOUS)
        for error in errors
        if error.start is not None and error.end is not None and error.side != "source"
        if error.severity.casefold() in ("minor", *_SERIOUS)
    ]
    if any(span.end > len(segment.translation) + 1 for span in spans):
        raise _bad_row(segment, "a span in 'errors' ends after the translation does")
    return spans


def _tags(words: list[list[Offsets]], spans: list[list[ErrorSpan]]) -> list[bool]:
    return [
        any(span.start < end and start < span.end for span in segment_spans)
        for segment_words, segment_spans in zip(words, spans, strict=True)
        for start, end in segment_words
    ]


def _is_list(cell: Any) -> bool:
    return isinstance(cell, list) or str(cell).startswith("[")


def _read_lists(segments: Sequence[Segment], column: str, item_type: type[Item]) -> list[list[Item]]:
    """A table holds each list as JSON text."""
    lists = []
    for segment, cell in zip(segments, read_cells(segments, column), strict=True):
        try:
            items = msgspec.json.decode(cell) if cell and isinstance(cell, str) else cell or []
            lists.append([msgspec.convert(item, item_type) for item in msgspec.convert(items, list)])
        except msgspec.DecodeError as error:
            raise _bad_row(segment, f"'{column}' is not a JSON list of the right kind ({error})") from error
    return lists


def _bad_row(segment: Segment, problem: str) -> InputError:
    return InputError(f"{place(segment.file, segment.line)}: {problem}. Correct it, or rename the column.")
