"""Running every check on the segments of one language pair."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, empty, too_long
from qelens.checks.terms import TermCheck
from qelens.checks.unknown_terms import candidate_spans, out_of_kg, with_mentions
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Languages
from qelens.settings import Settings
from qelens.text.analysis import analyser_for

if TYPE_CHECKING:
    from qelens.alignment.encoder_links import EncoderLinks
    from qelens.models.recogniser import Recogniser


class Inspector:
    def __init__(
        self,
        languages: Languages,
        terminologies: Sequence[Terminology],
        settings: Settings,
        recogniser: "Recogniser | None" = None,
    ) -> None:
        self.languages = languages
        self.terminologies = terminologies
        self.analysers = analyser_for(languages[0]), analyser_for(languages[1])
        self._levels = settings.checks
        self._rules = [rule for kind, rule in RULES.items() if self._levels.get(kind) != "off"]
        self._recogniser = recogniser
        self.forget_terms()

    def forget_terms(self) -> None:
        """Drop what was read from the graph, after it has changed."""
        self.terms = TermCheck(self.terminologies) if self.terminologies else None

    def inspect(self, source: str, translation: str) -> list[Finding]:
        """The findings of the checks that need no encoder."""
        read = self.read(source, translation)
        return self.check(read) if isinstance(read, Pair) else read

    def read(self, source: str, translation: str) -> Pair | list[Finding]:
        """The pair to check, or the findings that say why it cannot be checked."""
        if unchecked := too_long(source, translation) or empty(source, translation):
            return self.settle(unchecked)
        return Pair(self.analysers[0].analyse(source), self.analysers[1].analyse(translation))

    def check(self, pair: Pair, links: "EncoderLinks | None" = None) -> list[Finding]:
        findings = self._term_findings(pair, links)
        if kept := [
            finding.source for finding in findings if finding.source and _stays_untranslated(finding)
        ]:
            pair = replace(pair, kept=kept)
        for rule in self._rules:
            findings += rule(pair)
        return self.settle(findings)

    def settle(self, findings: list[Finding]) -> list[Finding]:
        """Apply the user's switches and severities, and put the findings in reading order."""
        if self._levels:
            findings = [
                replace(finding, severity=level) if level and finding.is_alarm else finding
                for finding in findings
                if (level := self._levels.get(finding.kind)) != "off"
            ]
        return sorted(findings, key=_reading_order)

    def _term_findings(self, pair: Pair, links: "EncoderLinks | None") -> list[Finding]:
        findings: list[Finding] = []
        known: set[int] = set()
        if self.terms:
            reading = self.terms.read(pair)
            findings, known = self.terms.judge(pair, reading, links), reading.known
        if self._recogniser:
            findings = with_mentions(findings, self._recogniser.find(pair.source), pair.source, known)
        elif self.terms:
            findings += map(out_of_kg, candidate_spans(pair.source, known, self.terms.lexicon))
        return [_with_rendering(finding, links) for finding in findings] if links else findings


def _with_rendering(finding: Finding, links: "EncoderLinks") -> Finding:
    """A term that the graph lacks is shown with what the translation says for it."""
    if finding.kind == "out_of_kg" and finding.source:
        return replace(finding, translation=links.project(finding.source))
    return finding


def _stays_untranslated(finding: Finding) -> bool:
    return bool(
        finding.kind == "aligned"
        and finding.source
        and finding.translation
        and finding.source.text.casefold() == finding.translation.text.casefold()
    )


def _reading_order(finding: Finding) -> tuple[int, int]:
    if finding.source:
        return 0, finding.source.start
    return 1, finding.translation.start if finding.translation else 0
