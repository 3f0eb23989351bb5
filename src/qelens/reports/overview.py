"""Everything that a report says about a job as a whole."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePath
from typing import NamedTuple

from qelens.records import Estimate, Languages
from qelens.reports.patterns import PatternFinder, Patterns, TermLookup
from qelens.reports.summary import Summary


class Overview(NamedTuple):
    summary: Summary
    patterns: Patterns
    passed_over: Mapping[str, int]
    signature: str
    # The pairs that the graph or the glossary has terms for.
    with_terms: Collection[Languages] = ()

    @property
    def title(self) -> str:
        files = list(self.summary.files)
        return PurePath(files[0]).name if len(files) == 1 else f"{len(files):,} files"


def overview_of(
    job: Iterable[Estimate], known_terms: TermLookup, passed_over: Mapping[str, int], signature: str
) -> Overview:
    summary, patterns = Summary(), PatternFinder(known_terms)
    for estimate in job:
        summary.add(estimate)
        patterns.add(estimate)
    return Overview(summary, patterns.finish(), passed_over, signature)
