"""The graph file: its format version, and opening it safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qelens.errors import GraphError
from qelens.graph.database import create_tables, open_database, pragma
from qelens.graph.migration import from_format_1, from_format_2
from qelens.graph.tables import TABLES

FORMAT_VERSION = 3
_APPLICATION_ID = int.from_bytes(b"qlns")
# Long enough to wait out the one transaction in which a large build writes its terms.
_SECONDS_TO_WAIT_FOR_LOCK = 120

_SCHEMA = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; {TABLES}"


def connect(path: Path | None, *, create: bool) -> sqlite3.Connection:
    """Open a graph, or with no path make one in memory. Any other kind of file is left untouched."""
    if path and (path.is_dir() or not (create or path.exists())):
        raise GraphError(f"{path}: no such graph file. Make one with `qelens graph build` or `graph import`.")
    if path and create:
        path.parent.mkdir(parents=True, exist_ok=True)
    with explaining_errors(path):
        return open_database(path, _SECONDS_TO_WAIT_FOR_LOCK, lambda opened: _prepare(opened, path, create))


def is_current(connection: sqlite3.Connection) -> bool:
    return pragma(connection, "user_version") == FORMAT_VERSION


def upgrade(connection: sqlite3.Connection) -> None:
    """Call it inside a transaction, so that a crash leaves the old graph whole."""
    # Another process may have done it while this one waited for the lock.
    for migrate in (from_format_1, from_format_2)[pragma(connection, "user_version") - 1 :]:
        migrate(connection)
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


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
    if create and pragma(connection, "page_count") == 0:
        create_tables(connection, _SCHEMA)
    if pragma(connection, "application_id") != _APPLICATION_ID:
        raise _not_a_graph(path)
    if (version := pragma(connection, "user_version")) > FORMAT_VERSION:
        raise GraphError(
            f"{path}: has graph format {version}, and this qelens reads up to {FORMAT_VERSION}. "
            "Upgrade qelens."
        )


def _not_a_graph(path: Path | None) -> GraphError:
    return GraphError(
        f"{path}: is not a qelens graph. A graph comes from `qelens graph build` or `graph import`; "
        "a glossary goes with --glossary."
    )
