"""Adding jobs, keeping them, and keeping their scores in step."""

import gzip
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from qelens import Scorer, Term, open_terms
from qelens.settings import Settings
from qelens.workspace.schema import WorkspaceError
from qelens.workspace.store import Workspace
from qelens.workspace.workbench import Workbench
from tests.server.reviewing import ROWS, Job, catalogue, table, unzipped, upload

AS_SCORED = ["passed", "todo", "todo", "todo", "passed"]


@pytest.fixture
def assessed(scorer, monkeypatch):
    """The sources that the scorer measures from now on."""
    sources, assess = [], scorer.assessor.assess
    monkeypatch.setattr(
        scorer.assessor, "assess", lambda some: sources.extend(s.source for s in some) or assess(some)
    )
    return sources


def test_jobs_stay_with_their_work_and_scores_until_one_is_deleted(start, scorer, client, job, assessed):
    job.change(2, translation="Öffnen Sie das Ventil.")
    client.post("/api/terms/reject", json={"source": "pump"})
    for number in range(17):
        Job.uploaded(client, table([(f"Number {number}", f"Nummer {number}")]))
    client.stop()
    job.client = start(scorer)
    assessed.clear()
    *_, listed = jobs = job.client.get("/api/jobs").json()["jobs"]
    assert (len(jobs), listed["title"], listed["pairs"][0]["target_language"]["lang"]) == (
        18,
        "Gerät.po",
        "de",
    )
    assert job.column("standing") == ["passed", "done", "todo", "passed", "passed"]
    assert assessed == ["Start the pump."]


def test_a_job_is_deleted_only_as_it_was_seen_and_leaves_no_text(client, job, workspace):
    job.change(2, translation="Öffnen Sie das Geheimventil.")
    assert client.delete(job.path, params={"version": 0}).status_code == 409
    assert [client.delete(job.path, params={"version": 1}).status_code for _ in "12"] == [200, 200]
    assert client.get(job.path).status_code == 404
    assert job.write({"segment": 1, "version": 0, "approved": True}).status_code == 404
    stored = b"".join(path.read_bytes() for path in workspace.parent.iterdir())
    assert (b"Geheimventil" in stored, b"Flux Capacitor" in stored) == (False, False)


def test_an_upload_that_is_sent_again_adds_no_job(client):
    assert [upload(client, table(ROWS), job="mine").json() for _ in "12"] == [{"job": "mine"}] * 2
    assert len(client.get("/api/jobs").json()["jobs"]) == 1


def test_the_workspace_is_private_and_git_ignores_it(job, workspace, tmp_path):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    seen = subprocess.check_output(["git", "status", "--porcelain", "--untracked-files=all"], cwd=tmp_path)
    assert (b"terms.db" in seen, b"workspace" in seen) == (True, False)
    assert [path.stat().st_mode & 0o077 for path in (workspace, workspace.parent)] == [0, 0]


def test_a_workspace_that_cannot_be_made_refuses_the_upload_and_scoring_goes_on(client, workspace):
    workspace.parent.write_text("in the way")
    detail = upload(client, table(ROWS)).json()["detail"]
    assert re.fullmatch(r"The workspace: cannot be made: [^/]*Whoever runs the service[^-]*", detail), detail
    assert client.post("/api/score", json={"segments": [{"source": "a", "translation": "b"}]}).is_success


def test_a_newer_workspace_or_another_file_is_refused(client, job, workspace, graph_path):
    client.stop()
    with closing(sqlite3.connect(workspace)) as connection:
        connection.execute("PRAGMA user_version = 2")
    with pytest.raises(WorkspaceError, match="format 2, and this qelens reads up to 1"):
        Workspace(workspace).jobs()
    before = graph_path.read_bytes()
    with pytest.raises(WorkspaceError, match="is not a qelens workspace"):
        Workspace(graph_path).jobs()
    assert graph_path.read_bytes() == before


def test_a_decision_scores_only_the_segments_that_it_reaches(client, job, assessed):
    assert job.column("standing") == AS_SCORED
    decision = client.post("/api/terms/reject", json={"source": "valve"}).json()["decision"]
    assert job.listed(show="todo") == [4]
    assert assessed == [source for source, _ in ROWS[:3]]
    client.delete(f"/api/decisions/{decision}")
    assert job.column("standing") == AS_SCORED


