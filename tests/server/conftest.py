import threading
import time

import httpx
import pytest
import uvicorn

from qelens import Scorer, Term
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.server.app import create_app
from tests.browser import browser, page  # noqa: F401

PO_HEADER = (
    'msgid ""\nmsgstr "Language: de\\nX-Source-Language: en\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
)


@pytest.fixture
def graph_path(tmp_path):
    path = tmp_path / "terms.db"
    with Graph(path, create=True) as graph:
        terms = Terminology(graph, ("en", "de"), create=True)
        terms.import_terms([Term("valve", "Ventil"), Term("pump", "Pumpe")])
    return path


@pytest.fixture
def job_path(tmp_path):
    rows = [
        ("Close the valve.", "Schließen Sie das Ventil."),
        ("Open the valve.", "Öffnen Sie die Klappe."),
        ("Clean both valves.", "Reinigen Sie beide Klappen."),
        ("Start the pump.", "Starten Sie das Aggregat."),
        ("It is the Flux Capacitor.", "Es ist der Fluxkondensator."),
    ]
    path = tmp_path / "Gerät.po"
    entries = "".join(f'\nmsgid "{source}"\nmsgstr "{translation}"\n' for source, translation in rows)
    path.write_text(PO_HEADER + entries, encoding="utf-8")
    return path


@pytest.fixture
def start():
    """Serves a scorer on a free port of this machine, and gives a client of it."""
    running = []

    def serve(scorer, **options):
        server = uvicorn.Server(
            uvicorn.Config(create_app(scorer, **options), port=0, log_config=None, ws="none")
        )
        thread = threading.Thread(target=server.run)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        port = server.servers[0].sockets[0].getsockname()[1]
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False, verify=False)
        running.append((server, thread, client))
        return client

    yield serve
    for server, thread, client in running:
        client.close()
        server.should_exit = True
        thread.join()


@pytest.fixture
def scorer(graph_path):
    return Scorer(graph=graph_path, fast=True)


@pytest.fixture
def client(start, scorer):
    return start(scorer)
