import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from qelens import Scorer, Term, open_terms
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

WRONG = {"source": "Open the valve.", "translation": "Öffnen Sie die Klappe."}
UNKNOWN = {"source": "It is the Flux Capacitor.", "translation": "Es ist der Fluxkondensator."}


def kinds(client, segment=WRONG, **languages):
    (estimate,) = client.post("/api/score", json={"segments": [segment], **languages}).json()["estimates"]
    return [finding["kind"] for finding in estimate["findings"] if finding["severity"] != "info"]


def test_estimates_are_those_of_the_command_line(client, qelens, graph_path, tmp_path):
    segments = [WRONG | {"id": "key", "note": 1}, {"source": "a" * 50_001, "translation": ""}, UNKNOWN]
    job = tmp_path / "job.jsonl"
    job.write_text("\n".join(map(json.dumps, segments)), encoding="utf-8")
    rows = qelens("score", job, "--graph", graph_path, "--fast", "-o", "-").stdout.splitlines()
    estimates = client.post("/api/score", json={"segments": segments}).json()["estimates"]
    assert estimates == [json.loads(row) | {"file": None, "line": None} for row in rows]


def test_a_decision_holds_at_once_and_can_be_undone(client):
    assert kinds(client) == ["misaligned"]
    accepted = client.post("/api/terms", json={"source": "valve", "target": "Klappe", "status": "admitted"})
    assert kinds(client) == ["aligned"]
    terms = client.get("/api/terms", params={"source": "Valves"}).json()["terms"]
    assert [(term["target"], term["origin"]) for term in terms] == [
        ("Ventil", "imported"),
        ("Klappe", "added"),
    ]

    undo = f"/api/decisions/{accepted.json()['decision']}"
    assert [client.delete(undo).status_code for _ in range(2)] == [200, 404]
    assert kinds(client) == ["misaligned"]
    client.post("/api/terms/reject", json={"source": "valve"})
    assert kinds(client) == []


def test_no_text_is_kept_in_the_graph_unless_the_user_asks(client, graph_path, job_path):
    before = graph_path.read_bytes()
    kinds(client, UNKNOWN)
    job = client.post("/api/jobs", files={"files": (job_path.name, job_path.read_bytes())}).json()["job"]
    assert "Flux Capacitor" in client.get(f"/api/jobs/{job}/segments").text
    assert client.get("/api/pending").json() == {"pending": [], "recording": False}
    assert graph_path.read_bytes() == before


def test_unknown_terms_queue_up_until_a_person_decides(start, scorer):
    client = start(scorer, record_unknown=True)

    def queue():
        return [(term["source"], term["count"]) for term in client.get("/api/pending").json()["pending"]]

    client.post("/api/preview", json={"segments": [UNKNOWN]})
    assert queue() == []
    kinds(client, UNKNOWN)
    assert kinds(client, UNKNOWN) == []
    assert queue() == [("Flux Capacitor", 2)]
    client.post("/api/terms", json={"source": "Flux Capacitor", "target": "Fluxkondensator"})
    assert queue() == []
    assert kinds(client, UNKNOWN) == ["aligned"]


def test_every_pair_of_the_graph_is_served_even_one_added_later(client, graph_path):
    with Graph(graph_path) as graph:
        Terminology(graph, ("en", "fr"), create=True).add(Term("valve", "vanne"))
    french = {"source": "Open the valve.", "translation": "Ouvrez la vanne."}
    assert kinds(client, french, source_lang="en", target_lang="fr-FR") == ["aligned"]
    assert client.get("/api/about").json()["pairs"] == [["en", "de"], ["en", "fr"]]
    refusal = client.post("/api/score", json={"segments": [french], "source_lang": "it", "target_lang": "fr"})
    assert refusal.status_code == 422
    assert "en to de, en to fr" in refusal.text
    assert graph_path.name not in refusal.text


def test_scoring_keeps_no_workspace(client, workspace):
    kinds(client)
    assert client.get("/api/jobs").json() == {"jobs": []}
    assert client.get("/api/jobs/none").status_code == 404
    assert not workspace.parent.exists()


def test_a_numbered_decision_is_made_once_even_after_its_undo(client):
    body = {"source": "valve", "target": "Klappe", "status": "admitted", "decision": 10**11}
    assert [client.post("/api/terms", json=body).json() for _ in "12"] == [{"decision": 10**11}] * 2
    assert client.post("/api/terms", json=body | {"source": "pump"}).status_code == 422
    assert client.delete(f"/api/decisions/{10**11}").is_success
    assert kinds(client) == ["misaligned"]
    assert client.post("/api/terms", json=body).is_success
    assert kinds(client) == ["misaligned"]


