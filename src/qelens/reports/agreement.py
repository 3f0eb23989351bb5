"""The report of `qelens evaluate`, for the terminal and as a page with plots."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from qelens.evaluation.agreement import LENGTH, Evaluation, Scores, length_scores
from qelens.evaluation.labels import Labels
from qelens.printable import printable
from qelens.reports.figures import table_lines, with_interval
from qelens.reports.pages import write_page
from qelens.reports.plots import Series, plot
from qelens.stats.bootstrap import Rows

_MEASURES = {
    "Pearson": "pearson",
    "Spearman": "spearman",
    "Kendall": "kendall",
    "MAE": "mae",
    "RMSE": "rmse",
    "DeltaAvg": "delta_avg",
}
_MOST_POINTS = 2000
_BANDS = 10
_FOOTNOTE = "* after fitting a straight line from the scores to the labels"


def evaluation_lines(evaluation: Evaluation) -> list[str]:
    lines = measure_lines(evaluation)
    if evaluation.words:
        lines += ["", *table_lines(_word_table(evaluation))]
    return [*lines, "", *map(printable, _remarks(evaluation)), *filter(None, [evaluation.signature])]


def measure_lines(evaluation: Evaluation) -> list[str]:
    return [printable(_heading(evaluation)), "", *table_lines(_measure_table(evaluation)), _FOOTNOTE]


def write_evaluation_page(
    path: Path, evaluation: Evaluation, labels: Labels, scores: Sequence[Scores]
) -> None:
    judged = [*scores, length_scores(labels)]
    shown = np.random.default_rng(0).permutation(len(labels))[:_MOST_POINTS]
    write_page(
        path,
        "evaluation.html",
        heading=_heading(evaluation),
        label=evaluation.label,
        warnings=evaluation.warnings,
        largest_tie=f"{np.unique(scores[0].values, return_counts=True)[1].max() / len(labels):.0%}",
        measures=_measure_table(evaluation),
        words=_word_table(evaluation) if evaluation.words else None,
        remarks=[_FOOTNOTE, *_remarks(evaluation)],
        clouds=[
            plot([Series(one.name, one.values[shown], labels.values[shown]), _trend(one, labels)])
            for one in judged
        ],
        triage=plot([_triage(one, labels) for one in [*judged, Scores("perfect", labels.goodness)]]),
        **({"signature": evaluation.signature} if evaluation.signature else {}),
    )


def _heading(evaluation: Evaluation) -> str:
    direction = "higher" if evaluation.higher_is_better else "lower"
    return f"Agreement with '{evaluation.label}' ({direction} is better) on {evaluation.rows:,} rows"


def _measure_table(evaluation: Evaluation) -> list[list[str]]:
    rows = [["[95% interval]", *(agreement.name for agreement in evaluation.scores)]]
    for title, field in _MEASURES.items():
        marks = ["*" if a.rescaled and field in ("mae", "rmse") else "" for a in evaluation.scores]
        cells = [with_interval(getattr(agreement, field)) for agreement in evaluation.scores]
        rows.append([title, *(mark + cell for mark, cell in zip(marks, cells, strict=True))])
    return rows


def _word_table(evaluation: Evaluation) -> list[list[str]]:
    rows = [["Words marked by", "MCC", "span precision", "span recall", "span F1"]]
    for words in evaluation.words:
        spans = [words.spans.precision, words.spans.recall, words.spans.f1] if words.spans else []
        rows.append([words.findings, *(f"{figure:.3f}" for figure in [words.mcc, *spans])])
    return [row[: len(rows[-1])] for row in rows]


def _remarks(evaluation: Evaluation) -> list[str]:
    name, lead = evaluation.scores[0].name, evaluation.lead_over_length
    standing = "better than" if lead.low > 0 else "worse than" if lead.high < 0 else "no clear gain on"
    remarks = [f"'{name}' is {standing} {LENGTH}: Pearson {with_interval(lead, '+.3f')}."]
    if passes := evaluation.passes:
        means = {"passed": passes.mean_passed, "sent to review": passes.mean_reviewed}
        told = ", and ".join(
            f"{mean:.3g} for those {name}" for name, mean in means.items() if mean is not None
        )
        remarks.append(f"{passes.share:.0%} of the rows pass. The mean '{evaluation.label}' is {told}.")
    return remarks + [
        f"'{agreement.name}' runs against the labels. Check --label-kind and --lower-is-better."
        for agreement in evaluation.scores
        if agreement.pearson.high < 0
    ]


def _trend(scores: Scores, labels: Labels) -> Series:
    bands = np.array_split(_best_first(scores), min(_BANDS, len(labels)))
    x, y = (np.array([values[rows].mean() for rows in bands]) for values in (scores.values, labels.values))
    return Series("mean of each tenth", x, y)


def _triage(scores: Scores, labels: Labels) -> Series:
    """The mean label of the segments that pass, as more and more are let through."""
    passed = np.unique(np.linspace(len(labels) / 50, len(labels), 50).astype(int).clip(1))
    means = np.cumsum(labels.values[_best_first(scores)])[passed - 1] / passed
    return Series(scores.name, 100 * passed / len(labels), means)


def _best_first(scores: Scores) -> Rows:
    """Ties are shuffled, since a file may be sorted by its labels."""
    return np.lexsort([np.random.default_rng(0).random(len(scores.values)), -scores.goodness])
