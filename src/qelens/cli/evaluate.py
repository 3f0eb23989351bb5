"""`qelens evaluate`: agreement with human labels."""

from typing import Annotated

from msgspec.structs import replace

from qelens.cli import label_options as labelled
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Reading
from qelens.cli.parameters import Option
from qelens.cli.results import ResultPaths, check_results, deliver
from qelens.cli.scorer_options import ScorerOptions, make_scorer

ScoreColumns = Annotated[
    list[str] | None,
    Option("--scores", metavar="COLUMN", help="Judge another tool's scores instead. Repeatable."),
]
LowerIsBetter = Annotated[
    bool, Option("--lower-is-better", help="The --scores columns fall as quality rises.")
]
WithQelens = Annotated[bool, Option("--with-qelens", help="Judge qelens beside the --scores columns.")]


def evaluate(
    files: labelled.LabelledFiles,
    *,
    label: labelled.LabelOption,
    label_kind: labelled.LabelKindOption = None,
    columns: ScoreColumns = None,
    lower_is_better: LowerIsBetter = False,
    with_qelens: WithQelens = False,
    outputs: ResultPaths = None,
    reading: Reading,
    scoring: ScorerOptions,
) -> None:
    """Measure how well the scores agree with human labels."""
    from qelens.evaluation import agreement
    from qelens.evaluation.seen_rows import unseen_rows
    from qelens.reports.agreement import evaluation_lines, write_evaluation_page
    from qelens.training.labels import read_labels_or_postedits

    outputs = outputs or []
    check_results(outputs, [*files, *scoring.files])
    scorer = None
    if with_qelens or not columns or scoring != ScorerOptions():
        scorer = make_scorer(scoring, reading)
    options = reading.options(scorer.languages if scorer else None)
    segments = labelled.read_segments(files, options)
    language = scorer.default_languages.of(segments[0])[1] if scorer else segments[0].target_lang
    with showing_progress() as progress:
        labels = read_labels_or_postedits(segments, label, label_kind, language, progress)
        scores = [agreement.column_scores(labels, column, lower_is_better) for column in columns or ()]
        evaluation, scores = agreement.evaluate(labels, scorer, scores, progress)
    if seen := len(segments) - len(unseen_rows(scoring.model, segments)):
        warning = f"The model trained on {seen:,} of these rows, so the figures flatter it."
        evaluation = replace(evaluation, warnings=[warning])
        note(warning)
    lines = evaluation_lines(evaluation)
    deliver(evaluation, lines, outputs, lambda path: write_evaluation_page(path, evaluation, labels, scores))
