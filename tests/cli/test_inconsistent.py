import json
from xml.etree import ElementTree

import pytest

GATE = "--fast", "--check", "inconsistent=major", "--fail-on", "major"
HEADER = 'msgid ""\nmsgstr "Language: cs\\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n<5 ? 1 : 2;\\n"\n\n'


@pytest.fixture
def job(tmp_path):
    plural = (
        'msgid "%d day"\nmsgid_plural "%d days"\nmsgstr[0] "%d den"\nmsgstr[1] "%d dny"\nmsgstr[2] "%d dní"\n'
    )
    other_sense = 'msgctxt "state"\nmsgid "Open"\nmsgstr "Otevřeno"\n'
    for name, text in ("a", "Otevři"), ("b", "Otevřít"), ("c", "Otevřít"):
        entries = f'msgid "Open"\nmsgstr "{text}"\n\n{plural}\n{other_sense}'
        (tmp_path / f"{name}.po").write_text(HEADER + entries, encoding="utf-8")
    return "a.po", "b.po", "c.po"


def test_it_gates_only_on_request_and_changes_no_estimate(qelens, job):
    plain = qelens("score", *job, "--fast", "--fail-on", "minor", "-o", "-")
    gated = qelens("score", *job, *GATE, "-o", "-")
    assert (plain.returncode, gated.returncode, gated.stdout) == (0, 1, plain.stdout)
    [line] = [line for line in gated.stderr.splitlines() if "The same source" in line]
    assert line.startswith("a.po:4:")
    assert "“Otevřít” at b.po:4 and 1 more" in line


def test_a_baseline_dismisses_it(qelens, job):
    assert qelens("score", *job, *GATE, "--baseline", "known.jsonl", "--update-baseline").returncode == 0
    assert qelens("score", *job, *GATE, "--baseline", "known.jsonl").returncode == 0


@pytest.mark.parametrize(("language", "code"), [("cs", 1), ("de", 0)])
def test_it_can_be_asked_of_one_language(qelens, job, tmp_path, language, code):
    (tmp_path / "qelens.toml").write_text(f'[languages.{language}.checks]\ninconsistent = "major"\n')
    assert qelens("score", *job, "--fast", "--fail-on", "review").returncode == code


def test_sarif_and_junit_have_what_fails_the_gate(qelens, job, tmp_path):
    qelens("score", *job, *GATE, "-o", "log.sarif", "-o", "junit.xml", "-o", "rows.csv")
    [result] = json.loads((tmp_path / "log.sarif").read_text("utf-8"))["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("inconsistent", "error")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a.po"
    suites = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert {suite.get("name"): suite.get("failures") for suite in suites} == {
        **dict.fromkeys(job, "0"),
        "consistency": "1",
    }
    assert suites[-1][0].attrib == {"classname": "a.po", "name": "1 (cs) is consistent"}
    assert "inconsistent" not in (tmp_path / "rows.csv").read_text("utf-8")