def test_a_decision_reaches_a_term_in_an_irregular_form(start, tmp_path):
    with open_terms(tmp_path / "de.db", "de", "en", create=True):
        client = start(Scorer(graph=tmp_path / "de.db", fast=True))
    job = Job.uploaded(client, ("job.csv", b"de,en\nDie Matrizen.,The tables.\n"))
    assert job.column("alarms") == [[]]
    client.post("/api/terms", json={"source": "Matrix", "target": "matrix"})
    assert job.column("alarms") == [["misaligned"]]


def test_a_change_from_another_process_reaches_the_downloads(job, graph_path):
    assert job.get("annotated").text.count("# qelens:") == 3
    with open_terms(graph_path) as terms:
        terms.add(Term("pump", "Aggregat"))
    annotated = job.get("annotated")
    assert annotated.text.count("# qelens:") == 2
    assert annotated.headers["content-disposition"].endswith("''Ger%C3%A4t.po")


def test_other_settings_or_models_after_a_restart_hold_for_stored_jobs(start, client, job, graph_path):
    job.change(4, approved=True)
    client.stop()
    job.client = start(Scorer(graph=graph_path, fast=True, settings=Settings(checks={"misaligned": "info"})))
    assert job.listed(show="todo") == []
    job.client.stop()
    job.client = start(Scorer(graph=graph_path))
    assert all("effort" in segment for segment in job.get("segments").json()["views"]["segments"])
    assert job.change(2, translation="Öffnen Sie das Ventil.", approved=True)["standing"] == "done"
    assert job.listed(show="done", order="file") == [2, 4]


def test_two_services_with_other_settings_do_not_score_against_each_other(client, job, workspace, graph_path):
    client.stop()
    first, second = (
        Workbench(
            Workspace(workspace), Scorer(graph=graph_path, fast=True, settings=Settings(pass_threshold=at))
        )
        for at in (50, 60)
    )
    first.open(job.name)
    second.open(job.name)
    assert [bench.catch_up(job.name) for bench in (first, second, first, second)] == [
        False,
        True,
        False,
        False,
    ]


def test_a_workspace_of_format_1_opens_with_its_work(start, scorer, workspace):
    workspace.parent.mkdir()
    with closing(sqlite3.connect(workspace)) as connection:
        connection.executescript(Path(__file__).with_name("workspace_format_1.sql").read_text("utf-8"))
    job = Job(start(scorer), "kept")
    assert job.column("standing") == ["passed", "done", "done", "done", "passed"]
    assert "Öffnen Sie das Ventil." in job.get("corrected").text
    assert job.undo("corrected").is_success
    assert job.listed(show="todo") == [2]


def test_a_list_is_filtered_and_keeps_the_asked_segment_in_its_place(client):
    job = Job.uploaded(client, table([*ROWS, ("Wait 15 seconds.", "Warten Sie 50 Sekunden.")]))
    assert job.listed() == [6, 2, 3, 4, 1, 5]
    assert job.listed(text="KLAPPE", order="file") == [2, 3]
    assert (job.listed(kind="number"), job.listed(failing="valve"), job.listed(band=19)) == (
        [6],
        [2, 3],
        [1, 5],
    )
    assert (job.listed(term="valve"), job.listed(source=ROWS[0][0])) == ([2, 3, 1], [1])
    job.change(3, translation="Reinigen Sie beide Ventile.")
    assert (job.listed(show="todo"), job.listed(show="todo", segment=3)) == ([6, 2, 4], [6, 2, 3, 4])
    bars = {bar["kind"]: bar["segments"] for bar in job.get("overview").json()["overview"]["kinds"]}
    assert bars == {"misaligned": 2, "number": 1}
    assert job.get("list").json()["kinds"].items() >= bars.items()
    job.change(6, approved=True)
    assert job.get("overview").json()["overview"]["total"]["review_segments"] == job.get().json()["todo"] == 2
    assert client.get(f"{job.path}/list", params={"order": "1; --"}).status_code == 422


