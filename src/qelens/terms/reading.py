"""Which of a pair's terms are on both sides, and which on one only. Nothing is judged yet."""

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry
from qelens.graph.matcher import Match, Matcher, TargetMatch, longest_first
from qelens.graph.renderings import Place, RenderingFinder, Use, is_verb_of_noun
from qelens.graph.rows import Edge


class Rendered(Struct, frozen=True, gc=False):
    """A source term, and the words of the translation that render it as `edge` says."""

    first: int
    stop: int
    entry: Entry
    edge: Edge
    place: Place


class TermReading(Struct, frozen=True):
    aligned: list[Rendered]
    forbidden: list[Rendered]
    # Prescribed terms that the translation lacks. They do not overlap.
    violated: list[Match]
    # Other terms that it lacks. These may overlap each other, and hold aligned terms inside them.
    missing: list[Match]
    # Known translations that no source term calls for. These may overlap too.
    unprompted: list[TargetMatch]
    # Positions of the words that a term found on both sides accounts for.
    source_covered: set[int]
    target_covered: set[int]
    # Positions of the source words in any known term.
    known: set[int]
    finder: RenderingFinder


def read_terms(pair: Pair, matcher: Matcher, *, trust_all: bool = False) -> TermReading:
    """With `trust_all`, mined terms bind as prescribed ones do, and the longest match always wins."""
    source = pair.source
    finder = RenderingFinder(pair.translation)
    matches = matcher.source_terms(source)
    firm: list[Match] = []
    present: list[Match] = []
    absent: list[Match] = []
    known: set[int] = set()
    for match in matches:
        entry = match.entry
        known.update(range(match.first, match.stop))
        if trust_all or ((entry.binding or entry.muted) and _stands_alone(match, pair)):
            firm.append(match)
        elif not entry.muted:
            (
                present if finder.accepted(entry) or any(map(finder.strictly, entry.forbidden)) else absent
            ).append(match)

    # What people decided comes first, so a long mined phrase cannot hide a glossary term inside it.
    decided: set[int] = set()
    firm = [match for match in longest_first(firm, decided) if not match.entry.muted]
    covered = set(decided)
    aligned, forbidden, violated = _pair_up(firm + longest_first(present, covered), finder)
    missing = [
        match
        for match in absent
        if match.entry.accepted
        and decided.isdisjoint(positions := range(match.first, match.stop))
        and any(index not in covered and source.words[index].role == "content" for index in positions)
    ]
    for match in violated:
        covered.difference_update(range(match.first, match.stop))
    entries = {match.entry for match in matches}
    places = [place for entry in entries for _, place in finder.accepted(entry)]
    places += [rendered.place for rendered in forbidden]
    target_covered = {index for place in places for index in range(*place)}
    source_keys = {entry.key for entry in entries}
    unprompted = [
        match
        for match in matcher.target_terms(pair.translation, target_covered)
        if source_keys.isdisjoint(match.source_keys)
    ]
    return TermReading(
        aligned, forbidden, violated, missing, unprompted, covered, target_covered, known, finder
    )


def _stands_alone(match: Match, pair: Pair) -> bool:
    """A compound that the dictionary lists has a meaning of its own, so a term inside one does not bind."""
    source = pair.source
    languages = source.language, pair.translation.language
    if not match.entry.muted and is_verb_of_noun(
        match.entry, source.words[match.first : match.stop], languages
    ):
        return False
    edges = (match.first, match.stop)
    return not any(
        index < len(source.words) and source.words[index].glued and source.words[index].in_listed_compound
        for index in edges
    )


def _pair_up(
    matches: list[Match], finder: RenderingFinder
) -> tuple[list[Rendered], list[Rendered], list[Match]]:
    """Give each occurrence of a term one of its renderings, in the order that both come in."""
    aligned: list[Rendered] = []
    forbidden: list[Rendered] = []
    violated: list[Match] = []
    occurrences: dict[Entry, list[Match]] = {}
    for match in sorted(matches, key=lambda match: match.first):
        occurrences.setdefault(match.entry, []).append(match)
    for entry, same_term in occurrences.items():
        uses = finder.accepted(entry)
        if entry.forbidden and (banned := _unexcused(finder.banned(entry), list(occurrences), finder)):
            # Where there are more renderings than occurrences, the banned ones must not be left over.
            uses = [use for use in _in_order(banned + uses) if use[0].term.status != "forbidden"]
            uses = (banned + uses)[: len(same_term)]
        if not uses:
            violated += same_term if entry.accepted else []
            continue
        uses = _in_order(uses)
        for index, match in enumerate(same_term):
            edge, place = uses[min(index, len(uses) - 1)]
            rendered = Rendered(match.first, match.stop, entry, edge, place)
            (forbidden if edge.term.status == "forbidden" else aligned).append(rendered)
    return aligned, forbidden, violated


def _unexcused(banned: list[Use], entries: list[Entry], finder: RenderingFinder) -> list[Use]:
    """A banned word is fine inside a longer rendering, or as the rendering of another term."""
    reach: dict[int, int] = {}
    for entry in entries:
        for _, (first, stop) in finder.accepted(entry):
            for index in range(first, stop):
                reach[index] = max(reach.get(index, 0), stop)
    return [(edge, (first, stop)) for edge, (first, stop) in banned if reach.get(first, 0) < stop]


def _in_order(uses: list[Use]) -> list[Use]:
    """By position, with the longer of any two that overlap."""
    if len(uses) < 2:
        return uses
    ordered: list[Use] = []
    for use in sorted(uses, key=lambda use: (use[1][0], -use[1][1])):
        if not ordered or use[1][0] >= ordered[-1][1][1]:
            ordered.append(use)
    return ordered
