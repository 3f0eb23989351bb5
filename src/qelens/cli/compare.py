"""`qelens compare`: rank MT systems on the same sources."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from qelens.cli.console import note, showing_progress
from qelens.cli.options import Reading, Sources, report_reading
from qelens.cli.parameters import Argument
from qelens.cli.results import ResultPaths, check_results, deliver
from qelens.cli.scorer_options import ScorerOptions, make_scorer
from qelens.errors import UsageError

Systems = Annotated[
    list[Path],
    Argument(
        metavar="SYSTEM...",
        help="A file of translations for each system. Without -s, each is a job that holds the sources too.",
    ),
]


def compare(
    systems: Systems,
    *,
    sources: Sources = None,
    outputs: ResultPaths = None,
    reading: Reading,
    scoring: ScorerOptions,
) -> None:
    """Rank MT systems with no reference, and show where they differ."""
    from qelens.evaluation import comparison
    from qelens.files.jobs import open_job, open_parallel
    from qelens.reports.comparison import comparison_lines, write_comparison_page

    outputs = outputs or []
    names = _system_names(systems)
    check_results(outputs, [*systems, sources, *scoring.files])
    scorer = make_scorer(scoring, reading)
    options = reading.options(scorer.languages)
    translations = {}
    for name, path in zip(names, systems, strict=True):
        job = open_parallel(sources, path, options) if sources else open_job(path, options)
        translations[name] = list(job)
        report_reading(job)
    with showing_progress() as progress:
        result = comparison.compare(scorer, translations, progress)
    for warning in result.warnings:
        note(warning)
    deliver(result, comparison_lines(result), outputs, lambda path: write_comparison_page(path, result))


def _system_names(paths: Sequence[Path]) -> list[str]:
    """The shortest form of the paths that tells them apart."""
    for form in (lambda path: path.stem), (lambda path: path.name), str:
        names = [form(path) for path in paths]
        if len(set(names)) == len(paths) > 1:
            return names
    raise UsageError("Give two or more different files to compare, one for each system.")
