"""Which detectors a run has, and their order."""

from pathlib import Path

from qelens.checks.rules import RULES
from qelens.detectors.base import Detector
from qelens.detectors.rules import FallbackDetector, RuleDetector, rules_in_use
from qelens.detectors.terms import AcceptedTerms, TermDetector, TermReader
from qelens.settings import Settings


def line_up(terms: TermDetector, model: Path | None, settings: Settings, *, fast: bool) -> list[Detector]:
    """The rules spare the terms that must stay as they are, so those are found first.

    The estimator is shown the rules' alarms, the term check hears the estimator, and omissions and additions
    cover the words that are left. The last prediction stands. Accepted translations come last of all, so that
    they can cause no alarm.
    """
    names = rules_in_use(settings)
    rules = [_rule(name, settings, terms) for name in names if not RULES[name].is_fallback]
    detectors: list[Detector] = [TermReader(terms), *rules, terms]
    # Models are imported here, so that --fast loads no numeric library.
    if not fast:
        from qelens.detectors.estimator import EstimatorDetector, MeaningDetector, SuspectDetector

        estimator = EstimatorDetector(second_reader="mistranslated" not in settings.switched_off)
        detectors = [TermReader(terms), *rules, estimator, terms, MeaningDetector(), SuspectDetector()]
    detectors += (FallbackDetector(name, settings) for name in names if RULES[name].is_fallback)
    if model:
        from qelens.detectors.trained import trained_detector

        detectors.append(trained_detector(model, fast=fast))
    return [*detectors, AcceptedTerms()]


def _rule(name: str, settings: Settings, terms: TermDetector) -> Detector:
    if name != "spelling":
        return RuleDetector(name, settings)
    from qelens.detectors.spelling import SpellingDetector

    return SpellingDetector(settings, terms)
