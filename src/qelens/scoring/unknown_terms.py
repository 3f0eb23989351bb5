"""Gathering the out-of-KG terms of scored segments for the graph's pending queue."""

from collections import Counter, defaultdict

from qelens.graph.rows import Pending
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Estimate, Languages, Span

_EXAMPLE_CONTEXT = 150


class UnknownTerms:
    def __init__(self) -> None:
        self._suggestions: defaultdict[tuple[Languages, str], Counter[str]] = defaultdict(Counter)
        self._examples: dict[tuple[Languages, str, str], tuple[str, str]] = {}

    def add(self, estimate: Estimate, languages: Languages) -> None:
        for finding in estimate.findings:
            if finding.kind == "out_of_kg" and finding.source:
                suggestion = finding.translation.text if finding.translation else ""
                self._suggestions[languages, finding.source.text][suggestion] += 1
                example = (
                    _around(estimate.source, finding.source),
                    _around(estimate.translation, finding.translation),
                )
                self._examples.setdefault((languages, finding.source.text, suggestion), example)

    def record(self, graph: Graph) -> None:
        """Queue each term with its commonest suggestion, and an example that shows it."""
        queues: defaultdict[Languages, list[Pending]] = defaultdict(list)
        for (languages, source), suggestions in self._suggestions.items():
            best = max(suggestions, key=lambda suggestion: (bool(suggestion), suggestions[suggestion]))
            example = self._examples[languages, source, best]
            queues[languages].append(Pending(source, suggestions.total(), best or None, *example))
        for languages, queue in queues.items():
            if pair := graph.find_pair(*languages):
                Terminology(graph, pair).record_unknown(queue)


def _around(text: str, span: Span | None) -> str:
    start, end = (span.start, span.end) if span else (0, _EXAMPLE_CONTEXT)
    return text[max(start - _EXAMPLE_CONTEXT, 0) : end + _EXAMPLE_CONTEXT]
