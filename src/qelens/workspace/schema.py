"""The workspace's file: where it lies, its format version, and opening it safely."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qelens.errors import QelensError
from qelens.graph.database import create_tables, open_database, pragma

FORMAT_VERSION = 1
FOLDER = ".qelens-workspace"
_APPLICATION_ID = int.from_bytes(b"qlws")
_SECONDS_TO_WAIT_FOR_LOCK = 30

# Of a segment's columns, `record` is the truth. The others are made from it, to list and to count by.
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE graph (revision INTEGER NOT NULL, stamp TEXT NOT NULL);
INSERT INTO graph VALUES (0, '');
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    created REAL NOT NULL,
    origin TEXT NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    clock INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL DEFAULT ''
);
CREATE TABLE files (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (job, name)
);
CREATE TABLE segments (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    number INTEGER NOT NULL,
    lot INTEGER NOT NULL DEFAULT (random()),
    likeness TEXT NOT NULL,
    worked INTEGER NOT NULL,
    waiting INTEGER NOT NULL DEFAULT 1,
    standing TEXT,
    passed INTEGER,
    quality REAL,
    term_score REAL,
    kinds TEXT NOT NULL DEFAULT '',
    tags TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL DEFAULT '',
    source_keys TEXT NOT NULL DEFAULT '',
    target_keys TEXT NOT NULL DEFAULT '',
    record TEXT NOT NULL,
    PRIMARY KEY (job, number)
);
CREATE INDEX segments_waiting ON segments (job, waiting, standing, number);
CREATE INDEX segments_worked ON segments (job, number) WHERE worked;
CREATE INDEX segments_alike ON segments (job, likeness);
CREATE TABLE writes (
    id INTEGER PRIMARY KEY,
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,
    time REAL NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    UNIQUE (job, name)
);
CREATE TABLE edits (
    write INTEGER NOT NULL REFERENCES writes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (write, number)
);
CREATE INDEX edits_by_segment ON edits (number)
"""


class WorkspaceError(QelensError):
    """A workspace cannot be opened, read or written."""


def workspace_path(graph: Path | None, parent: Path | None = None) -> Path:
    """Each graph has its own, in a hidden folder beside it or in `parent`."""
    folder = parent or (graph.parent if graph else Path())
    return folder.absolute() / FOLDER / f"{graph.name if graph else 'no-graph'}.jobs"


def connect(path: Path) -> sqlite3.Connection:
    """Open a workspace, or make one. Any other kind of file is left untouched."""
    if not path.exists():
        _make_private(path)
    with explaining_errors(path):
        return open_database(path, _SECONDS_TO_WAIT_FOR_LOCK, lambda opened: _prepare(opened, path))


@contextmanager
def explaining_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise WorkspaceError(f"{path}: {error}. The stored jobs are as they were.") from error


def _make_private(path: Path) -> None:
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        (path.parent / ".gitignore").write_text("# Jobs under review, with their text.\n*\n", "ascii")
        path.touch(0o600)
    except OSError as error:
        raise WorkspaceError(
            f"{path}: cannot be made: {error.strerror}. Give --workspace a folder that can be written to."
        ) from error


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    if pragma(connection, "page_count") == 0:
        # So that the file shrinks when a job is deleted.
        connection.execute("PRAGMA auto_vacuum = FULL")
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        create_tables(connection, _SCHEMA)
    if pragma(connection, "application_id") != _APPLICATION_ID:
        raise WorkspaceError(f"{path}: is not a qelens workspace. Move it away.")
    if (version := pragma(connection, "user_version")) > FORMAT_VERSION:
        raise WorkspaceError(
            f"{path}: has workspace format {version}, and this qelens reads up to {FORMAT_VERSION}. "
            "Upgrade qelens."
        )
    # A commit is on the disk when it returns, and a deleted job's text is overwritten.
    for setting in "journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "foreign_keys = ON":
        connection.execute(f"PRAGMA {setting}")
