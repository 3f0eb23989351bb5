import csv
import json
import tracemalloc
from pathlib import Path

import pytest

from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Term

ROWS = [
    ("Close the valve.", "Schließen Sie das Ventil."),
    ("Open the valves.", "Öffnen Sie die Klappen."),
    ("Wait 15 seconds.", "Warten Sie 50 Sekunden."),
    ("Close the valve.", "Schließen Sie die Armatur."),
]
OPTIONS = ["--glossary", "terms.csv", "--fast"]


def write_job(rows, name="job.jsonl"):
    lines = (json.dumps({"en": source, "de": translation}) + "\n" for source, translation in rows)
    Path(name).write_text("".join(lines), encoding="utf-8")


def read_rows(name):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def score(qelens):
    Path("terms.csv").write_text("en,de\nvalve,Ventil\nvalve,Armatur\n", encoding="utf-8")
    write_job(ROWS)
    return lambda *options, job="job.jsonl": qelens("score", job, *OPTIONS, *options)


def test_with_no_output_the_terminal_gets_the_report(score):
    result = score()
    assert result.returncode == 0
    assert result.stdout.index("job.jsonl:3: id 3, review") < result.stdout.index("job.jsonl:2: id 2, review")
    assert "job.jsonl:1:" not in result.stdout
    for line in (
        "Open the [[valves]].",
        "Warten Sie [[50]] Sekunden.",
        "valve: 1 of 3, expected Ventil | Armatur",
        "term valve: Ventil (1) | Armatur (1)",
        "segment Close the valve.: Schließen Sie ",
        "review  2 segments, 6 source words",
        "model:fast",
    ):
        assert line in result.stdout


def test_json_lines_hold_the_estimates_in_order_and_nothing_else(score):
    result = score("-o", "out.jsonl")
    rows = read_rows("out.jsonl")
    assert [(row["source"], row["translation"]) for row in rows] == ROWS
    assert [row["verdict"] for row in rows] == ["pass", "review", "review", "pass"]
    assert result.stdout == ""
    assert "model:fast" in result.stderr
    piped = score("-o", "-", "--fail-on", "major", "--worst", "3")
    assert [json.loads(line) for line in piped.stdout.splitlines()] == rows


@pytest.mark.parametrize("name", ["clean.tsv", "clean.csv", "clean.jsonl", "clean.xlsx"])
def test_passing_segments_read_back_as_a_corpus(score, name):
    awkward = [
        ('"Stop" it,\tplease', '"Halt" es,\tbitte'),
        ("- first\nnext", "- erst\ndann"),
        ("=up", "=auf"),
    ]
    write_job([*awkward, *ROWS])
    score("--only", "pass", "-o", name)
    if name.endswith(".tsv"):
        awkward = [tuple(" ".join(text.split()) for text in row) for row in awkward]
    languages = [] if name.endswith("sv") else ["--source-lang", "en", "--target-lang", "de"]
    assert score(*languages, "-o", "again.jsonl", job=name).returncode == 0
    assert [(row["source"], row["translation"]) for row in read_rows("again.jsonl")] == [*awkward, *ROWS[::3]]


