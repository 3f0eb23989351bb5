"""The terms of one language pair in a graph: reading them, deciding on them, and replacing the mined ones."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from qelens.errors import GraphError, UsageError
from qelens.graph import tables
from qelens.graph.decisions import Action, Decision, Summary, action_of, checked, wording
from qelens.graph.entries import ranked
from qelens.graph.exports import exported
from qelens.graph.families import Family
from qelens.graph.importing import ImportReport, plan_import
from qelens.graph.packed import PackedRows, pack
from qelens.graph.pending import PendingQueue
from qelens.graph.rekeying import update_keys
from qelens.graph.rows import Build, Edge, LexiconWord, Side
from qelens.graph.store import Graph
from qelens.records import Languages, Term
from qelens.text.analysis import analyser_for

Table = Literal["mined", "decisions"]

_KEYS_AT_ONCE = 5000
# Readers go on until the changes outgrow this.
_KILOBYTES_CACHED_IN_A_BUILD = 64_000
# Drawn by chance, so that no other graph has the same. JSON and spreadsheets hold twelve digits exactly.
DECISION_NUMBERS = range(10**11, 10**12)
# A rebuild that leaves less than this share of the pairs or of the terms was probably given the wrong file.
_LEAST_SHARE_REBUILT = 0.25


class Terminology:
    def __init__(self, graph: Graph, languages: Languages, *, create: bool = False) -> None:
        self.graph = graph
        if create:
            graph.ensure_pair(languages)
        self.languages = graph.require_pair(*languages)
        self.source_analyser, self.target_analyser = map(analyser_for, self.languages)
        ((self._pair, keys_made_by),) = graph.query(
            "SELECT id, keys_made_by FROM pairs WHERE source_lang = ? AND target_lang = ?", self.languages
        )
        update_keys(graph, self._pair, self.languages, keys_made_by)
        self.pending = PendingQueue(graph, self._pair, self.source_analyser)

    @property
    def build(self) -> Build | None:
        ((record,),) = self.graph.query("SELECT build FROM pairs WHERE id = ?", [self._pair])
        return msgspec.json.decode(record, type=Build) if record else None

    def edges(self, side: Side, key: str) -> list[Edge]:
        """The mined rows with this key."""
        return self._mined(f"{side}_key = ?2", key)

    def decisions(self, side: Side, key: str) -> list[Decision]:
        """The log's lines with this key, oldest first."""
        return self._decisions(f"{side}_key = ?2", key)

    def family(self, source_key: str) -> Family:
        return Family(self.languages, self.edges("source", source_key), self.decisions("source", source_key))

    def packed(self, side: Side) -> PackedRows:
        parts = "SELECT buckets FROM packed WHERE pair = ? AND side = ? ORDER BY part"
        return PackedRows(part for (part,) in self.graph.query(parts, (self._pair, side)))

    def rows_up_to(self, table: Table, limit: int) -> int:
        """How many rows the pair has there, without counting past `limit`."""
        rows = f"SELECT 1 FROM {table} WHERE pair = ? LIMIT ?"
        return int(self.graph.query(f"SELECT count(*) FROM ({rows})", (self._pair, limit))[0][0])

    def keys_in(
        self, table: Table, side: Side, first: str = "", stop: str = "\U0010ffff", limit: int = -1
    ) -> list[str]:
        """Those in this range, in order."""
        rows = self.graph.query(
            f"SELECT DISTINCT {side}_key FROM {table} "
            f"WHERE pair = ? AND {side}_key >= ? AND {side}_key < ? ORDER BY 1 LIMIT ?",
            (self._pair, first, stop, limit),
        )
        return [key for (key,) in rows]

    def word(self, side: Side, key: str) -> LexiconWord | None:
        rows = self.graph.query(
            "SELECT count, unlinked, partners FROM words WHERE pair = ? AND side = ? AND key = ?",
            (self._pair, side, key),
        )
        return LexiconWord(rows[0][0], rows[0][1], msgspec.json.decode(rows[0][2])) if rows else None

    def lookup(self, source: str) -> list[Term]:
        """The translations of a source term in any inflection, best first."""
        return ranked(self.family(self.source_analyser.key(source)).rows())

    def lookup_translation(self, target: str) -> list[Term]:
        """The source terms that `target` is known to translate, commonest first."""
        key = self.target_analyser.key(target)
        edges = [*self.edges("target", key), *(line.edge for line in self.decisions("target", key))]
        terms = [
            replace(edge.term, rank=rank)
            for source_key in {edge.source_key for edge in edges}
            for rank, edge in enumerate(self.family(source_key).rows(), 1)
            if edge.target_key == key
        ]
        return sorted(terms, key=lambda term: (-term.count, term.source))

    def search(self, text: str, limit: int = 50) -> list[list[Term]]:
        """The entries with `text` in the source or in a translation: equal ones first, then the commonest."""
        source_key, target_key = self.source_analyser.key(text), self.target_analyser.key(text)
        has_text = (
            "pair = ?1 AND (instr(lower(source), lower(?2)) OR instr(lower(target), lower(?2)) "
            "OR instr(source_key, ?3) OR instr(target_key, ?4))"
        )
        rows = self.graph.query(
            f"SELECT source_key FROM (SELECT source_key, target_key, segments FROM mined WHERE {has_text} "
            f"UNION ALL SELECT source_key, target_key, 0 FROM decisions WHERE {has_text}) "
            "GROUP BY source_key ORDER BY max(source_key = ?3 OR target_key = ?4 AND ?4 != '') DESC, "
            "max(segments) DESC, source_key",
            (self._pair, text, source_key, target_key),
        )
        entries = (ranked(self.family(key).rows()) for (key,) in rows)
        return list(islice(filter(None, entries), limit))

    def terms(self) -> Iterator[Term]:
        """Every term as it now stands, with all that `import_terms` needs to make it again."""
        for family in self._families():
            yield from (exported(edge, rank) for rank, edge in enumerate(family.rows(), 1))

    def counts(self) -> dict[str, int]:
        """The terms, and their rows by who made them."""
        ((terms, mined),) = self.graph.query(
            "SELECT count(DISTINCT source_key), count(*) FROM mined WHERE pair = ?", [self._pair]
        )
        counts = Counter(terms=terms, mined=mined, imported=0, added=0, rejected=0)
        for (key,) in self.graph.query(
            "SELECT DISTINCT source_key FROM decisions WHERE pair = ?", [self._pair]
        ):
            family = self.family(key)
            rows = [edge.term for edge in family.rows()]
            counts.update(terms=bool(rows) - bool(family.mined), mined=-len(family.mined))
            counts.update("rejected" if term.status == "rejected" else term.origin for term in rows)
        return dict(counts)

    def add(self, term: Term, *, queued: str = "", number: int | None = None) -> int:
        """Record one person's decision, and give the number that undoes it.

        `queued` is the entry of the pending queue that it settles, if that is spelt otherwise. `number`
        is one of `DECISION_NUMBERS` that the graph does not have, for a caller that must know it beforehand.
        """
        said = Term(term.source, term.target, term.status, term.case_sensitive, term.type, "added")
        return self._decide(action_of(said), self._edge_of(said), queued, number)

    def reject(self, source: str, target: str = "") -> int:
        """Withdraw one translation or, with none given, stop checking the term."""
        return self.add(Term(source, target, "rejected"))

    def resume(self, source: str, *, number: int | None = None) -> int:
        """Check a stopped term again, as it was before."""
        edge = self._edge_of(Term(source, status="rejected", origin="added"))
        with self.graph.writing():
            entry = self.family(edge.source_key).entry(edge.term.source)
            if not (entry and entry.stopped):
                raise UsageError(f"“{source}” is not stopped, so there is nothing to resume.")
            return self._decide("resume", edge, number=number)

    def undo(self, decision: int) -> bool:
        """Take back one decision or one import. False if these terms have none of that number."""
        with self.graph.writing() as connection:
            undone = connection.execute(
                "DELETE FROM decisions WHERE number = ? AND pair = ? RETURNING id", (decision, self._pair)
            ).fetchall()
            if undone:
                self._mark_changed(b"undo %d" % min(undone))
        return bool(undone)

    def history(self, limit: int = 20) -> list[Summary]:
        """The latest decisions that can be undone, newest first."""
        rows = self.graph.query(
            f"SELECT {tables.DECISION_COLUMNS}, min(id), total(action != 'dequeue') > 1, "
            "count(DISTINCT source_key) FROM decisions WHERE pair = ? AND number NOT NULL "
            "GROUP BY number ORDER BY min(id) DESC LIMIT ?",
            (self._pair, limit),
        )
        history = []
        for *row, _, has_several, terms in rows:
            first = tables.decision_from(tuple(row))
            number, term = row[0], first.edge.term
            if has_several or first.is_imported:
                history.append(Summary(number, "import", terms=terms))
            else:
                history.append(Summary(number, first.action, term.source, term.target))
        return history

    def import_terms(
        self, terms: Iterable[Term], *, replace: bool = False, only_new: bool = False
    ) -> ImportReport:
        """Store a glossary as one decision. With `replace`, imported terms that it lacks are dropped.

        With `only_new`, what people have decided since the last import stands wherever the rows are the same.
        """
        edges = [self._edge_of(term) for term in terms]
        with self.graph.writing():
            is_empty = not self._keys("1", 1)
            family = (lambda _: Family(self.languages, [], [])) if is_empty else self.family
            earlier = self.graph.query(
                "SELECT DISTINCT source_key FROM decisions WHERE pair = ?", [self._pair]
            )
            lines, report = plan_import(
                self._new_number(),
                edges,
                family,
                [key for (key,) in earlier],
                replace_all=replace,
                only_new=only_new,
            )
            self._log(lines)
        return report

    def check_rebuild(self, *, segments: int, terms: int | None = None) -> None:
        """Refuse a build that would throw most of the last one away. Ask as soon as either size is known."""
        old = self.build
        if old is None:
            return
        for name, before, after in (("pairs", old.segments, segments), ("terms", old.terms, terms)):
            if old.terms and after is not None and after < _LEAST_SHARE_REBUILT * before:
                raise GraphError(
                    f"{self.graph.path}: was built with {before:,} {name}, and this build has {after:,}. "
                    "A build replaces every mined term, so give it the whole memory, or add --force. "
                    "The graph is as it was."
                )

    def replace_mined(
        self,
        edges: Iterable[Edge],
        words: Iterable[tuple[Side, str, LexiconWord]],
        build: Build | None,
        *,
        force: bool = False,
    ) -> None:
        """Swap everything mined for a new build, in one step. Decisions stay."""
        rows = list(map(tables.mined_row, edges))
        digest = hashlib.sha256(msgspec.msgpack.encode(rows))
        with self.graph.writing() as connection:
            if build and not force:
                self.check_rebuild(segments=build.segments, terms=build.terms)
            connection.execute(f"PRAGMA cache_size = -{_KILOBYTES_CACHED_IN_A_BUILD}")
            connection.execute("DELETE FROM mined WHERE pair = ?", [self._pair])
            connection.execute("DELETE FROM words WHERE pair = ?", [self._pair])
            connection.executemany(tables.INSERT_MINED.format(pair=self._pair), rows)
            pack(connection, self._pair, rows)
            connection.executemany(
                "INSERT OR IGNORE INTO words VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (self._pair, side, key, word.count, word.unlinked, msgspec.json.encode(word.partners))
                    for side, key, word in words
                ),
            )
            self._mark_changed(digest.digest())
            self.record_build(build)

    def record_build(self, build: Build | None) -> None:
        record = msgspec.json.encode(build)
        with self.graph.writing() as connection:
            connection.execute(
                "UPDATE pairs SET build = ? WHERE id = ?", (build and record.decode(), self._pair)
            )
            self._mark_changed(record)

    def _decide(self, action: Action, edge: Edge, queued: str = "", number: int | None = None) -> int:
        with self.graph.writing():
            number = number or self._new_number()
            settled = [queued] if queued else []
            may_settle = action in ("accept", "prescribe") and not queued
            if may_settle and not self._keys("source_key = ?2", 1, edge.source_key):
                settled = self.pending.cut_otherwise(edge.source_key)
            dequeued = [self._edge_of(Term(source, status="rejected", origin="added")) for source in settled]
            self._log([Decision(number, action, edge), *(Decision(number, "dequeue", e) for e in dequeued)])
        return number

    def _new_number(self) -> int:
        import secrets

        while True:
            number = secrets.choice(DECISION_NUMBERS)
            if not self.graph.query("SELECT 1 FROM decisions WHERE number = ?", [number]):
                return number

    def _log(self, lines: Sequence[Decision]) -> None:
        if not lines:
            return
        with self.graph.writing() as connection:
            connection.executemany(
                tables.INSERT_DECISION, (tables.decision_row(self._pair, line) for line in lines)
            )
            self._mark_changed(msgspec.msgpack.encode([(line.action, line.edge) for line in lines]))

    def _mined(self, condition: str, *values: str) -> list[Edge]:
        rows = self.graph.query(
            f"SELECT {tables.MINED_COLUMNS} FROM mined WHERE pair = ?1 AND {condition} ORDER BY +id",
            (self._pair, *values),
        )
        return list(map(tables.mined_from, rows))

    def _decisions(self, condition: str, *values: str) -> list[Decision]:
        rows = self.graph.query(
            f"SELECT {tables.DECISION_COLUMNS} FROM decisions WHERE pair = ?1 AND {condition} ORDER BY +id",
            (self._pair, *values),
        )
        return list(map(tables.decision_from, rows))

    def _keys(self, condition: str, limit: int, *values: str) -> list[str]:
        rows = self.graph.query(
            f"SELECT source_key FROM mined WHERE pair = ?1 AND {condition} UNION "
            f"SELECT source_key FROM decisions WHERE pair = ?1 AND {condition} ORDER BY 1 LIMIT {limit}",
            (self._pair, *values),
        )
        return [key for (key,) in rows]

    def _families(self) -> Iterator[Family]:
        """Read some at a time, so that writers are not held up."""
        keys = self._keys("1", _KEYS_AT_ONCE)
        while keys:
            families = {key: Family(self.languages, [], []) for key in keys}
            between = "source_key BETWEEN ?2 AND ?3", keys[0], keys[-1]
            for edge in self._mined(*between):
                if edge.source_key in families:
                    families[edge.source_key].mined.append(edge)
            for decision in self._decisions(*between):
                if decision.edge.source_key in families:
                    families[decision.edge.source_key].decisions.append(decision)
            yield from families.values()
            keys = self._keys("source_key > ?2", _KEYS_AT_ONCE, keys[-1])

    def _edge_of(self, term: Term) -> Edge:
        term = checked(term)
        keys = self.source_analyser.key(term.source), self.target_analyser.key(wording(term))
        return Edge(term, *keys, decided=True)

    def _mark_changed(self, change: bytes) -> None:
        stamp = hashlib.sha256(f"{self.graph.stamp} {self.languages}".encode() + change).hexdigest()[:12]
        self.graph.query("UPDATE state SET revision = revision + 1, stamp = ?", [stamp])


def known_terms(terminologies: Sequence[Terminology], source: str) -> list[Term]:
    """What holds for a source term, best translation first. A later graph overrules an earlier one."""
    key = terminologies[0].source_analyser.key(source)
    edges = [edge for each in terminologies for edge in each.edges("source", key)]
    decisions = [line for each in terminologies for line in each.decisions("source", key)]
    entry = Family(terminologies[0].languages, edges, decisions).entry(source)
    return ranked(entry.rows) if entry else []


def check_rebuild(path: Path, languages: Languages, segments: int) -> None:
    """Say before the long part of a build that it would throw most of the graph at `path` away."""
    if path.exists():
        with Graph(path, create=True) as graph:
            if pair := graph.same_pair(languages):
                Terminology(graph, pair).check_rebuild(segments=segments)
