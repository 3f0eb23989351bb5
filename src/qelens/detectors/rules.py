"""Each rule as a detector, with the options that it has in each language."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from qelens.cache import version_of
from qelens.checks.rules import RULES, Check, load_rule
from qelens.detectors.base import Detector, Draft, Results
from qelens.records import Languages, digest
from qelens.settings import Settings


class RuleDetector(Detector):
    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self._settings = settings
        self._check_for = cache(self._load)

    def detect(self, drafts: Sequence[Draft]) -> Results:
        if self._settings.languages:
            return [self._check_for(draft.pair.translation.language)(draft.pair) for draft in drafts]
        check = self._check_for("")
        # An empty list that is let go at once is used again for the next.
        return [check(draft.pair) or () for draft in drafts]

    def fingerprint(self, pairs: Collection[Languages]) -> dict[str, str]:
        parts = {package: version_of(package) for package in RULES[self.name].packages}
        for _, language in pairs or [("", "")]:
            prefix = self.name if self._options(language) == self._options("") else f"{self.name}.{language}"
            parts |= {f"{prefix}.{name}": shown for name, shown in self._shown_options(language).items()}
        return parts

    def _options(self, language: str) -> Mapping[str, Any]:
        return self._settings.for_language(language).rules.get(self.name, {})

    def _shown_options(self, language: str) -> dict[str, str]:
        options = sorted(self._options(language).items())
        return {
            name: digest(repr(value)) if isinstance(value, dict | list) else str(value)
            for name, value in options
        }

    def _load(self, language: str) -> Check:
        if RULES[self.name].kind in self._settings.for_language(language).switched_off:
            return lambda pair: ()
        return load_rule(self.name, self._options(language))


class FallbackDetector(RuleDetector):
    def detect(self, drafts: Sequence[Draft]) -> Results:
        kind = RULES[self.name].kind
        return [
            () if found and any(each.kind == kind and each.is_alarm for each in draft.findings) else found
            for draft, found in zip(drafts, super().detect(drafts), strict=True)
        ]


def rules_in_use(settings: Settings) -> list[str]:
    # Loaded even when off, so that a slip in the options is always an error.
    given = [(name, options) for each in settings.variants for name, options in each.rules.items()]
    for name, options in given:
        load_rule(name, options)
    return [
        name
        for name, rule in RULES.items()
        if rule.kind not in settings.switched_off and (name in dict(given) or not rule.needs_options)
    ]
