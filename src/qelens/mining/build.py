"""`build_graph`: the passes over a memory, in order."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from qelens.errors import InputError
from qelens.graph.rows import Build
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining import selection, usage
from qelens.mining.chunks import Chunk, key_hash
from qelens.mining.corpus import Corpus
from qelens.mining.edges import as_edges, spell_out, trial_edges
from qelens.mining.lexicon import WordCounts, count_words, lexicon_words
from qelens.mining.projection import align_shard, count_projections
from qelens.mining.tallies import Array, Tally, Total, select
from qelens.mining.vetting import Trial, observe, vet
from qelens.parallel import IN_PROCESS, Workers
from qelens.progress import Progress, no_progress
from qelens.records import Languages, Segment, Term
from qelens.settings import DEFAULT_FALSE_ALARM_RATE
from qelens.text.analysis import analyser_for

Result = TypeVar("Result")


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
    workers: Workers = IN_PROCESS,
    progress: Progress = no_progress,
) -> BuildReport:
    """Mine `segments` into the graph at `path`, which is written in one transaction at the very end."""
    if path.exists():
        Graph(path, create=True).close()
    with tempfile.TemporaryFile() as scratch, ThreadPoolExecutor(workers.size) as threads:
        corpus = Corpus(languages, scratch)
        corpus.read(segments, workers, progress)
        if not corpus.size:
            raise InputError(f"The memory has no pair to mine: {dict(corpus.skipped)}.")
        # Array work releases the GIL, so threads do it without copying the chunks.
        miner = _Miner(corpus, Workers(threads, workers.size), progress)
        edges, word_counts = miner.find_edges(glossary)
        edges = spell_out(edges, corpus)
        edges = select(edges, selection.without_copies(edges))
        outcomes = miner.count_outcomes(edges)
        held_out = corpus.held_out_pairs()

    progress("Vetting the terms", 0, 1)
    trial = Trial(
        languages,
        trial_edges(edges, *outcomes),
        list(lexicon_words(word_counts, corpus.keys, trial=True)),
        held_out,
    )
    outcome = vet(observe(trial), false_alarm_rate)
    build = Build(
        segments=corpus.size,
        terms=len(np.unique(edges["source"])),
        translations=len(edges["source"]),
        vetting=outcome.vetting,
        held_out=len(held_out),
        false_alarm_rate=outcome.false_alarm_rate,
        caught=outcome.caught,
        models={"aligner": "fast_align"},
    )
    progress("Writing the graph", 0, 1)
    with Graph(path, create=True) as graph, graph.writing():
        terminology = Terminology(graph, languages, create=True)
        terminology.replace_mined(
            as_edges(edges, outcomes[0][:2], outcomes[1][:2]),
            lexicon_words(word_counts, corpus.keys, trial=False),
            build,
        )
        if glossary:
            terminology.import_terms(glossary)
    return BuildReport(build, corpus.skipped)


class _Miner:
    def __init__(self, corpus: Corpus, workers: Workers, progress: Progress) -> None:
        self._corpus = corpus
        self._workers = workers
        self._progress = progress

    def find_edges(self, glossary: Sequence[Term]) -> tuple[Tally, WordCounts]:
        analyser = analyser_for(self._corpus.languages[0])
        seeds = np.array([key_hash(analyser.key(term.source))[0] for term in glossary], np.uint64)
        terms = selection.frequent_terms(self._corpus.candidates.result(), seeds)
        projections, word_counts = self._project(terms)
        edges = selection.rank_translations(terms, projections, self._corpus.size)
        candidates = usage.Candidates.of(edges["source"], edges["target"])
        meetings = np.zeros((2, len(edges["key"])), np.int64)
        for counts in self._each_chunk("Comparing translations", partial(usage.count_meetings, candidates)):
            meetings += counts
        return selection.true_alternatives(edges, *meetings), word_counts

    def count_outcomes(self, edges: Tally) -> tuple[Array, Array]:
        candidates = usage.Candidates.of(edges["source"], edges["target"])
        sources, targets = (
            np.zeros((4, len(side)), np.int64) for side in (candidates.sources, candidates.targets)
        )
        for source_counts, target_counts in self._each_chunk(
            "Measuring reliability", partial(usage.count_outcomes, candidates)
        ):
            sources += source_counts
            targets += target_counts
        return sources[:, candidates.source_of], targets[:, candidates.target_of]

    def _project(self, terms: Tally) -> tuple[Tally, WordCounts]:
        totals = Total(), Total(), Total(), Total()
        for shard in self._corpus.shards:
            self._progress("Aligning words", shard[0], len(self._corpus))
            chunks = [self._corpus[number] for number in shard]
            linked = zip(chunks, align_shard(chunks, self._workers.size), strict=True)
            for tallies in self._workers.map(
                lambda both: (count_projections(terms, *both), *count_words(*both)), linked
            ):
                for total, tally in zip(totals, tallies, strict=True):
                    total.add(tally)
        projections, *word_counts = (total.result() for total in totals)
        return projections, WordCounts(*word_counts)

    def _each_chunk(self, stage: str, function: Callable[[Chunk], Result]) -> Iterator[Result]:
        for done, result in enumerate(self._workers.map(function, self._corpus), 1):
            self._progress(stage, done, len(self._corpus))
            yield result
