"""A default run opens no connection, and writes only to qelens's own places."""

import hashlib
import json
import os
import re
import select
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import onnxruntime
import pytest

import qelens
from qelens.models.encoder import Encoder

ROOT = Path(__file__).parents[1]

# Python imports this as it starts, in workers too.
WATCH = """
import json, os, sys

log = open(os.environ["WATCH_LOG"], "a", buffering=1)
NETWORK = ("connect", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr")

def watch(event, arguments):
    if event.startswith("socket.") and event[7:] in NETWORK:
        print(json.dumps(["network", repr(arguments)]), file=log)
        raise OSError("no network in this test")
    writes = event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
    if writes and not isinstance(arguments[0], int):
        print(json.dumps(["write", os.path.realpath(os.fsdecode(arguments[0]))]), file=log)

sys.addaudithook(watch)
print(json.dumps(["start", ""]), file=log)
"""

PROGRAM = """
from qelens import Scorer, Term
from qelens.server.app import create_app
from starlette.testclient import TestClient

scorer = Scorer(source_lang="zh", target_lang="en", glossary=[Term("狗", "dog")])
assert scorer.score("狗吃鱼", "The dog eats fish").effort is not None
with TestClient(create_app(scorer), "http://127.0.0.1") as client:
    segments = [{"source": "猫吃鱼", "translation": "The cat eats fish"}]
    assert client.post("/api/score", json={"segments": segments}).is_success
"""


def names(folder):
    return {path.name for path in folder.iterdir()}


def bare_environment(folder, **variables):
    """Without the variables of this process, which has the switches set and may be a CI job."""
    for name in ("home", "temporary"):
        (folder / name).mkdir()
    kept = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA"], str(folder / "home")),
        **dict.fromkeys(["TMPDIR", "TEMP"], str(folder / "temporary")),
        "PYTHONDONTWRITEBYTECODE": "1",
        **{name: str(value) for name, value in variables.items()},
    }


def test_the_command_its_workers_python_and_the_service_keep_to_themselves(tmp_path, tiny_encoder):
    work, watch = tmp_path / "work", tmp_path / "watch"
    shutil.copytree(ROOT / "examples/zh-en", work)
    given = names(work)
    watch.mkdir()
    (watch / "sitecustomize.py").write_text(WATCH)
    environment = bare_environment(tmp_path, QELENS_ENCODER=tiny_encoder, WATCH_LOG=watch / "log")
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(watch), environment.get("PYTHONPATH")]))
    runs = [
        "-m qelens graph build memory.tmx -o terms.db".split(),
        "-m qelens score job.xlf --graph terms.db -o out.xlsx -o out.html --jobs 2".split(),
        ["-c", PROGRAM],
    ]
    # The hook cannot see native code. Its HTTP clients would come to this proxy, and go no further.
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        environment |= dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], address)
        for arguments in runs:
            subprocess.run([sys.executable, *arguments], cwd=work, env=environment, check=True)
        assert select.select([proxy], [], [], 0)[0] == []

    events = [json.loads(line) for line in (watch / "log").read_text().splitlines()]
    assert sum(kind == "start" for kind, _ in events) > len(runs)
    assert [target for kind, target in events if kind == "network"] == []
    # Numba keeps its compiled loops beside the package's source.
    places = tmp_path.resolve(), Path(qelens.__file__).resolve().parent, Path(os.devnull)
    written = {Path(target) for kind, target in events if kind == "write"}
    assert [path for path in written if not any(map(path.is_relative_to, places))] == []
    assert (names(tmp_path / "home"), names(tmp_path / "home/.cache")) == ({".cache"}, {"qelens"})
    assert names(tmp_path / "temporary") == set()
    assert names(work) - given == {"terms.db", "out.xlsx", "out.html"}


def test_a_runtime_that_started_before_qelens_is_silenced_before_any_model_opens(monkeypatch, tiny_encoder):
    calls = []
    monkeypatch.setattr(onnxruntime, "disable_telemetry_events", lambda: calls.append("silence"))
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda *_, **__: calls.append("open"))
    Encoder(tiny_encoder)
    assert calls == ["silence", "open"]


@pytest.mark.parametrize("first", ["qelens", "huggingface_hub.constants"])
def test_a_download_asks_for_its_files_and_says_nothing_more(tmp_path, tiny_encoder, first):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, self.headers["User-Agent"]))
            *_, revision, name = self.path.split("/")
            content = (tiny_encoder.parent / "original" / name).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    program = f"import {first}, qelens.models.encoder_store as store; store.LAYERS = 2; store.load_encoder()"
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        environment = bare_environment(tmp_path, HF_ENDPOINT=f"http://127.0.0.1:{hub.server_port}")
        run = subprocess.run([sys.executable, "-c", program], env=environment, check=False)
        hub.shutdown()
    assert run.returncode == 0
    assert {path.split("/")[-1] for path, _ in requests} == {"config.json", "vocab.txt", "model.safetensors"}
    assert {name for _, agent in requests for name in re.findall(r"(\w+)/", agent)} == {
        "unknown",
        "hf_hub",
        "python",
    }
