"""Everything that a report says about a job as a whole."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import NamedTuple

from qelens.reports.patterns import Evidence, PatternFinder, Patterns
from qelens.reports.summary import Scored, Summary


class Overview(NamedTuple):
    summary: Summary
    patterns: Patterns
    passed_over: Mapping[str, int]
    signature: str

    @property
    def title(self) -> str:
        files = list(self.summary.files)
        return PurePath(files[0]).name if len(files) == 1 else f"{len(files):,} files"


def overview_of(
    job: Iterable[Scored], evidence: Evidence, passed_over: Mapping[str, int], signature: str
) -> Overview:
    summary, patterns = Summary(), PatternFinder(evidence)
    for scored in job:
        summary.add(scored.estimate)
        patterns.add(scored)
    return Overview(summary, patterns.finish(), passed_over, signature)
