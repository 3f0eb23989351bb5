"""From the rows of a glossary or an export to lines of the log, with a count of what they change."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from qelens.graph.decisions import Decision, action_of
from qelens.graph.entries import Entry, is_mined
from qelens.graph.exports import has_counts, is_edited, with_statistics
from qelens.graph.families import Family
from qelens.graph.rows import Edge
from qelens.records import Origin, Term

# An export lists a term best first. Replayed in this order, its rows give the same term again.
_ORDER = ("carry", "omit", "forbid", "withdraw", "prescribe", "accept", "stop")


class ImportReport(NamedTuple):
    """Counts of terms."""

    # The graph lacked them; had them otherwise; had them as the file does.
    added: int
    replaced: int
    left: int
    # They were imported earlier, and the file lacks them.
    kept: int
    dropped: int
    # None if nothing changed, so that there is nothing to undo.
    decision: int | None


def plan_import(
    number: int,
    edges: Iterable[Edge],
    family_of: Callable[[str], Family],
    imported_keys: Iterable[str],
    *,
    replace_all: bool,
    only_new: bool,
) -> tuple[list[Decision], ImportReport]:
    """With `only_new`, a term that was imported just so before is left to what people have decided since."""
    by_key: dict[str, list[Edge]] = {key: [] for key in imported_keys}
    for edge in edges:
        by_key.setdefault(edge.source_key, []).append(edge)
    lines: list[Decision] = []
    counts: Counter[str] = Counter()
    for key, rows in by_key.items():
        before = family_of(key)
        if len(rows) == 1 and not (before.mined or before.decisions or has_counts(rows[0].term)):
            # Most of a large glossary.
            lines.append(_line(number, rows[0]))
            counts["added"] += 1
            continue
        new = _lines(number, rows, before)
        if only_new and _is_repeat(new, before):
            new = []
        if replace_all:
            new = [*_drops(number, before), *new]
        outcomes = list(_outcomes(rows, before, new, "dropped" if replace_all else "kept"))
        counts.update(outcomes)
        # A copy of what the graph has mined would outlive the next build.
        if set(outcomes) - {"left"} or any(line.action != "carry" for line in new):
            lines += new
    if not (counts["added"] or counts["replaced"] or counts["dropped"]):
        lines = []
    totals = {name: counts[name] for name in ImportReport._fields[:-1]}
    return lines, ImportReport(**totals, decision=number if lines else None)


def _lines(number: int, rows: list[Edge], before: Family) -> list[Decision]:
    """What the file says of one family."""
    carried, untouched, lines = [], [], []
    for row in rows:
        term = row.term
        is_counted = has_counts(term) and not is_edited(term)
        if is_counted and term.target:
            status = term.status if is_mined(row) and term.status == "preferred" else "admitted"
            mined = replace(term, origin="mined", status=status, case_sensitive=False)
            carried.append(with_statistics(replace(row, term=mined)))
        if is_counted and is_mined(row) and term.status in ("preferred", "admitted"):
            untouched.append(row)
        else:
            lines.append(_line(number, row))
    # Once a person has edited one of a term's rows, all of them are that person's word.
    edited = {line.edge.term.source for line in lines if line.is_imported and line.action == "prescribe"}
    lines += [_line(number, row) for row in untouched if row.term.source in edited]
    if carried and not edited and (entry := before.entry(carried[0].term.source)):
        listed = {row.target_key for row in rows}
        omitted = [edge for edge in entry.accepted if is_mined(edge) and edge.target_key not in listed]
        lines += [Decision(number, "omit", edge) for edge in omitted]
    lines += [Decision(number, "carry", edge) for edge in carried]
    return sorted(lines, key=_place)


def _place(line: Decision) -> tuple[bool, bool, int]:
    # Of a glossary's own rows, the later stands.
    is_plain = line.edge.term.origin == "imported" and line.action != "stop"
    return line.action == "stop", not line.is_imported, len(_ORDER) if is_plain else _ORDER.index(line.action)


def _line(number: int, row: Edge) -> Decision:
    """The row without its counts, which belong to the memory."""
    term = row.term
    origin: Origin = "added" if term.origin == "added" else "imported"
    said = Term(term.source, term.target, term.status, term.case_sensitive, term.type, origin)
    return Decision(number, action_of(said), Edge(said, row.source_key, row.target_key, decided=True))


def _drops(number: int, family: Family) -> list[Decision]:
    terms = {
        Term(line.edge.term.source, case_sensitive=line.edge.term.case_sensitive): line.edge.source_key
        for line in family.decisions
        if line.is_imported and line.action != "drop"
    }
    return [Decision(number, "drop", Edge(term, key, "", decided=True)) for term, key in terms.items()]


def _is_repeat(lines: list[Decision], family: Family) -> bool:
    imported = [line for line in family.decisions if line.is_imported]
    last = [line for line in imported if line.number == imported[-1].number and line.action != "drop"]
    return {line.edge.term for line in lines} == {line.edge.term for line in last}


def _outcomes(rows: list[Edge], before: Family, lines: list[Decision], lacking: str) -> Iterator[str]:
    sources = _terms(rows)
    if not (before.mined or before.decisions):
        yield from ["added"] * len(sources)
        return
    after = Family(before.languages, before.mined, [*before.decisions, *lines])
    for source in sources:
        old = before.entry(source)
        yield (
            "added" if old is None else "left" if _effect(old) == _effect(after.entry(source)) else "replaced"
        )
    in_file = {before.entry(source) for source in sources}
    files_only = Family(before.languages, [], [line for line in before.decisions if line.is_imported])
    yield from (lacking for source in _terms(files_only.rows()) if before.entry(source) not in in_file)


def _terms(rows: Iterable[Edge]) -> list[str]:
    terms = [row.term for row in rows]
    return list({t.source if t.case_sensitive else t.source.casefold(): t.source for t in terms}.values())


def _effect(entry: Entry | None) -> object:
    if entry is None:
        return None
    rows = [
        (edge.term.target, edge.term.status, edge.term.origin, edge.term.case_sensitive)
        for edge in entry.rows
    ]
    return rows, entry.type, entry.binding
