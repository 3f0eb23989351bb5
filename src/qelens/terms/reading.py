"""Which of a pair's terms are on both sides, and which on one only. Nothing is judged yet."""

from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry, is_accepted
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.renderings import Place, RenderingFinder, Use, is_verb_of_noun
from qelens.graph.rows import Edge
from qelens.terms.repeats import substitutes


class Rendered(Struct, frozen=True, gc=False):
    """A source term, and the words of the translation that render it as `edge` says."""

    first: int
    stop: int
    entry: Entry
    edge: Edge
    place: Place


class TermReading(Struct, frozen=True):
    """All but `known` and `with_acceptances` is as if nobody had accepted any translation."""

    aligned: list[Rendered]
    # Rendered by a forbidden or a withdrawn translation.
    forbidden: list[Rendered]
    # Prescribed terms that the translation lacks. They do not overlap.
    violated: list[Match]
    # Prescribed terms that it has for some of their occurrences, each with the word that it has for this one.
    replaced: list[tuple[Match, Place]]
    # Mined terms that it lacks. These may overlap each other, and hold aligned terms inside them.
    missing: list[Match]
    # Known translations that no source term calls for. These may overlap too.
    unprompted: list[TargetMatch]
    # Positions of the words that a term found on both sides accounts for.
    source_covered: set[int]
    target_covered: set[int]
    # Positions of the source words in any known term.
    known: set[int]
    # The checked terms for which a person has accepted some translation.
    with_acceptances: list[Match]
    finder: RenderingFinder


def read_terms(pair: Pair, matcher: Matcher, *, trust_all: bool = False) -> TermReading:
    """With `trust_all`, mined terms bind as prescribed ones do, and the longest match always wins."""
    source = pair.source
    finder = RenderingFinder(pair.translation)
    found = matcher.source_terms(source)
    matches = [match for match in found if match.entry.accepted or match.entry.forbidden]
    entries = {match.entry for match in matches}
    bans = {
        entry: uses
        for entry in entries
        if entry.forbidden and not entry.stopped and (uses := _bans_broken(entry, matches, pair, finder))
    }
    firm: list[Match] = []
    present: list[Match] = []
    absent: list[Match] = []
    for match in matches:
        entry = match.entry
        if entry.stopped:
            continue
        is_decided = entry.binding or entry in bans
        if (trust_all and (is_decided or entry.mined)) or (is_decided and _stands_alone(match, pair)):
            firm.append(match)
        elif entry in bans or finder.accepted(entry):
            present.append(match)
        elif entry.binding or entry.mined:
            absent.append(match)

    # What people decided comes first, so a long mined phrase cannot hide a glossary term inside it.
    decided: set[int] = set()
    firm = longest_first(firm, decided)
    covered = set(decided)
    chosen = firm + longest_first(present, covered)
    # A phrase is missing even where all its parts are there, unless a longer one around it is there whole.
    reach: dict[int, int] = {}
    for match in sorted(present, key=lambda match: match.stop) if absent else ():
        reach.update(dict.fromkeys(range(match.first, match.stop), match.stop))
    missing = [
        match
        for match in absent
        if reach.get(match.first, 0) < match.stop and decided.isdisjoint(range(match.first, match.stop))
    ]
    all_uses = chain(*map(finder.accepted, entries), *bans.values())
    target_covered = {index for _, place in all_uses for index in range(*place)}
    source_keys = {entry.key for entry in entries}
    unprompted = [
        match
        for match in matcher.target_terms(pair.translation, target_covered)
        if source_keys.isdisjoint(match.source_keys)
    ]
    reading = TermReading(
        aligned=[],
        forbidden=[],
        violated=[],
        replaced=[],
        missing=missing,
        unprompted=unprompted,
        source_covered=covered,
        target_covered=target_covered,
        known={index for match in found for index in range(match.first, match.stop)},
        with_acceptances=[match for match in found if match.entry.acceptances and not match.entry.stopped],
        finder=finder,
    )
    for occurrences in _by_term(chosen):
        _pair_up(occurrences, bans.get(occurrences[0].entry, []), pair, reading)
    for match in chain(reading.violated, (match for match, _ in reading.replaced)):
        covered.difference_update(range(match.first, match.stop))
    return reading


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


def _bans_broken(entry: Entry, matches: list[Match], pair: Pair, finder: RenderingFinder) -> list[Use]:
    """A banned word is fine inside a longer rendering, or as the rendering of another term.

    A mined phrase around the term is no other term: it was mined with the very word that is now banned.
    """
    banned = finder.banned(entry)
    if not banned:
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
    for match in sorted(matches, key=lambda match: match.first):
        entry, family = match.entry, terms.setdefault(match.entry.key, [])
        for occurrences in family:
            other = occurrences[0].entry
            if other is entry or (other.accepted, other.forbidden) == (entry.accepted, entry.forbidden):
                occurrences.append(match)
                break
        else:
            family.append([match])
    return chain(*terms.values())


def _pair_up(occurrences: list[Match], banned: list[Use], pair: Pair, reading: TermReading) -> None:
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
        (reading.aligned if is_accepted(rendered.edge) else reading.forbidden).append(rendered)


def _in_order(uses: list[Use]) -> list[Use]:
    """By position, with the longer of any two that overlap."""
    if len(uses) < 2:
        return uses
    ordered: list[Use] = []
    for use in sorted(uses, key=lambda use: (use[1][0], -use[1][1])):
        if not ordered or use[1][0] >= ordered[-1][1][1]:
            ordered.append(use)
    return ordered
