import http.client
import re

TERM = {"source": "valve", "target": "Klappe"}
TOKEN = "a-token-for-this-test"


def test_only_the_services_own_names_and_pages_are_answered(start, scorer):
    client = start(scorer, hosts=["Terms.Example"])
    own = str(client.base_url).rstrip("/")
    for headers, status in [
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "terms.example", "Origin": "https://terms.example"}, 200),
        ({"Origin": own}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "[::1"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        before = scorer.graph.revision
        assert client.post("/api/terms", json=TERM, headers=headers).status_code == status, headers
        assert client.get("/api/pending", headers=headers).status_code == status
        assert (scorer.graph.revision > before) == (status == 200)


def test_a_token_guards_all_but_the_empty_page_and_health(start, scorer):
    client = start(scorer, token=TOKEN)
    statuses = [client.get(path).status_code for path in ("/", "/api/health", "/api/about", "/openapi.json")]
    assert statuses == [200, 200, 401, 401]
    for given, status in (TOKEN.encode(), 200), (TOKEN[:-1].encode(), 401), ("é".encode(), 401):
        assert (
            client.post("/api/terms", json=TERM, headers={"Authorization": b"Bearer " + given}).status_code
            == status
        )


def test_every_route_is_behind_the_token_the_host_and_the_origin(start, scorer):
    client, signed = start(scorer, token=TOKEN), {"Authorization": f"Bearer {TOKEN}"}
    paths = client.get("/openapi.json", headers=signed).json()["paths"]
    routes = [(method, re.sub(r"{\w+}", "1", path)) for path in paths for method in paths[path]]
    assert ("put", "/api/jobs/1/writes/1") in routes
    for method, path in routes:
        tries = {}, signed | {"Host": "other.example"}, signed | {"Origin": "http://other.example"}
        statuses = [client.request(method, path, headers=headers).status_code for headers in tries]
        assert statuses == [200 if path == "/api/health" else 401, 403, 403], path


def test_no_route_serves_a_file_by_its_name(client, job, workspace):
    for path in f"/{workspace.parent.name}/{workspace.name}", f"{job.path}/..%2F..%2Fterms.db", "/terms.db":
        assert client.get(path).status_code == 404
    assert client.get(f"{job.path}/terms.db").status_code == 422
    assert job.listed(file="../terms.db") == []


def test_an_oversized_body_is_refused_before_it_has_been_sent(client, monkeypatch):
    monkeypatch.setattr("qelens.server.guard.MAX_BODY_BYTES", 100)
    for header, start_of_body in [
        (("Content-Length", "101"), b""),
        (("Transfer-Encoding", "chunked"), b"65\r\n" + b" " * 101 + b"\r\n"),
    ]:
        connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)
        connection.putrequest("POST", "/api/score")
        connection.putheader(*header)
        connection.endheaders(start_of_body)
        assert connection.getresponse().status == 413
        connection.close()


def test_health_answers_when_all_else_is_overloaded(client, monkeypatch):
    monkeypatch.setattr("qelens.server.guard.MAX_REQUESTS", 0)
    assert [client.get(path).status_code for path in ("/api/health", "/api/pending")] == [200, 503]


def test_the_page_has_a_security_policy(client):
    policy = client.get("/").headers["content-security-policy"]
    assert all(
        rule in policy for rule in ("default-src 'none'", "script-src 'sha256-", "frame-ancestors 'none'")
    )


def test_a_crash_is_logged_without_the_users_text(client, scorer, monkeypatch, caplog):
    monkeypatch.setattr(scorer.default_languages, "of", lambda segment: {}[segment.source])
    assert (
        client.post("/api/score", json={"segments": [{"source": "x" * 9, "translation": ""}]}).status_code
        == 500
    )
    client.get("/api/health")
    assert "KeyError" in caplog.text
    assert "x" * 9 not in caplog.text