def test_no_cell_of_a_table_starts_a_formula(score):
    write_job([("=1+1", "@SUM(A1)")])
    score("-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["source"], row["translation"]) == ("'=1+1", "'@SUM(A1)")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "./job.jsonl"], "also uses it"),
        (["-o", "terms.csv"], "also uses it"),
        (["-o", "a.csv", "-o", "a.csv"], "also uses it"),
        (["--baseline", "job.jsonl", "--update-baseline"], "also uses it"),
        (["-o", "out.pdf"], ".jsonl, .csv"),
        (["--update-baseline"], "needs --baseline"),
        (["--baseline", "absent.jsonl"], "Add --update-baseline"),
        (["--record-unknown"], "needs --graph"),
        (["--check", "number"], "number=off"),
        (["--check", "numbers=off"], "Choose from"),
    ],
)
def test_bad_usage_is_refused_and_harms_no_file(score, options, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = score(*options)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_broken_line_leaves_the_old_outputs_whole(score):
    outputs = ["-o", "out.jsonl", "-o", "out.html"]
    score(*outputs)
    Path("job.jsonl").write_text('{"en": "Wait 1 s", "de": "Warte 2 s"}\n{"en": ', encoding="utf-8")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = score(*outputs, "--fail-on", "minor")
    assert (result.returncode, result.stdout) == (2, "")
    assert "job.jsonl:2" in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_fail_on_lists_each_alarm_at_or_above_it_with_its_line(score):
    def places(*options):
        result = score("-o", "out.jsonl", *options)
        return result.returncode, [line.partition(": ")[0] for line in result.stdout.splitlines()]

    assert places("--fail-on", "major") == (1, ["job.jsonl:2", "job.jsonl:3"])
    assert places("--fail-on", "critical", "--only", "pass") == (1, ["job.jsonl:3"])
    assert places("--fail-on", "critical", "--check", "number=minor") == (0, [])


def test_fail_under_compares_the_mean(score):
    score("-o", "out.jsonl")
    mean = sum(row["quality"] for row in read_rows("out.jsonl")) / len(ROWS)
    assert [score("--fail-under", bar).returncode for bar in (mean, mean + 0.01, "nan")] == [0, 1, 2]


def test_a_baseline_survives_reordering_and_lets_new_alarms_through(score):
    gate = ["--baseline", "dismissed.jsonl", "--fail-on", "minor", "-o", "out.jsonl"]
    assert score(*gate, "--update-baseline").returncode == 0
    written = Path("dismissed.jsonl").read_bytes()

    write_job(ROWS[::-1])
    assert score(*gate).returncode == 0
    assert {row["verdict"] for row in read_rows("out.jsonl")} == {"pass"}
    score(*gate, "--update-baseline")
    assert Path("dismissed.jsonl").read_bytes() == written

    write_job([*ROWS[:2], ("Wait 15 seconds.", "Warten Sie 51 Sekunden.")])
    result = score(*gate)
    assert (result.returncode, result.stdout.count("\n")) == (1, 1)
    assert "1 of its rows match none" in result.stderr


def test_an_earlier_output_serves_as_a_baseline(score):
    score("-o", "earlier.jsonl")
    assert score("--baseline", "earlier.jsonl", "--fail-on", "minor").returncode == 0


def test_updating_never_replaces_a_file_that_is_no_baseline(score):
    Path("notes.txt").write_text("mine\n", encoding="utf-8")
    result = score("--baseline", "notes.txt", "--update-baseline")
    assert (result.returncode, Path("notes.txt").read_text(encoding="utf-8")) == (2, "mine\n")
    assert "notes.txt:1" in result.stderr


def test_what_the_glossary_reader_passed_over_is_reported(score):
    Path("terms.csv").write_text("en,de\nvalve,Ventil\npump,\n", encoding="utf-8")
    assert "Passed over" in score().stderr


def test_text_cannot_steer_the_terminal(score):
    write_job([("Wait 15 s\x1b[2J [red]\n::error::x", "Warte\n50 s")])
    report = score().stdout
    assert r"s\x1b[2J [red]\n::error::x" in report
    assert "\x1b" not in report


def test_annotate_writes_a_commented_copy(score):
    header = 'msgid ""\nmsgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
    Path("de.po").write_text(f'{header}msgid "Wait 15 s"\nmsgstr "Warte 50 s"\n', encoding="utf-8")
    assert score("--source-lang", "en", "--annotate", "copies", job="de.po").returncode == 0
    assert "# qelens: number" in Path("copies/de.po").read_text(encoding="utf-8")


def test_unknown_terms_are_queued_only_when_asked(score):
    write_job([("Replace the QX-200 Flux Capacitor now.", "Ersetzen Sie den QX-200 Fluxkondensator.")] * 2)
    with Graph("terms.db", create=True) as graph:
        terms = Terminology(graph, ("en", "de"), create=True)
        terms.add(Term("pump", "Pumpe"))
        score("--graph", "terms.db")
        assert terms.pending.commonest() == []
        score("--graph", "terms.db", "--record-unknown")
        (queued,) = [term for term in terms.pending.commonest() if "Flux Capacitor" in term.source]
        assert queued.count == 2
        assert terms.lookup(queued.source) == []


def test_workers_change_no_row(score):
    score("-o", "one.jsonl", "--jobs", "1")
    score("-o", "two.jsonl", "--jobs", "2")
    assert read_rows("two.jsonl") == read_rows("one.jsonl")


def test_memory_does_not_grow_with_the_job(score, monkeypatch):
    monkeypatch.setattr("qelens.runs.run._CHARACTERS_WORTH_WORKERS", 100)
    monkeypatch.setattr("qelens.scoring.segments._SEGMENTS_IN_A_BATCH", 128)

    def peak(segments):
        Path("job.tsv").write_text(
            "en\tde\tid\n" + f"valve\tVentil\t{'x' * 5000}\n" * segments, encoding="utf-8"
        )
        tracemalloc.start()
        score("-o", "out.tsv", "--worst", "5", "--jobs", "1", job="job.tsv")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    score()
    # Any one run may be that in which Python enlarges a table of its own.
    assert min(peak(1200), peak(1200)) < peak(300) + 500_000


@pytest.mark.parametrize("options", [[], ["--source-lang", "de"], ["--target-lang", "de-AT"]])
def test_a_comment_goes_to_the_language_that_it_is_about(qelens, tmp_path, options):
    unit = '<trans-unit id="1"><source>3 billion</source><target>3 Billion</target></trans-unit>'
    files = (f'<file source-language="en" target-language="{tag}">{unit}</file>' for tag in ("de", "en-GB"))
    (tmp_path / "job.xlf").write_text(f'<xliff version="1.2">{"".join(files)}</xliff>')
    qelens("score", tmp_path / "job.xlf", "--fast", "--annotate", tmp_path / "copies", *options)
    parts = (tmp_path / "copies/job.xlf").read_text(encoding="utf-8").split("</file>")
    assert ["qelens" in part for part in parts[:2]] == [True, False]


@pytest.mark.parametrize("option", ["--glossary", "--graph", "--sources"])
def test_a_second_file_does_not_silently_replace_the_first(qelens, option):
    result = qelens("score", "job.csv", "--fast", option, "first", option, "second")
    assert result.returncode == 2
    assert f"{option} is given twice" in result.stderr
