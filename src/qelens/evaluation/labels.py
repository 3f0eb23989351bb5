"""Human labels: finding the column, reading its numbers, and knowing which way is better."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from qelens.errors import InputError, UsageError, place
from qelens.files.columns import find_column
from qelens.records import Segment
from qelens.stats.agreement import Numbers
from qelens.stats.bootstrap import Rows, number_groups

LabelKind = Literal["hter", "da", "mqm"]

_KIND_BY_WORD: dict[str, LabelKind] = {
    "hter": "hter",
    "ter": "hter",
    "effort": "hter",
    "mqm": "mqm",
    "da": "da",
    "esa": "da",
    "quality": "da",
}


@dataclass(frozen=True)
class Labels:
    """Segments, each with one label. HTER is on 0-1; the other kinds are as they were written."""

    segments: list[Segment]
    values: Numbers
    column: str
    kind: LabelKind
    higher_is_better: bool
    # The labels that stand for a quality of 0 and of 100.
    worst: float
    best: float

    @classmethod
    def of(cls, segments: Sequence[Segment], values: Numbers, column: str, kind: LabelKind) -> "Labels":
        if kind == "hter":
            values = _hter_fractions(segments, values, column)
        if not np.ptp(values):
            raise InputError(
                f"{segments[0].file}: every row has the same '{column}', {values[0]:g}. "
                "Give rows with both good and bad translations."
            )
        worst, best = _ends_of_scale(values, kind)
        return cls(list(segments), values, column, kind, best > worst, worst, best)

    def __len__(self) -> int:
        return len(self.segments)

    @property
    def goodness(self) -> Numbers:
        """The labels in their own unit, signed so that higher is better."""
        return self.values if self.higher_is_better else -self.values

    @property
    def quality(self) -> Numbers:
        """The labels on the 0-100 scale of an estimate's `quality`."""
        return np.clip(100 * (self.values - self.worst) / (self.best - self.worst), 0, 100)

    @property
    def groups(self) -> Rows:
        """Translations of one source are not independent, so they are resampled and held out together."""
        return number_groups(segment.source for segment in self.segments)

    def take(self, rows: Rows) -> "Labels":
        return replace(self, segments=[self.segments[row] for row in rows], values=self.values[rows])


def read_labels(segments: Sequence[Segment], column: str, kind: LabelKind | None = None) -> Labels:
    values = read_numbers(segments, column)
    kind = kind or kind_from_name(column)
    if kind is None:
        raise UsageError(
            f"The name '{column}' does not say what kind of label it is. Add --label-kind hter "
            "(edit rate: lower is better), da (a rating: higher is better) or mqm (error points)."
        )
    return Labels.of(segments, values, column, kind)


def kind_from_name(column: str) -> LabelKind | None:
    words = re.findall(r"[a-z]+", column.casefold())
    return next((kind for word, kind in _KIND_BY_WORD.items() if word in words), None)


def column_named(segments: Sequence[Segment], *names: str) -> str | None:
    """The file's own spelling of the first of `names` that it has."""
    return find_column(_column_names(segments), *names)


def read_cells(segments: Sequence[Segment], column: str) -> list[Any]:
    """One column of every row; None where a row lacks it."""
    if not segments:
        raise InputError("There are no rows with a source and a translation. Check the file's columns.")
    name = column_named(segments, column)
    if name is None:
        names = ", ".join(_column_names(segments))
        advice = f"Choose from: {names}." if names else "Labels need a table or a JSON Lines file."
        raise InputError(f"{segments[0].file}: has no column '{column}'. {advice}")
    return [(segment.fields or {}).get(name) for segment in segments]


def read_numbers(segments: Sequence[Segment], column: str) -> Numbers:
    cells = read_cells(segments, column)
    numbers = np.array([_parse_number(cell) for cell in cells])
    unreadable = np.flatnonzero(~np.isfinite(numbers))
    if unreadable.size:
        segment, cell = segments[unreadable[0]], cells[unreadable[0]]
        fault = "is missing" if cell is None or not str(cell).strip() else f"is not a number: {cell!r:.60}"
        raise InputError(
            f"{place(segment.file, segment.line)}: '{column}' {fault}. "
            f"Fill in or remove such rows ({unreadable.size:,} of {len(cells):,})."
        )
    return numbers


def _column_names(segments: Sequence[Segment]) -> list[str]:
    return list(dict.fromkeys(name for segment in segments for name in segment.fields or ()))


def _parse_number(cell: object) -> float:
    """A number as a spreadsheet may save it: 0.25, 0,25 or 25%."""
    text = str(cell).strip().replace(",", ".").replace("−", "-")
    try:
        return float(text.removesuffix("%"))
    except ValueError:
        return math.nan


def _hter_fractions(segments: Sequence[Segment], values: Numbers, column: str) -> Numbers:
    if values.min() < 0:
        segment = segments[int(values.argmin())]
        raise InputError(
            f"{place(segment.file, segment.line)}: '{column}' is {values.min():g}, but an edit rate cannot "
            "be negative. If the column is not HTER, give --label-kind da or mqm."
        )
    # A single rate may pass 1 before it is capped, but the typical one does so only as a percentage.
    is_percentage = values.any() and np.median(values[values > 0]) > 1.5
    return np.minimum(values / 100 if is_percentage else values, 1)


def _ends_of_scale(values: Numbers, kind: LabelKind) -> tuple[float, float]:
    """The worst and the best label."""
    low, high = float(values.min()), float(values.max())
    if kind == "hter":
        return 1, 0
    # MQM is written as points lost, with or without a minus, or as a score. Most rows are near flawless.
    if kind == "mqm" and low >= 0 and np.median(values) < (low + high) / 2:
        return _without_outliers(values, 99, low), low
    if low >= 0 and 10 < high <= 100:
        return 0, 100
    return _without_outliers(values, 1, high), high


def _without_outliers(values: Numbers, percentile: int, best: float) -> float:
    """The bad end of the scale, which a few extreme rows should not stretch."""
    return float(np.percentile(values[values != best], percentile))
