"""The workspace as tables. It decides nothing, and one thread at a time may use it."""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from qelens.errors import QelensError
from qelens.graph.database import transaction
from qelens.workspace import schema
from qelens.workspace.listing import Filter
from qelens.workspace.reach import Reach
from qelens.workspace.rows import Edit, Job, Origin, Row, Standing, Tally, Work, likeness

_PAGE = 500
_ROW = msgspec.json.Decoder(Row)
_WORK = msgspec.json.Decoder(Work)
_ORDERS = {
    "worst": "passed, quality",
    "best": "passed DESC, quality DESC",
    "terms": "term_score NULLS LAST",
    "file": "number",
}
# Never scored, and then the rest of a `Tally`.
_TALLIED = (
    "waiting = 1 AND standing IS NULL",
    "waiting IN (0, 1) AND standing = 'todo'",
    "waiting IN (0, 1) AND standing = 'done'",
    "waiting = 1",
)
_AMONG = "number IN (SELECT value FROM json_each(?))"


class NotFound(QelensError):
    """The workspace has no such job, segment or write."""


class Index(NamedTuple):
    """What a scored segment is listed, counted and found again by."""

    standing: Standing
    likeness: str
    worked: bool
    # As it was before anyone touched it, so that a list keeps its order.
    passed: bool
    quality: float | None
    term_score: float | None
    kinds: str
    tags: str
    text: str
    source_keys: str
    target_keys: str


class Write(NamedTuple):
    id: int
    digest: str
    undone: bool


