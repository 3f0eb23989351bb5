"""`qelens train estimator`: the shipped estimator, adapted to a user's labels."""

from qelens.cli import label_options as labelled
from qelens.cli.console import note, showing_progress
from qelens.cli.options import Reading
from qelens.errors import needs_extra


def train_estimator(
    files: labelled.LabelledFiles,
    *,
    label: labelled.LabelOption,
    output: labelled.ModelOutput,
    label_kind: labelled.LabelKindOption = None,
    dev: labelled.DevOption = None,
    reading: Reading,
) -> None:
    """Adapt the shipped quality model to your own post-edits or scores."""
    from qelens.models.directory import check_destination

    check_destination(output)
    options = reading.options()
    with showing_progress() as progress:
        split, languages = labelled.read_split(files, dev, label, label_kind, options, progress)
        with needs_extra("train"):
            from qelens.training.estimator import adaptation

        note(f"{len(split.train):,} rows to train on, {len(split.dev):,} held out.")
        outcome = adaptation.train_estimator(split, languages, output, progress)
    labelled.print_outcome(outcome, output)
