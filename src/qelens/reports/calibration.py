"""The report of `qelens calibrate`."""

import math

from qelens.evaluation.calibration import Calibration, Threshold
from qelens.printable import printable
from qelens.reports.figures import table_lines


def calibration_lines(calibration: Calibration) -> list[str]:
    worse = "lower" if calibration.higher_is_better else "higher"
    separation = (
        ""
        if math.isnan(calibration.auc)
        else f" Quality tells them from the rest with AUC {calibration.auc:.3f}."
    )
    lines = [
        printable(
            f"{calibration.bad_rows:,} of {calibration.rows:,} rows are bad "
            f"('{calibration.label}' {calibration.bad_from:g} or {worse}).{separation}"
        ),
        "",
    ]
    if calibration.alternatives:
        header = "Bad at most", "Threshold", "Review saved", "Bad here", "Upper bound"
        lines += [*table_lines([header, *map(_cells, calibration.alternatives)], 0), ""]
    return [*lines, *_conclusion(calibration)]


def _cells(threshold: Threshold) -> list[str]:
    return [
        _percent(threshold.max_bad),
        f"{threshold.quality:g}",
        f"{threshold.review_saved:.1%}",
        f"{threshold.passed_bad:,} of {threshold.passed:,}",
        f"{threshold.bound:.1%}",
    ]


def _conclusion(calibration: Calibration) -> list[str]:
    promise = f"at most {_percent(calibration.max_bad)} of passed segments are bad"
    confidence = f"{_percent(calibration.confidence)} confidence"
    if threshold := calibration.threshold:
        return [
            f"Pass threshold {threshold.quality:g}: {promise}, with {confidence}.",
            f"It saves {threshold.review_saved:.0%} of review.",
        ]
    return [
        f"No threshold can promise, with {confidence}, that {promise}.",
        "Label more rows, raise --max-bad, or train a model on your own post-edits.",
    ]


def _percent(share: float) -> str:
    return f"{100 * share:g}%"
