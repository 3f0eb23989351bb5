"""One command over a repository."""

import json
import shutil
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from qelens.graph.store import Graph

EXAMPLES = Path(__file__).parents[2] / "examples/en-de"
LOCALES = {
    "en": {"open": "Open the valve.", "wait": "Wait 15 seconds."},
    "de": {"open": "Öffnen Sie die Klappe.", "wait": "Warten Sie 15 Sekunden."},
    "fr": {"open": "Ouvrez la vanne."},
}
SETTINGS = """[project]
paths = ["locales"]
exclude = ["locales/old"]
glossary = "words.csv"
baseline = "baseline.jsonl"
fast = true
fail_on = "major"
"""


@pytest.fixture(autouse=True)
def _project():
    Path("locales").mkdir()
    for language, messages in LOCALES.items():
        Path(f"locales/{language}.json").write_text(json.dumps(messages))
    Path("words.csv").write_text("en,de\nvalve,Ventil\n")


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines() if line.startswith("{")]


def test_every_translation_given_is_scored(qelens):
    given = ["-s", "locales/en.json", "-t", "locales/de.json", "-t", "locales/fr.json", "--fast", "-o", "-"]
    assert [row["target_lang"] for row in rows(qelens("score", *given))] == ["de", "de", "fr"]
    assert "-t has de, fr" in qelens("score", *given, "--target-lang", "de").stderr


def test_a_folder_s_glossary_and_earlier_reports_are_no_part_of_the_job(qelens):
    shutil.copytree(EXAMPLES, "handoff", ignore=shutil.ignore_patterns("memory.*"))
    outputs = [word for name in ("a.csv", "a.xlsx", "a.jsonl", "a.xml") for word in ("-o", f"handoff/{name}")]
    for _ in range(2):
        result = qelens("score", "handoff", "--fast", *outputs, "--annotate", "handoff/reviewed")
        assert (result.returncode, result.stderr.split()[0]) == (0, "24")


def test_the_settings_file_makes_the_command_one_word(qelens, monkeypatch):
    shutil.copytree("locales", "old")
    shutil.move("old", "locales/old")
    Path("qelens.toml").write_text(SETTINGS)
    Path("baseline.jsonl").touch()
    result = qelens("score", "-o", "-")
    assert (result.returncode, len(rows(result))) == (1, 3)
    assert qelens("score", "--fail-on", "critical").returncode == 0
    assert qelens("score", "--update-baseline").returncode == 0
    monkeypatch.chdir("locales")
    result = qelens("score", "--config", "../qelens.toml", "-o", "-")
    assert (result.returncode, len(rows(result))) == (0, 3)


@pytest.mark.parametrize("line", ['path = ["x"]', 'paths = "x"', "graph = 1", 'fail_on = "all"'])
def test_a_slip_in_the_project_s_table_is_named(qelens, line):
    Path("qelens.toml").write_text(f"[project]\n{line}\n")
    result = qelens("score")
    assert result.returncode == 2
    assert "qelens.toml: in [project]: " in result.stderr


def test_missing_keys_are_counted_and_fail_a_gate_on_request(qelens):
    gate = ["score", "locales", "--fast", "--fail-on", "major"]
    result = qelens(*gate)
    assert result.returncode == 0
    assert ["fr", "1", "0", "0", "1", "0", "100.0"] in [line.split() for line in result.stdout.splitlines()]
    result = qelens(*gate, "--check", "missing=major")
    assert result.returncode == 1
    assert "fr.json: major missing: There is no translation yet. (id wait)" in result.stdout
    dismissing = ["--check", "missing=major", "--baseline", "baseline.jsonl"]
    qelens(*gate, *dismissing, "--update-baseline")
    assert qelens(*gate, *dismissing).returncode == 0


def test_missing_plural_forms_are_counted_once_and_fail_a_gate(qelens):
    icu = "{n, plural, one {# %s} other {# %s}}"
    Path("locales/en.json").write_text(
        json.dumps(
            {"day_one": "{{count}} day", "day_other": "{{count}} days", "icu": icu % ("file", "files")}
        )
    )
    Path("locales/ru.json").write_text(
        json.dumps(
            {"day_one": "{{count}} день", "day_other": "{{count}} дня", "icu": icu % ("файл", "файла")}
        )
    )
    result = qelens("score", "locales", "--target-lang", "ru", "--fast", "--fail-on", "major")
    assert (result.returncode, "  missing 0 keys, 4 plural forms\n" in result.stdout) == (1, True)


def test_the_sheet_and_the_page_count_each_language(qelens):
    qelens("score", "locales", "--fast", "-o", "a.xlsx", "-o", "a.html")

    sheet = CalamineWorkbook.from_path("a.xlsx").get_sheet_by_name("Languages", load_merged_cells=False)
    titles, *counts = sheet.to_python()
    assert [(row[0], row[1], row[titles.index("missing keys")]) for row in counts] == [
        ("de", 2, 0),
        ("fr", 1, 1),
    ]
    assert '{"name":"fr","language":"en>fr",' in Path("a.html").read_text("utf-8")


def test_one_build_mines_every_pair_and_keeps_varieties_apart(qelens):
    for language, text in ("pt", "Abra a válvula."), ("pt-BR", "Abra o registro."), ("it", "Open the valve."):
        Path(f"locales/{language}.json").write_text(json.dumps({"open": text}))
    result = qelens(
        "graph", "build", ".", "--glossary", "words.csv", "-o", "terms.db", "--fast", "--jobs", "1"
    )
    assert result.returncode == 0
    with Graph(Path("terms.db")) as graph:
        assert {target for _, target in graph.pairs} >= {"de", "fr", "pt", "pt-BR"}
    assert "words.csv: has no terms for en to fr" in result.stderr
    assert "Ventil" in qelens("graph", "lookup", "terms.db", "valve", "--target-lang", "de").stdout


def test_a_build_takes_sources_and_translations(qelens):
    given = ["-s", "locales/en.json", "-t", "locales/de.json"]
    assert "en to de" in qelens("graph", "build", *given, "-o", "terms.db", "--fast", "--jobs", "1").stdout
