"""`qelens graph build`."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from qelens.cli.console import note, show, showing_progress
from qelens.cli.graph import only_pair
from qelens.cli.options import Exclude, Files, Inputs, Reading, Sources, Translations, report_reading
from qelens.cli.parameters import Option
from qelens.cli.scorer_options import ConfigOption
from qelens.cli.worker_options import Cluster, Jobs, open_workers
from qelens.errors import GraphError, InputError, QelensError, UsageError
from qelens.parallel import collect_garbage_seldom
from qelens.project import load_project
from qelens.records import Languages, Segment, Term
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

if TYPE_CHECKING:
    from qelens.mining.build import BuildReport


def graph_build(
    memories: Files = None,
    *,
    sources: Sources = None,
    translations: Translations = None,
    exclude: Exclude = None,
    output: Annotated[
        Path | None, Option("-o", "--output", help="The graph. Decisions in it are kept.")
    ] = None,
    glossary: Annotated[Path | None, Option(help="Terms to import, and to look for however rare.")] = None,
    false_alarm_rate: Annotated[
        float,
        Option(
            min=0,
            max=1,
            help="The share of sound sentences that may raise an alarm. 1 alarms on every missing term.",
        ),
    ] = DEFAULT_FALSE_ALARM_RATE,
    fast: Annotated[bool, Option("--fast", help="Counts only: no encoder, no download.")] = False,
    force: Annotated[
        bool, Option("--force", help="Rebuild even if most of the graph's mined terms would go.")
    ] = False,
    ner: Annotated[
        list[Path] | None,
        Option(
            metavar="DIR",
            help="A term recogniser, in place of the candidate rules. One for each side at most.",
        ),
    ] = None,
    aligner: Annotated[
        Path | None, Option(metavar="DIR", help="An entity aligner, in place of word links.")
    ] = None,
    config: ConfigOption = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    reading: Reading,
) -> None:
    """Mine terms and their translations from a translation memory, for each of its language pairs."""
    from qelens.graph.store import Graph
    from qelens.runs.memories import as_one_pair, keep_apart, split_by_pair, starting_workers, with_postedits

    project = load_project(config)
    output, glossary = output or project.graph, glossary or project.glossary
    if not output:
        raise UsageError("Give -o GRAPH, the file to write, or `graph` under [project] in qelens.toml.")
    Graph.check_destination(output)
    collect_garbage_seldom(has_models=not (fast or project.fast))
    if fast or project.fast:
        # Counts need no linear algebra, and its idle threads spin for a while in each process.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    reading = reading._replace(source_lang=reading.source_lang or project.source_lang)
    fallback = only_pair(output)
    inputs = Inputs(memories, sources, translations, exclude)
    memory = inputs.open(
        reading.options(fallback, skip_fuzzy=True), project, config, [glossary, project.baseline]
    )
    pairs = memory if reading.translation_column else with_postedits(memory)
    with ExitStack() as stack:
        workers = stack.enter_context(open_workers(jobs, cluster))
        progress = stack.enter_context(showing_progress())
        pairs = _then(starting_workers(pairs, workers), partial(report_reading, memory))
        if reading.source_lang and reading.target_lang and len(memory.paths) == 1:
            by_pair = as_one_pair(pairs)
        else:
            by_pair = stack.enter_context(split_by_pair(pairs, fallback, progress))
        from qelens.mining.build import build_graph

        terms = _glossary_terms(glossary, list(by_pair), reading.encoding) if glossary else {}
        keep_apart(output, list(by_pair))
        build = partial(
            build_graph,
            false_alarm_rate=false_alarm_rate,
            fast=fast or project.fast,
            force=force,
            ner=ner or (),
            aligner=aligner,
            workers=workers,
            progress=progress,
        )
        _build_each(
            by_pair, output, lambda pair: build(by_pair[pair], output, pair, glossary=terms.get(pair, []))
        )


def _then(segments: Iterable[Segment], finish: Callable[[], None]) -> Iterator[Segment]:
    yield from segments
    finish()


def _glossary_terms(path: Path, pairs: list[Languages], encoding: str | None) -> dict[Languages, list[Term]]:
    from qelens.files.glossaries import Glossary, glossary_for

    read: dict[Languages, Glossary] = {}
    for pair in pairs:
        if glossary := glossary_for(path, pair, encoding, read, required=len(pairs) == 1):
            read[pair] = glossary
    report_reading(*read.values())
    if lacking := [" to ".join(pair) for pair in pairs if pair not in read]:
        note(f"{path}: has no terms for {', '.join(lacking)}.")
    return {pair: glossary.terms for pair, glossary in read.items()}


def _build_each(
    pairs: Collection[Languages], output: Path, build: Callable[[Languages], "BuildReport"]
) -> None:
    """A pair that fails does not cost the others."""
    from qelens.files.jobs import describe_passed_over
    from qelens.reports.graph_tables import describe_build

    errors: list[QelensError] = []
    for pair in pairs:
        try:
            report = build(pair)
        except (InputError, UsageError, GraphError) as error:
            if len(pairs) == 1:
                raise
            note(f"{' to '.join(pair)}: {error}")
            errors.append(error)
            continue
        show(f"{output}: {' to '.join(pair)}\n{describe_build(report.build)}")
        if report.skipped:
            note(f"Not mined: {describe_passed_over(report.skipped)}.")
    # A locale that is still all copies of its source has nothing to mine, and that is no failure.
    if len(errors) == len(pairs) or not all(isinstance(error, InputError) for error in errors):
        raise GraphError(
            f"{output}: {len(errors):,} of the {len(pairs):,} pairs were not built, as said above."
        )
