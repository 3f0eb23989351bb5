"""What holds for one source term: its decisions, folded in order over what was mined."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from qelens.graph.decisions import Decision, wording
from qelens.graph.rows import Edge
from qelens.records import Term

# For two translations with one key: whether a decision on the first is also one on the second.
SameWord = Callable[[Term, Term], bool]

_ACCEPTED = ("do-not-translate", "preferred", "admitted")
_STATUS_ORDER = (*_ACCEPTED, "forbidden", "rejected")


class Entry(Struct, frozen=True, eq=False):
    """Alarms are worked out from the first group of fields, which accepting a translation never changes."""

    key: str
    # Prescribed, imported and mined translations, best first.
    accepted: list[Edge]
    # Forbidden and withdrawn ones.
    forbidden: list[Edge]
    # The memory's own, whatever people have made of them, and its record for the term.
    mined: list[Edge]
    segments: int
    reliability: float | None
    # A missing translation is an alarm with no statistics.
    binding: bool

    # What people have accepted, and the bans that this overrules. They can only take alarms away.
    acceptances: list[Edge]
    lifted: list[Edge]

    # The term as people see it, best translation first.
    rows: list[Edge]
    expected: tuple[str, ...]
    type: str | None
    stopped: bool


def ranked(edges: Iterable[Edge]) -> list[Term]:
    return [replace(edge.term, rank=rank) for rank, edge in enumerate(edges, 1)]


def is_mined(edge: Edge) -> bool:
    return edge.term.origin == "mined"


def is_accepted(edge: Edge) -> bool:
    return edge.term.status in _ACCEPTED


def fold(mined: Sequence[Edge], decisions: Sequence[Decision], same_word: SameWord) -> Entry | None:
    """None if nothing is known of the term. `decisions` are oldest first."""
    if not decisions:
        return only_mined(mined) if mined else None
    decisions = _not_replaced(decisions)
    record = _mined_rows(mined, decisions)
    state = _State(record, decisions, same_word)
    for decision in decisions:
        state.take(decision)
    rulings, acceptances = state.best_first(state.rulings), state.best_first(state.acceptances)
    accepted = list(filter(is_accepted, rulings))
    forbidden = [edge for edge in rulings if not is_accepted(edge)]
    is_prescribed = not all(map(is_mined, accepted))
    binding = is_prescribed or (state.was_bound and not accepted)

    shown = state.best_first(state.shown())
    if binding and not is_prescribed and acceptances:
        shown[0] = replace(shown[0], term=replace(shown[0].term, status="preferred"))
    rows = [*shown, state.stop] if state.stop else shown
    if not rows:
        return None
    typed = [*rows, *(decision.edge for decision in reversed(decisions)), *record]
    return Entry(
        key=rows[0].source_key,
        accepted=accepted,
        forbidden=forbidden,
        mined=record,
        segments=record[0].term.segments if record else 0,
        reliability=record[0].term.reliability if record else None,
        binding=binding,
        acceptances=acceptances,
        lifted=[edge for edge in forbidden if state.is_accepted_since(edge)],
        rows=rows,
        expected=tuple(wording(edge.term) for edge in rows if is_accepted(edge)),
        type=next((edge.term.type for edge in typed if edge.term.type), None),
        stopped=state.stop is not None,
    )


def only_mined(mined: Sequence[Edge]) -> Entry:
    edges = list(mined) if len(mined) == 1 else _mined_rows(mined, ())
    expected, term_type = [], None
    for edge in edges:
        expected.append(edge.term.target)
        term_type = term_type or edge.term.type
    return Entry(
        key=edges[0].source_key,
        accepted=edges,
        forbidden=[],
        mined=edges,
        segments=edges[0].term.segments,
        reliability=edges[0].term.reliability,
        binding=False,
        acceptances=[],
        lifted=[],
        rows=edges,
        expected=tuple(expected),
        type=term_type or None,
        stopped=False,
    )


def _not_replaced(decisions: Sequence[Decision]) -> Sequence[Decision]:
    """A file that gives the term a translation, or drops it, takes the place of every earlier file."""
    for place in reversed(range(len(decisions))):
        last = decisions[place]
        if last.is_imported and last.action in ("prescribe", "drop"):
            kept = [old for old in decisions[:place] if not old.is_imported or old.number == last.number]
            return [*kept, *decisions[place:]]
    return decisions


def _mined_rows(mined: Sequence[Edge], decisions: Sequence[Decision]) -> list[Edge]:
    """This graph's own counts outrank those that an export carried."""
    own = {edge.target_key: edge for edge in reversed(mined)}
    rows = dict(own)
    for decision in decisions:
        key = decision.edge.target_key
        if decision.action == "carry":
            rows[key] = own.get(key, decision.edge)
        elif decision.action == "omit":
            rows.pop(key, None)
    return sorted(rows.values(), key=lambda edge: (edge.term.rank, -edge.term.count))


