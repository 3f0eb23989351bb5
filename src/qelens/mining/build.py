"""`build_graph`: a memory in, a graph out."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qelens.errors import InputError
from qelens.files.jobs import describe_passed_over
from qelens.graph.rows import Build
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology, check_rebuild
from qelens.mining.chunks import TextPair
from qelens.mining.corpus import Corpus
from qelens.mining.edges import as_edges, trial_edges
from qelens.mining.lexicon import lexicon_words
from qelens.mining.miner import Mined, Miner
from qelens.mining.planting import Observation, observe
from qelens.mining.vetting import vet
from qelens.parallel import IN_PROCESS, Workers, chunked
from qelens.progress import Progress, no_progress
from qelens.records import Languages, Segment, Term
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

_PAIRS_IN_A_TRIAL = 1000


class BuildReport(NamedTuple):
    build: Build
    # Segments that were not mined, by reason.
    skipped: Counter[str]


def build_graph(
    segments: Iterable[Segment],
    path: Path,
    languages: Languages,
    *,
    glossary: Sequence[Term] = (),
    false_alarm_rate: float = DEFAULT_FALSE_ALARM_RATE,
    fast: bool = False,
    force: bool = False,
    ner: Sequence[Path] = (),
    aligner: Path | None = None,
    workers: Workers = IN_PROCESS,
    progress: Progress = no_progress,
) -> BuildReport:
    """Mine `segments` into the graph at `path`, which is written in one transaction at the very end."""
    Graph.check_destination(path)
    miner = Miner(languages, glossary, fast=fast, ner=ner, aligner=aligner, progress=progress)
    with tempfile.TemporaryFile() as scratch:
        corpus = Corpus(languages, scratch)
        corpus.read(segments, workers, progress)
        if not corpus.size:
            raise InputError(f"The memory has no pair to mine. {describe_passed_over(corpus.skipped)}")
        if not force:
            check_rebuild(path, languages, corpus.size)
        mined = miner.mine(corpus, workers, progress)
        held_out = corpus.held_out_pairs()
    with _trial_graph(mined, languages) as graph:
        observations = _observe("Vetting the terms", observe, graph, held_out, workers, progress)
        trial, encoder_trial = vet(observations, false_alarm_rate), None
        if miner.encoder and trial.vetting:
            from qelens.mining.encoder_trial import observe_with

            stage, observer = "Vetting with the encoder", partial(observe_with, miner.encoder)
            observations = _observe(stage, observer, graph, held_out, IN_PROCESS, progress)
            encoder_trial = vet(observations, false_alarm_rate)
    build = Build(
        segments=corpus.size,
        terms=len(np.unique(mined.edges["source"])),
        translations=len(mined.edges["source"]),
        held_out=len(held_out),
        trial=trial,
        encoder_trial=encoder_trial,
        models=mined.models,
    )
    progress("Writing the graph", 0, None)
    with Graph(path, create=True) as graph, graph.writing():
        terminology = Terminology(graph, languages, create=True)
        edges = as_edges(mined.edges, *(outcomes[:2] for outcomes in mined.outcomes))
        terminology.replace_mined(
            edges, lexicon_words(mined.words, mined.keys, trial=False), build, force=force
        )
        if glossary:
            terminology.import_terms(glossary, only_new=True)
    return BuildReport(build, corpus.skipped)


def _trial_graph(mined: Mined, languages: Languages) -> Graph:
    """A graph in memory that has not seen the held-out pairs."""
    graph = Graph(None)
    Terminology(graph, languages, create=True).replace_mined(
        trial_edges(mined.edges, *mined.outcomes), lexicon_words(mined.words, mined.keys, trial=True), None
    )
    return graph


def _observe(
    stage: str,
    observer: Callable[[Graph, list[TextPair]], list[Observation]],
    graph: Graph,
    held_out: list[TextPair],
    workers: Workers,
    progress: Progress,
) -> list[Observation]:
    progress(stage, 0, len(held_out))
    batches = list(chunked(held_out, _PAIRS_IN_A_TRIAL))
    workers = workers if len(batches) > 1 else IN_PROCESS
    observations = []
    for done, seen in enumerate(workers.map(observer, batches, graph), 1):
        observations += seen
        progress(stage, min(done * _PAIRS_IN_A_TRIAL, len(held_out)), len(held_out))
    return observations
