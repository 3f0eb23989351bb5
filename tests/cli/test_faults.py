"""What the operating system can do to a run, done to a real process."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from importlib import import_module

import pytest

from qelens.errors import UsageError, needs_extra
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from tests.memories import write_memory

# Python would leave its own compiled files cut short on a full disk.
QELENS = [sys.executable, "-B", "-m", "qelens"]

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and limits")


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*QELENS, *map(str, arguments)], encoding="utf-8", **pipes | options)


def files_of_at_most(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def has_begun_to_write(folder):
    # A run first makes and removes an empty file, to see whether it may write there.
    with suppress(FileNotFoundError):
        return any(path.stat().st_size for path in folder.glob(".*"))
    return False


def test_help_imports_no_numeric_library():
    report = subprocess.run(
        [sys.executable, "-X", "importtime", *QELENS[1:], "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in report.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "scipy", "numba", "onnxruntime", "torch"}


def test_a_full_disk_leaves_the_graph_and_its_decisions(qelens, tmp_path):
    graph = tmp_path / "terms.db"
    qelens("graph", "add", graph, "valve", "Hahn", "--source-lang", "en", "--target-lang", "de")
    (tmp_path / "big.csv").write_text("en,de\n" + "".join(f"part{n},Teil{n}\n" for n in range(3000)))
    run = start("graph", "import", graph, tmp_path / "big.csv", preexec_fn=files_of_at_most(100_000))
    assert "The graph is as it was" in run.communicate()[1]
    with Graph(graph) as opened:
        assert [term.target for term in Terminology(opened, ("en", "de")).terms()] == ["Hahn"]


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    run = start(
        "score",
        write_memory(tmp_path / "job.tsv", 60_000),
        "--fast",
        "-o",
        tmp_path / "out.jsonl",
        "--jobs",
        2,
        # A shell has its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while run.poll() is None and not has_begun_to_write(tmp_path):
        time.sleep(0.02)
    run.send_signal(signal.SIGINT)
    assert "Traceback" not in run.communicate()[1]
    assert run.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["job.tsv"]


def test_ctrl_c_inside_a_finaliser_still_ends_the_run():
    program = """
import re
import signal, time
from qelens.cli import app, download

class Interrupted:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def command():
    Interrupted()
    for _ in range(500):
        time.sleep(0.01)

signal.signal(signal.SIGINT, signal.default_int_handler)
download.download = command
app.main()
"""
    run = subprocess.run([sys.executable, "-c", program, "download"], capture_output=True, text=True)
    assert (run.returncode, run.stderr.strip()) == (130, "")


def test_a_closed_pipe_ends_the_run_quietly(tmp_path):
    with start("score", write_memory(tmp_path / "job.tsv", 5000), "--fast", "-o", "-") as run:
        assert run.stdout.readline().startswith('{"source"')
        run.stdout.close()
        assert run.stderr.read() == ""
    assert run.returncode == 141


def test_two_builds_at_once_both_land(tmp_path):
    memory, graph = write_memory(tmp_path / "memory.tsv"), tmp_path / "terms.db"
    directions = [("en", "de"), ("de", "en")]
    runs = [
        start(
            "graph", "build", memory, "-o", graph, "--fast", "--source-lang", source, "--target-lang", target
        )
        for source, target in directions
    ]
    assert [(run.communicate()[1], run.returncode)[1] for run in runs] == [0, 0]
    with Graph(graph) as opened:
        assert all(Terminology(opened, languages).build.terms > 10 for languages in directions)


def test_a_missing_extra_names_the_command_that_adds_it_to_this_install():
    wanted = f'{sys.executable} -m pip install "qelens[serve]"'
    with pytest.raises(UsageError, match=re.escape(wanted)), needs_extra("serve"):
        import_module("no_such_library")


def test_a_gate_of_nan_is_refused(qelens):
    run = qelens("score", "job.csv", "--fail-under", "nan")
    assert (run.returncode, "nan is not a number" in run.stderr) == (2, True)


def test_help_lists_arguments_and_options_under_their_headings(qelens):
    headings = [line for line in qelens("score", "--help").stdout.splitlines() if line[:1].isalpha()][1:]
    assert headings == [
        "Arguments:",
        "Options:",
        "Reading:",
        "Evidence and settings:",
        "Output:",
        "Gate for CI:",
    ]
