import gzip
import io
import zipfile

import pytest

from qelens import Scorer, Term, open_terms
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology


def upload(client, *files, **fields):
    return client.post("/api/jobs", files=[("files", file) for file in files], data=fields)


def verdicts(view):
    return {place[0]: scores[0] for place, scores, *_ in view["segments"]["rows"]}


@pytest.fixture
def job(client, job_path):
    return f"/api/jobs/{upload(client, (job_path.name, job_path.read_bytes())).json()['job']}"


def test_a_decision_scores_only_the_segments_that_it_reaches(client, job):
    first = client.get(f"{job}/segments").json()
    assert list(verdicts(first).values()) == ["pass", "review", "review", "review", "pass"]
    decision = client.post("/api/terms/reject", json={"source": "valve"}).json()["decision"]
    second = client.get(f"{job}/segments", params={"since": first["version"]}).json()
    assert verdicts(second) == {0: "pass", 1: "pass", 2: "pass"}
    assert client.get(f"{job}/overview").json()["overview"]["total"]["review_segments"] == 1
    client.delete(f"/api/decisions/{decision}")
    third = client.get(f"{job}/segments", params={"since": second["version"]}).json()
    assert verdicts(third) == {0: "pass", 1: "review", 2: "review"}


def test_a_decision_reaches_a_term_in_an_irregular_form(start, tmp_path):
    with open_terms(tmp_path / "de.db", "de", "en", create=True):
        client = start(Scorer(graph=tmp_path / "de.db", fast=True))
    job = upload(client, ("job.csv", b"de,en\nDie Matrizen.,The tables.\n")).json()["job"]
    assert verdicts(client.get(f"/api/jobs/{job}/segments").json()) == {0: "pass"}
    client.post("/api/terms", json={"source": "Matrix", "target": "matrix"})
    assert verdicts(client.get(f"/api/jobs/{job}/segments").json()) == {0: "review"}


def test_a_change_from_another_process_reaches_the_downloads(client, job, graph_path):
    assert client.get(f"{job}/annotated").text.count("# qelens:") == 3
    with Graph(graph_path) as graph:
        Terminology(graph, ("en", "de")).add(Term("pump", "Aggregat"))
    annotated = client.get(f"{job}/annotated")
    assert annotated.text.count("# qelens:") == 2
    assert annotated.headers["content-disposition"].endswith("''Ger%C3%A4t.po")


def test_several_files_come_back_as_a_zip_under_plain_names(client, job_path):
    names = ["../up/a.po", r"C:\work\b?.po"]
    job = upload(client, *((name, job_path.read_bytes()) for name in names)).json()["job"]
    assert zipfile.ZipFile(io.BytesIO(client.get(f"/api/jobs/{job}/annotated").content)).namelist() == [
        "a.po",
        "b_.po",
    ]


def test_resources_are_joined_by_key(client):
    files = {"files": ("de.json", b'{"k": "Klappe"}'), "sources": ("en.json", b'{"k": "valve"}')}
    job = f"/api/jobs/{client.post('/api/jobs', files=files).json()['job']}"
    assert verdicts(client.get(f"{job}/segments").json()) == {0: "review"}
    assert client.get(f"{job}/annotated").status_code == 422


@pytest.mark.parametrize(
    ("content", "opening"), [(b"", "job.jsonl: is empty"), (b'{"en": "a", "de": "b"}\n{', "job.jsonl:2: ")]
)
def test_an_error_names_the_users_file_and_no_path_of_the_server(client, content, opening):
    response = upload(client, ("job.jsonl", content))
    assert (response.status_code, response.json()["detail"][: len(opening)]) == (422, opening)


@pytest.mark.parametrize("encoding", ["no-such", "a\0", "utf-7"])
def test_a_wrong_encoding_is_the_clients_error(client, encoding):
    assert upload(client, ("job.csv", b"en,de\nvalve,+2AA-\n"), encoding=encoding).status_code == 422


def test_a_job_in_languages_that_the_graph_lacks_says_so(client):
    job = upload(client, ("job.csv", b"it,fr\nciao,salut\n"), source_lang="it", target_lang="fr").json()[
        "job"
    ]
    assert "it holds en to de" in client.get(f"/api/jobs/{job}/segments").json()["detail"]
    assert client.get(f"/api/jobs/{job}").status_code == 422


def test_a_job_that_unpacks_past_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr("qelens.server.uploads.MAX_JOB_SEGMENTS", 10)
    assert upload(client, ("job.csv.gz", gzip.compress(b"en,de\n" + b"a,b\n" * 11))).status_code == 413


def test_the_job_left_alone_longest_makes_room(client, job, job_path, monkeypatch):
    monkeypatch.setattr("qelens.server.review.MAX_JOBS", 1)
    client.get(f"{job}/segments")
    assert upload(client, (job_path.name, job_path.read_bytes())).status_code == 202
    assert client.get(job).status_code == 404
