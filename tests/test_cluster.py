"""A real scheduler and two worker processes on loopback, in a folder of their own."""

import socket
import subprocess
import sys

import pytest

from qelens import Scorer, cluster
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining import corpus
from qelens.scoring import scorer as scoring
from tests.memories import pairs, write_memory


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    address, folder = free_address(), tmp_path_factory.mktemp("cluster")

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", address.rpartition(":")[2])]
    processes += [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with cluster.distributed.Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, 120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_builds_the_same_graph(qelens, running, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_CHUNK_CHARACTERS", 9000)
    monkeypatch.setattr(corpus, "_SHARD_TOKENS", 3000)
    memory = write_memory(tmp_path / "memory.tsv")
    terms = []
    for name, where in (("here.db", ("--jobs", 1)), ("there.db", ("--cluster", running[0]))):
        built = qelens("graph", "build", memory, "-o", tmp_path / name, "--fast", *where)
        assert built.returncode == 0, built.stderr
        with Graph(tmp_path / name) as graph:
            terms.append(list(Terminology(graph, ("en", "de")).terms()))
    assert terms[0] == terms[1] != []


def test_another_version_on_a_worker_is_named(qelens, running, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    failed = qelens("score", write_memory(tmp_path / "job.tsv", 5), "--fast", "--cluster", running[0])
    assert failed.returncode == 2
    assert "and this is 0.0.1" in failed.stderr


def test_workers_need_no_files_and_a_lost_one_costs_only_time(qelens, running, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "_CHUNK_FOR_WORKER", 20)
    qelens("graph", "build", write_memory(tmp_path / "memory.tsv"), "-o", "terms.db", "--fast")
    (tmp_path / "glossary.csv").write_text("source,target\nvalve,Hahn\n")
    scorer = Scorer(graph="terms.db", glossary="glossary.csv", fast=True)
    address, (victim, _) = running
    estimates = []
    with cluster.connect(address) as workers:
        for estimate in scorer.score_all(pairs(seed=1), workers):
            estimates.append(estimate)
            if len(estimates) == 50:
                victim.kill()
    assert estimates == list(scorer.score_all(pairs(seed=1)))
    assert any(estimate.alarms for estimate in estimates)


def test_an_unreachable_scheduler_is_a_clear_error(qelens, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    job, output = write_memory(tmp_path / "job.tsv", 5), tmp_path / "out.jsonl"
    failed = qelens("score", job, "--fast", "--cluster", free_address(), "-o", output)
    assert failed.returncode == 2
    assert "no Dask scheduler answers" in failed.stderr
    assert not output.exists()
