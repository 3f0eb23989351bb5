"""`qelens score`: check a job, and report on it."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec.structs import replace

from qelens.cli.console import note, showing_progress
from qelens.cli.options import (
    Exclude,
    Files,
    Inputs,
    Reading,
    SkipApproved,
    Sources,
    Translations,
    report_reading,
)
from qelens.cli.parameters import Option
from qelens.cli.results import report_deliveries
from qelens.cli.scorer_options import ScorerOptions, ThresholdOption, make_scorer, refuse_overwriting
from qelens.cli.worker_options import Cluster, Jobs, open_workers
from qelens.errors import UsageError
from qelens.files.output import check_writable
from qelens.parallel import collect_garbage_seldom
from qelens.project import FailOn, load_project
from qelens.records import Estimate, Verdict

if TYPE_CHECKING:
    from qelens.reports.overview import Overview
    from qelens.runs.gate import Gate

_WORST_BY_DEFAULT = 10


def _output(*names: str, **details: Any) -> Any:
    return Option(*names, panel="Output", **details)


def _gate(*names: str, **details: Any) -> Any:
    return Option(*names, panel="Gate for CI", **details)


OutputPaths = Annotated[
    list[Path] | None,
    _output(
        "-o",
        "--output",
        metavar="FILE",
        help="A .jsonl, .csv, .tsv, .xlsx, .html, .xlf, .sarif or JUnit .xml file; "
        "- for standard output. Repeatable.",
    ),
]
Annotate = Annotated[
    Path | None,
    _output(metavar="DIR", help="Write copies of XLIFF and PO jobs, with the alarms as comments."),
]
MarkPassed = Annotated[
    Literal["translated", "approved"] | None,
    _output(help="In the annotated copies, give passed segments this state."),
]
OnlyOption = Annotated[Verdict | None, _output(help="List only segments with this verdict.")]
Worst = Annotated[int | None, _output(min=0, help="How many segments the terminal shows. Default: 10.")]
RecordUnknown = Annotated[
    bool, _output("--record-unknown", help="Add unknown terms to the graph's pending queue.")
]
FailUnder = Annotated[float | None, _gate(metavar="MEAN", min=0, help="Exit 1 if the mean quality is lower.")]
FailOnOption = Annotated[
    FailOn | None,
    _gate(help="Exit 1 on an alarm this grave or worse, or on any `review` verdict."),
]
BaselineOption = Annotated[Path | None, _gate(metavar="FILE", help="Alarms to dismiss.")]
UpdateBaseline = Annotated[bool, _gate("--update-baseline", help="Add this run's alarms to the baseline.")]
Resume = Annotated[
    bool,
    _output("--resume", help="Keep a journal beside -o, and go on from it if this run was stopped before."),
]


def score(
    files: Files = None,
    *,
    sources: Sources = None,
    translations: Translations = None,
    exclude: Exclude = None,
    reading: Reading,
    skip_approved: SkipApproved = False,
    scoring: ScorerOptions,
    pass_threshold: ThresholdOption = None,
    outputs: OutputPaths = None,
    annotate: Annotate = None,
    mark_passed: MarkPassed = None,
    only: OnlyOption = None,
    worst: Worst = None,
    record_unknown: RecordUnknown = False,
    fail_under: FailUnder = None,
    fail_on: FailOnOption = None,
    baseline: BaselineOption = None,
    update_baseline: UpdateBaseline = False,
    resume: Resume = False,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Score each segment of a job, and show what is wrong with it."""
    from qelens.files.baseline import Baseline
    from qelens.reports.outputs import STANDARD_OUTPUT, Outputs
    from qelens.runs.gate import Gate
    from qelens.runs.journal import journal_of
    from qelens.runs.run import (
        consistency_check,
        inconsistent_segments,
        missing_by_pair,
        score_job,
        signature_of,
    )
    from qelens.scoring.term_queue import TermQueue

    project = load_project(scoring.config)
    scoring = scoring._replace(
        graph=scoring.graph or project.graph,
        glossary=scoring.glossary or project.glossary,
        fast=scoring.fast or project.fast,
        cache=scoring.cache or project.cache,
    )
    collect_garbage_seldom(has_models=not scoring.fast)
    reading = reading._replace(source_lang=reading.source_lang or project.source_lang)
    baseline, fail_on = baseline or project.baseline, fail_on or project.fail_on
    fail_under = project.fail_under if fail_under is None else fail_under
    if update_baseline and not baseline:
        raise UsageError("--update-baseline needs --baseline FILE, the file to write.")
    if mark_passed and not annotate:
        raise UsageError("--mark-passed needs --annotate DIR, where the marked copies go.")
    if record_unknown and not scoring.graph:
        raise UsageError("--record-unknown needs --graph, whose queue takes the terms.")
    if worst is None and not outputs:
        worst = _WORST_BY_DEFAULT
    outputs = outputs or []
    journal = journal_of([path for path in outputs if path != STANDARD_OUTPUT]) if resume else None
    scorer = make_scorer(scoring, reading, pass_threshold, any_pair=True)
    options = replace(reading.options(scorer.languages, skip_approved=skip_approved), list_missing=True)
    in_use = [*scoring.files, baseline]
    job = Inputs(files, sources, translations, exclude).open(options, project, scoring.config, in_use)
    refuse_overwriting([*outputs, baseline], [*job.paths, *scoring.files])
    if baseline and update_baseline:
        check_writable(baseline)
    dismissals = Baseline(baseline, updating=update_baseline) if baseline else None
    unknown, consistency = TermQueue(), consistency_check(scorer)
    annotator = None
    if annotate:
        from qelens.files.annotate import Annotator

        annotator = Annotator(job, annotate, mark_passed)

    with Gate(fail_under, fail_on) as gate:
        with ExitStack() as writing, showing_progress() as progress:
            results = Outputs(writing, outputs, scorer.terms.known_terms, only, worst, gate.failing)
            run = score_job(
                scorer, job, partial(open_workers, jobs, cluster), progress, journal, dismissals, consistency
            )
            for estimate in run:
                results.add(estimate)
                gate.add(estimate)
                if annotator:
                    annotator.add(estimate)
                if record_unknown:
                    unknown.add(estimate)
            for estimate in inconsistent_segments(consistency, scorer, dismissals) if consistency else ():
                results.add_alarms_of_job(estimate)
                gate.add(estimate)
            overview = results.finish(
                job.passed_over,
                missing_by_pair(scorer, job),
                signature_of(scorer, dismissals),
                scorer.terms.checks,
            )
            if annotator:
                annotator.write(results.deliveries)
        if journal and not results.deliveries.failures:
            journal.unlink()
        if scorer.graph:
            unknown.record(scorer.graph)
        piped = STANDARD_OUTPUT in outputs
        _show(overview, None if worst is None else results.worst(), piped=piped)
        report_reading(job)
        report_reading(*scorer.terms.glossaries.values())
        for remark in scorer.notes:
            note(remark)
        if dismissals:
            with results.deliveries.attempt():
                note(dismissals.finish())
        report_deliveries(results.deliveries)
        _enforce(gate, overview, piped=piped)


def _show(overview: "Overview", worst: list[Estimate] | None, *, piped: bool) -> None:
    """The whole report if there are worst segments to show, and else the summary as a note."""
    from qelens.reports.plain_lines import language_lines, summary_lines

    if worst is None:
        summary = overview.summary
        note("\n".join([*language_lines(summary), *summary_lines(summary), overview.signature]))
    else:
        from rich.console import Console

        from qelens.reports.terminal import print_report

        print_report(Console(stderr=piped), worst, overview)


def _enforce(gate: "Gate", overview: "Overview", *, piped: bool) -> None:
    (sys.stderr if piped else sys.stdout).writelines(gate.failing_alarms())
    sys.stdout.flush()
    if failures := gate.failures(overview.summary):
        note(f"Failed {'; '.join(failures)}.")
        raise SystemExit(1)
