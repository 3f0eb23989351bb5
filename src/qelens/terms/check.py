"""The term check of KG-IQES: aligned, misaligned and forbidden terms, and terms that the translation adds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from math import inf
from typing import TYPE_CHECKING

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry, is_mined
from qelens.graph.matcher import Match, Matcher, TargetMatch, by_length, longest_first
from qelens.graph.renderings import words_of
from qelens.graph.rows import SETTLED_SHARE, UNVETTED_THRESHOLDS, Edge
from qelens.graph.terminology import Terminology, known_terms
from qelens.lazy import lazy
from qelens.records import Finding, Severity, Span
from qelens.terms import findings
from qelens.terms.leftovers import LinkedWords
from qelens.terms.reading import TermReading, read_terms
from qelens.terms.risk import PairRisks, highest_risk_of_addition, is_worth_looking_into
from qelens.terms.substitutes import evident_substitute, substitute_for
from qelens.text.words import Word

if TYPE_CHECKING:
    from qelens.estimator.meaning import Meaning

# Word counts show an addition only where few source words are left to account for.
_MOST_OPEN_WORDS = 3
# Below this probability from the encoder, a word surely stands for something in the source.
_SURELY_MATCHED = 0.05
# A mined translation is worth a remark if the memory has it this often, and in this share of the segments.
_FEWEST_USES_TO_REMARK, _LEAST_SHARE_TO_REMARK = 3, 0.5


class TermCheck:
    """The first terminology's lexicon and vetting judge the mined terms of all of them."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self.matcher = Matcher(terminologies)
        self.terminology = terminologies[0]
        self.known_terms = lru_cache(20_000)(partial(known_terms, terminologies))
        self.lexicon = lru_cache(50_000)(self.terminology.word)
        build = self.terminology.build
        thresholds = build.vetting.thresholds if build else UNVETTED_THRESHOLDS
        self.was_mined = build is not None
        self._memory_size = build.segments if build else inf
        is_silent = bool(build and build.counted_letters)
        # The rule of KG-IQES: mined terms bind as prescribed ones do.
        self._trusts_all = thresholds is None and not is_silent
        self.thresholds = None if is_silent else thresholds

    def read(self, pairs: Sequence[Pair]) -> list[TermReading]:
        return read_terms(pairs, self.matcher, trust_all=self._trusts_all)

    def risks(self, pair: Pair, reading: TermReading) -> PairRisks:
        return PairRisks(pair, reading, self.matcher, self.lexicon, self._memory_size)

    def judge(self, cases: Iterable[tuple[Pair, TermReading, "Meaning | None"]]) -> list[list[Finding]]:
        """The findings as if nobody had accepted a translation. `with_acceptances` has the last word."""
        judgements = [_Judgement(self, *case) for case in cases]
        for step in (
            _Judgement.add_errors,
            _Judgement.add_remarks,
            _Judgement.add_others,
            _Judgement.add_added,
        ):
            for judgement in judgements:
                step(judgement)
        return [judgement.found for judgement in judgements]

    def may_be_added(self, match: TargetMatch) -> bool:
        """A quick test. A person has ruled on the translation, or the memory keeps it for its terms."""
        if self.matcher.has_decisions and (match.edges[-1].decided or "" in match.source_keys):
            return True
        highest = highest_risk_of_addition(match.commonest, match.stop - match.first, self._memory_size)
        return self.thresholds is not None and highest >= self.thresholds.lost


