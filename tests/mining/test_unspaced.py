from itertools import permutations

import pytest

from qelens import Scorer, Segment
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.build import build_graph

NOUNS = {
    "file": "แฟ้ม",
    "password": "รหัสผ่าน",
    "network": "เครือข่าย",
    "table": "ตาราง",
    "folder": "โฟลเดอร์",
    "language": "ภาษา",
    "page": "หน้า",
    "colour": "สี",
}


@pytest.fixture
def graph(tmp_path):
    memory = [
        Segment(
            f"{NOUNS[first]}และ{NOUNS[second]}ของ{NOUNS[third]}", f"The {first} and {second} of a {third}"
        )
        for first, second, third in permutations(NOUNS, 3)
    ]
    build_graph(memory, tmp_path / "graph.db", ("th", "en"), fast=True)
    return tmp_path / "graph.db"


def alarmed(graph):
    estimate = Scorer(graph=graph, fast=True).score("แฟ้มและเครือข่าย", "The file and cable")
    return [alarm.source.text for alarm in estimate.alarms]


def test_thai_terms_are_whole_words(graph):
    with Graph(graph) as opened:
        terms = Terminology(opened, ("th", "en"))
        assert {terms.lookup(thai)[0].target: thai for thai in NOUNS.values()} == NOUNS
        assert not terms.lookup("เครื")
    assert alarmed(graph) == ["เครือข่าย"]


def test_terms_that_were_counted_by_letters_are_kept_but_raise_no_alarm(graph):
    with Graph(graph) as opened:
        opened.query("UPDATE pairs SET keys_made_by = '1+no-lemmatiser 1+simplemma'")
    assert alarmed(graph) == []
    with Graph(graph) as opened:
        assert Terminology(opened, ("th", "en")).lookup("เครือข่าย")[0].target == "network"
