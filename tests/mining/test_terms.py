"""Names and phrases: where mining ends them, and when other words for them are an alarm."""

import random

import pytest

from qelens import Scorer, Segment, open_terms
from qelens.mining.build import build_graph

WORDS = {
    "金融": "financial",
    "管理": "management",
    "专员": "commissioner",
    "市场": "market",
    "风险": "risk",
    "政策": "policy",
    "手册": "manual",
    "银行": "bank",
    "报告": "report",
    "数据": "data",
    "系统": "system",
    "客户": "customer",
}
VERBS = {"检查": "checks", "发布": "publishes", "更新": "updates", "批准": "approves", "删除": "deletes"}
NAMES = {
    "金融管理专员": ["Monetary Authority"],
    "监管政策手册": ["SPM"] * 5 + ["Supervisory Policy Manual (SPM)"],
    "支付系统及储值工具条例": ["Payment Systems and Stored Value Ordinance"],
    "交易资料储存库": ["Trade Data Repository"],
    "认可机构": ["authorized institution"],
    "银行业公会": ["Banking Industry Association"],
    "银公": ["BIA"],
}


def sentence(chance, subject, rendering):
    verb, first, second = chance.choice(list(VERBS)), *chance.sample(list(WORDS), 2)
    return Segment(
        f"{subject}在{chance.randrange(2000, 2030)}年{verb}{first}的{second}。",
        f"The {rendering} {VERBS[verb]} the {WORDS[second]} of the {WORDS[first]}.",
    )


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    chance = random.Random(0)
    memory = [sentence(chance, *chance.choice(list(WORDS.items()))) for _ in range(500)]
    memory += [
        sentence(chance, name, forms[n % len(forms)]) for name, forms in NAMES.items() for n in range(12)
    ]
    chance.shuffle(memory)
    path = tmp_path_factory.mktemp("names") / "graph.db"
    build_graph(memory, path, ("zh", "en"), fast=True)
    return path


def alarms(graph, subject, rendering):
    source, translation = f"{subject}发布银行的报告。", f"The {rendering} publishes the report of the bank."
    estimate = Scorer(graph=graph, fast=True).score(source, translation)
    return [
        (alarm.source and alarm.source.text, alarm.translation and alarm.translation.text)
        for alarm in estimate.alarms
    ]


@pytest.mark.parametrize("name", ["金融管理专员", "支付系统及储值工具条例", "交易资料储存库"])
def test_a_name_is_mined_whole(graph, name):
    with open_terms(graph, "zh", "en") as terms:
        assert [(term.target, term.reliability) for term in terms.lookup(name)] == [(*NAMES[name], 1)]


def test_an_abbreviation_comes_with_its_long_form_and_the_counts_add_up(graph):
    with open_terms(graph, "zh", "en") as terms:
        found = [(term.target, term.count) for term in terms.lookup("监管政策手册")]
    assert found == [("SPM", 10), ("Supervisory Policy Manual", 2)]
    assert alarms(graph, "监管政策手册", "Supervisory Policy Manual") == []


@pytest.mark.parametrize("said", ["Financial Management Commissioner", "FSA"])
def test_a_name_in_other_words_is_an_alarm_even_where_its_parts_are_right(graph, said):
    assert alarms(graph, "金融管理专员", said) == [("金融管理专员", said)]


def test_a_name_may_go_by_its_initials(graph):
    assert alarms(graph, "交易资料储存库", "TDR") == []
    assert alarms(graph, "交易资料储存库", "XYZ") == [("交易资料储存库", "XYZ")]


def test_an_abbreviation_may_be_written_out_as_the_memory_does_elsewhere(graph):
    assert alarms(graph, "银公", "Banking Industry Association") == []
    assert alarms(graph, "银公", "Big Island Agency") == [("银公", "Big Island Agency")]


def test_british_spelling_is_no_other_term(graph):
    assert alarms(graph, "认可机构", "authorised institution") == []
    assert alarms(graph, "认可机构", "approved body") == [("认可机构", "approved body")]


def test_a_term_does_not_run_over_the_end_of_a_line(tmp_path):
    memory = [Segment(f"{n} ratio\nsource {n + 1}", f"{n} Quote\nQuelle {n + 1}") for n in range(9)]
    build_graph(memory, tmp_path / "graph.db", ("en", "de"), fast=True)
    with open_terms(tmp_path / "graph.db", "en", "de") as terms:
        assert {term.source for term in terms.terms()} == {"ratio", "source"}


def test_the_message_counts_only_what_the_memory_has(graph, tmp_path, qelens):
    copy = tmp_path / "graph.db"
    copy.write_bytes(graph.read_bytes())
    qelens("graph", "add", copy, "金融管理专员", "Commissioner of Money", "--status", "admitted")
    (alarm,) = (
        Scorer(graph=copy, fast=True).score("金融管理专员发布报告。", "The FSA publishes the report.").alarms
    )
    assert "is “Monetary Authority” in 12 of 12 memory segments" in alarm.message
    assert set(alarm.expected) == {"Monetary Authority", "Commissioner of Money"}


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    things = {"page": "Seite", "image": "Bild", "list": "Liste", "link": "Verweis", "user": "Benutzer"}
    nouns = {"format": "Format", "import": "Import", "file": "Datei", "plug": "Stecker"}
    memory = [
        Segment(f"The {noun} of the {thing} is {n}.", f"Das {nouns[noun]} von {things[thing]} ist {n}.")
        for noun in nouns
        for thing in things
        for n in range(6)
    ]
    path = tmp_path_factory.mktemp("nouns") / "graph.db"
    build_graph(memory, path, ("en", "de"), fast=True)
    return Scorer(graph=path, fast=True)


@pytest.mark.parametrize(
    ("source", "translation", "alarmed"),
    [
        ("The format of the page", "Das Layout von Seite", ["format"]),
        ("The formatting of the page", "Das Layout von Seite", []),
        ("An important page", "Eine wichtige Seite", []),
        ("The file of the page", "Die Akte von Seite", ["file"]),
        ("You need to file a page", "Sie müssen eine Seite einreichen", []),
        ("The plug-in of the page", "Das Modul von Seite", []),
    ],
)
def test_a_mined_noun_says_nothing_of_other_words_like_it(english, source, translation, alarmed):
    assert [alarm.source.text for alarm in english.score(source, translation).alarms] == alarmed
