"""A graph file, and the language pairs in it."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from qelens.errors import GraphError, UsageError
from qelens.graph import schema
from qelens.graph.database import transaction
from qelens.records import Languages
from qelens.text.languages import closest_tags, narrower_tag, normalise_tag


class Graph:
    """One SQLite file, safe to share between threads and between processes."""

    def __init__(self, path: str | Path | None, *, create: bool = False) -> None:
        """With no path, the graph lives in memory."""
        self.path = None if path is None else Path(path)
        self._connection = schema.connect(self.path, create=create or path is None)
        self._lock = threading.RLock()
        self._is_copy = False
        try:
            self._upgrade()
        except BaseException:
            self.close()
            raise

    @staticmethod
    def check_destination(path: Path) -> None:
        """Say before a long build, not after it, that a graph cannot be written at `path`."""
        if path.exists():
            Graph(path, create=True).close()
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if not (folder.is_dir() and is_writable(folder) and (not path.exists() or is_writable(path))):
            raise GraphError(f"{path}: cannot be written. Check the folder and its permissions.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker gets the content, since it may be on another machine.
        with self._lock:
            return _from_bytes, (self._connection.serialize(),)

    @property
    def revision(self) -> int:
        """Rises with every change that can move a score."""
        return int(self.query("SELECT revision FROM state")[0][0])

    @property
    def stamp(self) -> str:
        """Names the content, for signatures: the same builds and decisions give the same stamp."""
        return str(self.query("SELECT stamp FROM state")[0][0])

    @property
    def pairs(self) -> list[Languages]:
        return self.query("SELECT source_lang, target_lang FROM pairs ORDER BY id")

    def find_pair(self, source_lang: str | None = None, target_lang: str | None = None) -> Languages | None:
        """The stored pair that these tags mean. Either may be left out where that leaves one pair."""
        pairs = self.pairs
        wanted = [normalise_tag(tag) if tag else None for tag in (source_lang, target_lang)]
        for narrowing in (False, True):
            for side, tag in enumerate(wanted):
                if tag and narrowing:
                    closest = closest_tags(tag, (pair[side] for pair in pairs))
                    pairs = [pair for pair in pairs if pair[side] in closest]
                elif tag:
                    pairs = [pair for pair in pairs if closest_tags(tag, [pair[side]])]
        if len(pairs) > 1:
            raise UsageError(
                f"{self.path}: holds {_listed(pairs)}. Choose one with --source-lang and --target-lang."
            )
        return pairs[0] if pairs else None

    def require_pair(self, source_lang: str | None = None, target_lang: str | None = None) -> Languages:
        pair = self.find_pair(source_lang, target_lang)
        if pair is None:
            raise GraphError(
                f"{self.path}: has no terms for {source_lang or 'any'} to {target_lang or 'any'}; it holds "
                f"{_listed(self.pairs)}. Check --source-lang and --target-lang, or build this pair into it."
            )
        return pair

    def same_pair(self, languages: Languages) -> Languages | None:
        """The one stored pair that is `languages` under vaguer or more exact tags."""
        same = self._merged(languages)
        return languages if languages in same else next(iter(same)) if len(same) == 1 else None

    def ensure_pair(self, languages: Languages, *, apart: bool = False) -> None:
        """Make the pair, unless the graph has it under vaguer or more exact tags. It keeps the more exact.

        `apart` is for a project that has both `pt` and `pt-BR`: only the same tags are then the same pair.
        """
        with self.writing() as connection:
            same = {old: new for old, new in self._merged(languages).items() if not apart or old == languages}
            if not same:
                connection.execute("INSERT INTO pairs VALUES (NULL, ?, ?, '', NULL)", languages)
            elif len(same) == 1:
                ((old, new),) = same.items()
                connection.execute(
                    "UPDATE pairs SET (source_lang, target_lang) = (?, ?) "
                    "WHERE (source_lang, target_lang) = (?, ?)",
                    (*new, *old),
                )

    def query(self, statement: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            try:
                return self._connection.execute(statement, parameters).fetchall()
            except sqlite3.Error:
                with schema.explaining_errors(self.path):
                    raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """The block sees one state, and locks the file once rather than for each query. Writers wait."""
        with self._lock:
            self.query("SAVEPOINT reading")
            try:
                yield
            finally:
                if self._connection.in_transaction:
                    self.query("RELEASE reading")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is stored, or none of it. Blocks may nest."""
        with self._lock, schema.explaining_errors(self.path):
            if self._connection.in_transaction:
                yield self._connection
            else:
                with transaction(self._connection):
                    yield self._connection

    @contextmanager
    def updating(self) -> Iterator[sqlite3.Connection]:
        """As `writing`, for bringing an old graph up to date. A read-only file is updated in memory only."""
        with self._lock, schema.explaining_errors(self.path):
            if self.path and not self._is_copy and not all(map(is_writable, (self.path, self.path.parent))):
                copy = schema.connect(None, create=True)
                self._connection.backup(copy)
                self._connection.close()
                self._connection, self._is_copy = copy, True
            self._connection.execute("PRAGMA query_only = 0")
            try:
                with self.writing() as connection:
                    yield connection
            finally:
                # A decision stored in the copy would be confirmed, and then lost.
                self._connection.execute(f"PRAGMA query_only = {self._is_copy:d}")

    def _upgrade(self) -> None:
        with schema.explaining_errors(self.path):
            if schema.is_current(self._connection):
                return
        with self.updating() as connection:
            schema.upgrade(connection)
        if not self._is_copy:
            import logging

            logging.getLogger("qelens").warning(
                "%s: upgraded to graph format %d, which qelens 0.1 cannot open.",
                self.path,
                schema.FORMAT_VERSION,
            )

    def _merged(self, languages: Languages) -> dict[Languages, tuple[str | None, ...]]:
        merged = {pair: tuple(map(narrower_tag, pair, languages)) for pair in self.pairs}
        return {pair: tags for pair, tags in merged.items() if all(tags)}


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK)


def _from_bytes(content: bytes) -> Graph:
    graph = Graph(None)
    graph._connection.deserialize(content)
    return graph


def _listed(pairs: list[Languages]) -> str:
    return ", ".join(f"{source} to {target}" for source, target in pairs) or "no language pair"
