"""The tables of a graph file, and their rows. The columns of `mined` are the fields of `Edge` and `Term`."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import msgspec

from qelens.graph.decisions import Decision, wording
from qelens.graph.exports import exported, with_statistics
from qelens.graph.rows import STATISTICS, Edge
from qelens.records import Term

DECISIONS_TABLE = """
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    pair INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    number INTEGER,
    action TEXT NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    term TEXT NOT NULL
);
CREATE INDEX decisions_by_source ON decisions (pair, source_key);
CREATE INDEX decisions_by_target ON decisions (pair, target_key);
CREATE INDEX decisions_by_number ON decisions (number)
"""
PACKED_TABLE = """
CREATE TABLE packed (
    pair INTEGER NOT NULL,
    side TEXT NOT NULL,
    part INTEGER NOT NULL,
    buckets BLOB NOT NULL,
    PRIMARY KEY (pair, side, part)
)
"""
TABLES = f"""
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
CREATE TABLE mined (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pair INTEGER NOT NULL,
    source_key TEXT NOT NULL,
    target_key TEXT NOT NULL,
    target_segments INTEGER NOT NULL,
    target_reliability REAL,
    noun REAL NOT NULL,
    name REAL NOT NULL,
    fragment REAL NOT NULL,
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
CREATE INDEX terms_by_source ON mined (pair, source_key);
CREATE INDEX terms_by_target ON mined (pair, target_key);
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
);
{PACKED_TABLE};
{DECISIONS_TABLE}
"""

_EDGE_FIELDS = ("source_key", "target_key", *STATISTICS)
# `Term.statistics` is how an export writes the edge's own columns.
_TERM_FIELDS = tuple(name for name in Term.__struct_fields__ if name != "statistics")
_edge_values, _term_values = attrgetter(*_EDGE_FIELDS), attrgetter(*_TERM_FIELDS)

MINED_COLUMNS = ", ".join(_EDGE_FIELDS + _TERM_FIELDS)
INSERT_MINED = (
    f"INSERT INTO mined (pair, {MINED_COLUMNS}) VALUES ({{pair}}{', ?' * len(_EDGE_FIELDS + _TERM_FIELDS)})"
)
DECISION_COLUMNS = "number, action, source_key, target_key, term"
INSERT_DECISION = "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"


def mined_row(edge: Edge) -> tuple[Any, ...]:
    return (*_edge_values(edge), *_term_values(edge.term))


def mined_from(row: Sequence[Any]) -> Edge:
    """By their places in `MINED_COLUMNS`."""
    term = Term(row[7], row[8], row[9], bool(row[10]), *row[11:])
    return Edge(term, row[0], row[1], False, *row[2:7])


def decision_row(pair: int, decision: Decision) -> tuple[Any, ...]:
    edge = decision.edge
    term = exported(edge, edge.term.rank) if decision.action == "carry" else edge.term
    keys = edge.source_key, edge.target_key
    text = msgspec.json.encode(term).decode()
    return pair, term.source, wording(term), decision.number, decision.action, *keys, text


def decision_from(row: tuple[Any, ...]) -> Decision:
    number, action, source_key, target_key, text = row
    edge = Edge(msgspec.json.decode(text, type=Term), source_key, target_key, decided=True)
    return Decision(number, action, with_statistics(edge) if action == "carry" else edge)