def test_a_job_in_a_pair_that_the_graph_lacks_gets_the_other_checks(client):
    job = Job.uploaded(client, table([("Aspetta 15 secondi.", "Attendez 50 secondes.")], ("it", "fr")))
    assert job.column("alarms") == [["number"]]
    assert job.get("list").json()["languages"] == [{"language": "it>fr", "has_terms": False}]


@pytest.mark.parametrize(
    "files",
    [
        {
            "files": ("translation.json", b'{"k": "Klappe"}'),
            "sources": ("translation.json", b'{"k": "valve"}'),
        },
        [("files", ("de.json", b'{"k": "Klappe"}')), ("files", ("en.json", b'{"k": "valve"}'))],
        [
            ("files", ("de/translation.json", b'{"k": "Klappe"}')),
            ("files", ("en/translation.json", b'{"k": "valve"}')),
        ],
    ],
)
def test_resources_are_joined_by_key_whatever_their_names(client, files):
    job = Job(client, client.post("/api/jobs", files=files).json()["job"])
    assert job.column("alarms") == [["misaligned"]]
    job.change(1, translation="Ventil")
    assert job.get("corrected").content == b'{"k": "Ventil"}'
    assert not job.get("finish").json()["annotatable"]


def test_names_are_kept_but_lead_nowhere_else(client, tmp_path):
    long = "Bedienungsanleitung für das Gerät, überarbeitet [#3] " * 6 + "終.po"
    names = [
        "../up/a.po",
        r"C:\work\b?.po",
        str(tmp_path / "c.po"),
        "x/../../d.po",
        "nul.po",
        f"sr@latin/{long}",
    ]
    job = Job.uploaded(client, *((name, catalogue(ROWS)) for name in names))
    kept = {"a.po", "b?.po", "c.po", "d.po", "nul.po", f"sr@latin/{long}"}
    assert set(job.get("list").json()["files"]) == set(unzipped(job.get("annotated").content)) == kept
    assert not (tmp_path / "c.po").exists()


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([("job.jsonl", b"")], "^job.jsonl: is empty"),
        ([("a b#.jsonl", b'{"en": "a", "de": "b"}\n{')], "^a b#.jsonl:2: "),
        ([("job.csv", b"one,two\na,b\n")], "“Source column” and “Translation column”"),
        ([("job.csv", b"source,target\na,b\n")], "“Source language” and “Target language”"),
        ([("job.csv", b"it,fr,es\na,b,c\n")], "“Source language”"),
        ([("de.json", b'{"k": "v"}')], "Add the file in the source language"),
        ([("job.csv", b"en,de\n" + b"a,\xc3\xa4\n" * 30 + b"b,\xff\n")], "“Encoding”"),
        ([("a.json", b"{}"), ("a.json", b"{}")], "Choose the folder that holds them"),
        ([("x/a.po", b"msgid"), ("x/b.po", catalogue(ROWS))], "^x/a.po"),
        ([("x/notes.txt", b"text")], "^The folder: has no catalogue"),
    ],
)
def test_an_error_names_the_users_file_and_the_pages_controls(start, files, cause):
    response = upload(start(Scorer(fast=True)), *files)
    assert response.status_code == 422
    assert re.search(cause, detail := response.json()["detail"]), detail
    assert not re.search(r" --?[a-z]|qelens-", detail), detail


@pytest.mark.parametrize("encoding", ["no-such", "a\0", "utf-7"])
def test_a_wrong_encoding_is_the_clients_error(client, encoding):
    assert upload(client, ("job.csv", b"en,de\nvalve,+2AA-\n"), encoding=encoding).status_code == 422


@pytest.mark.parametrize("limit", ["MAX_UPLOAD_SEGMENTS", "MAX_UPLOAD_BYTES"])
def test_a_job_that_unpacks_past_the_limit_is_refused(client, monkeypatch, limit):
    monkeypatch.setattr(f"qelens.workspace.intake.{limit}", 10)
    assert upload(client, ("job.csv.gz", gzip.compress(b"en,de\n" + b"a,b\n" * 11))).status_code == 413
