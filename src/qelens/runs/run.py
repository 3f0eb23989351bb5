"""Scoring a job from end to end, as a stream."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from pathlib import Path

from qelens.files.baseline import Baseline
from qelens.files.jobs import Job
from qelens.parallel import Workers, start_workers
from qelens.progress import Progress, no_progress
from qelens.records import ALARMS, Estimate, Languages, Segment
from qelens.runs.consistency import Consistency
from qelens.runs.journal import resumed
from qelens.scoring.assessment import FORMAT_VERSION, Assessment
from qelens.scoring.judge import judge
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
    baseline: Baseline | None = None,
    consistency: Consistency | None = None,
) -> Iterator[Estimate]:
    """With a `journal`, the run goes on from where an earlier one with that journal stopped."""
    segments, total = _look_ahead(to_be_scored(scorer, segments))
    prepared = scorer.prepare_all(segments)
    # The encoder spreads over the cores by itself.
    with open_workers(total is None and scorer.fast) as workers:
        assess = partial(scorer.assess_all, workers=workers)
        assessed = resumed(journal, prepared, scorer.is_valid, assess) if journal else assess(prepared)
        for done, (segment, assessment) in enumerate(assessed):
            if done % _SEGMENTS_BETWEEN_UPDATES == 0:
                progress("Scoring", done, total)
            if consistency:
                consistency.add(segment)
            yield judged(segment, assessment, scorer, baseline)


def consistency_check(scorer: Scorer) -> Consistency | None:
    is_wanted = any(each.checks.get("inconsistent") in ALARMS for each in scorer.settings.variants)
    return Consistency(scorer.settings) if is_wanted else None


def inconsistent_segments(
    consistency: Consistency, scorer: Scorer, baseline: Baseline | None
) -> Iterator[Estimate]:
    """For CI alone: each has that one finding, with the user's severity and dismissals applied."""
    for segment, alarm in consistency.alarms():
        yield judged(segment, Assessment(FORMAT_VERSION, segment.key, "", findings=[alarm]), scorer, baseline)


def judged(segment: Segment, assessment: Assessment, scorer: Scorer, baseline: Baseline | None) -> Estimate:
    estimate = judge(segment, assessment, scorer.settings, baseline.dismissals if baseline else ())
    if baseline:
        # With its alarms dismissed, a segment may still be `doubtful`.
        while baseline.take_in(estimate):
            estimate = judge(segment, assessment, scorer.settings, baseline.dismissals)
        baseline.note(estimate)
    return estimate


def to_be_scored(scorer: Scorer, segments: Iterable[Segment]) -> Iterator[Segment]:
    return (s for s in segments if not s.context.missing or _wants_missing(scorer, s))


def _wants_missing(scorer: Scorer, segment: Segment) -> bool:
    """What has no translation yet is only counted, unless the settings make it an alarm."""
    settings = scorer.settings
    if settings.languages:
        settings = settings.for_language(scorer.default_languages.of(segment)[1])
    return settings.checks.get("missing") in ALARMS


def missing_by_pair(scorer: Scorer, job: Job) -> Counter[Languages]:
    """Call it once the job has been read through."""
    counts: Counter[Languages] = Counter()
    for (source_lang, target_lang), count in job.missing.items():
        unnamed = Segment("", "", source_lang=source_lang, target_lang=target_lang)
        counts[scorer.default_languages.of(unnamed)] += count
    return counts


def signature_of(scorer: Scorer, baseline: Baseline | None) -> str:
    return f"{scorer.signature}|baseline:{baseline.fingerprint}" if baseline else scorer.signature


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
