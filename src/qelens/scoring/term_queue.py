"""The queue of unknown terms: gathering them from scored segments, and suggesting their translations."""

from collections import Counter, defaultdict
from functools import cache

from msgspec.structs import replace

from qelens.graph.decisions import LONGEST_TERM
from qelens.graph.rows import Pending
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Estimate, Languages, Span
from qelens.terms.leftovers import Lexicon, LinkedWords
from qelens.terms.substitutes import substitute_for

_EXAMPLE_CONTEXT = 200


class TermQueue:
    def __init__(self) -> None:
        self._counts: Counter[tuple[Languages, str]] = Counter()
        self._examples: dict[tuple[Languages, str], Pending] = {}

    def add(self, estimate: Estimate) -> None:
        for finding in estimate.findings:
            if finding.kind == "out_of_kg" and finding.source and len(finding.source.text) <= LONGEST_TERM:
                term = estimate.languages, finding.source.text
                self._counts[term] += 1
                # The shortest example is the easiest to read, and to align.
                kept = self._examples.get(term)
                if kept is None or len(estimate.source) < len(kept.example_source):
                    self._examples[term] = _sighting(estimate, finding.source, finding.translation)

    def record(self, graph: Graph) -> None:
        queues: defaultdict[Languages, list[Pending]] = defaultdict(list)
        for term, count in self._counts.items():
            queues[term[0]].append(replace(self._examples[term], count=count))
        for languages, queue in queues.items():
            if pair := graph.find_pair(*languages):
                Terminology(graph, pair).pending.record(queue)


def pending_terms(terminology: Terminology, limit: int) -> list[Pending]:
    """The queue. Where the encoder made no suggestion, the memory's word links make one from the example."""
    lexicon = cache(terminology.word)
    return [
        term if term.suggestion else replace(term, suggestion=_suggestion(term, terminology, lexicon))
        for term in terminology.pending.commonest(limit)
    ]


def _suggestion(term: Pending, terminology: Terminology, lexicon: Lexicon) -> str | None:
    start = term.example_source.find(term.source)
    if start < 0:
        return None
    source = terminology.source_analyser.analyse(term.example_source)
    translation = terminology.target_analyser.analyse(term.example_translation)
    inside = source.words_in(Span(start, start + len(term.source), term.source))
    said = inside and substitute_for(LinkedWords.of(source, translation, ((), ()), lexicon), inside)
    return translation.span(said.start, said.stop).text if said else None


def _sighting(estimate: Estimate, term: Span, rendering: Span | None) -> Pending:
    scale = len(estimate.translation) / len(estimate.source)
    start, end = (rendering.start, rendering.end) if rendering else (term.start * scale, term.end * scale)
    context = _EXAMPLE_CONTEXT * max(scale, 1)
    return Pending(
        source=term.text,
        count=1,
        suggestion=rendering.text if rendering else None,
        example_source=estimate.source[max(term.start - _EXAMPLE_CONTEXT, 0) : term.end + _EXAMPLE_CONTEXT],
        example_translation=estimate.translation[max(int(start - context), 0) : int(end + context)],
    )
