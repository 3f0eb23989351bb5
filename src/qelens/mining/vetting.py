"""Learning, from errors planted in held-out pairs, when a missing or added term deserves an alarm."""

from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

import numpy as np

from qelens.checks.term_risk import ERRORS_OF, PRIOR_VETTING, Evidence, RiskModel
from qelens.graph.rows import Vetting
from qelens.mining.planting import Observation
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

# With fewer held-out pairs than this, they say less than the prior does.
_FEWEST_PAIRS_TO_LEARN_FROM = 100
_PULL_TO_PRIOR = 2.0
# Machines add a term less often than they drop or swap one.
_ADDITION_ODDS = 0.6


class Outcome(NamedTuple):
    vetting: Vetting | None
    false_alarm_rate: float | None
    caught: dict[str, float]


def vet(observations: Sequence[Observation], false_alarm_rate: float) -> Outcome:
    """The most alert vetting that alarms at most this share of the sound pairs; 1 gives no vetting."""
    sound = [observation for observation in observations if observation.error is None]
    vetting = None if false_alarm_rate >= 1 else _learn(observations, sound, false_alarm_rate)
    model = vetting and RiskModel(vetting)

    def alarmed(among: Sequence[Observation]) -> float:
        if model is None:
            return sum(seen.lacks_a_term for seen in among) / len(among)
        return sum(_highest_risk(model, seen) >= model.threshold for seen in among) / len(among)

    planted = {
        error: [seen for seen in observations if seen.error == error] for error in PRIOR_VETTING.weights
    }
    caught = {error: round(alarmed(among), 4) for error, among in planted.items() if among}
    return Outcome(vetting, round(alarmed(sound), 4) if sound else None, caught)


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
