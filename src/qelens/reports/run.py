"""Scoring a job from end to end, as a stream."""

from collections.abc import Iterable, Iterator
from itertools import chain, tee

from qelens.parallel import available_cores, start_workers
from qelens.progress import Progress, no_progress
from qelens.records import Segment
from qelens.reports.summary import Scored
from qelens.scoring.scorer import Scorer

# Each worker loads the language data and fills its caches anew, which some 10,000 sentences pay for.
_CHARACTERS_WORTH_WORKERS = 2_000_000
_CHARACTERS_OF_OVERHEAD = 100
_SEGMENTS_BETWEEN_UPDATES = 20


def score_job(
    scorer: Scorer, segments: Iterable[Segment], jobs: int | None = 1, progress: Progress = no_progress
) -> Iterator[Scored]:
    """With `jobs` None, there is a worker on each core if the job is big enough to gain by it."""
    segments, total = _look_ahead(iter(segments))
    # The encoder spreads over the cores by itself.
    gains = total is None and scorer.fast
    with start_workers(jobs or (available_cores() if gains else 1)) as workers:
        to_score, to_pair = tee(segments)
        estimates = scorer.score_all(to_score, workers=workers)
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