class Workspace:
    """Its file is made with the first job, so a service that only scores keeps nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def close(self) -> None:
        if connection := vars(self).pop("_connection", None):
            connection.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of the block is on the disk at its end, or none of it."""
        with schema.explaining_errors(self.path), transaction(self._connection):
            yield

    def jobs(self) -> list[Job]:
        """The newest first."""
        return self._jobs("1")

    def find_job(self, job: str) -> Job | None:
        return next(iter(self._jobs("id = ?", job)), None)

    def job(self, job: str) -> Job:
        if found := self.find_job(job):
            return found
        raise NotFound("There is no such job. It may have been deleted.")

    def jobs_of(self, folder: str) -> list[Job]:
        return self._jobs("json_extract(origin, '$.folder') = ?", folder)

    def successor(self, job: Job) -> str | None:
        """The job that has taken over this one's work, since its folder has changed."""
        latest = self.jobs_of(job.origin.folder)[0] if job.origin.folder else job
        return None if latest.id == job.id else latest.id

    def add_job(self, job: str, origin: Origin, files: Mapping[str, bytes], rows: Iterable[Row]) -> None:
        self._run("INSERT INTO jobs (id, created, origin) VALUES (?, ?, ?)", job, time.time(), _json(origin))
        self._connection.executemany(
            "INSERT INTO files VALUES (?, ?, ?)", ((job, *file) for file in files.items())
        )
        self._connection.executemany(
            "INSERT INTO segments (job, number, likeness, worked, record) VALUES (?, ?, ?, ?, ?)",
            ((job, row.number, likeness(row.current), row.is_worked, _json(row)) for row in rows),
        )

    def delete_job(self, job: str) -> None:
        self._run("DELETE FROM jobs WHERE id = ?", job)

    def shrink(self) -> None:
        """Empty the write-ahead log, which still has the text of what was deleted."""
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def file(self, job: str, name: str) -> bytes:
        for (content,) in self._run("SELECT content FROM files WHERE job = ? AND name = ?", job, name):
            return bytes(content)
        raise NotFound("The job has been deleted.")

    def tally(self, job: str) -> Tally:
        """Each count reads only its own stretch of an index, so the passed segments cost nothing."""
        count = "(SELECT count(*) FROM segments WHERE job = ?1 AND {})".format
        ((segments, unscored, *others),) = self._run(
            "SELECT (SELECT coalesce(max(number), 0) FROM segments WHERE job = ?1), "
            + ", ".join(map(count, _TALLIED)),
            job,
        )
        return Tally(segments, segments - unscored, *others)

    def rows(self, job: str, numbers: Iterable[int]) -> list[Row]:
        """Those that exist, in the order of the files."""
        return self._rows(job, f"{_AMONG} ORDER BY number", _json(list(numbers)))

    def all_rows(self, job: str) -> Iterator[Row]:
        last = 0
        while rows := self._rows(job, "number > ? ORDER BY number LIMIT ?", last, _PAGE):
            yield from rows
            last = rows[-1].number

    def worked_rows(self, job: str) -> list[Row]:
        return self._rows(job, "worked ORDER BY number")

    def waiting_rows(self, job: str, limit: int) -> list[Row]:
        """Those never scored come first."""
        return self._rows(job, "waiting = 1 ORDER BY standing, number LIMIT ?", limit)

    def waiting_among(self, job: str, numbers: Iterable[int]) -> list[Row]:
        return self._rows(job, f"+waiting AND {_AMONG}", _json(list(numbers)))

    def rows_like(self, job: str, wanted: str, limit: int) -> list[Row]:
        return self._rows(job, "likeness = ? LIMIT ?", wanted, limit)

    def save(self, job: str, indexed: Iterable[tuple[Row, Index]]) -> None:
        columns = [*Index._fields, "record"]
        self._connection.executemany(
            f"UPDATE segments SET waiting = 0, {' = ?, '.join(columns)} = ? WHERE job = ? AND number = ?",
            ((*index, _json(row), job, row.number) for row, index in indexed),
        )
        self._run("UPDATE jobs SET clock = clock + 1 WHERE id = ?", job)

    def listed(self, job: str, wanted: Filter, kept: int = 0) -> tuple[list[int], Counter[str]]:
        """The numbers that the filter lets through, with `kept`; and how many it would for each kind."""
        tags = wanted.tags
        fits = " AND ".join(["instr(text, ?)", *["instr(tags, ?)"] * len(tags)])
        order = "lot" if wanted.show == "sample" else _ORDERS[wanted.order]
        found = self._run(
            f"SELECT number, kinds, standing NOT NULL AND {fits} AS fits FROM segments "
            f"WHERE job = ? AND (fits OR number = ?) ORDER BY {order}, number",
            *(wanted.text.strip().casefold(), *tags, job, kept),
        )
        numbers = [
            number
            for number, kinds, _ in found
            if number == kept or not wanted.kind or wanted.kind in kinds.split()
        ]
        return numbers, Counter(kind for _, kinds, fits in found if fits for kind in kinds.split())

    @property
    def graph_state(self) -> tuple[int, str]:
        """The revision and the stamp of the graph that every segment is in step with, or waits for."""
        ((revision, stamp),) = self._run("SELECT revision, stamp FROM graph")
        return revision, stamp

    def follow_graph(self, revision: int, stamp: str, reaches: Iterable[Reach]) -> None:
        for reach in reaches:
            self._run(
                "UPDATE segments SET waiting = 1 WHERE NOT waiting AND ("
                "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(source_keys, value)) OR "
                "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(target_keys, value)))",
                *map(_json, reach),
            )
        self._run("UPDATE graph SET revision = ?, stamp = ?", revision, stamp)
        self._run("UPDATE jobs SET clock = clock + 1")

    def follow_setup(self, job: str, setup: str) -> None:
        self._run("UPDATE segments SET waiting = 1 WHERE job = ? AND waiting = 0", job)
        self._run("UPDATE jobs SET setup = ?, clock = clock + 1 WHERE id = ?", setup, job)

    def find_write(self, job: str, name: str) -> Write | None:
        found = self._run("SELECT id, digest, undone FROM writes WHERE job = ? AND name = ?", job, name)
        return Write(*found[0]) if found else None

    def log_write(
        self, job: str, name: str, digest: str, before: Sequence[Row], after: Sequence[Row]
    ) -> None:
        ((write,),) = self._run(
            "INSERT INTO writes (job, name, digest, time) VALUES (?, ?, ?, ?) RETURNING id",
            *(job, name, digest, time.time()),
        )
        self._connection.executemany(
            "INSERT INTO edits VALUES (?, ?, ?, ?)",
            (
                (write, old.number, _json(old.work), _json(new.work))
                for old, new in zip(before, after, strict=True)
            ),
        )
        self._run("UPDATE jobs SET version = version + 1 WHERE id = ?", job)

    def log_undo(self, job: str, write: Write) -> None:
        self._run("UPDATE writes SET undone = 1 WHERE id = ?", write.id)
        self._run("UPDATE jobs SET version = version + 1 WHERE id = ?", job)

    def work_before(self, write: Write) -> dict[int, Work]:
        found = self._run("SELECT number, before FROM edits WHERE write = ?", write.id)
        return {number: _WORK.decode(work) for number, work in found}

    def is_overwritten(self, job: str, write: Write) -> bool:
        """Whether a later write stands on any of its segments."""
        return bool(
            self._run(
                "SELECT 1 FROM edits JOIN writes ON id = write WHERE job = ?1 AND write > ?2 AND NOT undone "
                "AND number IN (SELECT number FROM edits WHERE write = ?2) LIMIT 1",
                *(job, write.id),
            )
        )

    def history(self, job: str, number: int) -> list[Edit]:
        """The oldest first."""
        found = self._run(
            "SELECT time, before, after, undone FROM edits CROSS JOIN writes ON id = write "
            "WHERE job = ? AND number = ? ORDER BY write",
            *(job, number),
        )
        return [
            Edit(at, _WORK.decode(old), _WORK.decode(new), bool(undone)) for at, old, new, undone in found
        ]

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        return schema.connect(self.path)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with schema.explaining_errors(self.path):
            return self._connection.execute(statement, values).fetchall()

    def _jobs(self, condition: str, *values: object) -> list[Job]:
        if not self.path.exists():
            return []
        found = self._run(f"SELECT * FROM jobs WHERE {condition} ORDER BY rowid DESC", *values)
        return [
            Job(job, created, msgspec.json.decode(origin, type=Origin), *rest)
            for job, created, origin, *rest in found
        ]

    def _rows(self, job: str, condition: str, *values: object) -> list[Row]:
        found = self._run(f"SELECT record FROM segments WHERE job = ? AND {condition}", job, *values)
        return [_ROW.decode(record) for (record,) in found]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
