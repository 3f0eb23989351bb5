"""`qelens calibrate`: choose the pass threshold."""

import math
from pathlib import Path
from typing import Annotated

from qelens.cli import label_options as labelled
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Reading
from qelens.cli.parameters import Option
from qelens.cli.results import check_results, deliver
from qelens.cli.scorer_options import ScorerOptions, make_scorer
from qelens.errors import InputError, UsageError
from qelens.files.output import check_writable
from qelens.records import Segment
from qelens.settings import SETTINGS_FILE

MaxBad = Annotated[str, Option(metavar="SHARE", help="The share of passed segments that may be bad.")]
Confidence = Annotated[str, Option(metavar="SHARE", help="How sure the promise must be.")]
BadFrom = Annotated[
    float | None,
    Option(
        metavar="LABEL",
        help="This label or a worse one is bad.",
        show_default="HTER 0.3, DA 70, MQM 5 points",
    ),
]
DryRun = Annotated[bool, Option("--dry-run", help="Show the threshold, but do not save it.")]
JsonPaths = Annotated[
    list[Path] | None, Option("-o", "--output", help="A .json file; - for standard output.")
]


def calibrate(
    files: labelled.LabelledFiles,
    *,
    label: labelled.LabelOption,
    label_kind: labelled.LabelKindOption = None,
    max_bad: MaxBad = "5%",
    bad_from: BadFrom = None,
    confidence: Confidence = "95%",
    dry_run: DryRun = False,
    outputs: JsonPaths = None,
    reading: Reading,
    scoring: ScorerOptions,
) -> None:
    """Choose the pass threshold from labelled rows, and save it in qelens.toml for `score` to use."""
    from qelens.evaluation import calibration
    from qelens.reports.calibration import calibration_lines
    from qelens.scoring.judge import pass_threshold
    from qelens.training.labels import read_labels_or_postedits

    shares = _share("--max-bad", max_bad), _share("--confidence", confidence)
    outputs, settings_file = outputs or [], scoring.config or SETTINGS_FILE
    check_results(outputs, [*files, *scoring.files], [".json"])
    if not dry_run:
        check_writable(settings_file)
    existing = settings_file if settings_file.exists() else None
    scorer = make_scorer(scoring._replace(config=existing), reading)
    options = reading.options(scorer.languages)
    segments = _unseen_by(scoring.model, labelled.read_segments(files, options))
    with showing_progress() as progress:
        labels = read_labels_or_postedits(
            segments, label, label_kind, scorer.default_languages.of(segments[0])[1], progress
        )
        result = calibration.calibrate(labels, scorer, bad_from, *shares, progress)
    deliver(result, calibration_lines(result), outputs)
    # Rows in a language that the encoder lacks say nothing of the encoder's threshold.
    models = set(map(scorer.assessor.model_name, scorer.assessor.pairs))
    model = models.pop() if len(models) == 1 else scorer.model_name
    if result.threshold is None or dry_run:
        note(f"Nothing was saved; the threshold stays {pass_threshold(scorer.settings, model):g}.")
        return
    calibration.save_threshold(settings_file, model, result.threshold, result.confidence)
    note(f"Saved in {settings_file}, where `qelens score` finds it when it runs with this model.")
    if scorer.settings.pass_threshold is not None:
        note(
            f"But pass_threshold in {settings_file} outranks it. Remove that line to use the calibrated one."
        )


def _unseen_by(model: Path | None, segments: list[Segment]) -> list[Segment]:
    from qelens.evaluation.seen_rows import unseen_rows

    unseen = unseen_rows(model, segments)
    if not unseen:
        raise InputError(f"{segments[0].file}: {model} trained on every row. Give rows that it has not seen.")
    if len(unseen) < len(segments):
        note(f"Left out {len(segments) - len(unseen):,} rows that the model trained on.")
    return unseen


def _share(option: str, text: str) -> float:
    """5%, 5 and 0.05 all mean the same."""
    try:
        number = float(text.replace(",", ".").strip().removesuffix("%"))
    except ValueError:
        number = math.nan
    share = number / 100 if "%" in text or number >= 1 else number
    if not 0 < share < 1:
        raise UsageError(f"{option} {text}: give a share between 0 and 100%, such as 5% or 0.05.")
    return share
