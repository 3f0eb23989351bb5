import random

import pytest

from qelens.mining.planting import Observation
from qelens.mining.vetting import vet
from qelens.terms.risk import Evidence, Opinion, RiskModel, Suspect


def observations(size, seed):
    """Errors have more surprising evidence than sound pairs do. Every other feature is noise."""
    chance = random.Random(seed)

    def observation(error):
        noise = Evidence(*(chance.random() for _ in Evidence._fields))
        evidence = noise._replace(bias=1.0, surprise=chance.gauss(5 if error else 3, 1))
        return Observation(error, True, [Suspect("target" if error == "added" else "source", evidence)])

    return [observation(error) for error in (None, "dropped", "swapped", "added") for _ in range(size)]


@pytest.mark.parametrize(("size", "most"), [(80, 0.11), (600, 0.06)])
def test_the_promised_rate_holds_on_pairs_that_vetting_has_not_seen(size, most):
    outcome = vet(observations(size, seed=0), 0.04)
    model = RiskModel(outcome.vetting)
    sound = [seen.suspects[0] for seen in observations(2000, seed=1) if seen.error is None]
    assert sum(model.is_alarm(suspect) for suspect in sound) / len(sound) < most
    assert outcome.caught["dropped"] > 0.3


def test_a_higher_rate_catches_more():
    seen = observations(300, seed=0)
    strict, lenient, unvetted = (vet(seen, rate) for rate in (0.01, 0.1, 1))
    assert strict.false_alarm_rate < lenient.false_alarm_rate < unvetted.false_alarm_rate == 1
    assert strict.caught["swapped"] < lenient.caught["swapped"]
    assert unvetted.vetting is None


def test_the_encoders_opinion_is_weighed_as_far_as_it_proves_right():
    chance = random.Random(0)

    def with_opinion(seen):
        opinion = Opinion(0, chance.gauss(3 if seen.error else 0, 1), 0, 0, 0, 0, 0)
        return seen._replace(suspects=[seen.suspects[0]._replace(opinion=opinion)])

    seen = observations(400, seed=0)
    alone, helped = vet(seen, 0.04), vet(list(map(with_opinion, seen)), 0.04)
    assert helped.caught["swapped"] > alone.caught["swapped"] + 0.2
    assert helped.false_alarm_rate <= 0.04


@pytest.mark.parametrize(("doubted", "least", "most"), [(10, 0.03, 0.04), (100, 0.11, 0.12)])
def test_the_encoders_own_alarms_take_at_most_half_the_rate(doubted, least, most):
    seen = observations(1000, seed=0)
    seen[:doubted] = [each._replace(is_doubted=True) for each in seen[:doubted]]
    assert least <= vet(seen, 0.04).false_alarm_rate <= most
