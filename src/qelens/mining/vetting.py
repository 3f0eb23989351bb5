"""Learning, from errors planted in held-out pairs, when a missing or added term deserves an alarm."""

import random
from collections.abc import Iterator, Sequence
from math import inf, log
from typing import NamedTuple

import numpy as np

from qelens.checks.pair import Pair
from qelens.checks.term_reading import TermReading
from qelens.checks.term_risk import ERRORS_OF, PRIOR_VETTING, Evidence, RiskModel, Witnesses
from qelens.checks.terms import TermCheck
from qelens.graph.rows import Edge, LexiconWord, Vetting
from qelens.graph.store import Graph
from qelens.graph.terminology import Side, Terminology
from qelens.mining.chunks import TextPair
from qelens.records import Languages, Span
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

# With fewer held-out pairs than this, they say less than the prior does.
_FEWEST_PAIRS_TO_LEARN_FROM = 100
_PULL_TO_PRIOR = 2.0
# Errors are planted in words that the memory translates one way at least this often.
_SETTLED_SHARE = 0.6
_PLANTED_PER_PAIR = 0.6
# Machines add a term less often than they drop or swap one.
_ADDITION_ODDS = 0.6


class Trial(NamedTuple):
    """A graph that has not seen `pairs`."""

    languages: Languages
    edges: list[Edge]
    words: list[tuple[Side, str, LexiconWord]]
    pairs: list[TextPair]


class Observation(NamedTuple):
    """The evidence on each suspect term of one pair: all of a sound pair's, or those at a planted error."""

    error: str | None
    suspects: list[tuple[Side, Evidence]]


class Outcome(NamedTuple):
    vetting: Vetting | None
    false_alarm_rate: float | None
    caught: dict[str, float]


class _Victim(NamedTuple):
    pair: Pair
    source_words: range
    span: Span
    rendering: str
    weight: float


def observe(trial: Trial) -> list[Observation]:
    """Read each pair as it is, and again with one of its terms dropped, swapped, and joined by another."""
    terminology, check = _open(trial)
    analyse = terminology.target_analyser.analyse
    pairs = [
        Pair(terminology.source_analyser.analyse(source), analyse(target)) for source, target in trial.pairs
    ]
    readings = [check.read(pair) for pair in pairs]
    observations = [
        _observe(None, pair, reading, check) for pair, reading in zip(pairs, readings, strict=True)
    ]
    chance = random.Random(0)
    terms = [
        victim
        for pair, reading in zip(pairs, readings, strict=True)
        for victim in _victims(pair, reading, check)
    ]
    # Weighted sampling without replacement.
    victims = sorted(terms, key=lambda victim: chance.expovariate(victim.weight))[
        : int(len(pairs) * _PLANTED_PER_PAIR)
    ]
    intruders = sorted({victim.rendering for victim in victims})
    for pair, source_words, span, *_ in victims:
        before, after = pair.translation.text[: span.start], pair.translation.text[span.end :]
        intruder = chance.choice(intruders)
        if intruder.casefold() in pair.translation.text.casefold():
            continue
        added = Span(span.end + 1, span.end + 1 + len(intruder), intruder)
        for error, middle in (("dropped", ""), ("swapped", intruder), ("added", f"{span.text} {intruder}")):
            damaged = Pair(pair.source, analyse(before + middle + after))
            where = damaged.translation.words_in(added) if error == "added" else source_words
            observations.append(_observe(error, damaged, check.read(damaged), check, where))
    return observations


def vet(observations: Sequence[Observation], false_alarm_rate: float) -> Outcome:
    """The most alert vetting that alarms at most this share of the sound pairs; 1 gives no vetting."""
    sound = [observation for observation in observations if observation.error is None]
    vetting = None if false_alarm_rate >= 1 else _learn(observations, sound, false_alarm_rate)
    model = vetting and RiskModel(vetting)

    def alarmed(among: Sequence[Observation]) -> float:
        if model is None:
            return sum(any(side == "source" for side, _ in seen.suspects) for seen in among) / len(among)
        return sum(_highest_risk(model, seen) >= model.threshold for seen in among) / len(among)

    planted = {
        error: [seen for seen in observations if seen.error == error] for error in PRIOR_VETTING.weights
    }
    caught = {error: round(alarmed(among), 4) for error, among in planted.items() if among}
    return Outcome(vetting, round(alarmed(sound), 4) if sound else None, caught)