class _Judgement:
    def __init__(self, check: TermCheck, pair: Pair, reading: TermReading, meaning: "Meaning | None") -> None:
        self._check = check
        self._pair = pair
        self._reading = reading
        self._meaning = meaning
        self.found: list[Finding] = []
        # The source words of the mined terms that have an alarm.
        self._alarmed: set[int] = set()

    def add_errors(self) -> None:
        for match in self._errors(self._alarmed) if self._reading.missing else ():
            self.found.append(self._misaligned(match, "major"))

    def add_remarks(self) -> None:
        """On the other mined terms that the translation lacks."""
        if not self._reading.missing:
            return
        taken = self._alarmed | self._reading.source_covered
        remarkable = [
            match
            for match in self._reading.missing
            if taken.isdisjoint(range(match.first, match.stop)) and self._is_worth_a_remark(match.entry)
        ]
        for match in longest_first(remarkable, taken):
            self.found.append(self._misaligned(match, "info"))

    def add_others(self) -> None:
        """The source's other terms: those that people ruled on, and those that the translation has."""
        pair, reading, found, alarmed = self._pair, self._reading, self.found, self._alarmed
        for match in reading.violated:
            prescribed = (edge for edge in match.entry.accepted if not is_mined(edge))
            is_scattered = any(map(reading.finder.scattered, prescribed))
            found.append(self._misaligned(match, "info" if is_scattered else "major"))
        for match, place in reading.replaced:
            source, said = pair.source.span(match.first, match.stop), pair.translation.span(*place)
            found.append(findings.misaligned(match.entry, source, said, "major"))
        for rendered in reading.aligned:
            if not alarmed or alarmed.isdisjoint(range(rendered.first, rendered.stop)):
                found.append(findings.aligned(pair, rendered))
        for rendered in reading.forbidden:
            found.append(findings.forbidden(pair, rendered))

    def add_added(self) -> None:
        unprompted = self._reading.unprompted
        if not (unprompted and (suspects := list(filter(self._check.may_be_added, unprompted)))):
            return
        taken: set[int] = set()
        for match in by_length(suspects):
            if taken.isdisjoint(range(match.first, match.stop)) and (finding := self._addition(match)):
                taken.update(range(match.first, match.stop))
                self.found.append(finding)

    @lazy
    def _risks(self) -> PairRisks:
        return self._check.risks(self._pair, self._reading)

    @lazy
    def _open_words(self) -> tuple[int, int]:
        """How many words of each side no aligned term accounts for."""
        return (
            _count_open(self._pair.source.words, self._reading.source_covered),
            _count_open(self._pair.translation.words, self._reading.target_covered),
        )

    def _errors(self, taken: set[int]) -> list[Match]:
        """Of missing terms that overlap, a name goes first; then one that is wholly gone; then the longer."""
        thresholds, covered = self._check.thresholds, self._reading.source_covered
        errors = [
            match
            for match in self._reading.missing
            # A prescribed term is here only if it stands inside a compound with a meaning of its own.
            if (not match.entry.binding or any(map(is_mined, match.entry.accepted)))
            and thresholds
            and is_worth_looking_into(match.entry)
            and self._risks.of_missing(match, thresholds).beyond(thresholds) >= 0
        ]
        if not errors:
            return []
        gone = [match for match in errors if covered.isdisjoint(range(match.first, match.stop))]
        names = [match for match in errors if match.entry.mined[0].is_name]
        return [match for group in (names, gone, errors) for match in longest_first(group, taken)]

    def _is_worth_a_remark(self, entry: Entry) -> bool:
        if entry.binding or entry.acceptances or entry.forbidden:
            return True
        is_usual = (
            entry.mined[0].term.count >= _FEWEST_USES_TO_REMARK
            and (entry.reliability or 0) >= _LEAST_SHARE_TO_REMARK
        )
        return is_usual and not self._risks.is_spelt_otherwise(entry)

    def _misaligned(self, match: Match, severity: Severity) -> Finding:
        source = self._pair.source.span(match.first, match.stop)
        # With no model, the search for a mere remark would cost more than all the rest of the check.
        said = self._said_instead(match) if severity != "info" or self._meaning else None
        return findings.misaligned(match.entry, source, said, severity)

    def _said_instead(self, match: Match) -> Span | None:
        translation = self._pair.translation
        expected = words_of(translation.language, next(iter(match.entry.expected), ""))
        find = substitute_for if self._meaning or self._check.was_mined else evident_substitute
        said = find(self._best_links, range(match.first, match.stop), expected)
        return translation.span(said.start, said.stop) if said else None

    @lazy
    def _best_links(self) -> LinkedWords:
        words = self._risks.words
        return words.linked_by(self._meaning.links.links) if self._meaning else words

    def _addition(self, match: TargetMatch) -> Finding | None:
        translation = self._pair.translation
        everywhere = self._check.matcher.entry("") if "" in match.source_keys else None
        for edge in everywhere.forbidden if everywhere else ():
            if self._is_spelt_as(edge, match):
                return findings.forbidden_everywhere(edge.term, translation.span(match.first, match.stop))
        # A part of a compound says little about what the whole means.
        if translation.is_inside_word(match.first, match.stop):
            return None
        if self._meaning and self._meaning.added[match.first : match.stop].max() <= _SURELY_MATCHED:
            return None
        thresholds = self._check.thresholds
        is_unusual = thresholds and self._risks.of_unprompted(match).beyond(thresholds) >= 0
        standing = next(self._standing(match), None) if is_unusual else None
        if not standing and self._is_surplus(match):
            standing = next((edge for edge in self._standing(match) if self._is_spelt_as(edge, match)), None)
        return findings.added(standing.term, translation.span(match.first, match.stop)) if standing else None

    def _is_surplus(self, match: TargetMatch) -> bool:
        """For a person's term: the rest of the translation has a word for each word of the source."""
        record, positions = match.commonest, range(match.first, match.stop)
        if not match.edges[-1].decided or not self._reading.target_covered.isdisjoint(positions):
            return False
        if record.target_segments and (record.target_reliability or 0) < SETTLED_SHARE:
            return False
        in_source, in_translation = self._open_words
        in_term = _count_open(self._pair.translation.words[match.first : match.stop], set())
        if in_source > min(_MOST_OPEN_WORDS, in_translation - in_term):
            return False
        source_keys = f" {' '.join(self._pair.source.keys)} "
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
