"""Which of a pair's terms are on both sides, and which on one only. Nothing is judged yet."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry, is_accepted
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.renderings import Place, RenderingFinder, Use, is_verb_of_noun
from qelens.graph.rows import Edge
from qelens.terms.repeats import substitutes

_FIRST, _ENTRY = attrgetter("first"), attrgetter("entry")


class Rendered(Struct, frozen=True, gc=False):
    """A source term, and the words of the translation that render it as `edge` says."""

    first: int
    stop: int
    entry: Entry
    edge: Edge
    place: Place


class TermReading(Struct, frozen=True, gc=False):
    """All but `known` and `with_acceptances` is as if nobody had accepted any translation."""

    finder: RenderingFinder
    # Every term that the graph knows in the source, checked or not.
    matches: list[Match]
    aligned: list[Rendered] = []
    # Rendered by a forbidden or a withdrawn translation.
    forbidden: list[Rendered] = []
    # Prescribed terms that the translation lacks. They do not overlap.
    violated: list[Match] = []
    # Prescribed terms that it has for some of their occurrences, each with the word that it has for this one.
    replaced: list[tuple[Match, Place]] = []
    # Mined terms that it lacks. These may overlap each other, and hold aligned terms inside them.
    missing: list[Match] = []
    # Settled and decided translations that no source term calls for. These may overlap too.
    unprompted: list[TargetMatch] = []
    # Positions of the words that a term found on both sides accounts for.
    source_covered: set[int] = set()
    target_covered: set[int] = set()
    # The checked terms for which a person has accepted some translation.
    with_acceptances: list[Match] = []

    @property
    def known(self) -> set[int]:
        """Positions of the source words in any known term."""
        known: set[int] = set()
        for match in self.matches:
            known.add(match.first)
            if match.stop - match.first > 1:
                known.update(range(match.first, match.stop))
        return known


def read_terms(pairs: Sequence[Pair], matcher: Matcher, *, trust_all: bool = False) -> list[TermReading]:
    """With `trust_all`, mined terms bind as prescribed ones do, and the longest match always wins."""
    all_matches = [matcher.source_terms(pair.source) for pair in pairs]
    readings = [
        _read_renderings(pair, matches, matcher, trust_all)
        for pair, matches in zip(pairs, all_matches, strict=True)
    ]
    for pair, reading in zip(pairs, readings, strict=True):
        if known := matcher.telling_terms(pair.translation, reading.target_covered):
            _note_unprompted(known, reading)
    return readings


def _read_renderings(pair: Pair, matches: list[Match], matcher: Matcher, trust_all: bool) -> TermReading:
    finder = RenderingFinder(pair.translation)
    reading = TermReading(finder, matches)
    # Each term's renderings, right and banned.
    seen: dict[Entry, list[Use]] = {}
    bans: dict[Entry, list[Use]] = {}
    chosen: list[Match] = []
    free = matches
    if matcher.has_decisions or trust_all:
        bans = _all_bans_broken(matches, pair, finder)
        seen = {entry: finder.accepted(entry) + banned for entry, banned in bans.items()}
        reading.with_acceptances.extend(m for m in matches if m.entry.acceptances and not m.entry.stopped)
        firm, free, unchecked = _by_standing(matches, bans, pair, finder, trust_all)
        finder.search(map(_ENTRY, firm + unchecked), seen)
        # What people decided comes first, so a long mined phrase cannot hide a glossary term inside it.
        chosen = longest_first(firm, reading.source_covered)
    chosen += _present(free, seen, reading)
    rendering = reading.target_covered
    for uses in seen.values():
        for _, (first, stop) in uses:
            if stop - first == 1:
                rendering.add(first)
            else:
                rendering.update(range(first, stop))
    if chosen:
        chosen.sort(key=_FIRST)
        # With no decisions, a term has one entry.
        may_repeat = matcher.has_decisions or len(set(map(_ENTRY, chosen))) < len(chosen)
        _pair_all(_by_term(chosen) if may_repeat else zip(chosen), seen, bans, pair, reading)
    return reading


def _note_unprompted(known: list[TargetMatch], reading: TermReading) -> None:
    prompts = {match.entry.key for match in reading.matches if match.entry.accepted or match.entry.forbidden}
    for translation in known:
        for edge in translation.edges:
            if edge.source_key in prompts:
                break
        else:
            reading.unprompted.append(translation)


def _by_standing(
    matches: list[Match], bans: dict[Entry, list[Use]], pair: Pair, finder: RenderingFinder, trust_all: bool
) -> tuple[list[Match], list[Match], list[Match]]:
    """The terms that bind, the others that are checked, and the rest."""
    firm, free, unchecked = [], [], []
    for match in matches:
        entry = match.entry
        is_decided = entry.binding or entry in bans
        if entry.stopped or not (entry.accepted or entry.forbidden):
            unchecked.append(match)
        elif (trust_all and (is_decided or entry.mined)) or (is_decided and _stands_alone(match, pair)):
            firm.append(match)
        elif is_decided or entry.mined or finder.accepted(entry):
            free.append(match)
    return firm, free, unchecked


def _present(matches: list[Match], seen: dict[Entry, list[Use]], reading: TermReading) -> list[Match]:
    """The longest that the translation has, in what `source_covered` leaves. It notes those that it lacks."""
    covered = reading.source_covered
    chosen: list[Match] = []
    spanned: Container[int] = ()
    if phrases := [match for match in matches if match.stop - match.first > 1]:
        reading.finder.search(map(_ENTRY, phrases), seen)
        present = [match for match in phrases if seen[match.entry]]
        spanned = reach = _reach(present)
        # A phrase is missing though all its parts are there, unless a longer one around it is there whole.
        for match in phrases:
            if reach.get(match.first, 0) < match.stop and covered.isdisjoint(range(match.first, match.stop)):
                reading.missing.append(match)
        chosen = longest_first(present, covered)
    # The words of a term that is there need no search.
    words = (
        [m for m in matches if m.first not in covered and m.stop - m.first == 1]
        if phrases or covered
        else matches
    )
    reading.finder.search(map(_ENTRY, words), seen)
    absent = []
    for match in words:
        if not seen[match.entry]:
            absent.append(match)
        elif match.first not in covered:
            covered.add(match.first)
            chosen.append(match)
    for match in absent:
        if match.first not in covered and match.first not in spanned:
            reading.missing.append(match)
    return chosen


def _reach(phrases: list[Match]) -> dict[int, int]:
    """For each word in one of them, where the longest around it stops."""
    reach: dict[int, int] = {}
    for match in phrases:
        for index in range(match.first, match.stop):
            if reach.get(index, 0) < match.stop:
                reach[index] = match.stop
    return reach


def _pair_all(
    terms: Iterable[Sequence[Match]],
    seen: dict[Entry, list[Use]],
    bans: dict[Entry, list[Use]],
    pair: Pair,
    reading: TermReading,
) -> None:
    for occurrences in terms:
        match = occurrences[0]
        uses = seen[match.entry]
        if uses and len(occurrences) == 1 and not bans:
            # As most terms are.
            edge, place = uses[0] if len(uses) == 1 else min(uses, key=_reading_order)
            reading.aligned.append(Rendered(match.first, match.stop, match.entry, edge, place))
        else:
            _pair_up(occurrences, bans.get(match.entry, []), pair, reading)
    if reading.violated or reading.replaced:
        for match in chain(reading.violated, (match for match, _ in reading.replaced)):
            reading.source_covered.difference_update(range(match.first, match.stop))


def paired(occurrences: Sequence[Match], uses: list[Use]) -> list[Rendered]:
    """Give each occurrence of a term one of its renderings, in the order that both come in."""
    uses = _in_order(uses)
    return [
        Rendered(match.first, match.stop, match.entry, *uses[min(index, len(uses) - 1)])
        for index, match in enumerate(occurrences)
    ]


def overrides(right: Use, banned: Use, pair: Pair, finder: RenderingFinder) -> bool:
    """Whether a banned word is there only as a part of a right rendering, or is just as much that one."""
    (edge, (first, stop)), (ban, place) = right, banned
    if (first, stop) != place:
        return first <= place[0] and place[1] <= stop
    written = pair.translation.span(*place).text
    return place in finder.strictly(edge) and not written == ban.term.target != edge.term.target


def _stands_alone(match: Match, pair: Pair) -> bool:
    """A compound that the dictionary lists has a meaning of its own, so a term inside one does not bind."""
    source = pair.source
    languages = source.language, pair.translation.language
    if is_verb_of_noun(match.entry, source.words[match.first : match.stop], languages):
        return False
    if _is_in_a_kept_name(match, pair):
        return False
    edges = (match.first, match.stop)
    return not any(
        index < len(source.words) and source.words[index].glued and source.words[index].in_listed_compound
        for index in edges
    )


def _is_in_a_kept_name(match: Match, pair: Pair) -> bool:
    """Such as the folder `app-storage`, which the translation has letter for letter."""
    source = pair.source
    first = match.first - (source.gap_before(match.first) == "-")
    stop = match.stop + (source.gap_before(match.stop) == "-")
    return (first, stop) != (match.first, match.stop) and source.span(
        first, stop
    ).text in pair.translation.text


def _all_bans_broken(matches: list[Match], pair: Pair, finder: RenderingFinder) -> dict[Entry, list[Use]]:
    entries = {match.entry for match in matches if match.entry.forbidden}
    return {entry: banned for entry in entries if (banned := _bans_broken(entry, matches, pair, finder))}


def _bans_broken(entry: Entry, matches: list[Match], pair: Pair, finder: RenderingFinder) -> list[Use]:
    """A banned word is fine inside a longer rendering, or as the rendering of another term.

    A mined phrase around the term is no other term: it was mined with the very word that is now banned.
    """
    if entry.stopped or not (banned := finder.banned(entry)):
        return []
    own = {
        index for match in matches if match.entry.key == entry.key for index in range(match.first, match.stop)
    }
    others = {
        match.entry
        for match in matches
        if own.isdisjoint(positions := range(match.first, match.stop))
        or (match.entry.binding and not match.entry.stopped and not own.issuperset(positions))
    }
    uses_at: dict[int, list[Use]] = {}
    for use in chain(*map(finder.accepted, {entry, *others})):
        for index in range(*use[1]):
            uses_at.setdefault(index, []).append(use)
    return [
        ban
        for ban in banned
        if not any(overrides(use, ban, pair, finder) for use in uses_at.get(ban[1][0], ()))
    ]


def _by_term(matches: list[Match]) -> Iterable[list[Match]]:
    """Two spellings of a term have two entries if an acceptance is for one only. That must not part them."""
    terms: dict[str, list[list[Match]]] = {}
    for match in matches:
        entry = match.entry
        if entry.key not in terms:
            terms[entry.key] = [[match]]
            continue
        for occurrences in terms[entry.key]:
            other = occurrences[0].entry
            if other is entry or (other.accepted, other.forbidden) == (entry.accepted, entry.forbidden):
                occurrences.append(match)
                break
        else:
            terms[entry.key].append([match])
    return chain.from_iterable(terms.values())


def _pair_up(occurrences: Sequence[Match], banned: list[Use], pair: Pair, reading: TermReading) -> None:
    entry = occurrences[0].entry
    uses = _in_order(reading.finder.accepted(entry))
    if entry.binding and 0 < len(uses) < len(occurrences):
        uses = _in_order(reading.finder.in_every_form(entry))
    if banned:
        # Where there are more renderings than occurrences, the banned ones must not be left over.
        banned = _in_order(banned)
        taken = {index for _, place in banned for index in range(*place)}
        uses = (banned + [use for use in uses if taken.isdisjoint(range(*use[1]))])[: len(occurrences)]
    if not uses:
        reading.violated.extend(occurrences)
        return
    if entry.binding and not banned and len(uses) < len(occurrences):
        others = substitutes(pair, occurrences, [place for _, place in uses], reading.target_covered)
        reading.replaced.extend((occurrences[index], place) for index, place in others.items())
        occurrences = [match for index, match in enumerate(occurrences) if index not in others]
    for rendered in paired(occurrences, uses):
        reading.target_covered.update(range(*rendered.place))
        (reading.aligned if is_accepted(rendered.edge) else reading.forbidden).append(rendered)


def _reading_order(use: Use) -> tuple[int, int]:
    return use[1][0], -use[1][1]


def _in_order(uses: list[Use]) -> list[Use]:
    """By position, with the longer of any two that overlap."""
    if len(uses) < 2:
        return uses
    ordered: list[Use] = []
    for use in sorted(uses, key=_reading_order):
        if not ordered or use[1][0] >= ordered[-1][1][1]:
            ordered.append(use)
    return ordered
