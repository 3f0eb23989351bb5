"""One language pair's queue of terms that jobs had and the graph does not know."""

from collections.abc import Iterable

from msgspec.structs import astuple

from qelens.graph.rows import Pending
from qelens.graph.store import Graph
from qelens.text.analysis import Analyser


class PendingQueue:
    def __init__(self, graph: Graph, pair: int, source_analyser: Analyser) -> None:
        self._graph = graph
        self._pair = pair
        self._key = source_analyser.key

    def record(self, seen: Iterable[Pending]) -> None:
        """Count these in. Each keeps its first example and its first suggestion."""
        with self._graph.writing() as connection:
            connection.executemany(
                "INSERT INTO pending VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                "count = count + excluded.count, suggestion = coalesce(suggestion, excluded.suggestion)",
                ((self._pair, self._key(term.source), *astuple(term)) for term in seen),
            )

    def commonest(self, limit: int | None = None) -> list[Pending]:
        """A term leaves the queue as soon as the graph knows anything of it."""
        unknown = "NOT EXISTS (SELECT 1 FROM {} WHERE pair = ?1 AND source_key = pending.source_key)"
        rows = self._graph.query(
            f"SELECT {', '.join(Pending.__struct_fields__)} FROM pending WHERE pair = ?1 "
            f"AND {unknown.format('mined')} AND {unknown.format('decisions')} "
            "ORDER BY count DESC, source_key LIMIT ?2",
            (self._pair, -1 if limit is None else limit),
        )
        return [Pending(*row) for row in rows]

    def cut_otherwise(self, key: str) -> list[str]:
        """The entries that are this term with other boundaries, if it has none of its own."""
        rows = self._graph.query(
            "SELECT source_key, source, example_source FROM pending WHERE pair = ?1 AND "
            "(instr(' ' || source_key || ' ', ?2) OR instr(?2, ' ' || source_key || ' '))",
            (self._pair, f" {key} "),
        )
        if any(queued_key == key for queued_key, *_ in rows):
            return []
        return [source for _, source, example in rows if key in self._key(example)]
