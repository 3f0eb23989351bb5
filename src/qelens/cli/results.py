"""The `-o` option of the commands that report figures: JSON, and a page where the command has one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from qelens.cli.console import note, show
from qelens.cli.parameters import Option
from qelens.cli.scorer_options import refuse_overwriting
from qelens.errors import UsageError
from qelens.files.output import Deliveries, check_writable

ResultPaths = Annotated[
    list[Path] | None,
    Option("-o", "--output", help="A .json or .html file; - for JSON on standard output. Repeatable."),
]


def check_results(
    outputs: Sequence[Path], inputs: Sequence[Path | None], formats: Sequence[str] = (".json", ".html")
) -> None:
    """Called before the work starts, so that a slip costs no time."""
    for path in outputs:
        if str(path) != "-" and path.suffix.lower() not in formats:
            raise UsageError(f"-o {path}: the name must end in {' or '.join(formats)}.")
        if str(path) != "-":
            check_writable(path)
    refuse_overwriting(outputs, inputs)


def deliver(
    result: msgspec.Struct,
    lines: Sequence[str],
    outputs: Sequence[Path],
    write_page: Callable[[Path], None] | None = None,
) -> None:
    """`lines` go to standard output, unless the JSON does."""
    from qelens.reports.figures import write_json
    from qelens.reports.outputs import STANDARD_OUTPUT

    (note if STANDARD_OUTPUT in outputs else show)("\n".join(lines))
    deliveries = Deliveries()
    for path in outputs:
        with deliveries.attempt(None if path == STANDARD_OUTPUT else path):
            if write_page and path.suffix.lower() == ".html":
                write_page(path)
            else:
                write_json(path, result)
    report_deliveries(deliveries)


def report_deliveries(deliveries: Deliveries) -> None:
    for path in deliveries.written:
        note(f"Wrote {path}")
    deliveries.raise_failures()
