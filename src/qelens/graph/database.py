"""What the graph's and the workspace's SQLite files share: opening, making and writing them safely."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


def open_database(
    path: Path | None, seconds_to_wait: float, prepare: Callable[[sqlite3.Connection], None]
) -> sqlite3.Connection:
    """With no path it is in memory. It is closed again if `prepare` refuses it."""
    connection = sqlite3.connect(
        path or ":memory:", seconds_to_wait, isolation_level=None, check_same_thread=False
    )
    try:
        prepare(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def create_tables(connection: sqlite3.Connection, schema: str) -> None:
    """`schema` must set the application id."""
    with transaction(connection):
        # Another process may have made them while this one waited for the lock.
        for statement in schema.split(";") if pragma(connection, "application_id") == 0 else ():
            connection.execute(statement)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield
