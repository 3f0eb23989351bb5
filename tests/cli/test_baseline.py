import json
from pathlib import Path

import pytest

WAIT = "Wait 15 seconds."
COPY = "Open the valve before you start."
GATE = ["--fast", "--baseline", "baseline.jsonl", "--fail-on", "minor"]
# As version 0.1.0 wrote it.
FORMAT_1 = (
    '{"source":"Wait 15 seconds.","translation":"Warten Sie 50 Sekunden.","findings":'
    '[{"kind":"number","source":{"text":"15"},"translation":{"text":"50"}}]}\n'
)


def job(name, language, *rows):
    lines = (json.dumps({"en": source, language: translation}) + "\n" for source, translation in rows)
    Path(name).write_text("".join(lines), encoding="utf-8")
    return name


def translations():
    lines = Path("baseline.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line)["translation"] for line in lines]


def test_a_dismissal_holds_for_its_language_only(qelens):
    german, japanese = job("de.jsonl", "de", (COPY, COPY)), job("ja.jsonl", "ja", (COPY, COPY))
    qelens("score", german, *GATE, "--update-baseline")
    result = qelens("score", german, japanese, *GATE, "-o", "out.jsonl")
    assert (result.returncode, [line[:10] for line in result.stdout.splitlines()]) == (1, ["ja.jsonl:1"])


def test_the_signature_names_the_baseline(qelens):
    def signature(*options):
        notes = qelens("score", "de.jsonl", "-o", "out.jsonl", *options).stderr
        return next(line for line in notes.splitlines() if line.startswith("qelens:"))

    job("de.jsonl", "de", (COPY, COPY))
    first = signature(*GATE, "--update-baseline")
    assert first == signature(*GATE) != signature("--fast")
    job("de.jsonl", "de", (COPY, f"{COPY} 25"))
    assert signature(*GATE, "--update-baseline") != first


def test_an_update_drops_a_row_only_when_each_of_its_files_has_another_translation(qelens, tmp_path):
    wrong, right = "Warten Sie 50 Sekunden.", "Warten Sie 15 Sekunden."
    files = job("a.jsonl", "de", (WAIT, wrong), (COPY, COPY)), job("b.jsonl", "de", (WAIT, wrong))
    qelens("score", *files, *GATE, "--update-baseline")
    for part in job("c.jsonl", "de", (WAIT, right)), job("a.jsonl", "de", (WAIT, right)):
        qelens("score", part, *GATE, "--update-baseline")
        assert translations() == [COPY, wrong]
    result = qelens("score", tmp_path / job("b.jsonl", "de", (WAIT, right)), *GATE, "--update-baseline")
    assert (translations(), "dropped 1" in result.stderr) == ([COPY], True)


def test_an_update_leaves_a_file_of_results_alone(qelens):
    name = job("de.jsonl", "de", (COPY, COPY), (WAIT, "Warten Sie 15 Sekunden."))
    qelens("score", name, "--fast", "-o", "baseline.jsonl")
    results = Path("baseline.jsonl").read_bytes()
    refused = qelens("score", name, *GATE, "--update-baseline")
    assert (refused.returncode, "holds results" in refused.stderr) == (2, True)
    assert Path("baseline.jsonl").read_bytes() == results


def test_rows_of_format_1_dismiss_in_any_language_and_survive_an_update(qelens):
    Path("baseline.jsonl").write_text(FORMAT_1, encoding="utf-8")
    name = job("de.jsonl", "de", (WAIT, "Warten Sie 50 Sekunden."))
    assert qelens("score", name, *GATE).returncode == 0
    qelens("score", name, job("ja.jsonl", "ja", (COPY, COPY)), *GATE, "--update-baseline")
    new, old = Path("baseline.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    assert (json.loads(new)["format_version"], old) == (2, FORMAT_1)


def test_a_newer_format_is_refused(qelens):
    Path("baseline.jsonl").write_text(FORMAT_1.replace("{", '{"format_version":3,', 1), encoding="utf-8")
    assert "Upgrade qelens" in qelens("score", job("de.jsonl", "de", (COPY, COPY)), *GATE).stderr


@pytest.mark.parametrize("level", ["minor", "review"])
def test_a_low_score_fails_the_gate_until_one_update_dismisses_it(qelens, level):
    rows = (
        ("The dog chases the cat.", "Der Hund jagt die Katze."),
        ("The dog chases the cat.", "Der Hund jagt."),
    )
    gate = [
        "score",
        job("de.jsonl", "de", *rows),
        "--pass-threshold",
        "100",
        "--fail-on",
        level,
        "-o",
        "o.csv",
    ]
    failed = qelens(*gate)
    assert (failed.returncode, "de.jsonl:1: minor doubtful" in failed.stdout) == (1, True)
    assert qelens(*gate, "--baseline", "baseline.jsonl", "--update-baseline").returncode == 0
    assert qelens(*gate, "--baseline", "baseline.jsonl").returncode == 0


def test_fail_on_review_lets_an_alarm_pass_whose_segment_passes(qelens):
    gate = ["score", job("de.jsonl", "de", ("Wait.", "Warten Sie 25.")), "--fast", "--fail-on", "review"]
    assert [qelens(*gate, "--pass-threshold", bar).returncode for bar in (90, 91)] == [0, 1]
