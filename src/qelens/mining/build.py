"""`build_graph`: a memory in, a graph out."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from qelens.alignment.fast_align import load_loops
from qelens.errors import InputError
from qelens.files.jobs import describe_passed_over
from qelens.graph.rows import UNVETTED_THRESHOLDS, Build, Vetting
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology, check_rebuild
from qelens.mining.chunks import TextPair
from qelens.mining.corpus import Corpus
from qelens.mining.edges import as_edges, trial_edges
from qelens.mining.lexicon import lexicon_words
from qelens.mining.miner import Miner
from qelens.mining.vetting import Trial, try_pairs, vet
from qelens.parallel import IN_PROCESS, Workers, chunked
from qelens.progress import Progress, no_progress
from qelens.records import Languages, Segment, Term
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

_PAIRS_IN_A_BATCH = 1000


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
    with tempfile.TemporaryFile() as scratch, ThreadPoolExecutor(1) as background:
        background.submit(load_loops)
        corpus = Corpus(languages, scratch)
        corpus.read(segments, workers, progress)
        if not corpus.size:
            raise InputError(f"The memory has no pair to mine. {describe_passed_over(corpus.skipped)}")
        if not force:
            check_rebuild(path, languages, corpus.size)
        mined = miner.mine(corpus, workers, progress)
        held_out = corpus.held_out_pairs()
    build = Build(
        segments=corpus.size,
        terms=len(np.unique(mined.edges["source"])),
        translations=len(mined.edges["source"]),
        vetting=Vetting(UNVETTED_THRESHOLDS),
        models=mined.models,
    )
    with Graph(None) as trial_graph, ThreadPoolExecutor(1) as background:
        words = lexicon_words(mined.words, mined.keys, trial=True)
        Terminology(trial_graph, languages, create=True).replace_mined(trial_edges(mined.edges), words, build)
        trials = background.submit(_trials, trial_graph, held_out, workers, progress)
        with Graph(path, create=True) as graph, graph.writing():
            terminology = Terminology(graph, languages, create=True)
            words = lexicon_words(mined.words, mined.keys, trial=False)
            terminology.replace_mined(as_edges(mined.edges), words, build, force=force)
            build = replace(build, vetting=vet(trials.result(), false_alarm_rate))
            terminology.record_build(build)
            if glossary:
                terminology.import_terms(glossary, only_new=True)
    return BuildReport(build, corpus.skipped)


def _trials(graph: Graph, held_out: list[TextPair], workers: Workers, progress: Progress) -> list[Trial]:
    """The held-out pairs, against a graph that has not seen them."""
    progress("Vetting the terms", 0, len(held_out))
    batches = list(chunked(held_out, _PAIRS_IN_A_BATCH))
    trials: list[Trial] = []
    for batch in (workers if len(batches) > 1 else IN_PROCESS).map(try_pairs, batches, graph):
        trials += batch
        progress("Vetting the terms", len(trials), len(held_out))
    return trials
