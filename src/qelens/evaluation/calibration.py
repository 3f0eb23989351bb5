"""Choosing the lowest pass threshold that keeps a promise such as "at most 5% of passed segments are bad".

Trying every threshold at 95% and keeping the best would break the promise far more often than one time in
twenty. So thresholds are tested from the top down, as in Learn then Test (Angelopoulos et al.): a run of
tests ends at its first failure, and the runs share the chance of error between them.
"""

import math
from pathlib import Path

import numpy as np
import tomlkit
from msgspec import Struct
from numpy.typing import NDArray
from scipy import special

from qelens.errors import UsageError
from qelens.evaluation.agreement import score_rows
from qelens.evaluation.labels import Labels
from qelens.files.output import replacing
from qelens.progress import Progress, no_progress
from qelens.scoring.judge import needs_a_person
from qelens.scoring.scorer import Scorer
from qelens.stats.agreement import Numbers, auc
from qelens.stats.bootstrap import Rows

Flags = NDArray[np.bool_]

_OTHER_PROMISES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)


class Threshold(Struct, frozen=True):
    max_bad: float
    quality: float
    passed: int
    passed_bad: int
    # The true share of bad segments among those that pass is below this, at the stated confidence.
    bound: float
    review_saved: float


class Calibration(Struct, frozen=True, kw_only=True):
    label: str
    higher_is_better: bool
    bad_from: float
    rows: int
    bad_rows: int
    auc: float
    max_bad: float
    confidence: float
    # None if these rows cannot back the promise.
    threshold: Threshold | None
    # What other promises would save.
    alternatives: list[Threshold]
    signature: str


def calibrate(
    labels: Labels,
    scorer: Scorer,
    bad_from: float | None,
    max_bad: float,
    confidence: float,
    progress: Progress = no_progress,
) -> Calibration:
    bad_from = first_bad_label(labels, bad_from)
    estimates = score_rows(labels, scorer, progress)
    bad = labels.goodness <= (bad_from if labels.higher_is_better else -bad_from)
    # A serious alarm sends a segment to review whatever the threshold.
    quality = np.array([-1 if needs_a_person(e.findings) else e.quality for e in estimates])
    groups = labels.groups
    thresholds = {
        promise: choose_threshold(quality, bad, groups, promise, confidence)
        for promise in sorted({max_bad, *_OTHER_PROMISES})
    }
    return Calibration(
        label=labels.column,
        higher_is_better=labels.higher_is_better,
        bad_from=bad_from,
        rows=len(labels),
        bad_rows=int(bad.sum()),
        auc=auc(quality, ~bad),
        max_bad=max_bad,
        confidence=confidence,
        threshold=thresholds[max_bad],
        alternatives=[threshold for threshold in thresholds.values() if threshold],
        signature=scorer.signature,
    )


def choose_threshold(
    quality: Numbers, bad: Flags, groups: Rows, max_bad: float, confidence: float
) -> Threshold | None:
    """Rows with a negative `quality` never pass."""
    candidates, sizes = np.unique(-quality[quality >= 0], return_counts=True)
    if not candidates.size:
        return None
    passed = np.cumsum(sizes)
    passed_bad = np.cumsum(bad[np.argsort(-quality)])[passed - 1]
    dependence = _design_effect(bad, groups)
    trials, failures = passed / dependence, passed_bad / dependence
    p_values = special.betaincc(failures + 1, np.maximum(trials - failures, 1e-9), max_bad)
    starts = _starting_points(trials, max_bad, 1 - confidence)

    chosen, level = None, 0.0
    for candidate, p_value in enumerate(p_values):
        level += (1 - confidence) / len(starts) if candidate in starts else 0
        if level and p_value <= level:
            chosen = candidate
        else:
            level = 0.0
    if chosen is None:
        return None
    bound = special.betaincinv(failures[chosen] + 1, trials[chosen] - failures[chosen], confidence)
    counts = int(passed[chosen]), int(passed_bad[chosen])
    return Threshold(max_bad, float(-candidates[chosen]), *counts, float(bound), counts[0] / len(quality))


def first_bad_label(labels: Labels, given: float | None) -> float:
    """The label from which a segment is bad, in the form that `labels` holds."""
    out_of_100 = (labels.worst, labels.best) == (0, 100)
    lost_points = labels.kind == "mqm" and not out_of_100 and labels.values.min() * labels.values.max() >= 0
    if labels.kind == "hter":
        return 0.3 if given is None else given / 100 if given > 1 else given
    if lost_points and not (labels.higher_is_better and labels.best > 0):
        return math.copysign(5 if given is None else given, labels.worst)
    if given is None and not (out_of_100 and labels.kind == "da"):
        raise UsageError(
            f"'{labels.column}' runs from {labels.values.min():g} to {labels.values.max():g}, which does not "
            "say what is bad. Give --bad-from: the label at which a segment starts to need review."
        )
    return 70 if given is None else given


def save_threshold(path: Path, model_name: str, threshold: Threshold, confidence: float) -> None:
    """Set the model's entry in a settings file, and leave the rest as it is, comments included."""
    document = tomlkit.parse(path.read_bytes().decode("utf-8-sig") if path.exists() else "")
    table = document.setdefault("calibrated", tomlkit.table())
    table[model_name] = threshold.quality
    if isinstance(table, tomlkit.items.Table):
        table[model_name].comment(f"at most {100 * threshold.max_bad:g}% bad, {100 * confidence:g}% sure")
    with replacing(path) as scratch:
        scratch.write_bytes(tomlkit.dumps(document).encode())


def _starting_points(trials: Numbers, max_bad: float, error: float) -> set[int]:
    """Runs start where there are first enough rows to prove anything, and again each time the rows double."""
    runs = max(int(math.log2(trials[-1] * math.log(1 - max_bad) / math.log(error))), 1)
    fewest = math.log(error / runs) / math.log(1 - max_bad)
    doublings = fewest * 2.0 ** np.arange(runs)
    return set(np.minimum(np.searchsorted(trials, doublings), len(trials) - 1).tolist())


def _design_effect(bad: Flags, groups: Rows) -> float:
    """How many rows are worth one independent row, where several translate the same source."""
    deviations = bad - bad.mean()
    if not deviations.any():
        return len(groups) / (int(groups.max()) + 1)
    return max(float(np.square(np.bincount(groups, deviations)).sum() / np.square(deviations).sum()), 1.0)
