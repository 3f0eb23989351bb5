import threading
import time

import httpx
import pytest
import uvicorn

from qelens import Scorer, Term
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.server.app import create_app
from qelens.workspace.schema import workspace_path
from qelens.workspace.store import Workspace
from tests.browser import browser, new_page, page  # noqa: F401
from tests.server.reviewing import ROWS, Job, catalogue


@pytest.fixture
def graph_path(tmp_path):
    path = tmp_path / "terms.db"
    with Graph(path, create=True) as graph:
        terms = Terminology(graph, ("en", "de"), create=True)
        terms.import_terms([Term("valve", "Ventil"), Term("pump", "Pumpe")])
    return path


@pytest.fixture
def job_path(tmp_path):
    path = tmp_path / "Gerät.po"
    path.write_bytes(catalogue(ROWS))
    return path


@pytest.fixture
def workspace(tmp_path):
    return workspace_path(tmp_path / "terms.db")


@pytest.fixture
def start(workspace):
    """Serves a scorer on a free port of this machine, and gives a client of it, which can `stop` it."""
    clients = []

    def serve(scorer, port=0, **options):
        app = create_app(scorer, Workspace(workspace), **options)
        # uvicorn would wait for ever on a connection that a page opens just as it stops.
        config = uvicorn.Config(app, port=port, log_config=None, ws="none", timeout_graceful_shutdown=10)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        port = server.servers[0].sockets[0].getsockname()[1]
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False, verify=False)

        def stop():
            client.close()
            server.should_exit = True
            thread.join()

        client.stop = stop
        clients.append(client)
        return client

    yield serve
    for client in clients:
        client.stop()


@pytest.fixture
def scorer(graph_path):
    return Scorer(graph=graph_path, fast=True, any_pair=True)


@pytest.fixture
def client(start, scorer):
    return start(scorer)


@pytest.fixture
def job(client, job_path):
    return Job.uploaded(client, (job_path.name, job_path.read_bytes()))
