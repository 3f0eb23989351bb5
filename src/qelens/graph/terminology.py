"""The terms of one language pair in a graph: reading them, deciding on them, and replacing the mined ones."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal

import msgspec
from msgspec.structs import astuple, replace

from qelens.errors import InputError
from qelens.graph.entries import is_mined, resolve
from qelens.graph.lexicon_keys import extend_lexicon
from qelens.graph.rows import Build, Edge, LexiconWord, Pending
from qelens.graph.store import Graph, is_writable
from qelens.parallel import chunked
from qelens.records import Languages, Status, Term
from qelens.text.analysis import analyser_for

Side = Literal["source", "target"]

LONGEST_TERM = 500
_EDGE_COLUMNS = ", ".join([*Edge.__struct_fields__[1:], *Term.__struct_fields__])
_EDGE_WIDTH = len(Edge.__struct_fields__) - 1
_EDGE_VALUES = ", ?" * (_EDGE_WIDTH + len(Term.__struct_fields__))
_INSERT_EDGE = f"INSERT INTO terms (pair, {_EDGE_COLUMNS}) VALUES (?{_EDGE_VALUES})"
_PAGE = 5000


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
        signature = f"{self.source_analyser.signature} {self.target_analyser.signature}"
        if keys_made_by != signature:
            self._remake_keys(signature)

    @property
    def build(self) -> Build | None:
        ((record,),) = self.graph.query("SELECT build FROM pairs WHERE id = ?", [self._pair])
        return msgspec.json.decode(record, type=Build) if record else None

    def edges(self, side: Side, key: str) -> list[Edge]:
        return self._select(f"{side}_key = ? ORDER BY id", key)

    def keys_from(self, side: Side, key: str, limit: int) -> list[str]:
        """`key` and the longer keys that start with it: one branch of a trie that is never loaded whole."""
        rows = self.graph.query(
            f"SELECT DISTINCT {side}_key FROM terms WHERE pair = ? AND {side}_key >= ? AND {side}_key < ? "
            f"ORDER BY {side}_key LIMIT ?",
            # `!` is the character after the space.
            (self._pair, key, f"{key}!", limit),
        )
        return [found for (found,) in rows]

    def word(self, side: Side, key: str) -> LexiconWord | None:
        rows = self.graph.query(
            "SELECT count, unlinked, partners FROM words WHERE pair = ? AND side = ? AND key = ?",
            (self._pair, side, key),
        )
        return LexiconWord(rows[0][0], rows[0][1], msgspec.json.decode(rows[0][2])) if rows else None

    def lookup(self, source: str) -> list[Term]:
        """The translations of a source term in any inflection, best first."""
        return _ranked(self.edges("source", self.source_analyser.key(source)))

    def lookup_translation(self, target: str) -> list[Term]:
        """The source terms that `target` is known to translate, commonest first."""
        key = self.target_analyser.key(target)
        terms = [
            term
            for source_key in {edge.source_key for edge in self.edges("target", key)}
            for term in _ranked(self.edges("source", source_key))
            if self.target_analyser.key(term.target) == key
        ]
        return sorted(terms, key=lambda term: (-term.count, term.source))

    def search(self, text: str, limit: int = 50) -> list[list[Term]]:
        """The entries with `text` in the source or in a translation: equal ones first, then the commonest."""
        source_key, target_key = self.source_analyser.key(text), self.target_analyser.key(text)
        rows = self.graph.query(
            "SELECT source_key FROM terms WHERE pair = ?1 AND (instr(lower(source), lower(?2)) "
            "OR instr(lower(target), lower(?2)) OR instr(source_key, ?3) OR instr(target_key, ?4)) "
            "GROUP BY source_key ORDER BY max(source_key = ?3 OR target_key = ?4 AND ?4 != '') DESC, "
            "max(segments) DESC, source_key LIMIT ?5",
            (self._pair, text, source_key, target_key, limit),
        )
        return [_ranked(self.edges("source", key)) for (key,) in rows]

    def terms(self) -> Iterator[Term]:
        """Every term as it now stands, read a page at a time so that writers are not held up."""
        edges = self.edges("source", "")
        after = ""
        while True:
            for _, group in groupby(edges, attrgetter("source_key")):
                yield from _ranked(list(group))
            edges = self._select(
                "source_key IN (SELECT source_key FROM terms WHERE pair = ?1 AND source_key > ?2 "
                f"ORDER BY source_key LIMIT {_PAGE}) ORDER BY source_key, id",
                after,
            )
            if not edges:
                return
            after = edges[-1].source_key

    def counts(self) -> dict[str, int]:
        ((terms, mined, imported, added, rejected),) = self.graph.query(
            "SELECT count(DISTINCT source_key), total(origin = 'mined'), total(origin = 'imported'), "
            "total(origin = 'added' AND status != 'rejected'), "
            "total(origin = 'added' AND status = 'rejected') FROM terms WHERE pair = ?",
            [self._pair],
        )
        counts = {"terms": terms, "mined": mined, "imported": imported, "added": added, "rejected": rejected}
        return {name: int(count) for name, count in counts.items()}

    def add(self, term: Term) -> int:
        """Record one person's decision. The number that comes back can undo it."""
        edge = self._edge_of(replace(term, origin="added"))
        with self.graph.writing() as connection:
            decision = connection.execute(_INSERT_EDGE, self._row(edge)).lastrowid
            self._mark_changed(connection, msgspec.json.encode(edge))
        return decision or 0

    def reject(self, source: str, target: str = "") -> int:
        """Withdraw one translation or, with none given, stop checking the term."""
        status: Status = "rejected"
        return self.add(Term(source, target, status))

    def undo(self, decision: int) -> bool:
        with self.graph.writing() as connection:
            undone = connection.execute(
                "DELETE FROM terms WHERE id = ? AND pair = ? AND origin = 'added'", (decision, self._pair)
            ).rowcount
            if undone:
                self._mark_changed(connection, b"undo %d" % decision)
        return bool(undone)

    def import_terms(self, terms: Iterable[Term]) -> None:
        """Store a glossary. Importing the same rows again changes nothing."""
        edges = [self._edge_of(term) for term in terms]
        with self.graph.writing() as connection:
            for edge in edges:
                if not self._holds(edge):
                    connection.execute(_INSERT_EDGE, self._row(edge))
            self._mark_changed(connection, msgspec.json.encode(edges))

    def replace_mined(
        self, edges: Iterable[Edge], words: Iterable[tuple[Side, str, LexiconWord]], build: Build | None
    ) -> None:
        """Swap everything mined for a new build, in one step. Decisions stay."""
        digest = hashlib.sha256(msgspec.json.encode(build))
        with self.graph.writing() as connection:
            connection.execute("DELETE FROM terms WHERE pair = ? AND NOT decided", [self._pair])
            connection.execute("DELETE FROM words WHERE pair = ?", [self._pair])
            for rows in chunked(map(self._row, edges), _PAGE):
                digest.update(msgspec.msgpack.encode(rows))
                connection.executemany(_INSERT_EDGE, rows)
            connection.executemany(
                "INSERT OR IGNORE INTO words VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (self._pair, side, key, word.count, word.unlinked, msgspec.json.encode(word.partners))
                    for side, key, word in words
                ),
            )
            record = build and msgspec.json.encode(build).decode()
            connection.execute("UPDATE pairs SET build = ? WHERE id = ?", (record, self._pair))
            self._mark_changed(connection, digest.digest())

    def record_unknown(self, seen: Iterable[Pending]) -> None:
        """Count unknown terms into the queue. Each keeps its first example and its first suggestion."""
        with self.graph.writing() as connection:
            connection.executemany(
                "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                "count = count + excluded.count, suggestion = coalesce(suggestion, excluded.suggestion)",
                ((self._pair, self.source_analyser.key(term.source), *astuple(term)) for term in seen),
            )

    def pending(self, limit: int | None = None) -> list[Pending]:
        """The queue, commonest first. A term leaves it as soon as the graph knows anything of it."""
        rows = self.graph.query(
            f"SELECT {', '.join(Pending.__struct_fields__)} FROM pending WHERE pair = ?1 AND NOT EXISTS "
            "(SELECT 1 FROM terms WHERE pair = ?1 AND source_key = pending.source_key) "
            "ORDER BY count DESC, source_key LIMIT ?2",
            (self._pair, -1 if limit is None else limit),
        )
        return [Pending(*row) for row in rows]

    def _select(self, condition: str, value: str) -> list[Edge]:
        rows = self.graph.query(
            f"SELECT {_EDGE_COLUMNS} FROM terms WHERE pair = ?1 AND {condition}", (self._pair, value)
        )
        return [_edge_from(row) for row in rows]

    def _row(self, edge: Edge) -> tuple[Any, ...]:
        return (self._pair, *astuple(edge)[1:], *astuple(edge.term))

    def _edge_of(self, term: Term) -> Edge:
        term = replace(term, source=term.source.strip(), target=term.target.strip())
        if max(len(term.source), len(term.target)) > LONGEST_TERM:
            raise InputError(
                f"The term {term.source[:40]!r} has a side longer than {LONGEST_TERM} characters."
            )
        if not term.source and not (term.status == "forbidden" and term.target):
            raise InputError(f"The translation {term.target!r} has no source term. Give one.")
        if not term.target and term.status not in ("do-not-translate", "rejected"):
            raise InputError(
                f"The term {term.source!r} has no translation. Give one, or mark it do-not-translate."
            )
        target = term.target or (term.source if term.status == "do-not-translate" else "")
        return Edge(
            term, self.source_analyser.key(term.source), self.target_analyser.key(target), decided=True
        )

    def _holds(self, edge: Edge) -> bool:
        """Whether importing `edge` would say nothing new, or undo a later decision with an old row."""
        identity = attrgetter("source", "target", "status", "case_sensitive", "type", "origin")
        same_translation = [
            stored
            for stored in self.edges("source", edge.source_key)
            if stored.term.target == edge.term.target and stored.term.source == edge.term.source
        ]
        if is_mined(edge):
            return bool(same_translation)
        alike = [stored.term for stored in same_translation if stored.term.origin == edge.term.origin]
        return bool(alike) and identity(alike[-1]) == identity(edge.term)

    def _mark_changed(self, connection: sqlite3.Connection, change: bytes) -> None:
        stamp = hashlib.sha256(f"{self.graph.stamp} {self.languages}".encode() + change).hexdigest()[:12]
        connection.execute("UPDATE state SET revision = revision + 1, stamp = ?", [stamp])

    def _remake_keys(self, signature: str) -> None:
        """Keys depend on the lemmatiser's version. When that changes they are made again from the text."""
        if self.graph.path and not all(map(is_writable, (self.graph.path, self.graph.path.parent))):
            self.graph.detach()
        with self.graph.writing() as connection:
            connection.create_function("source_key_of", 1, self.source_analyser.key)
            connection.create_function("target_key_of", 1, self.target_analyser.key)
            connection.execute(
                "UPDATE terms SET source_key = source_key_of(source), target_key = target_key_of("
                "CASE WHEN status = 'do-not-translate' AND target = '' THEN source ELSE target END) "
                "WHERE pair = ?",
                [self._pair],
            )
            connection.execute(
                "UPDATE OR IGNORE pending SET source_key = source_key_of(source) WHERE pair = ?", [self._pair]
            )
            extend_lexicon(connection, self._pair, (self.source_analyser, self.target_analyser))
            connection.execute("UPDATE pairs SET keys_made_by = ? WHERE id = ?", (signature, self._pair))


def _edge_from(row: tuple[Any, ...]) -> Edge:
    source, target, status, case_sensitive, *rest = row[_EDGE_WIDTH:]
    return Edge(Term(source, target, status, bool(case_sensitive), *rest), *row[:_EDGE_WIDTH])


def _ranked(edges: list[Edge]) -> list[Term]:
    return resolve(edges).ranked_terms() if edges else []