def _open(trial: Trial) -> tuple[Terminology, TermCheck]:
    terminology = Terminology(Graph(None), trial.languages, create=True)
    terminology.replace_mined(trial.edges, trial.words, None)
    return terminology, TermCheck([terminology])


def _victims(pair: Pair, reading: TermReading, check: TermCheck) -> Iterator[_Victim]:
    """Terms with a settled translation that the pair has just once, so that damage leaves no copy."""
    for match in check.matcher.source_terms(pair.source):
        best = match.entry.accepted[0]
        places = reading.finder.by_key(best.target_key)
        if len(places) == 1 and best.term.count >= _SETTLED_SHARE * match.entry.segments:
            # Machines go wrong on rare words, and the words that terminologists care for are nouns.
            weight = (match.entry.segments + 10) ** -0.7
            weight *= 1.0 if pair.source.words[match.stop - 1].nominal else 0.4
            weight *= 1.0 if pair.translation.words[places[0][1] - 1].nominal else 0.1
            span = pair.translation.span(*places[0])
            yield _Victim(pair, range(match.first, match.stop), span, best.term.target, weight)


def _observe(
    error: str | None, pair: Pair, reading: TermReading, check: TermCheck, where: range | None = None
) -> Observation:
    def is_there(first: int, stop: int) -> bool:
        return where is None or (first < where.stop and where.start < stop)

    missing = [match for match in reading.missing if error != "added" and is_there(match.first, match.stop)]
    unprompted = [
        match
        for match in reading.unprompted
        if error in (None, "added") and is_there(match.first, match.stop)
    ]
    if not (missing or unprompted):
        return Observation(error, [])
    witnesses = Witnesses(pair, reading, check.lexicon)
    suspects: list[tuple[Side, Evidence]] = [("source", witnesses.of_missing(match)) for match in missing]
    suspects += [("target", witnesses.of_unprompted(match)) for match in unprompted]
    return Observation(error, suspects)


def _learn(
    observations: Sequence[Observation], sound: Sequence[Observation], false_alarm_rate: float
) -> Vetting:
    # Even where no held-out pair would be alarmed, an alarm needs some odds in its favour.
    floor = PRIOR_VETTING.threshold + log(DEFAULT_FALSE_ALARM_RATE / max(false_alarm_rate, 1e-6))
    if len(sound) < _FEWEST_PAIRS_TO_LEARN_FROM:
        return Vetting(PRIOR_VETTING.weights, floor)
    weights = {}
    for side, errors in ERRORS_OF.items():
        innocent = [evidence for seen in sound for where, evidence in seen.suspects if where == side]
        for error in errors:
            guilty = [
                max((evidence for _, evidence in seen.suspects), key=lambda evidence: evidence.surprise)
                for seen in observations
                if seen.error == error and seen.suspects
            ]
            weights[error] = _logistic_regression(innocent, guilty, PRIOR_VETTING.weights[error])
    weights["added"] = weights["added"] | {"bias": weights["added"]["bias"] + log(_ADDITION_ODDS)}
    model = RiskModel(Vetting(weights, 0.0))
    risks = sorted((_highest_risk(model, seen) for seen in sound), reverse=True)
    return Vetting(weights, round(max(risks[int(false_alarm_rate * len(risks))] + 1e-4, floor), 4))


def _logistic_regression(
    innocent: list[Evidence], guilty: list[Evidence], prior: dict[str, float]
) -> dict[str, float]:
    """Newton's method, with each weight pulled towards its prior value."""
    if not guilty:
        return prior
    names = Evidence._fields
    features = np.array(innocent + guilty, float)
    labels = np.arange(len(features)) >= len(innocent)
    centre = np.array([prior.get(name, 0.0) for name in names])
    weights = np.zeros(len(names))
    for _ in range(9):
        # einsum keeps these small products away from BLAS threads, which only spin on a busy machine.
        chances = 0.5 + 0.5 * np.tanh(np.einsum("nf,f", features, weights) / 2)
        gradient = np.einsum("nf,n", features, chances - labels) + _PULL_TO_PRIOR * (weights - centre)
        curvature = np.einsum("nf,ng", features * (chances * (1 - chances))[:, None], features)
        weights -= np.linalg.solve(curvature + _PULL_TO_PRIOR * np.eye(len(names)), gradient)
    return dict(zip(names, weights.round(4).tolist(), strict=True))


def _highest_risk(model: RiskModel, observation: Observation) -> float:
    return max((model.risk(side, evidence) for side, evidence in observation.suspects), default=-inf)
