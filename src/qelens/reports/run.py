"""Scoring a job from end to end, as a stream."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, tee
from pathlib import Path

from qelens.parallel import Workers, start_workers
from qelens.progress import Progress, no_progress
from qelens.records import Estimate, Segment
from qelens.reports.journal import resumed
from qelens.reports.summary import Scored
from qelens.scoring.scorer import Scorer

# Is told whether the job would gain by more than one process.
OpenWorkers = Callable[[bool], AbstractContextManager[Workers]]

# Each worker loads the language data and fills its caches anew, which some 10,000 sentences pay for.
_CHARACTERS_WORTH_WORKERS = 2_000_000
_CHARACTERS_OF_OVERHEAD = 100
_SEGMENTS_BETWEEN_UPDATES = 20


def score_job(
    scorer: Scorer,
    segments: Iterable[Segment],
    open_workers: OpenWorkers = lambda gains: start_workers(1),
    progress: Progress = no_progress,
    journal: Path | None = None,
) -> Iterator[Scored]:
    """With a `journal`, the run goes on from where an earlier one with that journal stopped."""

    def signature(first: Segment) -> str:
        scorer.inspector(scorer.languages_of(first))
        return scorer.signature

    segments, total = _look_ahead(iter(segments))
    # The encoder spreads over the cores by itself.
    with open_workers(total is None and scorer.fast) as workers:

        def score(unscored: Iterator[Segment]) -> Iterator[Estimate]:
            return scorer.score_all(unscored, workers)

        to_score, to_pair = tee(segments)
        estimates = resumed(journal, signature, to_score, score) if journal else score(to_score)
        for done, (segment, estimate) in enumerate(zip(to_pair, estimates, strict=True)):
            if done % _SEGMENTS_BETWEEN_UPDATES == 0:
                progress("Scoring", done, total)
            yield Scored(estimate, scorer.languages_of(segment))


def _look_ahead(segments: Iterator[Segment]) -> tuple[Iterator[Segment], int | None]:
    """The same segments, and their number if the job is a small one."""
    head = []
    characters = 0
    for segment in segments:
        head.append(segment)
        characters += len(segment.source) + len(segment.translation) + _CHARACTERS_OF_OVERHEAD
        if characters > _CHARACTERS_WORTH_WORKERS:
            return chain(head, segments), None
    return iter(head), len(head)
