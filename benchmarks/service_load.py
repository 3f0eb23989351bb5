"""The service under strain: many clients, a rebuild and a kill; and schemathesis on its schema.

python -m benchmarks.service_load [clients|schema]...
"""

import http.client
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.common import QELENS, write_rows
from benchmarks.serving import ZH_EN, Client, memory_rows, serving

CLIENTS = 32
MOST_ROUNDS = 2000


def build(graph, rows):
    memory = write_rows(graph.with_name("memory.jsonl"), rows)
    command = [*QELENS, "graph", "build", memory, "-o", graph, "--fast", "--jobs", "1", *ZH_EN]
    subprocess.run(command, check=True, capture_output=True, timeout=500)


def work(number, port, rows, killed):
    """Scores and edits until the service dies. Gives the statuses, and the terms said to be stored."""
    client, chance = Client(port), random.Random(number)
    statuses, accepted = Counter(), []
    try:
        for turn in range(MOST_ROUNDS):
            statuses[client.send("POST", "score", {"segments": chance.sample(rows, 10)})[0]] += 1
            source = f"c{number}x{turn}"
            status, _ = client.send("POST", "terms", {"source": source, "target": "kept"})
            statuses[status] += 1
            accepted += [source] * (status == 200)
    except (OSError, http.client.HTTPException) as error:
        if not killed.is_set():
            statuses[type(error).__name__] += 1
    return statuses, accepted


def clients(graph):
    rows = memory_rows(20_000)
    build(graph, rows[::10])
    killed = threading.Event()
    with ThreadPoolExecutor(CLIENTS) as threads, serving(graph, "--fast") as (_, port):
        working = [threads.submit(work, number, port, rows, killed) for number in range(CLIENTS)]
        build(graph, rows)
        time.sleep(2)
        assert not any(client.done() for client in working), "a client stopped before the kill"
        killed.set()
    statuses = sum((client.result()[0] for client in working), Counter())
    accepted = [source for client in working for source in client.result()[1]]
    with serving(graph, "--fast") as (_, port):
        lost = [
            source
            for source in accepted
            if not Client(port).send("GET", f"terms?source={source}")[1]["terms"]
        ]
    print(f"Statuses: {dict(statuses)}. Accepted edits: {len(accepted):,}. Lost after the kill: {len(lost)}.")


def schema(graph):
    build(graph, memory_rows(2000))
    with serving(graph, "--fast") as (_, port):
        # A real job, without which its routes would only ever answer 404.
        upload = {"files": ("job.jsonl", graph.with_name("memory.jsonl").read_bytes().splitlines()[0])}
        job = httpx.post(f"http://127.0.0.1:{port}/api/jobs", files=upload, trust_env=False).json()["job"]
        graph.with_name("schemathesis.toml").write_text(
            f'[parameters]\njob = "{job}"\nnumber = 1\n', encoding="utf-8"
        )
        options = [
            # It would take the job away from the other routes.
            "--exclude-name",
            "DELETE /api/jobs/{job}",
            "--checks",
            "not_a_server_error,response_schema_conformance",
            "--max-examples",
            "50",
            "--seed",
            "1",
        ]
        command = ["schemathesis", "run", f"http://127.0.0.1:{port}/openapi.json", *options]
        subprocess.run(command, check=True, cwd=graph.parent, timeout=1500)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("clients", "schema"):
        with TemporaryDirectory() as folder:
            {"clients": clients, "schema": schema}[part](Path(folder, "terms.db"))
