"""A graph of format 1 opens with all that it held, and with the same effect."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from qelens import Scorer, Term, open_terms
from qelens.errors import GraphError
from qelens.graph.rows import UNVETTED_THRESHOLDS
from qelens.graph.store import Graph

# What 0.1.0 raised with this graph, for each translation of each term.
RELEASED = {
    "battery": {"Batterie": None, "Akku": None, "Gurke": "misaligned"},
    "ACME": {"ACME": None, "Gurke": "misaligned"},
    "pump": {"Förderer": None, "Pumpe": "misaligned"},
    "fan": {"Lüfter": None, "Gebläse": "forbidden"},
    "rack": {"Gurke": None},
    "rotor": {"Läufer": None, "Gurke": "misaligned"},
    "remote": {"Gegenstelle": None, "Gurke": "misaligned"},
    "valve": {"Ventil": None, "Hahn": None},
    "cable": {"Kabel": None, "Leitung": "forbidden"},
    "nozzle": {"Düse": None, "Mundstück": None, "Gurke": "misaligned"},
    "lever": {"Gurke": None},
    "sensor": {"Fühler": None, "Messkopf": None},
    "phone": {"Handy": "forbidden"},
}
BAN_ON_LEITUNG = 29


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    return path


def raised(path):
    scorer = Scorer("en", "de", graph=path, fast=True)

    def alarm(source, target):
        kinds = [alarm.kind for alarm in scorer.score(f"Check the {source}.", f"Prüfen Sie {target}.").alarms]
        return " ".join(kinds) or None

    return {source: {target: alarm(source, target) for target in row} for source, row in RELEASED.items()}


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def test_every_decision_has_the_effect_that_it_had(old):
    assert raised(old) == RELEASED
    assert query(old, "PRAGMA user_version") == [(3,)]
    assert raised(old) == RELEASED


@pytest.mark.parametrize(("rate", "shift"), [(0.04, 0), (0.01, 1.39), (0.08, -0.69)])
def test_a_graph_stays_as_alert_as_it_was_asked_to_be(old, rate, shift):
    record = f"json_set(build, '$.held_out', 3000, '$.trial.false_alarm_rate', {rate})"
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute(f"UPDATE pairs SET build = {record} WHERE id = 1")
    with open_terms(old, "en", "de") as terms:
        assert terms.build.vetting.thresholds.lost == pytest.approx(UNVETTED_THRESHOLDS.lost + shift)


def test_nothing_is_lost(old):
    fields = "source, target, status, origin, count, segments, reliability, example_source"
    rows = set(query(old, f"SELECT {fields} FROM terms WHERE pair = 1"))
    build = "json_extract(build, '$.segments', '$.terms', '$.translations', '$.models')"
    selections = [
        f"id, source_lang, target_lang, {build} FROM pairs",
        "* FROM words",
        "* FROM pending",
        "* FROM state",
    ]
    others = [set(query(old, f"SELECT {selection}")) for selection in selections]
    Graph(old).close()
    assert [set(query(old, f"SELECT {selection}")) for selection in selections] == others
    with open_terms(old, "en", "de") as terms:
        families = [terms.family(terms.source_analyser.key(source)) for source, *_ in rows]
        edges = [edge for one in families for edge in [*one.mined, *(line.edge for line in one.decisions)]]
        assert {tuple(getattr(edge.term, name) for name in fields.split(", ")) for edge in edges} == rows
        assert [term.source for term in terms.pending.commonest()] == ["Flux Capacitor"]
        assert terms.build.segments == 120
    with open_terms(old, "en", "fr") as terms:
        assert [term.target for term in terms.lookup("valve")] == ["vanne"]


def test_old_decisions_are_undone_resumed_and_replaced_as_new_ones_are(old):
    with open_terms(old, "en", "de") as terms:
        assert terms.undo(BAN_ON_LEITUNG)
        assert [term.target for term in terms.lookup("cable")] == ["Kabel"]
        terms.resume("rack")
        terms.import_terms([Term("battery", "Akku")])
    now = raised(old)
    assert (now["rack"]["Gurke"], now["battery"]["Batterie"]) == ("misaligned", "misaligned")


def test_it_ends_with_the_tables_of_a_new_graph(old, tmp_path):
    Graph(old).close()
    Graph(tmp_path / "new.db", create=True).close()
    columns = (
        "SELECT t.type, t.name, t.tbl_name, c.name, c.type, c.'notnull' "
        "FROM sqlite_master AS t LEFT JOIN pragma_table_info(t.name) AS c"
    )
    assert set(query(old, columns)) == set(query(tmp_path / "new.db", columns))


def test_a_graph_of_format_2_gets_its_packed_rows(old):
    assert raised(old) == RELEASED
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript("DROP TABLE packed; PRAGMA user_version = 2")
    assert raised(old) == RELEASED


def test_a_read_only_file_is_read_as_it_is_and_takes_no_decision(old, monkeypatch):
    before = old.read_bytes()
    monkeypatch.setattr("qelens.graph.store.is_writable", lambda path: False)
    assert raised(old) == RELEASED
    with open_terms(old, "en", "de") as terms, pytest.raises(GraphError, match="readonly"):
        terms.add(Term("hose", "Schlauch"))
    assert old.read_bytes() == before


def test_a_crash_on_the_way_leaves_the_old_graph_whole(old):
    rows = query(old, "SELECT * FROM terms")
    script = """
import os, sys
from qelens.graph import schema, store

def crash(connection, migrate=schema.from_format_1):
    connection.execute("PRAGMA cache_size = 1")
    migrate(connection)
    os._exit(9)

schema.from_format_1 = crash
store.Graph(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, old], check=False).returncode == 9
    assert (query(old, "PRAGMA user_version"), query(old, "SELECT * FROM terms")) == ([(1,)], rows)
    assert raised(old) == RELEASED
