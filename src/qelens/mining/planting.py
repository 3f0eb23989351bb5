"""Term errors of the kinds that machines make, planted in held-out pairs to measure what a graph catches."""

from collections.abc import Iterator
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.graph.matcher import Matcher, longest_first
from qelens.graph.rows import is_settled
from qelens.terms.reading import Rendered, TermReading

# In words. Longer ones are mostly boilerplate.
_LONGEST_PHRASE = 4


class PlantedError(NamedTuple):
    term: Rendered
    translation: str


def planted_errors(pair: Pair, reading: TermReading, matcher: Matcher) -> Iterator[PlantedError]:
    """One for each name or noun phrase with a settled translation, which this pair has just once."""
    for term in reading.aligned:
        entry = term.entry
        is_fixed = is_settled(entry.segments, entry.reliability)
        is_name_or_phrase = term.edge.is_name or (
            term.edge.noun >= 0.5 and 1 < term.place[1] - term.place[0] <= _LONGEST_PHRASE
        )
        if not (is_fixed and is_name_or_phrase and len(reading.finder.accepted(entry)) == 1):
            continue
        right = {translation.casefold() for translation in entry.expected}
        wordings = (*_word_for_word(term, pair, matcher), *_other_senses(term, pair, matcher))
        if wrong := next((wording for wording in wordings if wording.casefold() not in right), None):
            text, span = pair.translation.text, pair.translation.span(*term.place)
            yield PlantedError(term, text[: span.start] + wrong + text[span.end :])


def _word_for_word(term: Rendered, pair: Pair, matcher: Matcher) -> Iterator[str]:
    """Its parts' own commonest translations, joined."""
    source = pair.source.part(term.first, term.stop)
    parts = longest_first(
        part for part in matcher.source_terms(source) if part.stop - part.first < len(source.words)
    )
    if len(parts) > 1:
        yield " ".join(part.entry.expected[0] for part in sorted(parts, key=lambda part: part.first))


def _other_senses(term: Rendered, pair: Pair, matcher: Matcher) -> Iterator[str]:
    """What else translates the other terms that have its translation: a near-synonym, or another sense."""
    for match in matcher.target_terms(pair.translation.part(*term.place)):
        for key in (
            sorted(match.source_keys) if match.stop - match.first == term.place[1] - term.place[0] else ()
        ):
            if entry := matcher.entry(key):
                yield from entry.expected
