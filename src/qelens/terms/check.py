"""The term check of KG-IQES: aligned, misaligned and forbidden terms, and terms that the translation adds."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.graph.entries import is_mined
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.rows import Edge
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Severity
from qelens.terms import findings
from qelens.terms.mined_alarms import MinedAlarms, MinedRule
from qelens.terms.reading import TermReading, read_terms
from qelens.terms.risk import LEAST_RELIABILITY
from qelens.text.analysis import Word

if TYPE_CHECKING:
    from qelens.estimator.meaning import Meaning

# Word counts show an addition only where few source words are left to account for.
_MOST_OPEN_WORDS = 3
# At these log-odds from the encoder, a word surely stands for something in the source.
_SURELY_MATCHED = -2.5


class TermCheck:
    """The first terminology's lexicon and vetting judge the mined terms of all of them."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self.matcher = Matcher(terminologies)
        self.terminology = terminologies[0]
        self.rule = MinedRule(self.terminology)
        self.lexicon = self.rule.lexicon

    def read(self, pair: Pair) -> TermReading:
        return read_terms(pair, self.matcher, trust_all=self.rule.trusts_all)

    def judge(self, pair: Pair, reading: TermReading, meaning: "Meaning | None" = None) -> list[Finding]:
        """The findings as if nobody had accepted a translation. `with_acceptances` has the last word."""
        judgement = _Judgement(self, pair, reading, meaning)
        return [*judgement.source_terms(), *judgement.additions()]


class _Judgement:
    def __init__(self, check: TermCheck, pair: Pair, reading: TermReading, meaning: "Meaning | None") -> None:
        self._check = check
        self._pair = pair
        self._reading = reading
        self._encoder = None
        if meaning:
            # Imported here, so that --fast loads no numeric library.
            from qelens.terms.encoder_opinion import EncoderOpinion

            self._encoder = EncoderOpinion(pair, reading, meaning)
        self._mined = MinedAlarms(check.rule, pair, reading, self._encoder)

    def source_terms(self) -> Iterator[Finding]:
        reading = self._reading
        alarmed: set[int] = set()
        if errors := list(filter(self._is_error, reading.missing)):
            # Blame the term that is wholly gone before a longer one of which a part is still there.
            gone = [
                match for match in errors if reading.source_covered.isdisjoint(range(match.first, match.stop))
            ]
            for match in longest_first(gone, alarmed) + longest_first(errors, alarmed):
                yield self._misaligned(match, "major")
        if reading.missing:
            for match in longest_first(reading.missing, alarmed | reading.source_covered):
                yield self._misaligned(match, "info")
        for match in reading.violated:
            prescribed = (edge for edge in match.entry.accepted if not is_mined(edge))
            yield self._misaligned(
                match, "info" if any(map(reading.finder.scattered, prescribed)) else "major"
            )
        for match, place in reading.replaced:
            source, said = (
                self._pair.source.span(match.first, match.stop),
                self._pair.translation.span(*place),
            )
            yield findings.misaligned(match.entry, source, said, "major")
        for rendered in reading.aligned:
            if not alarmed or alarmed.isdisjoint(range(rendered.first, rendered.stop)):
                yield findings.aligned(self._pair, rendered)
        for rendered in reading.forbidden:
            yield findings.forbidden(self._pair, rendered)

    def additions(self) -> Iterator[Finding]:
        taken: set[int] = set()
        for match in sorted(self._reading.unprompted, key=lambda match: match.first - match.stop):
            if taken.isdisjoint(range(match.first, match.stop)) and (finding := self._addition(match)):
                taken.update(range(match.first, match.stop))
                yield finding

    @cached_property
    def _open_words(self) -> tuple[int, int]:
        """How many words of each side no aligned term accounts for."""
        return (
            _count_open(self._pair.source.words, self._reading.source_covered),
            _count_open(self._pair.translation.words, self._reading.target_covered),
        )

    def _is_error(self, match: Match) -> bool:
        entry = match.entry
        if entry.binding and not any(map(is_mined, entry.accepted)):
            # It stands inside a compound with a meaning of its own.
            return False
        if not entry.accepted:
            # People have ruled out all that the memory has, which still says how freely the term is treated.
            match = replace(match, entry=replace(entry, accepted=entry.mined))
        return self._mined.is_missing_an_alarm(match)

    def _misaligned(self, match: Match, severity: Severity) -> Finding:
        source = self._pair.source.span(match.first, match.stop)
        said = self._encoder.said_instead(source) if self._encoder else None
        return findings.misaligned(match.entry, source, said, severity)

    def _addition(self, match: TargetMatch) -> Finding | None:
        translation = self._pair.translation
        everywhere = self._check.matcher.entry("") if "" in match.source_keys else None
        for edge in everywhere.forbidden if everywhere else ():
            if self._is_spelt_as(edge, match):
                return findings.forbidden_everywhere(edge.term, translation.span(match.first, match.stop))
        # A part of a compound says little about what the whole means.
        if translation.is_inside_word(match.first, match.stop):
            return None
        standing = next(self._standing(match), None) if self._mined.is_addition_an_alarm(match) else None
        if not standing and self._is_surplus(match):
            standing = next((edge for edge in self._standing(match) if self._is_spelt_as(edge, match)), None)
        return findings.added(standing.term, translation.span(match.first, match.stop)) if standing else None

    def _is_surplus(self, match: TargetMatch) -> bool:
        """For a person's term: the rest of the translation has a word for each word of the source."""
        record, positions = match.commonest, range(match.first, match.stop)
        if not match.edges[-1].decided or not self._reading.target_covered.isdisjoint(positions):
            return False
        if record.target_segments and (record.target_reliability or 0) < LEAST_RELIABILITY:
            return False
        if self._encoder and self._encoder.on_unprompted(match).unmatched <= _SURELY_MATCHED:
            return False
        in_source, in_translation = self._open_words
        in_term = _count_open(self._pair.translation.words[match.first : match.stop], set())
        if in_source > min(_MOST_OPEN_WORDS, in_translation - in_term):
            return False
        source_keys = f" {' '.join(word.key for word in self._pair.source.words)} "
        return not any(f" {key} " in source_keys for key in [*match.source_keys, record.target_key])

    def _is_spelt_as(self, edge: Edge, match: TargetMatch) -> bool:
        return not is_mined(edge) and (match.first, match.stop) in self._reading.finder.strictly(edge)

    def _standing(self, match: TargetMatch) -> Iterator[Edge]:
        """The checked terms that people have left this translation to, commonest first."""
        for edge in match.edges:
            entry = self._check.matcher.entry(edge.source_key, edge.term.source)
            if entry and not entry.stopped:
                yield from (kept for kept in entry.accepted if kept.target_key == edge.target_key)


def _count_open(words: list[Word], covered: set[int]) -> int:
    return sum(
        word.role == "content" and not word.glued and index not in covered for index, word in enumerate(words)
    )
