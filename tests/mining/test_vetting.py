import random

import pytest

from qelens.checks.term_risk import Evidence, RiskModel
from qelens.mining.planting import Observation
from qelens.mining.vetting import vet


def observations(size, seed):
    """Errors have more surprising evidence than sound pairs do. Every other feature is noise."""
    chance = random.Random(seed)

    def observation(error):
        noise = Evidence(*(chance.random() for _ in Evidence._fields))
        evidence = noise._replace(bias=1.0, surprise=chance.gauss(5 if error else 3, 1))
        return Observation(error, True, [("target" if error == "added" else "source", evidence)])

    return [observation(error) for error in (None, "dropped", "swapped", "added") for _ in range(size)]


@pytest.mark.parametrize(("size", "most"), [(80, 0.11), (600, 0.06)])
def test_the_promised_rate_holds_on_pairs_that_vetting_has_not_seen(size, most):
    outcome = vet(observations(size, seed=0), 0.04)
    model = RiskModel(outcome.vetting)
    sound = [seen.suspects[0] for seen in observations(2000, seed=1) if seen.error is None]
    assert sum(model.is_alarm(*suspect) for suspect in sound) / len(sound) < most
    assert outcome.caught["dropped"] > 0.3


def test_a_higher_rate_catches_more():
    seen = observations(300, seed=0)
    strict, lenient, unvetted = (vet(seen, rate) for rate in (0.01, 0.1, 1))
    assert strict.false_alarm_rate < lenient.false_alarm_rate < unvetted.false_alarm_rate == 1
    assert strict.caught["swapped"] < lenient.caught["swapped"]
    assert unvetted.vetting is None
