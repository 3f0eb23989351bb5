"""Choosing, on held-out pairs, the risk at which a missing or added term raises an alarm."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, inf, log, sqrt
from statistics import fmean
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.graph.rows import Risks, Vetting
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.chunks import TextPair
from qelens.mining.planting import planted_errors
from qelens.settings import DEFAULT_FALSE_ALARM_RATE
from qelens.terms.check import TermCheck
from qelens.terms.reading import Rendered
from qelens.terms.risk import NO_RISK

# However few false alarms a lower risk would bring, most of its alarms would not be worth reading.
_LOWEST_THRESHOLD = 0.0
# A paragraph may raise as many false alarms as its sentences would, were they this long.
_WORDS_IN_A_SENTENCE = 30
# Names and phrases have the first claim on the false alarms, up to this share of them.
_REWORDED_SHARE = 0.8
_MOST_ERRORS_PLANTED = 150


class Trial(NamedTuple):
    """One held-out pair against a graph that has not seen it."""

    sentences: float
    # What the rule of KG-IQES goes by.
    lacks_a_term: bool
    risks: Risks
    # For each term in which an error was planted: the highest risk at that place.
    planted: dict[str, Risks]


def try_pairs(graph: Graph, texts: Sequence[TextPair]) -> list[Trial]:
    return list(_trials(TermCheck([Terminology(graph, graph.require_pair())]), texts))


def _trials(check: TermCheck, texts: Sequence[TextPair]) -> Iterator[Trial]:
    analyse_source, analyse = (
        check.terminology.source_analyser.analyse,
        check.terminology.target_analyser.analyse,
    )
    planted_terms: set[str] = set()
    pairs = [Pair(analyse_source(source), analyse(translation)) for source, translation in texts]
    for pair, reading in zip(pairs, check.read(pairs), strict=True):
        risks = check.risks(pair, reading)
        found = [risks.of_missing(match, NO_RISK) for match in reading.missing]
        found += map(risks.of_unprompted, reading.unprompted)
        planted = {}
        is_full = len(planted_terms) >= _MOST_ERRORS_PLANTED
        for term, damaged in () if is_full else planted_errors(pair, reading, check.matcher):
            is_wanted = term.entry.key not in planted_terms and len(planted_terms) < _MOST_ERRORS_PLANTED
            if is_wanted and (there := _risks_at(term, Pair(pair.source, analyse(damaged)), check)):
                planted_terms.add(term.entry.key)
                planted[term.entry.key] = there
        words = (len(pair.source.words) + len(pair.translation.words)) / 2
        yield Trial(max(words / _WORDS_IN_A_SENTENCE, 1), bool(reading.missing), _highest(found), planted)


def _risks_at(term: Rendered, pair: Pair, check: TermCheck) -> Risks | None:
    """None if the planted words are only another form of the right ones."""
    (reading,) = check.read([pair])
    if reading.finder.accepted(term.entry):
        return None
    there = (match for match in reading.missing if match.first < term.stop and term.first < match.stop)
    risks = check.risks(pair, reading)
    return _highest([risks.of_missing(match, NO_RISK) for match in there])


def _highest(found: list[Risks]) -> Risks:
    return Risks(
        max((risks.reworded for risks in found), default=-inf),
        max((risks.lost for risks in found), default=-inf),
    )


def vet(trials: Sequence[Trial], false_alarm_rate: float) -> Vetting:
    """The most alert threshold that alarms at most this share of sound sentences; 1 gives no threshold."""
    planted = {key: risk for trial in trials for key, risk in trial.planted.items()}
    sentences = sum(trial.sentences for trial in trials)
    if false_alarm_rate >= 1:
        alarmed = sum(trial.lacks_a_term for trial in trials)
        return Vetting(None, len(trials), sentences, alarmed, None)
    expected = false_alarm_rate * sentences
    # Half a standard error of caution. Among few pairs, though, one faulty pair must not silence every term.
    allowed = max(int(expected - sqrt(expected) / 2), 1)
    lowest = _LOWEST_THRESHOLD + log(DEFAULT_FALSE_ALARM_RATE / max(false_alarm_rate, 1e-6))
    reworded = _threshold((trial.risks.reworded for trial in trials), ceil(_REWORDED_SHARE * allowed), lowest)
    rest = [trial.risks.lost for trial in trials if trial.risks.reworded < reworded]
    thresholds = Risks(reworded, _threshold(rest, max(allowed - len(trials) + len(rest), 1), lowest))
    alarmed = sum(trial.risks.beyond(thresholds) >= 0 for trial in trials)
    caught = round(fmean(risks.beyond(thresholds) >= 0 for risks in planted.values()), 4) if planted else None
    return Vetting(thresholds, len(trials), round(sentences, 1), alarmed, caught, len(planted))


def _threshold(risks: Iterable[float], allowed: int, lowest: float) -> float:
    too_many = sorted(risks, reverse=True)[allowed:]
    return round(max(lowest, max(too_many, default=-inf) + 1e-3), 4)
