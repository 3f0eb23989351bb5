"""Learning, from errors planted in held-out pairs, when a missing or added term deserves an alarm."""

from collections.abc import Sequence
from math import inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

from qelens.graph.rows import Trial, Vetting
from qelens.mining.planting import Observation
from qelens.settings import DEFAULT_FALSE_ALARM_RATE
from qelens.terms.risk import ERRORS_OF, FEATURES, PRIOR_VETTING, RiskModel, Suspect

# With fewer held-out pairs than this, they say less than the prior does.
_FEWEST_PAIRS_TO_LEARN_FROM = 100
_PULL_TO_PRIOR = 3.0
# With the encoder's opinion the prior is a better guess, and there are more weights to overfit.
_PULL_WITH_ENCODER = 15.0
_FOLDS = 4
# Machines add a term less often than they drop or swap one.
_ADDITION_ODDS = 0.6


Weights = dict[str, dict[str, float]]


def vet(observations: Sequence[Observation], false_alarm_rate: float) -> Trial:
    """The most alert vetting that alarms at most this share of the sound pairs; 1 gives no vetting."""
    errors = np.array([seen.error or "" for seen in observations])
    is_sound = errors == ""
    is_doubted = np.array([seen.is_doubted for seen in observations], bool)
    if false_alarm_rate >= 1:
        vetting, alarmed = None, np.array([seen.lacks_a_term for seen in observations])
    else:
        # Even where no held-out pair would be alarmed, an alarm needs some odds in its favour.
        threshold = PRIOR_VETTING.threshold + log(DEFAULT_FALSE_ALARM_RATE / max(false_alarm_rate, 1e-6))
        expected = false_alarm_rate * is_sound.sum()
        if is_sound.sum() < _FEWEST_PAIRS_TO_LEARN_FROM:
            weights, risks = PRIOR_VETTING.weights, _highest_risks(PRIOR_VETTING.weights, observations)
            # Among so few, one faulty pair must not silence every term.
            allowed = int(expected) + 1
        else:
            weights, risks = _learn(observations), _cross_validated_risks(observations)
            # Half a standard error of caution.
            allowed = max(int(expected - sqrt(expected) / 2), 0)
        # The encoder's own alarms count against the rate, but on free translations must not use it all up.
        allowed = max(allowed - int(is_doubted.sum()), -(-allowed // 2))
        too_many = np.sort(risks[is_sound & ~is_doubted])[::-1][allowed:]
        threshold = max(threshold, float(too_many.max(initial=-inf)) + 1e-4)
        vetting, alarmed = Vetting(weights, round(threshold, 4)), risks >= threshold
    alarmed = alarmed.astype(bool) | is_doubted
    shares = {error: round(float(alarmed[errors == error].mean()), 4) for error in set(errors.tolist())}
    caught = {error: shares[error] for error in PRIOR_VETTING.weights if error in shares}
    return Trial(vetting, shares.get(""), caught)


def _cross_validated_risks(observations: Sequence[Observation]) -> NDArray[np.float64]:
    """Weights fit the pairs that they were learnt from too well to say how new pairs will fare."""
    risks = np.empty(len(observations))
    for fold in range(_FOLDS):
        others = [seen for index, seen in enumerate(observations) if index % _FOLDS != fold]
        risks[fold::_FOLDS] = _highest_risks(_learn(others), observations[fold::_FOLDS])
    return risks


def _highest_risks(weights: Weights, observations: Sequence[Observation]) -> NDArray[np.float64]:
    model = RiskModel(Vetting(weights, 0.0))
    return np.array([max(map(model.risk, seen.suspects), default=-inf) for seen in observations])


def _learn(observations: Sequence[Observation]) -> Weights:
    weights = {}
    sound = [suspect for seen in observations if seen.error is None for suspect in seen.suspects]
    for side, errors in ERRORS_OF.items():
        innocent = [suspect for suspect in sound if suspect.side == side]
        for error in errors:
            guilty = [
                max(seen.suspects, key=lambda suspect: suspect.evidence.surprise)
                for seen in observations
                if seen.error == error and seen.suspects
            ]
            weights[error] = _logistic_regression(innocent, guilty, PRIOR_VETTING.weights[error])
    weights["added"] = weights["added"] | {"bias": weights["added"]["bias"] + log(_ADDITION_ODDS)}
    return weights


def _logistic_regression(
    innocent: list[Suspect], guilty: list[Suspect], prior: dict[str, float]
) -> dict[str, float]:
    """Newton's method, with each weight pulled towards its prior value."""
    if not (guilty and innocent):
        return prior
    features = np.array([suspect.features for suspect in innocent + guilty], float)
    names = FEATURES[: features.shape[1]]
    labels = np.arange(len(features)) >= len(innocent)
    pull = _PULL_WITH_ENCODER if guilty[0].opinion else _PULL_TO_PRIOR
    centre = np.array([prior.get(name, 0.0) for name in names])
    weights = np.zeros(len(names))
    for _ in range(9):
        # einsum keeps these small products away from BLAS threads, which only spin on a busy machine.
        chances = 0.5 + 0.5 * np.tanh(np.einsum("nf,f", features, weights) / 2)
        gradient = np.einsum("nf,n", features, chances - labels) + pull * (weights - centre)
        curvature = np.einsum("nf,ng", features * (chances * (1 - chances))[:, None], features)
        weights -= np.linalg.solve(curvature + pull * np.eye(len(names)), gradient)
    return prior | dict(zip(names, weights.round(4).tolist(), strict=True))
