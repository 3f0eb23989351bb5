import re
import socket

import pytest

from qelens import Scorer, Term
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.workspace.rows import Change
from qelens.workspace.schema import workspace_path
from qelens.workspace.store import Workspace
from qelens.workspace.workbench import Stale, Workbench
from tests.server.reviewing import ROWS, catalogue, serving


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--allow-host", "terms.example"], "needs a token"),
        (["--token", "short"], "16 or more"),
        (["--record-unknown"], "needs --graph"),
    ],
)
def test_an_unsafe_service_does_not_start(qelens, monkeypatch, options, cause):
    monkeypatch.delenv("QELENS_TOKEN", raising=False)
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it started to listen"))
    result = qelens("serve", "--fast", *options)
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_a_port_in_use_is_a_clear_error(qelens):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = qelens("serve", "--fast", "--port", taken.getsockname()[1])
    assert (result.returncode, "another --port" in result.stderr) == (2, True)


def test_an_accepted_edit_survives_a_kill_and_no_text_is_logged(tmp_path):
    path = tmp_path / "terms.db"
    with Graph(path, create=True) as graph:
        Terminology(graph, ("en", "ja"), create=True).add(Term("pump", "ポンプ"))
    with serving("--graph", path) as (service, client, _):
        assert client.get("/api/terms?source=valve").json() == {"terms": []}
        assert client.post("/api/terms", json={"source": "valve", "target": "弁"}).is_success
        service.kill()
        assert "valve" not in service.stdout.read()
    with Graph(path) as graph:
        assert [term.target for term in Terminology(graph, ("en", "ja")).lookup("valve")] == ["弁"]


@pytest.fixture
def open_folder(qelens, tmp_path, monkeypatch):
    """Starts the service on a project, stops it at once, and gives the job's id."""
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    (tmp_path / "app/de").mkdir(parents=True)
    (tmp_path / "app/de/a.po").write_bytes(catalogue(ROWS))

    def serve(*options):
        result = qelens("serve", "app", "--fast", "--port", "0", *options)
        return re.search(r"#review\?job=(\w+)", result.stderr)[1] if result.returncode == 0 else result.stderr

    return serve


def test_a_folder_keeps_its_job_and_its_work_follows_changes_to_the_files(open_folder, tmp_path):
    first = open_folder()
    bench = Workbench(Workspace(workspace_path(None)), Scorer(fast=True))
    bench.open(first)
    assert bench.store.job(first).origin.files == ["de/a.po"]
    changes = [Change(number, 0, f"Neu {number}.", approved=True) for number in (1, 2, 3)]
    bench.write(first, "a", [*changes, Change(4, 0, approved=True)])
    assert open_folder() == first

    # An entry is added, a correction has been put in, and a translation has been changed otherwise.
    rows = [("New.", "Neu."), (ROWS[0][0], "Neu 1."), ROWS[1], (ROWS[2][0], "Anders."), *ROWS[3:]]
    (tmp_path / "app/de/a.po").write_bytes(catalogue(rows))
    second = open_folder()
    work = [(row.work.correction, row.work.approved) for row in bench.store.all_rows(second)]
    assert work == [(None, False), (None, True), ("Neu 2.", True), (None, False), (None, True), (None, False)]
    assert [job.id for job in bench.store.jobs()] == [second, first]
    with pytest.raises(Stale, match="newer job"):
        bench.write(first, "b", [Change(5, 0, approved=True)])


def test_work_comes_back_with_a_segment_that_was_gone_for_a_while(open_folder, tmp_path):
    bench = Workbench(Workspace(workspace_path(None)), Scorer(fast=True))
    for rows, change in (ROWS, Change(1, 0, "Neu.")), (ROWS[1:], Change(1, 0, approved=True)), (ROWS, None):
        (tmp_path / "app/de/a.po").write_bytes(catalogue(rows))
        bench.open(job := open_folder())
        if change:
            bench.write(job, "a", [change])
    assert [(row.number, row.work.correction) for row in bench.store.worked_rows(job)] == [
        (1, "Neu."),
        (2, None),
    ]


def test_the_source_locales_folder_keeps_its_translations_apart(qelens, open_folder, tmp_path):
    for language in "en", "fr", "it":
        (tmp_path / "locales" / language).mkdir(parents=True)
        (tmp_path / "locales" / language / "app.json").write_text(f'{{"k": "Text {language}"}}')
    assert qelens("serve", "locales/en", "--fast", "--port", "0").returncode == 0
    assert Workspace(workspace_path(None)).jobs()[0].origin.files == ["fr/app.json", "it/app.json"]


def test_a_folder_that_nobody_has_worked_on_leaves_no_old_job(open_folder, tmp_path):
    open_folder("--workspace", "kept")
    (tmp_path / "app/de/a.po").write_bytes(catalogue(ROWS[1:]))
    assert [open_folder("--workspace", "kept")] == [
        job.id for job in Workspace(workspace_path(None, tmp_path / "kept")).jobs()
    ]


def test_a_link_out_of_the_folder_is_not_served(open_folder, tmp_path):
    (tmp_path / "private.po").write_bytes(catalogue([("Secret", "Geheim")]))
    (tmp_path / "app/de/b.po").symlink_to(tmp_path / "private.po")
    assert "is a link to a file outside" in open_folder()
    assert Workspace(workspace_path(None)).jobs() == []
    assert Workspace(workspace_path(None)).job(open_folder("--exclude", "b.po")).origin.files == ["de/a.po"]
