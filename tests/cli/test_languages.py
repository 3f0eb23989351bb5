"""Jobs, glossaries and graphs whose languages differ."""

import json
from pathlib import Path

import pytest

from qelens.files.jobs import open_job

ROWS = [("de", "Öffnen Sie die Klappe."), ("fr", "Ouvrez les 2 vannes.")]


@pytest.fixture
def score(qelens):
    rows = [f"Open the valve.,{text},en,{language}\n" for language, text in ROWS]
    Path("job.csv").write_text("source,translation,source_lang,target_lang\n" + "".join(rows), "utf-8")
    Path("terms.csv").write_text("en,de\nvalve,Ventil\n")
    return lambda *options, job="job.csv": qelens("score", job, "--fast", "-o", "-", *options)


def alarms(result):
    rows = map(json.loads, result.stdout.splitlines())
    return [[f["kind"] for f in row["findings"] if f["severity"] not in ("info", "none")] for row in rows]


@pytest.mark.parametrize(
    "glossary",
    [
        "en,de\nvalve,Ventil\n",
        "source,German\nvalve,Ventil\n",
        "en,de,fr\nvalve,Ventil,\n",
        "source,target,source_lang,target_lang\nvalve,Ventil,en,de\n",
    ],
)
def test_a_glossary_that_lacks_a_pair_leaves_it_to_the_other_checks(score, glossary):
    Path("terms.csv").write_text(glossary)
    result = score("--glossary", "terms.csv")
    assert alarms(result) == [["misaligned"], ["number"]]
    assert "terms.csv: has no terms for en to fr. The other checks were run." in result.stderr


def test_so_does_a_graph(score, qelens):
    qelens("graph", "import", "terms.db", "terms.csv")
    result = score("--graph", "terms.db")
    assert alarms(result) == [["misaligned"], ["number"]]
    assert "terms.db: has no terms for en to fr." in result.stderr


def test_a_glossary_that_names_no_language_serves_only_one(score):
    Path("terms.csv").write_text("source,target\nvalve,Ventil\n")
    result = score("--glossary", "terms.csv")
    assert result.returncode == 2
    assert "terms.csv: does not name its languages, and the job has both de and fr" in result.stderr
    assert alarms(score("--glossary", "terms.csv", "--target-lang", "de")) == [["misaligned"]]


def test_a_list_of_names_to_keep_serves_every_language(score):
    Path("terms.csv").write_text("source,target,status\nvalve,,do-not-translate\n")
    assert [kinds[0] for kinds in alarms(score("--glossary", "terms.csv"))] == ["misaligned"] * 2


@pytest.mark.parametrize(
    ("pair", "row", "side"),
    [
        ("zh,en", "Open the valve.,Öffnen Sie das Ventil.", "sources are not in zh"),
        (
            "en,de",
            "Öffnen Sie das Ventil und die Klappe.,Open the valve and the flap.",
            "sources are not in en",
        ),
        ("en,de", "Open the valve and the flap.,Ouvrez la vanne et le clapet.", "translations are not in de"),
        ("en,de", "Open the valve and the flap.,Öffnen Sie das Ventil und die Klappe.", None),
        ("zh,en", "打开 Wi-Fi 和 Bluetooth。,Turn on Wi-Fi and Bluetooth.", None),
    ],
)
def test_text_must_fit_the_languages_that_it_takes_from_a_graph(score, qelens, pair, row, side):
    Path("terms.csv").write_text(f"{pair}\nvalve,Ventil\n")
    qelens("graph", "import", "terms.db", "terms.csv")
    Path("job.csv").write_text("source,translation\n" + f"{row}\n" * 10, "utf-8")
    result = score("--graph", "terms.db")
    assert result.returncode == (2 if side else 0)
    assert (side or "") in result.stderr
    source, target = pair.split(",")
    assert score("--graph", "terms.db", "--source-lang", source, "--target-lang", target).returncode == 0


def test_the_passed_rows_are_a_plain_corpus(score):
    rows = [('"Yes, please"', '"Ja, bitte"'), ("- Hello!", "- Hallo!"), ("'-' fails", "'-' scheitert")]
    lines = [json.dumps({"en": source, "de": text}) for source, text in [*rows, ("A\tb\nc", "A\tb\nc")]]
    Path("job.jsonl").write_text("\n".join(lines))
    score("--only", "pass", "-o", "clean.tsv", job="job.jsonl")
    cut = [tuple(line.split("\t")[:2]) for line in Path("clean.tsv").read_text("utf-8").splitlines()]
    assert cut == [("source", "translation"), *rows, ("A b c", "A b c")]
    assert [(s.source, s.translation) for s in open_job("clean.tsv")] == cut[1:]
