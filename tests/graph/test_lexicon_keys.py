from qelens import Term
from qelens.graph.rows import Edge, LexiconWord
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology


def test_a_graph_counted_by_stems_keeps_its_word_statistics():
    graph = Graph(None)
    term = Term("connection", "Verbindung", origin="mined")
    Terminology(graph, ("en", "de"), create=True).replace_mined(
        [Edge(term, "connect", "verbind")],
        [
            ("source", "connect", LexiconWord(9, 0.1, {"verbind": 0.8})),
            ("target", "verbind", LexiconWord(7, 0.2, {"connect": 0.9})),
        ],
        None,
    )
    graph.query("UPDATE pairs SET keys_made_by = 'older'")

    opened = Terminology(graph, ("en", "de"))

    assert [found.target for found in opened.lookup("connections")] == ["Verbindung"]
    for key in "connect", "connection":
        assert opened.word("source", key) == LexiconWord(9, 0.1, {"verbind": 0.8, "verbindung": 0.8})
    assert opened.word("target", "verbindung") == LexiconWord(7, 0.2, {"connect": 0.9, "connection": 0.9})
