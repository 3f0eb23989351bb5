"""From each graph format to the next, inside a transaction."""

import sqlite3
from math import log

import msgspec

from qelens.graph.decisions import Action, Decision, action_of
from qelens.graph.entries import is_mined
from qelens.graph.packed import repack
from qelens.graph.rows import UNVETTED_THRESHOLDS, Build, Edge, Risks, Vetting
from qelens.graph.tables import DECISIONS_TABLE, INSERT_DECISION, PACKED_TABLE, decision_row
from qelens.records import Term
from qelens.settings import DEFAULT_FALSE_ALARM_RATE

_TERM_COLUMNS = (
    "source, target, status, case_sensitive, type, origin, rank, count, segments, reliability, "
    "example_source, example_translation"
)
_DECIDED = f"""
SELECT id, pair, source_key, target_key, target_segments, target_reliability,
    NOT EXISTS (
        SELECT 1 FROM terms WHERE pair = this.pair AND source_key = this.source_key
        AND status NOT IN ('forbidden', 'rejected') AND (origin != 'added' OR status != 'admitted')
    ),
    {_TERM_COLUMNS}
FROM terms AS this WHERE decided
-- Only an added translation ended a stop, so any other stop goes last, where it still stands.
ORDER BY status = 'rejected' AND target = '' AND NOT EXISTS (
    SELECT 1 FROM terms WHERE pair = this.pair AND source_key = this.source_key AND id > this.id
    AND origin = 'added' AND status != 'rejected'
), id
"""
# Format 1 did not count nouns and names. Two capitals are a fair sign of a name.
_TERMS_TO_MINED = """
ALTER TABLE terms DROP COLUMN decided;
ALTER TABLE terms DROP COLUMN variety;
ALTER TABLE terms ADD COLUMN noun REAL NOT NULL DEFAULT 0.5;
ALTER TABLE terms ADD COLUMN name REAL NOT NULL DEFAULT 0;
ALTER TABLE terms ADD COLUMN fragment REAL NOT NULL DEFAULT 0;
UPDATE terms SET name = 1 WHERE target GLOB '[A-Z]*[A-Z]*' OR source GLOB '[A-Z]*[A-Z]*';
ALTER TABLE terms RENAME TO mined
"""
_FEWEST_TO_SHOW_A_CHOICE = 500


def from_format_1(connection: sqlite3.Connection) -> None:
    """It kept mined rows and people's in one table."""
    for statement in DECISIONS_TABLE.split(";"):
        connection.execute(statement)
    for row in connection.execute(_DECIDED).fetchall():
        number, pair, source_key, target_key, segments, reliability, is_alone = row[:7]
        source, target, status, case_sensitive, *rest = row[7:]
        term = Term(source, target, status, bool(case_sensitive), *rest)
        edge = Edge(term, source_key, target_key, True, segments, reliability)
        action: Action = action_of(term)
        if is_mined(edge) and status in ("preferred", "admitted"):
            action = "carry"
        elif is_mined(edge):
            edge = Edge(Term(source, target, status, bool(case_sensitive), term.type), source_key, target_key)
        elif action == "accept" and is_alone:
            # An admitted translation bound a term that had no other.
            action = "prescribe"
        # Imported rows all stood together, as those of one file do.
        decision = Decision(number if term.origin == "added" else None, action, edge)
        connection.execute(INSERT_DECISION, decision_row(pair, decision))
    connection.execute("DELETE FROM terms WHERE decided")
    for statement in _TERMS_TO_MINED.split(";"):
        connection.execute(statement)
    for pair, record in connection.execute("SELECT id, build FROM pairs WHERE build NOT NULL").fetchall():
        connection.execute("UPDATE pairs SET build = ? WHERE id = ?", (_build_record(record), pair))


def from_format_2(connection: sqlite3.Connection) -> None:
    connection.execute(PACKED_TABLE)
    for (pair,) in connection.execute("SELECT id FROM pairs").fetchall():
        repack(connection, pair)


def _build_record(record: str) -> str:
    """Its false alarms were measured under another rule, so they only say how alert the user wanted it."""
    old = msgspec.json.decode(record)
    vetting = Vetting(None)
    if old["trial"]["vetting"]:
        is_measured = old["held_out"] >= _FEWEST_TO_SHOW_A_CHOICE
        rate = max(old["trial"]["false_alarm_rate"], 0.002) if is_measured else DEFAULT_FALSE_ALARM_RATE
        shift = round(log(DEFAULT_FALSE_ALARM_RATE / rate), 2)
        vetting = Vetting(Risks(UNVETTED_THRESHOLDS.reworded + shift, UNVETTED_THRESHOLDS.lost + shift))
    return msgspec.json.encode(msgspec.convert(old | {"vetting": vetting}, Build)).decode()
