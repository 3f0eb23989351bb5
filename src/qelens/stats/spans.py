"""Agreement on where the errors are: word-level MCC, and the span F1 of the WMT23 shared task."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike


class ErrorSpan(NamedTuple):
    """Half-open offsets into a translation. The task knows two severities: major and minor."""

    start: int
    end: int
    major: bool


class SpanScore(Struct, frozen=True):
    precision: float
    recall: float
    f1: float


def mcc(predicted_bad: ArrayLike, gold_bad: ArrayLike) -> float:
    """Matthews correlation of two lists of tags; 0 when either list is all of one tag."""
    predicted, gold = np.asarray(predicted_bad, bool), np.asarray(gold_bad, bool)
    tn, fn, fp, tp = np.bincount(2 * predicted + gold, minlength=4).tolist()
    denominator = math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return float(tp * tn - fp * fn) / denominator if denominator else 0.0


def span_f1(predicted: Iterable[Iterable[ErrorSpan]], gold: Iterable[Iterable[ErrorSpan]]) -> SpanScore:
    """Pooled over the characters of all segments. A character with the wrong severity earns a half."""
    credit = predicted_total = gold_total = 0.0
    for predicted_spans, gold_spans in zip(predicted, gold, strict=True):
        ours, theirs = _severities(predicted_spans), _severities(gold_spans)
        credit += sum(1 if ours[at] & theirs[at] else 0.5 for at in ours.keys() & theirs.keys())
        predicted_total += len(ours)
        gold_total += len(theirs)
    if not credit:
        return SpanScore(0.0, 0.0, 0.0)
    return SpanScore(
        credit / predicted_total, credit / gold_total, 2 * credit / (predicted_total + gold_total)
    )


def _severities(spans: Iterable[ErrorSpan]) -> dict[int, set[bool]]:
    marked: dict[int, set[bool]] = {}
    for start, end, major in spans:
        if start >= 0 and end >= 0:
            # An empty span marks the one position where something is missing.
            for position in range(start, max(end, start + 1)):
                marked.setdefault(position, set()).add(major)
    return marked
