"""Assessments kept in a folder that the user names, so that a rerun measures only what has changed."""

import logging
import platform
import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from zlib import crc32

from msgspec import msgpack

from qelens.cache import version_of
from qelens.errors import UsageError
from qelens.scoring.assessment import Assessment, Identity

# It is in the file's name, so versions that differ in it can share a folder.
FORMAT_VERSION = 1

_SECONDS_TO_WAIT_FOR_LOCK = 30
# These can move a result too, though they are in no detector's fingerprint.
_LIBRARIES = ("icu4py", "langcodes", "numpy", "onnxruntime", "regex", "rjieba", "scipy", "tokenizers")
# A later row has a higher rowid. SQLite's file shrinks as rows go.
_SCHEMA = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS assessments (id BLOB NOT NULL UNIQUE, checksum INTEGER, body BLOB);
"""
_NOTICES = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}
_DECODER = msgpack.Decoder(Assessment)


class AssessmentCache:
    """One SQLite file, safe to share between threads and processes. A failure costs time, never a result."""

    def __init__(self, folder: Path, megabytes: float) -> None:
        self._path = folder / f"assessments-{FORMAT_VERSION}.sqlite"
        self._most_bytes = megabytes * 1e6
        self._lock = threading.Lock()
        self._has_warned = False
        _create(self._path)
        self._database = sqlite3.connect(self._path, _SECONDS_TO_WAIT_FOR_LOCK, check_same_thread=False)
        weakref.finalize(self, self._database.close)
        with self._using() as database:
            if not self._size():
                database.execute("PRAGMA auto_vacuum = FULL")
            database.executescript(_SCHEMA)

    def find(self, identities: Sequence[Identity]) -> list[Assessment]:
        """Those that it has, in any order."""
        found = []
        with self._using() as database:
            ids = list(map(_id, identities))
            rows = database.execute(
                "SELECT id, checksum, body, rowid FROM assessments "
                f"WHERE id IN ({','.join('?' * len(ids))}) AND typeof(body) = 'blob'",
                ids,
            ).fetchall()
            # A power cut can leave any bytes behind.
            rows = [row for row in rows if row[1] == crc32(row[2], crc32(row[0]))]
            found = [_DECODER.decode(row[2]) for row in rows]
            if rows and self._size() > self._most_bytes / 2:
                # What is still in use must not be the next to go.
                middle = self._rowid_at(1 / 2)
                self._insert([row[:3] for row in rows if row[3] < middle])
        return found

    def add(self, assessments: Sequence[Assessment]) -> None:
        rows = []
        for assessment in assessments:
            # Half a surrogate pair cannot be written.
            with suppress(UnicodeError):
                id_, body = _id(assessment.identity), msgpack.encode(assessment)
                rows.append((id_, crc32(body, crc32(id_)), body))
        with self._using() as database:
            self._insert(rows)
            database.commit()
            while self._size() > self._most_bytes and (last_to_go := self._rowid_at(1 / 4)):
                database.execute("DELETE FROM assessments WHERE rowid <= ?", [last_to_go])
                database.commit()

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            if not self._has_warned:
                self._has_warned = True
                # Whoever held the lock for so long may hold it for good.
                self._database.execute("PRAGMA busy_timeout = 0")
                logging.getLogger("qelens").warning(
                    "%s: %s. The results are the same without it. If this goes on, delete the file.",
                    self._path,
                    error,
                )

    def _insert(self, rows: Sequence[tuple[object, ...]]) -> None:
        if rows:
            self._database.executemany("REPLACE INTO assessments VALUES (?, ?, ?)", rows)

    def _size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self._database.execute(query).fetchone()[0])

    def _rowid_at(self, share: float) -> float:
        """About so far from the oldest row to the newest."""
        query = "SELECT (SELECT min(rowid) FROM assessments), (SELECT max(rowid) FROM assessments)"
        oldest, newest = self._database.execute(query).fetchone()
        return float(oldest + share * (newest - oldest)) if oldest else 0


def _create(path: Path) -> None:
    """It quotes users' text, so only its owner may read it, and git and backups pass a new folder over."""
    try:
        with suppress(FileExistsError):
            path.parent.mkdir(0o700, parents=True)
            for name, text in _NOTICES.items():
                (path.parent / name).write_text(text, encoding="ascii")
        if not path.exists():
            path.touch(0o600)
    except OSError as error:
        raise UsageError(
            f"{path.parent}: cannot hold a cache: {error.strerror}. Name another folder."
        ) from error


def _id(identity: Identity) -> bytes:
    return blake2b(ascii(identity).encode(), key=_installation(), digest_size=16).digest()


@cache
def _installation() -> bytes:
    """Two installs from git may have one version number and different rules, so the code itself counts."""
    tools = [platform.python_version(), platform.machine(), *map(version_of, _LIBRARIES)]
    digest = blake2b(repr(tools).encode())
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.digest()
