"""The term check of KG-IQES: aligned, misaligned and forbidden terms, and terms that the translation adds."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import log
from typing import TYPE_CHECKING

from qelens.checks import term_findings
from qelens.checks.pair import Pair
from qelens.checks.term_reading import TermReading, read_terms
from qelens.checks.term_risk import PRIOR_VETTING, RiskModel, Witnesses
from qelens.graph.entries import is_mined
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.rows import Edge
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import Word

if TYPE_CHECKING:
    from qelens.alignment.piece_matches import Floats
    from qelens.checks.meaning import Meaning

# Without a memory, word counts show an addition only where few source words are left to account for.
_MOST_OPEN_WORDS = 3
# How far the encoder is heard beside the memory, which knows the user's terms and which it partly repeats.
_OMISSION_WEIGHT = 0.2
_ADDITION_WEIGHT = 0.6
_SYNONYM_WEIGHT = 20.0
_SYNONYM_SIMILARITY = 0.58
_EVEN_ODDS = 0.37
_SETTLED_RELIABILITY = 0.95
_SURELY_MATCHED = -1.5


class TermCheck:
    """The first terminology's lexicon and vetting judge the mined terms of all of them."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self.matcher = Matcher(terminologies)
        self.lexicon = lru_cache(200_000)(terminologies[0].word)
        build = terminologies[0].build
        vetting = build.vetting if build else PRIOR_VETTING
        self.model = RiskModel(vetting) if vetting else None

    def read(self, pair: Pair) -> TermReading:
        return read_terms(pair, self.matcher, trust_all=self.model is None)

    def judge(self, pair: Pair, reading: TermReading, meaning: "Meaning | None" = None) -> list[Finding]:
        return list(_Judgement(self, pair, reading, meaning).findings())


