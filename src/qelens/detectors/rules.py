"""Each rule as a detector."""

from collections.abc import Collection, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from qelens.checks.rules import RULES, load_rule
from qelens.detectors.base import Detector, Draft, Results
from qelens.records import Languages
from qelens.settings import Settings


class RuleDetector(Detector):
    def __init__(self, name: str, options: Mapping[str, Any]) -> None:
        self.name = name
        self._options = options
        self._check = load_rule(name, options)

    def detect(self, drafts: Sequence[Draft]) -> Results:
        return [self._check(draft.pair) for draft in drafts]

    def fingerprint(self, pairs: Collection[Languages]) -> dict[str, str]:
        options = {f"{self.name}.{name}": str(value) for name, value in sorted(self._options.items())}
        return {package: version(package) for package in RULES[self.name].packages} | options


def rule_detectors(settings: Settings) -> list[RuleDetector]:
    # Loaded even when off, so that a slip in the options is always an error.
    rules = [RuleDetector(name, settings.rules.get(name, {})) for name in {**RULES, **settings.rules}]
    return [rule for rule in rules if RULES[rule.name].kind not in settings.switched_off]