# The latest word on each translation, by the translation's key.
_Standing = dict[str, list[Decision]]


class _State:
    """One term, part of the way through its decisions."""

    def __init__(self, mined: list[Edge], decisions: Sequence[Decision], same_word: SameWord) -> None:
        self._same_word = same_word
        self._mined = {edge.target_key: edge for edge in mined}
        self._places = {decision.number: place for place, decision in enumerate(decisions)}
        has_glossary = any(decision.is_imported and decision.action == "prescribe" for decision in decisions)
        self.rulings: _Standing = {
            edge.target_key: [Decision(None, "carry", edge)] for edge in mined if not has_glossary
        }
        self._mined_left = len(self.rulings)
        self.acceptances: _Standing = {}
        self.stop: Edge | None = None
        self.was_bound = False

    def take(self, decision: Decision) -> None:
        action = decision.action
        if action in ("stop", "resume", "prescribe", "accept", "forbid", "withdraw"):
            self.stop = decision.edge if action == "stop" else None
        if action == "accept":
            self.acceptances.setdefault(decision.edge.target_key, []).append(decision)
        elif action in ("prescribe", "forbid", "withdraw"):
            self._remove(self.acceptances, decision)
            overruled = self._remove(self.rulings, decision)
            self.rulings.setdefault(decision.edge.target_key, []).append(decision)
            was_mined = any(is_mined(edge) for edge in overruled)
            self._mined_left -= was_mined
            # Ruling out the last mined translation leaves those that people accepted as the only right ones.
            if action == "prescribe" or (was_mined and not self._mined_left and self.acceptances):
                self.was_bound = True

    def is_accepted_since(self, edge: Edge) -> bool:
        later = self.acceptances.get(edge.target_key, ())
        return any(self._same_word(acceptance.edge.term, edge.term) for acceptance in later) and not (
            edge.term.case_sensitive and all(edge.term.target != other.edge.term.target for other in later)
        )

    def shown(self) -> _Standing:
        """An acceptance stands in for a ban or a mined row, and adds nothing to what is right already."""
        shown = {
            key: [old for old in rulings if old.action == "prescribe" or not self.is_accepted_since(old.edge)]
            for key, rulings in self.rulings.items()
        }
        for key, acceptances in self.acceptances.items():
            rows = shown.setdefault(key, [])
            for new in reversed(acceptances):
                right = (old.edge.term for old in rows if old.action in ("prescribe", "accept"))
                if not any(self._same_word(term, new.edge.term) for term in right):
                    rows.append(new)
        return shown

    def best_first(self, standing: _Standing) -> list[Edge]:
        def order(decision: Decision) -> tuple[int, ...]:
            term = decision.edge.term
            if is_mined(decision.edge):
                return _STATUS_ORDER.index("admitted"), 2, term.rank, -term.count
            return _STATUS_ORDER.index(term.status), decision.is_imported, -self._places[decision.number]

        decisions = sorted((decision for same_key in standing.values() for decision in same_key), key=order)
        return [self._with_counts(decision.edge) for decision in decisions]

    def _remove(self, standing: _Standing, later: Decision) -> list[Edge]:
        key = later.edge.target_key
        earlier = standing.pop(key, [])
        overruled = [old for old in earlier if self._overrules(later, old)]
        if len(overruled) < len(earlier):
            standing[key] = [old for old in earlier if old not in overruled]
        return [old.edge for old in overruled]

    def _overrules(self, later: Decision, earlier: Decision) -> bool:
        new, old = later.edge.term, earlier.edge.term
        if later.number != earlier.number or is_mined(earlier.edge):
            return self._same_word(new, old)
        # The rows of one file are meant to stand together, unless one repeats another.
        return _spelling(new) == _spelling(old)

    def _with_counts(self, edge: Edge) -> Edge:
        mined, said = self._mined.get(edge.target_key), edge.term
        if mined is None or mined is edge or not self._same_word(said, mined.term):
            return edge
        term = replace(
            mined.term,
            source=said.source,
            target=said.target,
            status=said.status,
            case_sensitive=said.case_sensitive,
            type=said.type,
            origin=said.origin,
        )
        return replace(mined, term=term, decided=True)


def _spelling(term: Term) -> tuple[str, str]:
    if term.case_sensitive:
        return term.source, term.target
    return term.source.casefold(), term.target.casefold()
