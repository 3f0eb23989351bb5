"""Running every check on the segments of one language pair."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, empty, too_long
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Languages, Span
from qelens.settings import Settings
from qelens.terms.check import TermCheck
from qelens.terms.reading import TermReading
from qelens.terms.unknown import candidate_spans, out_of_kg, with_mentions
from qelens.text.analysis import analyser_for

if TYPE_CHECKING:
    from qelens.checks.meaning import Meaning
    from qelens.models.recogniser import Recogniser


class Draft(NamedTuple):
    pair: Pair
    reading: TermReading | None
    rule_findings: list[Finding]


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
        return self.finish(self.begin(read)) if isinstance(read, Pair) else read

    def read(self, source: str, translation: str) -> Pair | list[Finding]:
        """The pair to check, or the findings that say why it cannot be checked."""
        if unchecked := too_long(source, translation) or empty(source, translation):
            return self.settle(unchecked)
        return Pair(self.analysers[0].analyse(source), self.analysers[1].analyse(translation))

    def begin(self, pair: Pair) -> Draft:
        """The rules go first: the estimator sees their findings, and the term check hears the estimator."""
        reading = self.terms.read(pair) if self.terms else None
        if reading and (kept := _kept_spans(pair, reading)):
            pair = replace(pair, kept=kept)
        return Draft(pair, reading, self.settle([finding for rule in self._rules for finding in rule(pair)]))

    def finish(self, draft: Draft, meaning: "Meaning | None" = None) -> list[Finding]:
        pair, reading, rule_findings = draft
        findings = self.terms.judge(pair, reading, meaning) if self.terms and reading else []
        known = reading.known if reading else set()
        if self._recogniser:
            findings = with_mentions(findings, self._recogniser.find(pair.source), pair.source, known)
        elif self.terms:
            findings += map(out_of_kg, candidate_spans(pair.source, known, self.terms.lexicon))
        if meaning:
            findings = [_with_rendering(finding, meaning) for finding in findings]
        return self.settle(findings + rule_findings)

    def settle(self, findings: list[Finding]) -> list[Finding]:
        """Apply the user's switches and severities, and put the findings in reading order."""
        if self._levels:
            findings = [
                replace(finding, severity=level) if level and finding.is_alarm else finding
                for finding in findings
                if (level := self._levels.get(finding.kind)) != "off"
            ]
        return sorted(findings, key=_reading_order) if len(findings) > 1 else findings


def _with_rendering(finding: Finding, meaning: "Meaning") -> Finding:
    """A term that the graph lacks is shown with what the translation says for it."""
    if finding.kind == "out_of_kg" and finding.source:
        return replace(finding, translation=meaning.links.project(finding.source))
    return finding


def _kept_spans(pair: Pair, reading: TermReading) -> list[Span]:
    """The terms whose known translation is the term itself."""
    return [
        pair.source.span(rendered.first, rendered.stop)
        for rendered in reading.aligned
        if pair.source.words[rendered.first].folded == pair.translation.words[rendered.place[0]].folded
        and pair.source.span(rendered.first, rendered.stop).text.casefold()
        == pair.translation.span(*rendered.place).text.casefold()
    ]


def _reading_order(finding: Finding) -> tuple[int, int]:
    if finding.source:
        return 0, finding.source.start
    return 1, finding.translation.start if finding.translation else 0
