"""How cost grows with the memory, the graph, the job and the number of workers.

python -m benchmarks.scale build|graph|job|workers [--graph G]
"""

import argparse
import random
import tempfile
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from msgspec.structs import replace

from benchmarks.common import QELENS, measure
from benchmarks.growing_memory import coined, write_pairs
from benchmarks.mined_terms import build as build_software_graph
from qelens.cluster import distributed
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

LANGUAGES = ("zh", "en")
# Pairs past the first copy of the memory, which the graph has not seen in this form.
UNSEEN = 180_038


def score(job, graph, *options):
    return measure(
        *QELENS, "score", job, "--fast", "--graph", graph, "-o", job.with_suffix(".jsonl"), *options
    )


def ratio(large, small, times=1):
    time, cpu = large.seconds / small.seconds / times, large.cpu_seconds / small.cpu_seconds / times
    return f"{time:.2f}x the time, {cpu:.2f}x the CPU"


def build(folder, _):
    costs = {}
    for size in (350_000, 3_500_000):
        memory = write_pairs(folder / "memory.tsv", size)
        costs[size] = cost = measure(*QELENS, "graph", "build", memory, "--fast", "-o", folder / f"{size}.db")
        with Graph(folder / f"{size}.db") as built:
            print(f"{size:,} pairs: {cost}, {Terminology(built, LANGUAGES).build.terms:,} terms", flush=True)
    small, large = costs.values()
    print(f"a pair takes {ratio(large, small, 10)}")


def sized_graph(mined, path, size):
    """The 10,000 commonest mined terms, and made-up ones: new words, and real terms followed by new words."""
    real = Terminology(Graph(mined), LANGUAGES)
    commonest = "SELECT source_key FROM mined WHERE rank = 1 ORDER BY segments DESC LIMIT 10000"
    edges = [edge for (key,) in real.graph.query(commonest) for edge in real.edges("source", key)]
    words = [
        (side, key, real.word(side, key)) for side, key in real.graph.query("SELECT side, key FROM words")
    ]

    def made_up(chance):
        while True:
            edge, (chinese, english) = chance.choice(edges), coined(chance)
            term, source_key, target_key = edge.term, " ".join(chinese), english
            if chance.random() < 0.7:
                chinese, english = term.source + chinese, f"{term.target} {english}"
                source_key, target_key = f"{edge.source_key} {source_key}", f"{edge.target_key} {target_key}"
            term = replace(term, source=chinese, target=english, rank=1)
            yield replace(edge, term=term, source_key=source_key, target_key=target_key)

    with Graph(path, create=True) as graph:
        extra = islice(made_up(random.Random(0)), size - 10_000)
        Terminology(graph, LANGUAGES, create=True).replace_mined(chain(edges, extra), words, real.build)
    return path


def graph_size(folder, mined):
    graphs = [sized_graph(mined, folder / f"{size}.db", size) for size in (10_000, 1_700_000)]
    for segments, runs in ((1, 5), (50_000, 1)):
        job = write_pairs(folder / "job.tsv", segments, UNSEEN)
        small, large = (min(score(job, graph, "--jobs", 1) for _ in range(runs)) for graph in graphs)
        print(f"{segments:,} segments: 10,000 terms {small}; 1.7 million {large}")
        print(f"  {ratio(large, small)}", flush=True)


def job_size(folder, mined):
    small, large = (
        score(write_pairs(folder / "job.tsv", size, UNSEEN), mined) for size in (100_000, 1_000_000)
    )
    print(f"100,000 segments {small}; a million {large}: {large.megabytes / small.megabytes:.2f}x the memory")


@contextmanager
def local_cluster(size):
    with distributed.LocalCluster(
        n_workers=size, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit=0
    ) as cluster:
        yield cluster.scheduler_address


def workers(folder, mined):
    job = write_pairs(folder / "job.tsv", 100_000, UNSEEN)
    one, two = (score(job, mined, "--jobs", jobs) for jobs in (1, 2))
    print(f"processes: one {one}; two {two}: {one.seconds / two.seconds:.2f}x", flush=True)
    costs = []
    for size in (1, 2):
        with local_cluster(size) as address:
            costs.append(score(job, mined, "--cluster", address).seconds)
    print(f"Dask: one {costs[0]:.1f} s; two {costs[1]:.1f} s: {costs[0] / costs[1]:.2f}x")


if __name__ == "__main__":
    parts = {"build": build, "graph": graph_size, "job": job_size, "workers": workers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--graph", type=Path, help="the zh-en software graph; without it, it is built")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        needs_graph = arguments.part != "build" and not arguments.graph
        software = build_software_graph(Path(scratch, "software.db")) if needs_graph else arguments.graph
        parts[arguments.part](Path(scratch), software)
