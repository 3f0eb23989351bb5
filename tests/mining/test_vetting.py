import random
from math import inf

import pytest

from qelens.graph.rows import Build, Risks
from qelens.mining.vetting import Trial, vet
from qelens.reports.graph_tables import describe_build


def trials(size, seed, sentences=1):
    """Each sentence of a sound pair has a risk of each kind, and a planted error has a higher one."""
    chance = random.Random(seed)

    def risks():
        return Risks(*(max(chance.gauss(1, 1) for _ in range(sentences)) for _ in range(2)))

    return [Trial(sentences, True, risks(), {str(n): Risks(chance.gauss(3, 1), -inf)}) for n in range(size)]


def alarmed(vetting, tried):
    return sum(trial.risks.beyond(vetting.thresholds) >= 0 for trial in tried) / len(tried)


@pytest.mark.parametrize(("size", "sentences", "most"), [(150, 1, 0.08), (2000, 1, 0.05), (1000, 3, 0.14)])
def test_the_promised_rate_holds_on_other_sentences_and_paragraphs(size, sentences, most):
    vetting = vet(trials(size, 0, sentences), 0.04)
    assert vetting.false_alarms <= 0.04 * size * sentences
    assert most / 4 < alarmed(vetting, trials(5000, 1, sentences)) < most


def test_a_higher_rate_catches_more():
    strict, lenient, unvetted = (vet(trials(300, 0), rate) for rate in (0.01, 0.1, 1))
    assert strict.false_alarms < lenient.false_alarms < unvetted.false_alarms == 300
    assert strict.caught < lenient.caught
    assert unvetted.thresholds is None


def test_names_and_phrases_get_most_of_the_false_alarms_and_leave_what_they_do_not_use():
    tried = trials(2000, 0)
    vetting = vet(tried, 0.04)
    reworded = sum(trial.risks.reworded >= vetting.thresholds.reworded for trial in tried)
    assert reworded / vetting.false_alarms == pytest.approx(0.8, abs=0.03)
    no_names = vet([trial._replace(risks=Risks(-inf, trial.risks.lost)) for trial in tried], 0.04)
    assert no_names.false_alarms == vetting.false_alarms


def test_a_memory_with_no_false_alarms_still_needs_some_risk_for_an_alarm():
    assert vet([Trial(1, False, Risks(-inf, -inf), {})] * 500, 0.04).thresholds == Risks(0, 0)


def test_a_build_of_paragraphs_gives_both_rates():
    vetting = vet(trials(1000, 0, sentences=3), 0.04)
    described = describe_build(Build(segments=4000, terms=1, translations=1, vetting=vetting, models={}))
    assert "false alarms on 11.4% of sound segments" in described
    assert "3.8% of sentences" in described
