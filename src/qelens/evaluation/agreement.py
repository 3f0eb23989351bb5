"""How far scores can be trusted: their agreement with human labels, always beside that of length alone."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from qelens.errors import InputError
from qelens.evaluation.labels import LabelKind, Labels, kind_from_name, read_numbers
from qelens.evaluation.word_labels import WordAgreement, read_word_labels, word_agreements
from qelens.progress import Progress, no_progress
from qelens.records import Estimate
from qelens.scoring.scorer import Scorer
from qelens.stats.agreement import Numbers, delta_avg, kendall, mae, pearson, rmse, spearman
from qelens.stats.bootstrap import RESAMPLES, Interval, bootstrap

LENGTH = "length alone"
_MIN_ROWS = 4
# Past this many rows, intervals are narrow and fewer resamples place them well enough.
_ROWS_FOR_ALL_RESAMPLES = 5000
_FEWEST_RESAMPLES = 200


class Scores(NamedTuple):
    name: str
    values: Numbers
    higher_is_better: bool = True
    # The scores are predictions of the label, in its unit.
    in_label_unit: bool = False

    @property
    def goodness(self) -> Numbers:
        return self.values if self.higher_is_better else -self.values


class Agreement(Struct, frozen=True):
    """Correlations are positive where the scores rank segments as the labels do."""

    name: str
    pearson: Interval
    spearman: Interval
    kendall: Interval
    delta_avg: Interval
    mae: Interval
    rmse: Interval
    # MAE and RMSE were taken after a straight line was fitted from the scores to the labels.
    rescaled: bool


class Passes(Struct, frozen=True):
    """What a pass is worth on these rows: the mean label of each verdict, where it has any."""

    share: float
    mean_passed: float | None
    mean_reviewed: float | None


class Evaluation(Struct, frozen=True):
    label: str
    kind: LabelKind
    higher_is_better: bool
    rows: int
    scores: list[Agreement]
    # Pearson of the first scores less that of length alone, resampled in pairs.
    lead_over_length: Interval
    words: list[WordAgreement] = []
    signature: str | None = None
    passes: Passes | None = None
    # Why the figures may mislead.
    warnings: list[str] = []


def evaluate(
    labels: Labels, scorer: Scorer | None, others: Sequence[Scores] = (), progress: Progress = no_progress
) -> tuple[Evaluation, list[Scores]]:
    """Judge a scorer, other scores or both. Also gives the scores that were judged."""
    if len(labels) < _MIN_ROWS:
        raise InputError(f"{labels.segments[0].file}: has {len(labels)} rows. Give {_MIN_ROWS} or more.")
    if scorer is None:
        return judge_scores(labels, others, progress), list(others)
    word_labels = read_word_labels(
        labels.segments, [scorer.default_languages.of(s)[1] for s in labels.segments]
    )
    estimates = score_rows(labels, scorer, progress)
    scores = [*estimate_scores(labels, estimates), *others]
    words = word_agreements(word_labels, estimates) if word_labels else []
    passed = np.array([estimate.verdict == "pass" for estimate in estimates])
    means = (float(labels.values[rows].mean()) if rows.any() else None for rows in (passed, ~passed))
    passes = Passes(float(passed.mean()), *means)
    evaluation = judge_scores(labels, scores, progress)
    return replace(evaluation, words=words, signature=scorer.signature, passes=passes), scores


def judge_scores(labels: Labels, scores: Sequence[Scores], progress: Progress = no_progress) -> Evaluation:
    length = length_scores(labels)
    agreements = []
    for done, judged in enumerate([*scores, length]):
        progress("Resampling", done, len(scores) + 1)
        agreements.append(_agreement(labels, judged))
    lead = pearson_lead(labels, scores[0], length)
    return Evaluation(labels.column, labels.kind, labels.higher_is_better, len(labels), agreements, lead)


def score_rows(labels: Labels, scorer: Scorer, progress: Progress = no_progress) -> list[Estimate]:
    estimates = []
    for estimate in scorer.score_all(labels.segments):
        estimates.append(estimate)
        progress("Scoring", len(estimates), len(labels))
    return estimates


def pearson_lead(labels: Labels, first: Scores, second: Scores) -> Interval:
    """How much better `first` correlates with the labels. Constant scores count as a correlation of 0."""

    def lead(ours: Numbers, theirs: Numbers, gold: Numbers) -> float:
        return float(np.nan_to_num(pearson(ours, gold)) - np.nan_to_num(pearson(theirs, gold)))

    return bootstrap(lead, first.goodness, second.goodness, labels.goodness, groups=labels.groups)


def estimate_scores(labels: Labels, estimates: Sequence[Estimate]) -> list[Scores]:
    """`quality`, after `effort` if that is predicted and the labels are HTER."""
    out_of_100 = (labels.worst, labels.best) == (0, 100)
    quality = Scores("quality", np.array([estimate.quality for estimate in estimates]), True, out_of_100)
    efforts = [estimate.effort for estimate in estimates]
    if labels.kind != "hter" or all(effort is None for effort in efforts):
        return [quality]
    # No model sees an empty or overlong segment, and such a one has to be done afresh.
    return [Scores("effort", np.array([1.0 if e is None else e for e in efforts]), False, True), quality]


def column_scores(labels: Labels, column: str, lower_is_better: bool = False) -> Scores:
    """Another tool's scores. They count as predictions of the label if they run its way and in its range."""
    values = read_numbers(labels.segments, column)
    higher_is_better = not lower_is_better and kind_from_name(column) != "hter"
    margin = np.ptp(labels.values) / 2
    in_range = labels.values.min() - margin <= values.min() and values.max() <= labels.values.max() + margin
    comparable = in_range and np.ptp(values) > margin / 10 and higher_is_better == labels.higher_is_better
    return Scores(column, values, higher_is_better, bool(comparable))


def length_scores(labels: Labels) -> Scores:
    """The characters of the translation, in whichever direction agrees with the labels."""
    lengths = np.array([len(segment.translation) for segment in labels.segments], np.float64)
    return Scores(LENGTH, lengths, pearson(lengths, labels.goodness) > 0)


def _agreement(labels: Labels, scores: Scores) -> Agreement:
    groups = labels.groups
    count = max(
        RESAMPLES * _ROWS_FOR_ALL_RESAMPLES // max(len(labels), _ROWS_FOR_ALL_RESAMPLES), _FEWEST_RESAMPLES
    )

    def measured(measure: Callable[..., float], ours: Numbers, gold: Numbers) -> Interval:
        return bootstrap(measure, ours, gold, groups=groups, count=count)

    predicted = scores.values if scores.in_label_unit else _fitted(scores.values, labels.values)
    return Agreement(
        scores.name,
        pearson=measured(pearson, scores.goodness, labels.goodness),
        spearman=measured(spearman, scores.goodness, labels.goodness),
        kendall=measured(kendall, scores.goodness, labels.goodness),
        delta_avg=measured(delta_avg, scores.goodness, labels.goodness),
        mae=measured(mae, predicted, labels.values),
        rmse=measured(rmse, predicted, labels.values),
        rescaled=not scores.in_label_unit,
    )


def _fitted(values: Numbers, gold: Numbers) -> Numbers:
    design = np.column_stack([values - values.mean(), np.ones(len(values))])
    fitted: Numbers = design @ np.linalg.lstsq(design, gold)[0]
    return fitted
