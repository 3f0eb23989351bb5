"""Translations that people have accepted. They come after every check, and only ever take alarms away."""

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry
from qelens.graph.matcher import Match, longest_first
from qelens.graph.renderings import Use
from qelens.records import Finding, Span
from qelens.terms import findings
from qelens.terms.reading import Rendered, TermReading, overrides, paired
from qelens.text.words import Analysis


def with_acceptances(
    pair: Pair, reading: TermReading, found: list[Finding]
) -> tuple[list[Finding], list[Finding]]:
    """`found` less what the pair's accepted translations answer, and the findings on those translations.

    A rule's alarm keeps its place, as `info`, since a model's predictions refer to that place.
    """
    acceptances = _Acceptances(pair, reading)
    kept = []
    for finding in found:
        if not acceptances.answer(finding):
            kept.append(finding)
        elif finding.kind == "untranslated":
            kept.append(replace(finding, severity="info"))
    taken = {
        index
        for finding in kept
        if finding.source and finding.kind in ("aligned", "misaligned", "forbidden")
        for index in pair.source.words_in(finding.source)
    }
    added = [findings.aligned(pair, used) for used in longest_first(acceptances.used, taken)]
    unused = [
        match for match in reading.with_acceptances if not (match.entry.accepted or match.entry.binding)
    ]
    return kept, added + [
        findings.misaligned(match.entry, pair.source.span(match.first, match.stop), None, "info")
        for match in longest_first(unused, taken)
    ]


class _Acceptances:
    def __init__(self, pair: Pair, reading: TermReading) -> None:
        self._pair = pair
        finder = reading.finder
        self.used: list[Rendered] = []
        # For each word of the translation, the accepted renderings that it is in.
        uses_at: dict[int, list[Use]] = {}
        terms: dict[Entry, list[Match]] = {}
        for match in reading.with_acceptances:
            terms.setdefault(match.entry, []).append(match)
        for entry, occurrences in terms.items():
            uses = finder.accepted(replace(entry, accepted=entry.acceptances))
            for use in uses:
                for index in range(*use[1]):
                    uses_at.setdefault(index, []).append(use)
            # The check has counted these already, and found them too few if it still has an alarm.
            counted = {place for _, place in finder.accepted(entry)}
            if new := [use for use in uses if use[1] not in counted or entry.lifted]:
                self.used += paired(occurrences, new)
        self._target_words = set(uses_at)
        self._source_words = {index for used in self.used for index in range(used.first, used.stop)}
        self._reading = reading
        # For each source word, the accepted term that it is in which ends last.
        self._reach: dict[int, Rendered] = {}
        for used in sorted(self.used, key=lambda used: (used.stop, -used.first)):
            self._reach.update(dict.fromkeys(range(used.first, used.stop), used))
        self._bans: dict[tuple[Span, Span | None], bool] = {
            (pair.source.span(ban.first, ban.stop), pair.translation.span(*ban.place)): (
                ban.edge in ban.entry.lifted
                or any(
                    overrides(use, (ban.edge, ban.place), pair, finder)
                    for use in uses_at.get(ban.place[0], ())
                )
            )
            for ban in reading.forbidden
        }

    def answer(self, finding: Finding) -> bool:
        pair, source, translation = self._pair, finding.source, finding.translation
        if finding.kind in ("misaligned", "forbidden") and source and (source, translation) in self._bans:
            return self._bans[source, translation]
        if finding.kind in ("aligned", "misaligned") and source:
            words = pair.source.words_in(source)
            used = self._reach.get(words.start)
            if not used or used.stop < words.stop:
                return False
            return finding.kind == "misaligned" or used.stop - used.first > len(words)
        if finding.kind == "omitted" and source:
            return _explained(pair.source, source, self._source_words, self._reading.source_covered)
        if finding.kind in ("added", "forbidden", "mistranslated", "untranslated") and translation:
            return _explained(pair.translation, translation, self._target_words, self._reading.target_covered)
        return False


def _explained(text: Analysis, span: Span, accepted: set[int], aligned: set[int]) -> bool:
    """Whether accepted translations, with the aligned terms, account for every content word of `span`."""
    positions = text.words_in(span)
    return not accepted.isdisjoint(positions) and all(
        index in accepted or index in aligned or text.words[index].role != "content" for index in positions
    )
