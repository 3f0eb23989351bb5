"""What the benchmarks share: the data folder, and timing a whole command."""

import gzip
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import psutil

QELENS = [sys.executable, "-m", "qelens"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.1f} s of CPU, {self.megabytes:,.0f} MB"


def data_path(name):
    """A file of the public data sets, under the folder that QELENS_DATA names."""
    if "QELENS_DATA" not in os.environ:
        sys.exit("Set QELENS_DATA to the folder of benchmark data; docs/benchmarks.md describes it.")
    return Path(os.environ["QELENS_DATA"]) / name


def read_rows(name):
    with gzip.open(data_path(f"{name}.jsonl.gz"), "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def write_rows(path, rows):
    with Path(path).open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def cpu_seconds_of(*command):
    """Of a command and its workers. Other work on the machine stretches it less than the wall time."""
    before = _cpu_seconds_of_children()
    run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if run.returncode:
        sys.exit(f"{command} ended with status {run.returncode}: {run.stderr}")
    return _cpu_seconds_of_children() - before


def _cpu_seconds_of_children():
    """`os.times` counts in hundredths of a second, which is too coarse for a small job."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(*command):
    """Wall time of a command, and the peak resident memory of it and its workers together."""
    started, cpu_before = time.perf_counter(), _cpu_seconds_of_children()
    process = psutil.Popen([str(part) for part in command], stdout=subprocess.DEVNULL)
    peak = 0
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
            status = process.wait(min(0.02 + (time.perf_counter() - started) / 20, 0.3))
            break
        except (psutil.TimeoutExpired, psutil.NoSuchProcess):
            continue
    if status:
        sys.exit(f"{command} ended with status {status}")
    return Cost(time.perf_counter() - started, peak / 1e6, _cpu_seconds_of_children() - cpu_before)
