import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROWS = [
    {"id": "open", "en": "Open the file.", "de": "Öffnen Sie die Datei."},
    {"id": "<a>", "en": "Hello {name}, see [it](x)", "de": "Hallo {Name}, siehe [es](x) \x1b"},
    {"id": "<a>", "en": "Wait 15 seconds.", "de": "Warten Sie 50 Sekunden."},
]


@pytest.fixture
def score(qelens):
    Path("a b.jsonl").write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    Path("fine.jsonl").write_text(json.dumps(ROWS[0]))
    return lambda *options: qelens("score", *options, "--fast")


def test_sarif_has_each_alarm_on_its_line_as_plain_text(score, tmp_path):
    score(tmp_path / "a b.jsonl", "--check", "number=minor", "-o", "out.sarif")
    (run,) = json.loads(Path("out.sarif").read_bytes())["runs"]
    results, rules = run["results"], run["tool"]["driver"]["rules"]
    assert [(rules[r["ruleIndex"]]["id"], r["ruleId"], r["level"]) for r in results] == [
        ("placeholder", "placeholder", "error"),
        ("number", "number", "warning"),
    ]
    assert [result["locations"][0]["physicalLocation"] for result in results] == [
        {"artifactLocation": {"uri": "a%20b.jsonl"}, "region": {"startLine": line}} for line in (2, 3)
    ]
    assert r"en: Hello {{name}}, see \[it\](x)" in results[0]["message"]["text"]


def test_sarif_leaves_out_what_a_baseline_dismisses(score):
    score("a b.jsonl", "--baseline", "baseline.jsonl", "--update-baseline", "-o", "out.sarif")
    assert json.loads(Path("out.sarif").read_bytes())["runs"][0]["results"] == []


@pytest.mark.parametrize(
    ("gate", "failed"), [([], ["<a> (de)", "<a> (de) #2"]), (["--fail-on", "critical"], ["<a> (de)"])]
)
def test_junit_fails_the_segments_that_the_gate_does(score, gate, failed):
    score("a b.jsonl", "fine.jsonl", "--check", "number=major", *gate, "-o", "junit.xml")
    suites = ElementTree.parse("junit.xml").getroot()
    assert [(s.get("name"), int(s.get("tests")), len(s), int(s.get("failures"))) for s in suites] == [
        ("a b.jsonl", 3, 3, len(failed)),
        ("fine.jsonl", 1, 1, 0),
    ]
    assert [test.get("name") for test in suites.iterfind("*/testcase[failure]")] == failed
    assert suites.find(".//failure").text.startswith("a b.jsonl:2\ncritical placeholder: ")