class _Judgement:
    def __init__(self, check: TermCheck, pair: Pair, reading: TermReading, meaning: "Meaning | None") -> None:
        self._check = check
        self._pair = pair
        self._reading = reading
        self._meaning = meaning

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self._pair, self._reading, self._check.lexicon)

    @cached_property
    def _open_source_words(self) -> int:
        return _open_words(self._pair.source.words, self._reading.source_covered)

    @cached_property
    def _open_target_words(self) -> int:
        return _open_words(self._pair.translation.words, self._reading.target_covered)

    @cached_property
    def _other_terms(self) -> set[int]:
        """The translation's words that nearly always translate some term that this source lacks."""
        return {
            index
            for match in self._reading.unprompted
            if (match.commonest.target_reliability or 0) >= _SETTLED_RELIABILITY
            for index in range(match.first, match.stop)
        }

    def findings(self) -> Iterator[Finding]:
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
            scattered = any(
                not is_mined(edge) and reading.finder.scattered(edge) for edge in match.entry.accepted
            )
            yield self._misaligned(match, "info" if scattered else "major")
        for rendered in reading.aligned:
            if not alarmed or alarmed.isdisjoint(range(rendered.first, rendered.stop)):
                yield term_findings.aligned(self._pair, rendered)
        for rendered in reading.forbidden:
            yield term_findings.forbidden(self._pair, rendered)
        if reading.unprompted:
            yield from self._additions()

    def _is_error(self, match: Match) -> bool:
        model, accepted = self._check.model, match.entry.accepted
        return (
            model is not None
            and any(map(is_mined, accepted))
            and model.is_alarm("source", self._witnesses.of_missing(match), self._odds_of_omission(match))
            and not any(map(self._reading.finder.leniently, accepted))
        )

    def _odds_of_omission(self, match: Match) -> float:
        """What the encoder adds to the log-odds: more if the meaning is gone, less for a near-synonym."""
        if self._meaning is None:
            return 0.0
        source = self._pair.source.span(match.first, match.stop)
        said = self._said_instead(source)
        similarity = self._meaning.links.similarity(source, said) if said else 0.0
        gone = _log_odds(self._meaning.omitted, match, self._reading.source_covered)
        odds = _OMISSION_WEIGHT * gone - _SYNONYM_WEIGHT * max(similarity - _SYNONYM_SIMILARITY, 0.0)
        # To the encoder, uplink and downlink are near-synonyms. The memory knows that they are two terms.
        is_other_term = said and not self._other_terms.isdisjoint(self._pair.translation.words_in(said))
        return max(odds, 0.0) if is_other_term else odds

    def _odds_of_addition(self, match: TargetMatch) -> float:
        if self._meaning is None:
            return 0.0
        return _ADDITION_WEIGHT * _log_odds(self._meaning.added, match, self._reading.target_covered)

    def _misaligned(self, match: Match, severity: Severity) -> Finding:
        source = self._pair.source.span(match.first, match.stop)
        return term_findings.misaligned(match.entry, source, self._said_instead(source), severity)

    def _said_instead(self, source: Span) -> Span | None:
        said = self._meaning and self._meaning.links.project(source)
        if said and not self._reading.target_covered.issuperset(self._pair.translation.words_in(said)):
            return said
        return None

    def _additions(self) -> Iterator[Finding]:
        taken: set[int] = set()
        for match in sorted(self._reading.unprompted, key=lambda match: match.first - match.stop):
            if taken.isdisjoint(range(match.first, match.stop)) and (finding := self._addition(match)):
                taken.update(range(match.first, match.stop))
                yield finding

    def _addition(self, match: TargetMatch) -> Finding | None:
        translation = self._pair.translation
        if "" in match.source_keys:
            for edge in match.edges:
                if not edge.source_key and self._is_spelt_as(edge, match):
                    return term_findings.forbidden_everywhere(
                        edge.term, translation.span(match.first, match.stop)
                    )
        # A part of a compound says little about what the whole means.
        if translation.is_inside_word(match.first, match.stop):
            return None
        is_added = self._is_unusual(match) if match.commonest.target_segments else self._is_surplus(match)
        standing = self._standing_edge(match) if is_added else None
        return (
            term_findings.added(standing.term, translation.span(match.first, match.stop))
            if standing
            else None
        )

    def _is_unusual(self, match: TargetMatch) -> bool:
        model = self._check.model
        return model is not None and model.is_alarm(
            "target", self._witnesses.of_unprompted(match), self._odds_of_addition(match)
        )

    def _is_surplus(self, match: TargetMatch) -> bool:
        """With no memory to ask: the rest of the translation has a word for each word of the source."""
        source, translation, reading = self._pair.source, self._pair.translation, self._reading
        positions = range(match.first, match.stop)
        if not reading.target_covered.isdisjoint(positions):
            return False
        if self._meaning and self._odds_of_addition(match) < _SURELY_MATCHED:
            return False
        if self._open_source_words > _MOST_OPEN_WORDS or not any(
            self._is_spelt_as(edge, match) for edge in match.edges
        ):
            return False
        source_keys = f" {' '.join(word.key for word in source.words)} "
        if any(f" {key} " in source_keys for key in [*match.source_keys, match.commonest.target_key]):
            return False
        return (
            self._open_target_words - _open_words(translation.words[match.first : match.stop], set())
            >= self._open_source_words
        )

    def _is_spelt_as(self, edge: Edge, match: TargetMatch) -> bool:
        return not is_mined(edge) and (match.first, match.stop) in self._reading.finder.strictly(edge)

    def _standing_edge(self, match: TargetMatch) -> Edge | None:
        """The commonest source term that people have left this translation to."""
        for edge in sorted(match.edges, key=lambda edge: -edge.term.count):
            entry = self._check.matcher.entry(edge.source_key)
            if (
                entry
                and not entry.muted
                and any(kept.target_key == edge.target_key for kept in entry.accepted)
            ):
                return edge
        return None


def _log_odds(probabilities: "Floats", match: Match | TargetMatch, covered: set[int]) -> float:
    """For the likeliest of a term's words that no aligned term accounts for."""
    likeliest = max(
        (probabilities[index] for index in range(match.first, match.stop) if index not in covered),
        default=0.0,
    )
    return log((likeliest + 1e-3) / (1.001 - likeliest)) - log(_EVEN_ODDS / (1 - _EVEN_ODDS))


def _open_words(words: list[Word], covered: set[int]) -> int:
    return sum(
        word.role == "content" and not word.glued and index not in covered for index, word in enumerate(words)
    )
