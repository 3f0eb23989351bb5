"""Planting term errors in held-out pairs, and noting what the term check sees with and without them."""

import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qelens.checks.pair import Pair
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.chunks import TextPair
from qelens.records import Span
from qelens.terms.check import TermCheck
from qelens.terms.reading import TermReading
from qelens.terms.risk import Suspect, Witnesses

if TYPE_CHECKING:
    from qelens.terms.encoder_opinion import EncoderOpinion

# Errors are planted in words that the memory translates one way at least this often.
_SETTLED_SHARE = 0.6
_PLANTED_PER_PAIR = 0.6


class Observation(NamedTuple):
    """The evidence on each suspect term of one pair: all of a sound pair's, or those at a planted error."""

    error: str | None
    # What the rule of KG-IQES goes by.
    lacks_a_term: bool
    suspects: list[Suspect]
    # The encoder's own checks raise an alarm on this sound pair.
    is_doubted: bool = False


class Case(NamedTuple):
    """A held-out pair as it is, or with an error planted at some words of one side."""

    pair: Pair
    reading: TermReading
    error: str | None = None
    where: range | None = None


class _Victim(NamedTuple):
    pair: Pair
    source_words: range
    span: Span
    rendering: str
    weight: float


def observe(trial: Graph, texts: Sequence[TextPair]) -> list[Observation]:
    check = check_of(trial)
    return [observation(case, check) for case in plant(check, texts)]


def check_of(trial: Graph) -> TermCheck:
    return TermCheck([Terminology(trial, trial.require_pair())])


def plant(check: TermCheck, texts: Sequence[TextPair]) -> Iterator[Case]:
    """Each pair as it is, and some again with a term dropped, swapped, and joined by another."""
    terminology = check.terminology
    analyse = terminology.target_analyser.analyse
    terms: list[_Victim] = []
    for source, translation in texts:
        pair = Pair(terminology.source_analyser.analyse(source), analyse(translation))
        reading = check.read(pair)
        yield Case(pair, reading)
        terms += _victims(pair, reading, check)
    chance = random.Random(0)
    # Weighted sampling without replacement.
    terms.sort(key=lambda victim: chance.expovariate(victim.weight))
    victims = terms[: int(len(texts) * _PLANTED_PER_PAIR)]
    intruders = sorted({victim.rendering for victim in victims})
    for pair, source_words, span, *_ in victims:
        text, intruder = pair.translation.text, chance.choice(intruders)
        if intruder.casefold() in text.casefold():
            continue
        added = Span(span.end + 1, span.end + 1 + len(intruder), intruder)
        for error, middle in (("dropped", ""), ("swapped", intruder), ("added", f"{span.text} {intruder}")):
            damaged = Pair(pair.source, analyse(text[: span.start] + middle + text[span.end :]))
            where = damaged.translation.words_in(added) if error == "added" else source_words
            yield Case(damaged, check.read(damaged), error, where)


def _victims(pair: Pair, reading: TermReading, check: TermCheck) -> Iterator[_Victim]:
    """Terms with a settled translation that the pair has just once, so that damage leaves no copy."""
    for match in check.matcher.source_terms(pair.source):
        best, uses = match.entry.accepted[0], reading.finder.accepted(match.entry)
        if len(uses) == 1 and uses[0][0] is best and best.term.count >= _SETTLED_SHARE * match.entry.segments:
            first, stop = uses[0][1]
            # Machines go wrong on rare words, and the words that terminologists care for are nouns.
            weight = (match.entry.segments + 10) ** -0.7
            weight *= 1.0 if pair.source.words[match.stop - 1].nominal else 0.4
            weight *= 1.0 if pair.translation.words[stop - 1].nominal else 0.1
            span = pair.translation.span(first, stop)
            yield _Victim(pair, range(match.first, match.stop), span, best.term.target, weight)


def observation(case: Case, check: TermCheck, encoder: "EncoderOpinion | None" = None) -> Observation:
    pair, reading, error, where = case

    def is_there(first: int, stop: int) -> bool:
        return where is None or (first < where.stop and where.start < stop)

    missing = [match for match in reading.missing if error != "added" and is_there(match.first, match.stop)]
    unprompted = [
        match
        for match in reading.unprompted
        if error in (None, "added") and is_there(match.first, match.stop)
    ]
    witnesses = Witnesses(pair, reading, check.lexicon, encoder)
    suspects = [*map(witnesses.of_missing, missing), *map(witnesses.of_unprompted, unprompted)]
    return Observation(error, bool(missing), list(filter(None, suspects)))
