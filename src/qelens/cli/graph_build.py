"""`qelens graph build`."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from qelens.cli.console import note, show, showing_progress
from qelens.cli.graph import only_pair
from qelens.cli.options import (
    Reading,
    report_reading,
)
from qelens.cli.worker_options import Cluster, Jobs, open_workers
from qelens.errors import InputError, place
from qelens.records import Languages, Segment
from qelens.settings import DEFAULT_FALSE_ALARM_RATE


def graph_build(
    memories: Annotated[
        list[Path],
        typer.Argument(metavar="MEMORY...", help="Translation memories, or finished jobs, in any format."),
    ],
    *,
    output: Annotated[Path, typer.Option("-o", "--output", help="The graph. Decisions in it are kept.")],
    glossary: Annotated[
        Path | None, typer.Option(help="Terms to import, and to look for however rare.")
    ] = None,
    false_alarm_rate: Annotated[
        float,
        typer.Option(
            min=0,
            max=1,
            help="The share of sound segments that may raise an alarm. 1 alarms on every missing term.",
        ),
    ] = DEFAULT_FALSE_ALARM_RATE,
    fast: Annotated[bool, typer.Option("--fast", help="Counts only: no encoder, no download.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Rebuild even if most of the graph's mined terms would go.")
    ] = False,
    ner: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR",
            help="A term recogniser, in place of the candidate rules. One for each side at most.",
        ),
    ] = None,
    aligner: Annotated[
        Path | None, typer.Option(metavar="DIR", help="An entity aligner, in place of word links.")
    ] = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    reading: Reading,
) -> None:
    """Mine terms and their translations from a translation memory."""
    from qelens.files.glossaries import read_glossary
    from qelens.files.jobs import ReadOptions, describe_passed_over, open_job
    from qelens.mining.build import build_graph
    from qelens.reports.graph_tables import describe_build
    from qelens.scoring.languages import DefaultLanguages

    fallback = only_pair(output)
    options = reading.options(fallback, skip_fuzzy=True)
    memory = open_job(memories, options)
    segments = iter(memory)
    first = next(segments)
    languages = DefaultLanguages(fallback or (None, None)).of(first)
    terms = []
    if glossary:
        read = read_glossary(
            glossary,
            ReadOptions(source_lang=languages[0], target_lang=languages[1], encoding=reading.encoding),
        )
        report_reading(read)
        terms = read.terms
    with open_workers(jobs, cluster) as workers, showing_progress() as progress:
        build, skipped = build_graph(
            _all_in(languages, chain([first], segments)),
            output,
            languages,
            glossary=terms,
            false_alarm_rate=false_alarm_rate,
            fast=fast,
            force=force,
            ner=ner or (),
            aligner=aligner,
            workers=workers,
            progress=progress,
        )
    report_reading(memory)
    if skipped:
        note(f"Not mined: {describe_passed_over(skipped)}.")
    show(f"{output}: {' to '.join(languages)}\n{describe_build(build)}")


def _all_in(languages: Languages, segments: Iterable[Segment]) -> Iterator[Segment]:
    source_lang, target_lang = languages
    for segment in segments:
        if (segment.source_lang or source_lang) != source_lang or (
            segment.target_lang or target_lang
        ) != target_lang:
            raise InputError(
                f"{place(segment.file, segment.line)}: is {segment.source_lang} to {segment.target_lang}, "
                f"but earlier segments are {source_lang} to {target_lang}. One build mines one pair: "
                "choose it with --source-lang and --target-lang."
            )
        yield segment
