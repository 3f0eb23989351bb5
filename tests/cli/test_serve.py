import re
import socket
import subprocess
import sys

import httpx
import pytest

from qelens import Term
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology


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
    command = [sys.executable, "-m", "qelens", "serve", "--graph", path, "--fast", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as service:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", service.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert client.get("/api/terms?source=valve").json() == {"terms": []}
                assert client.post("/api/terms", json={"source": "valve", "target": "弁"}).is_success
        finally:
            service.kill()
        assert "valve" not in service.stdout.read()
    with Graph(path) as graph:
        assert [term.target for term in Terminology(graph, ("en", "ja")).lookup("valve")] == ["弁"]