def test_a_stale_decision_is_refused_with_the_newer_term(client):
    (card,) = client.get("/api/cards/terms", params={"text": "valve"}).json()["cards"]
    seen = {"source": "valve", "target": "Klappe", "version": card["version"]}
    assert client.post("/api/terms", json=seen | {"status": "forbidden"}).is_success
    refusal = client.post("/api/terms", json=seen | {"status": "admitted"})
    assert refusal.status_code == 409
    newer = refusal.json()["term"]
    assert [(row["target"], row["status"]) for row in newer["translations"]][-1] == ("Klappe", "forbidden")
    assert kinds(client) == ["forbidden"]
    assert client.post("/api/terms", json=seen | {"version": newer["version"]}).is_success


@pytest.mark.parametrize(
    ("words", "status"),
    [("Klappen", 200), ("klappe", 200), ("beide Klappen", 200), ("Schieber", 422), ("lapp", 422)],
)
def test_words_must_be_in_the_translation_that_they_were_seen_in(client, words, status):
    body = {
        "source": "valve",
        "target": words,
        "status": "admitted",
        "seen_in": "Reinigen Sie beide Klappen.",
    }
    assert client.post("/api/terms", json=body).status_code == status
    assert len(client.get("/api/terms", params={"source": "valve"}).json()["terms"]) == 1 + (status == 200)


def test_a_service_with_no_graph_scores_and_says_why_it_has_no_terms(start):
    client = start(Scorer(fast=True))
    assert kinds(client, {"source": "15 s", "translation": "50 s"}, source_lang="en", target_lang="de") == [
        "number"
    ]
    assert "source_lang" in client.post("/api/score", json={"segments": [WRONG]}).json()["detail"]
    assert client.get("/api/pending").status_code == 409


def test_bad_requests_get_their_cause(client):
    for path, body, status, cause in [
        ("score", b"{", 400, "not JSON"),
        ("score", b'{"segments": [{"source": "\xff", "translation": ""}]}', 400, "UTF-8"),
        ("score", rb'{"segments": [{"source": "\ud800", "translation": ""}]}', 400, "not JSON"),
        ("score", b'{"segments": [{"x": ' + b"[" * 100_000, 400, "not JSON"),
        ("score", b'{"segments": [{"source": 1}]}', 422, "$.segments[0].source"),
        ("score", b'{"segments": [], "graph": "other.db"}', 422, "unknown field `graph`"),
        ("score", json.dumps({"segments": [WRONG], "source_lang": "?"}), 422, "not a language tag"),
        ("score", json.dumps({"segments": [WRONG] * 1001}), 413, "1,000 segments"),
        ("terms", b'{"source": "valve"}', 422, "has no translation"),
        ("terms/reject", b'{"source": " "}', 422, "no source"),
    ]:
        response = client.post(f"/api/{path}", content=body)
        assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
    assert "query.limit" in client.get("/api/pending?limit=0").json()["detail"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(max_size=30), st.text(max_size=30))
def test_any_text_is_scored_and_may_be_offered_as_a_term(client, source, translation):
    assert client.post("/api/terms", json={"source": source, "target": translation}).status_code in (200, 422)
    assert client.get("/api/terms/search", params={"text": source}).status_code == 200
    segment = {"source": source, "translation": translation}
    assert client.post("/api/score", json={"segments": [segment]}).json()["estimates"][0]["source"] == source


def test_busy_scoring_holds_up_nothing_else_and_overload_is_503(client, scorer, monkeypatch):
    busy, released = threading.Event(), threading.Event()
    score_all = scorer.score_all

    def held_up(*arguments, **options):
        busy.set()
        released.wait(60)
        return score_all(*arguments, **options)

    monkeypatch.setattr(scorer, "score_all", held_up)
    monkeypatch.setattr("qelens.server.engine.MAX_WAITING", 1)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(kinds, client)
        assert busy.wait(60)
        health = client.get("/api/health")
        edit = client.post("/api/terms", json={"source": "hose", "target": "Schlauch"})
        second = client.post("/api/score", json={"segments": [WRONG]})
        released.set()
    assert (health.status_code, edit.status_code, second.status_code) == (200, 200, 503)
    assert second.headers["retry-after"] == "1"
    assert first.result() == ["misaligned"]


@pytest.mark.parametrize("path", ["/api/score", "/api/terms"])
def test_the_schema_describes_bodies(client, path):
    schema = client.get("/openapi.json").json()
    reference = schema["paths"][path]["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    assert "source_lang" in schema["components"]["schemas"][reference.rpartition("/")[2]]["properties"]


def test_a_stopped_term_is_resumed_and_another_graph_refuses_the_undo(client, start, tmp_path):
    stop = client.post("/api/terms/reject", json={"source": "valve"}).json()["decision"]
    assert [client.post("/api/terms/resume", json={"source": "valve"}).status_code for _ in "12"] == [
        200,
        422,
    ]
    assert kinds(client) == ["misaligned"]
    with open_terms(tmp_path / "other.db", "en", "de", create=True) as terms:
        for word in "Ventil", "Hahn", "Schieber":
            terms.add(Term("valve", word))
    other = start(Scorer(graph=tmp_path / "other.db", fast=True))
    assert other.delete(f"/api/decisions/{stop}").status_code == 404
    assert len(other.get("/api/terms", params={"source": "valve"}).json()["terms"]) == 3
