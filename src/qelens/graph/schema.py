"""The graph file: its tables, its format version, and opening it safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qelens.errors import GraphError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"qlns")
# Long enough to wait out the one transaction in which a large build writes its terms.
_SECONDS_TO_WAIT_FOR_LOCK = 120

_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE state (revision INTEGER NOT NULL, stamp TEXT NOT NULL);
INSERT INTO state VALUES (0, 'empty');
CREATE TABLE pairs (
    id INTEGER PRIMARY KEY,
    source_lang TEXT NOT NULL,
    target_lang TEXT NOT NULL,
    keys_made_by TEXT NOT NULL,
    build TEXT,
    UNIQUE (source_lang, target_lang)
);
CREATE TABLE terms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pair INTEGER NOT NULL,
    decided INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    target_segments INTEGER NOT NULL,
    target_reliability REAL,
    variety REAL NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    status TEXT NOT NULL,
    case_sensitive INTEGER NOT NULL,
    type TEXT,
    origin TEXT NOT NULL,
    rank INTEGER NOT NULL,
    count INTEGER NOT NULL,
    segments INTEGER NOT NULL,
    reliability REAL,
    example_source TEXT,
    example_translation TEXT
);
CREATE INDEX terms_by_source ON terms (pair, source_key);
CREATE INDEX terms_by_target ON terms (pair, target_key);
CREATE TABLE words (
    pair INTEGER NOT NULL,
    side TEXT NOT NULL,
    key TEXT NOT NULL,
    count INTEGER NOT NULL,
    unlinked REAL NOT NULL,
    partners BLOB NOT NULL,
    PRIMARY KEY (pair, side, key)
) WITHOUT ROWID;
CREATE TABLE pending (
    pair INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    source TEXT NOT NULL,
    count INTEGER NOT NULL,
    suggestion TEXT,
    example_source TEXT NOT NULL,
    example_translation TEXT NOT NULL,
    PRIMARY KEY (pair, source_key)
)
"""


def connect(path: Path | None, *, create: bool) -> sqlite3.Connection:
    """Open a graph, or with no path make one in memory. Any other kind of file is left untouched."""
    if path and (path.is_dir() or not (create or path.exists())):
        raise GraphError(f"{path}: no such graph file. Make one with `qelens graph build` or `graph import`.")
    if path and create:
        path.parent.mkdir(parents=True, exist_ok=True)
    with explaining_errors(path):
        connection = sqlite3.connect(
            path or ":memory:", _SECONDS_TO_WAIT_FOR_LOCK, isolation_level=None, check_same_thread=False
        )
        try:
            _prepare(connection, path, create)
        except BaseException:
            connection.close()
            raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


@contextmanager
def explaining_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_NOTADB":
            raise _not_a_graph(path) from error
        if name.startswith("SQLITE_CORRUPT"):
            raise GraphError(f"{path}: the graph is damaged. Restore a copy, or build a new one.") from error
        raise GraphError(f"{path}: {error}. The graph is as it was.") from error


def _prepare(connection: sqlite3.Connection, path: Path | None, create: bool) -> None:
    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchone()[0])

    if create and pragma("page_count") == 0:
        with transaction(connection):
            # Another process may have made it while this one waited for the lock.
            for statement in _SCHEMA.split(";") if pragma("application_id") == 0 else ():
                connection.execute(statement)
    if pragma("application_id") != _APPLICATION_ID:
        raise _not_a_graph(path)
    if (version := pragma("user_version")) > FORMAT_VERSION:
        raise GraphError(
            f"{path}: has graph format {version}, and this qelens reads up to {FORMAT_VERSION}. "
            "Upgrade qelens."
        )


def _not_a_graph(path: Path | None) -> GraphError:
    return GraphError(
        f"{path}: is not a qelens graph. A graph comes from `qelens graph build` or `graph import`; "
        "a glossary goes with --glossary."
    )
