import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from qelens import Term
from qelens.errors import GraphError, InputError, UsageError
from qelens.graph.rows import Edge, Pending
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology


def mine(terminology, *targets):
    terms = [
        Term(
            "valve",
            target,
            "admitted" if rank > 1 else "preferred",
            origin="mined",
            rank=rank,
            count=9 - rank,
        )
        for rank, target in enumerate(targets, 1)
    ]
    edges = [Edge(term, "valv", terminology.target_analyser.key(term.target)) for term in terms]
    terminology.replace_mined(edges, [], None)


def standing(terminology, source="valves"):
    return [f"{term.rank} {term.target} {term.status} {term.origin}" for term in terminology.lookup(source)]


@pytest.fixture
def terms(tmp_path):
    with Graph(tmp_path / "graph.db", create=True) as graph:
        terminology = Terminology(graph, ("en", "de"), create=True)
        mine(terminology, "Ventil", "Klappe")
        yield terminology


def test_an_added_translation_ranks_first_and_joins_the_mined_ones(terms):
    terms.add(Term("valve", "Hahn"))
    assert standing(terms) == [
        "1 Hahn preferred added",
        "2 Ventil preferred mined",
        "3 Klappe admitted mined",
    ]


def test_a_glossary_replaces_the_mined_translations_and_keeps_their_evidence(terms):
    terms.import_terms([Term("Valve", "Klappe")])
    assert standing(terms) == ["1 Klappe preferred imported"]
    assert terms.lookup("valve")[0].count == 7


def test_decisions_survive_a_rebuild(terms):
    terms.reject("valve", "Klappen")
    terms.import_terms([Term("pump", "Pumpe")])
    mine(terms, "Klappe", "Schieber")
    assert standing(terms) == ["1 Schieber admitted mined", "2 Klappen rejected added"]
    assert standing(terms, "pump") == ["1 Pumpe preferred imported"]


def test_a_later_decision_stands_until_it_is_undone(terms):
    terms.add(Term("valve", "Hahn", "admitted"))
    ban = terms.add(Term("valve", "Hahn", "forbidden"))
    assert standing(terms)[-1] == "3 Hahn forbidden added"
    assert terms.undo(ban)
    assert standing(terms)[0] == "1 Hahn admitted added"
    assert not terms.undo(ban)


def test_an_export_imports_into_the_same_terms(terms):
    terms.add(Term("valve", "Hahn", "forbidden"))
    terms.import_terms([Term("ACME", "", "do-not-translate", True, "name")])
    terms.reject("pump")
    copy = Terminology(Graph(None), ("en", "de"), create=True)
    copy.import_terms(terms.terms())
    assert list(copy.terms()) == list(terms.terms())


def test_one_bad_row_leaves_the_graph_as_it_was(terms):
    before = terms.graph.stamp
    with pytest.raises(InputError, match="'hose' has no translation"):
        terms.import_terms([Term("pump", "Pumpe"), Term("hose")])
    assert terms.graph.stamp == before
    assert not terms.lookup("pump")


def test_search_takes_its_text_literally(terms):
    assert [entry[0].source for entry in terms.search("klapp")] == ["valve"]
    assert terms.search("%") == terms.search("' OR 1=1 --") == []


def test_a_term_leaves_the_queue_once_it_is_decided(terms):
    seen = Pending("hoses", 2, "Schläuche", "Two hoses", "Zwei Schläuche")
    terms.pending.record([seen, seen])
    assert [(term.source, term.count) for term in terms.pending.commonest()] == [("hoses", 4)]
    assert not terms.lookup("hose")
    terms.add(Term("hose", "Schlauch"))
    assert terms.pending.commonest() == []


def test_keys_from_another_lemmatiser_are_made_again(terms):
    with terms.graph.writing() as connection:
        connection.execute("UPDATE mined SET source_key = 'stale'")
        connection.execute("UPDATE pairs SET keys_made_by = 'older'")
        connection.execute("DELETE FROM packed")
    reopened = Terminology(terms.graph, ("en", "de"))
    assert len(standing(reopened)) == len(reopened.packed("source").branch("valv")[0]) == 2


def test_pairs_stay_apart_and_are_found_by_close_tags(terms):
    graph = terms.graph
    for languages in (("en", "pt-BR"), ("en", "pt-PT")):
        assert not Terminology(graph, languages, create=True).lookup("valve")
    assert graph.require_pair("en-GB", "DE") == ("en", "de")
    with pytest.raises(UsageError, match="en to pt-BR, en to pt-PT"):
        graph.require_pair("en", "pt")
    with pytest.raises(GraphError, match="no terms for de to en"):
        graph.require_pair("de", "en")


def test_a_graph_travels_to_a_worker_whole(terms):
    assert standing(Terminology(pickle.loads(pickle.dumps(terms.graph)), ("en", "de"))) == standing(terms)


def test_other_files_are_refused_and_left_alone(tmp_path):
    text, database = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("not a graph\n" * 50)
    with sqlite3.connect(database) as connection:
        connection.execute("CREATE TABLE mine (x)")
    for path in (text, database):
        before = path.read_bytes()
        with pytest.raises(GraphError, match="is not a qelens graph"):
            Graph(path, create=True)
        assert path.read_bytes() == before


def test_a_newer_or_damaged_graph_says_so(terms):
    path = terms.graph.path
    whole = path.read_bytes()
    terms.graph.query("PRAGMA user_version = 99")
    with pytest.raises(GraphError, match=r"format 99.*Upgrade"):
        Graph(path)
    path.write_bytes(whole[:5000])
    with pytest.raises(GraphError, match="damaged"):
        Graph(path).require_pair()


def test_a_glossary_with_regional_tags_joins_the_pair_that_was_mined_without_them(terms):
    graph = terms.graph
    assert Terminology(graph, ("en-US", "de-DE"), create=True).lookup("valve")
    assert Terminology(graph, ("en", "de"), create=True).lookup("valve")
    assert not Terminology(graph, ("en-US", "de-CH"), create=True).lookup("valve")
    assert graph.pairs == [("en-US", "de-DE"), ("en-US", "de-CH")]


def test_a_writer_waits_for_a_block_of_reading_and_then_gets_its_turn(tmp_path):
    with Graph(tmp_path / "g.db", create=True) as reader, Graph(tmp_path / "g.db") as writer:
        terminology = Terminology(writer, ("en", "de"), create=True)
        with ThreadPoolExecutor(1) as pool, reader.reading():
            before = reader.revision
            adding = pool.submit(terminology.add, Term("valve", "Ventil"))
            assert not wait([adding], 0.1).done
            assert reader.revision == before
        assert reader.revision > before
