import json

import pytest

from tests.memories import write_memory


@pytest.fixture
def graph(qelens, tmp_path):
    path = tmp_path / "terms.db"
    built = qelens("graph", "build", write_memory(tmp_path / "memory.tsv"), "-o", path, "--fast")
    assert built.returncode == 0, built.stderr
    assert "Expect false alarms on" in built.stdout
    return path


def looked_up(qelens, graph, term):
    rows = map(json.loads, qelens("graph", "lookup", graph, term, "--json").stdout.splitlines())
    return [(row["target"], row["status"]) for row in rows]


def test_lookup_finds_a_term_from_either_side(qelens, graph):
    assert (
        looked_up(qelens, graph, "Valves") == looked_up(qelens, graph, "Ventile") == [("Ventil", "preferred")]
    )
    assert "Ventil" in qelens("graph", "lookup", graph, "valve").stdout
    assert "Similar terms: valve" in qelens("graph", "lookup", graph, "alv").stderr


def test_decisions_hold_through_a_rebuild(qelens, graph, tmp_path):
    qelens("graph", "add", graph, "valve", "[red]Hahn", "--status", "forbidden")
    qelens("graph", "reject", graph, "pump", "Pumpe")
    qelens("graph", "build", tmp_path / "memory.tsv", "-o", graph, "--fast")
    assert looked_up(qelens, graph, "valve") == [("Ventil", "preferred"), ("[red]Hahn", "forbidden")]
    assert looked_up(qelens, graph, "pump") == [("Pumpe", "rejected")]
    assert "[red]Hahn" in qelens("graph", "lookup", graph, "valve").stdout
    assert "1 added, 1 rejected" in qelens("graph", "stats", graph).stdout


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx", "tbx"])
def test_an_export_imports_again_without_loss(qelens, graph, tmp_path, suffix):
    qelens(
        "graph", "add", graph, "=ACME", "--status", "do-not-translate", "--type", "name", "--case-sensitive"
    )
    qelens("graph", "reject", graph, "lever")
    qelens("graph", "export", graph, "-o", tmp_path / f"terms.{suffix}")
    assert qelens("graph", "import", tmp_path / "copy.db", tmp_path / f"terms.{suffix}").returncode == 0
    for name in ("terms", "copy"):
        qelens("graph", "export", tmp_path / f"{name}.db", "-o", tmp_path / f"{name}.out.jsonl")
    assert (tmp_path / "copy.out.jsonl").read_bytes() == (tmp_path / "terms.out.jsonl").read_bytes()


def test_a_second_pair_joins_the_graph_and_must_then_be_named(qelens, graph, tmp_path):
    (tmp_path / "french.csv").write_text("en,fr\nvalve,vanne\n")
    assert qelens("graph", "import", graph, tmp_path / "french.csv").returncode == 0
    assert "--target-lang" in qelens("graph", "lookup", graph, "valve").stderr
    assert "vanne" in qelens("graph", "lookup", graph, "valve", "--target-lang", "fr").stdout


def test_bad_input_is_named_and_harms_nothing(qelens, graph, tmp_path):
    before = graph.read_bytes(), (tmp_path / "memory.tsv").read_bytes()
    (tmp_path / "broken.jsonl").write_text('{"en": "a", "de": "b"}\n{"en": \n')
    (tmp_path / "plain.csv").write_text("source,target\nvalve,Ventil\n")
    for arguments, cause in [
        (("build", tmp_path / "missing.tmx", "-o", graph), "missing.tmx"),
        (("build", tmp_path / "broken.jsonl", "-o", graph), "broken.jsonl:2"),
        (("build", tmp_path / "memory.tsv", "-o", tmp_path / "memory.tsv"), "is not a qelens graph"),
        (("build", tmp_path / "plain.csv", "-o", tmp_path / "new.db"), "--source-lang and --target-lang"),
        (("import", tmp_path / "new.db", tmp_path / "plain.csv"), "--source-lang and --target-lang"),
        (("export", graph, "-o", graph), "is the graph itself"),
        (("add", graph, "valve"), "has no translation"),
        (("stats", tmp_path / "new.db"), "no such graph"),
    ]:
        failed = qelens("graph", *arguments)
        assert (failed.returncode, cause in failed.stderr) == (2, True), failed.stderr
    assert (graph.read_bytes(), (tmp_path / "memory.tsv").read_bytes()) == before
    assert not (tmp_path / "new.db").exists()


def test_a_decision_is_listed_and_undone_once(qelens, graph):
    number = qelens("graph", "reject", graph, "valve").stderr.split()[-1]
    assert qelens("graph", "resume", graph, "valves").returncode == 0
    assert looked_up(qelens, graph, "valve") == [("Ventil", "preferred")]
    latest, first = map(json.loads, qelens("graph", "decisions", graph, "--json").stdout.splitlines())
    assert (latest["action"], first["action"], str(first["decision"])) == ("resume", "stop", number)
    assert number in qelens("graph", "decisions", graph).stdout
    assert [qelens("graph", "undo", graph, latest["decision"]).returncode for _ in range(2)] == [0, 2]
    assert looked_up(qelens, graph, "valve")[-1] == ("", "rejected")


def test_an_import_counts_what_it_changes(qelens, graph, tmp_path):
    def imported(rows, *options):
        (tmp_path / "glossary.csv").write_text(f"en,de\n{rows}", encoding="utf-8")
        return qelens("graph", "import", graph, tmp_path / "glossary.csv", *options).stderr

    assert "2 added, 1 replaced, 0 left as they were." in imported(
        "battery,Batterie\nfan,Lüfter\nvalve,Hahn\n"
    )
    again = imported("battery,Akku\nvalve,Hahn\n")
    assert "0 added, 1 replaced, 1 left as they were." in again
    assert "still checked: 1. --replace drops them." in again
    assert "1 left as they were, 2 dropped." in imported("battery,Akku\n", "--replace")
    assert [looked_up(qelens, graph, term) for term in ("fan", "valve")] == [[], [("Ventil", "preferred")]]


def test_an_export_of_mined_terms_says_what_it_lacks(qelens, graph, tmp_path):
    assert "word statistics" in qelens("graph", "export", graph, "-o", tmp_path / "terms.csv").stderr
    assert "word statistics" in qelens("graph", "import", tmp_path / "copy.db", tmp_path / "terms.csv").stderr
    assert "0 added, 0 replaced" in qelens("graph", "import", graph, tmp_path / "terms.csv").stderr


def test_a_rebuild_that_would_lose_most_terms_must_be_forced(qelens, graph, tmp_path, monkeypatch):
    before = graph.read_bytes()
    one_row = write_memory(tmp_path / "one.tsv", 1)
    no_terms = tmp_path / "numbers.tsv"
    no_terms.write_text("en\tde\n" + "".join(f"x{n}a\ty{n}b\n" for n in range(400)), encoding="utf-8")
    refused = qelens("graph", "build", no_terms, "-o", graph, "--fast")
    assert (refused.returncode, "terms, and this build has 0" in refused.stderr) == (2, True)
    with monkeypatch.context() as patch:
        patch.setattr("qelens.mining.build.Miner.mine", lambda *_: pytest.fail("it began to mine"))
        refused = qelens("graph", "build", one_row, "-o", graph, "--fast")
    assert (refused.returncode, "--force" in refused.stderr, graph.read_bytes()) == (2, True, before)
    assert qelens("graph", "build", one_row, "-o", graph, "--fast", "--force").returncode == 0
    assert looked_up(qelens, graph, "valve") == []
