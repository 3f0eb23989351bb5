"""Whether a newly trained model beats the shipped one on the development rows, and the card that says so."""

from pathlib import Path
from typing import NamedTuple

from qelens.errors import ModelError
from qelens.evaluation.agreement import (
    Evaluation,
    Scores,
    estimate_scores,
    judge_scores,
    pearson_lead,
    score_rows,
)
from qelens.evaluation.labels import Labels
from qelens.evaluation.seen_rows import record_training_rows
from qelens.feature_model import model as feature_model
from qelens.models.directory import model_kind
from qelens.progress import Progress, no_progress
from qelens.records import Languages
from qelens.scoring.scorer import Scorer
from qelens.stats.bootstrap import Interval
from qelens.training.labels import Split


class Outcome(NamedTuple):
    evaluation: Evaluation
    verdict: str


def judge_model(
    directory: Path,
    dev: Labels,
    languages: Languages,
    *,
    fast: bool = False,
    progress: Progress = no_progress,
) -> Outcome:
    """Both models score the rows as `qelens score` would. With `fast`, the rival is the findings alone."""
    rival, remark = "--fast score" if fast else "shipped model", ""
    try:
        theirs = _scores(rival, Scorer(*languages, fast=fast), dev, progress)
    except ModelError as error:
        # A download that fails must not cost the user the model that has just been trained.
        rival, remark = "--fast score", f"The shipped model could not be run. {error}\n"
        theirs = _scores(rival, Scorer(*languages, fast=True), dev, progress)
    scorer = Scorer(*languages, model=directory, fast=model_kind(directory) == feature_model.KIND)
    ours = _scores("new model", scorer, dev, progress)
    verdict = _verdict(pearson_lead(dev, ours, theirs), rival)
    return Outcome(judge_scores(dev, [ours, theirs], progress), remark + verdict)


def write_card(directory: Path, method: str, split: Split, languages: Languages, outcome: Outcome) -> None:
    """The model card, and beside it the record of the rows that the model trained on."""
    record_training_rows(directory, split.train.segments)
    rows = [
        f"| {scores.name} | {scores.pearson.value:.3f} | {scores.spearman.value:.3f} |"
        for scores in outcome.evaluation.scores
    ]
    lines = [
        f"# Quality model, {languages[0]} to {languages[1]}",
        "",
        f"{method} It learnt '{split.train.column}' from {len(split.train):,} rows.",
        "",
        f"| On {len(split.dev):,} development rows | Pearson | Spearman |",
        "|---|---|---|",
        *rows,
        "",
        outcome.verdict,
    ]
    (directory / "README.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _scores(name: str, scorer: Scorer, dev: Labels, progress: Progress) -> Scores:
    return estimate_scores(dev, score_rows(dev, scorer, progress))[0]._replace(name=name)


def _verdict(lead: Interval, rival: str) -> str:
    margin = f"Pearson {lead.value:+.3f} [{lead.low:+.3f}, {lead.high:+.3f}]"
    if lead.low > 0:
        return f"The new model is better than the {rival}: {margin}."
    allowance = ", allowing for chance" if lead.value > 0 else ""
    return f"The new model is no better than the {rival}{allowance}: {margin}. More rows may change that."
