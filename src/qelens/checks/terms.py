"""The term check of KG-IQES: aligned, misaligned and forbidden terms, and terms that the translation adds."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from qelens.checks.pair import Pair
from qelens.checks.term_reading import Rendered, TermReading, read_terms
from qelens.checks.term_risk import PRIOR_VETTING, Witnesses, risk
from qelens.graph.entries import Entry, is_mined
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.rows import Edge
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Severity
from qelens.text.analysis import Word


class TermCheck:
    """The first terminology's lexicon and vetting judge the mined terms of all of them."""

    def __init__(self, terminologies: Sequence[Terminology]) -> None:
        self.matcher = Matcher(terminologies)
        self.lexicon = lru_cache(200_000)(terminologies[0].word)
        build = terminologies[0].build
        self.vetting = build.vetting if build else PRIOR_VETTING

    def read(self, pair: Pair) -> TermReading:
        return read_terms(pair, self.matcher, trust_all=self.vetting is None)

    def judge(self, pair: Pair, reading: TermReading) -> list[Finding]:
        return list(_Judgement(self, pair, reading).findings())


class _Judgement:
    def __init__(self, check: TermCheck, pair: Pair, reading: TermReading) -> None:
        self._check = check
        self._pair = pair
        self._reading = reading

    @cached_property
    def _witnesses(self) -> Witnesses:
        return Witnesses(self._pair, self._reading, self._check.lexicon)

    def findings(self) -> Iterator[Finding]:
        reading = self._reading
        alarmed: set[int] = set()
        errors = [match for match in reading.missing if self._is_error(match)]
        # Blame the term that is wholly gone before a longer one of which a part is still there.
        wholly_gone = [
            match for match in errors if reading.source_covered.isdisjoint(range(match.first, match.stop))
        ]
        for match in longest_first(wholly_gone, alarmed) + longest_first(errors, alarmed):
            yield self._misaligned(match, "major")
        for match in longest_first(reading.missing, alarmed | reading.source_covered):
            yield self._misaligned(match, "info")
        for match in reading.violated:
            scattered = any(
                not is_mined(edge) and reading.finder.scattered(edge) for edge in match.entry.accepted
            )
            yield self._misaligned(match, "info" if scattered else "major")
        for rendered in reading.aligned:
            if not alarmed or alarmed.isdisjoint(range(rendered.first, rendered.stop)):
                yield self._aligned(rendered)
        yield from map(self._forbidden, reading.forbidden)
        yield from self._additions()

    def _is_error(self, match: Match) -> bool:
        vetting = self._check.vetting
        if vetting is None or (not match.entry.segments and not is_mined(match.entry.accepted[0])):
            return False
        return risk(vetting, "source", self._witnesses.of_missing(match)) >= vetting.threshold

    def _additions(self) -> Iterator[Finding]:
        taken: set[int] = set()
        for match in sorted(self._reading.unprompted, key=lambda match: match.first - match.stop):
            if taken.isdisjoint(range(match.first, match.stop)) and (finding := self._addition(match)):
                taken.update(range(match.first, match.stop))
                yield finding

    def _addition(self, match: TargetMatch) -> Finding | None:
        span = self._pair.translation.span(match.first, match.stop)
        for edge in match.edges:
            if not edge.source_key and (match.first, match.stop) in self._reading.finder.strictly(edge):
                message = f"The glossary forbids “{edge.term.target}”."
                return Finding(
                    kind="forbidden", severity="major", translation=span, type=edge.term.type, message=message
                )
        vetting = self._check.vetting
        if any(edge.target_segments for edge in match.edges):
            if (
                vetting is None
                or risk(vetting, "target", self._witnesses.of_unprompted(match)) < vetting.threshold
            ):
                return None
        elif not self._is_surplus(match):
            return None
        standing = self._standing_edge(match)
        if standing is None:
            return None
        message = f"“{span.text}” translates “{standing.term.source}”, which the source does not have."
        return Finding(
            kind="added", severity="minor", translation=span, type=standing.term.type, message=message
        )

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

    def _is_surplus(self, match: TargetMatch) -> bool:
        """With no memory to ask: the rest of the translation already has a word for every word of the source."""
        pair, reading = self._pair, self._reading
        positions = range(match.first, match.stop)
        if pair.translation.is_inside_word(match.first, match.stop) or not reading.target_covered.isdisjoint(
            positions
        ):
            return False
        if not any(
            not is_mined(edge) and (match.first, match.stop) in reading.finder.strictly(edge)
            for edge in match.edges
        ):
            return False
        source_keys = f" {' '.join(word.key for word in pair.source.words)} "
        if any(f" {key} " in source_keys for key in [*match.source_keys, match.edges[0].target_key]):
            return False
        source_words = _open_words(pair.source.words, reading.source_covered)
        target_words = _open_words(pair.translation.words, reading.target_covered | set(positions))
        return source_words <= 3 and target_words >= source_words

    def _aligned(self, rendered: Rendered) -> Finding:
        entry = rendered.match.entry
        used = rendered.edge.term.target or rendered.edge.term.source
        return Finding(
            kind="aligned",
            severity="none",
            source=self._pair.source.span(rendered.first, rendered.stop),
            translation=self._pair.translation.span(*rendered.place),
            expected=[used, *(other for other in entry.expected if other != used)],
            type=entry.type,
            message=f"Translated as “{used}”.",
        )

    def _forbidden(self, rendered: Rendered) -> Finding:
        entry = rendered.match.entry
        source = self._pair.source.span(rendered.first, rendered.stop)
        advice = f" Use {_choices(entry)}." if entry.accepted else ""
        return Finding(
            kind="forbidden",
            severity="major",
            source=source,
            translation=self._pair.translation.span(*rendered.place),
            expected=entry.expected,
            type=entry.type,
            message=f"“{rendered.edge.term.target}” is forbidden for “{source.text}”.{advice}",
        )

    def _misaligned(self, match: Match, severity: Severity) -> Finding:
        entry = match.entry
        source = self._pair.source.span(match.first, match.stop)
        if entry.accepted[0].term.status == "do-not-translate":
            message = f"“{source.text}” must stay untranslated."
        elif entry.binding or entry.reliability is None:
            message = f"“{source.text}” should be {_choices(entry)}."
        else:
            message = (
                f"“{source.text}” is {_choices(entry)} in {entry.reliability:.0%} of the "
                f"{entry.segments:,} memory segments that have it, but not here."
            )
        return Finding(
            kind="misaligned",
            severity=severity,
            source=source,
            expected=entry.expected,
            type=entry.type,
            message=message,
        )


def _choices(entry: Entry) -> str:
    return " or ".join(f"“{rendering}”" for rendering in entry.expected)


def _open_words(words: list[Word], covered: set[int]) -> int:
    return sum(
        word.role == "content" and not word.glued and index not in covered for index, word in enumerate(words)
    )
