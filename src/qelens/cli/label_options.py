"""What the commands that read labelled rows share: evaluate, calibrate and the two trainers of quality."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from qelens.cli.console import note, show
from qelens.cli.options import report_reading
from qelens.cli.parameters import Argument, Option
from qelens.progress import Progress
from qelens.records import Languages, Segment

if TYPE_CHECKING:
    from qelens.evaluation.labels import LabelKind
    from qelens.files.jobs import ReadOptions
    from qelens.training.labels import Split
    from qelens.training.outcome import Outcome

LabelledFiles = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="Tables or JSON Lines with a source, a translation and a label."),
]
LabelOption = Annotated[
    str,
    Option("--label", metavar="COLUMN", help="The column of human labels, or `postedit` to compute HTER."),
]
LabelKindOption = Annotated[
    Literal["hter", "da", "mqm"] | None,
    Option(
        "--label-kind",
        help="An edit rate, a rating or MQM points. Default: from the column's name.",
    ),
]
DevOption = Annotated[
    Path | None,
    Option("--dev", metavar="FILE", help="Rows to judge the model on. Default: a tenth is held out."),
]
ModelOutput = Annotated[Path, Option("-o", "--output", metavar="DIR", help="The model folder to write.")]


def read_segments(files: Sequence[Path], options: "ReadOptions") -> list[Segment]:
    from qelens.files.jobs import open_job

    job = open_job(files, options)
    segments = list(job)
    report_reading(job)
    return segments


def read_split(
    files: Sequence[Path],
    dev: Path | None,
    label: str,
    kind: "LabelKind | None",
    options: "ReadOptions",
    progress: Progress,
) -> "tuple[Split, Languages]":
    """The rows to train on and to judge by, and their one language pair."""
    from qelens.scoring.languages import one_pair
    from qelens.training.labels import training_split

    segments = read_segments(files, options)
    dev_segments = read_segments([dev], options) if dev else []
    languages = one_pair([*segments, *dev_segments])
    return training_split(segments, label, kind, languages[1], dev_segments, progress), languages


def print_outcome(outcome: "Outcome", directory: Path) -> None:
    from qelens.reports.agreement import measure_lines

    show("\n".join([*measure_lines(outcome.evaluation), "", outcome.verdict]))
    note(f"Wrote {directory}. Use it with: qelens score FILE --model {directory}")
