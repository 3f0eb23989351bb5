"""From graph format 1, which kept mined rows and people's in one table."""

import sqlite3

from qelens.graph.decisions import Action, Decision, action_of
from qelens.graph.entries import is_mined
from qelens.graph.rows import Edge
from qelens.graph.tables import DECISIONS_TABLE, INSERT_DECISION, decision_row
from qelens.records import Term

_TERM_COLUMNS = (
    "source, target, status, case_sensitive, type, origin, rank, count, segments, reliability, "
    "example_source, example_translation"
)
_DECIDED = f"""
SELECT id, pair, source_key, target_key, target_segments, target_reliability, variety,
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


def from_format_1(connection: sqlite3.Connection) -> None:
    """Call it inside a transaction."""
    for statement in DECISIONS_TABLE.split(";"):
        connection.execute(statement)
    for row in connection.execute(_DECIDED).fetchall():
        number, pair, source_key, target_key, segments, reliability, variety, is_alone = row[:8]
        source, target, status, case_sensitive, *rest = row[8:]
        term = Term(source, target, status, bool(case_sensitive), *rest)
        edge = Edge(term, source_key, target_key, True, segments, reliability, variety)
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
    connection.execute("ALTER TABLE terms DROP COLUMN decided")
    connection.execute("ALTER TABLE terms RENAME TO mined")
