"""The service's throughput beside the Python interface, its latency, and an edit to a very large graph.

python -m benchmarks.service GRAPH [fast|encoder|edit]...

GRAPH is built from a software memory: as en-de, en-zh or zh-en.
"""

import random
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import seconds
from benchmarks.rules import read_memory
from benchmarks.serving import Client, serving
from qelens import Scorer, Term
from qelens.graph.rows import Edge
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.parallel import chunked


def percentiles(times):
    cuts = quantiles(times, n=100, method="inclusive")
    return f"p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"


def sample(languages, size):
    is_from_english = languages[0] == "en"
    sides = ("source", "translation") if is_from_english else ("translation", "source")
    segments = random.Random(0).sample(read_memory(languages[is_from_english]), size)
    return [dict(zip(sides, (each.source, each.translation), strict=True)) for each in segments]


def over_http(port, requests, clients=1):
    def send(segments):
        Client(port).post("score", {"segments": segments})

    with ThreadPoolExecutor(clients) as pool:
        return seconds(lambda: list(pool.map(send, requests)))


def throughput(graph, *, fast, batch, batches, singles):
    """Both sides score the same segments, in turn, each on its own copy of the graph."""
    scorer = Scorer(graph=shutil.copy(graph, f"{graph}.copy"), fast=fast)
    rows = sample(scorer.languages, batch * (batches + 1) + singles)
    warm_up, *requests = chunked(rows[singles:], batch)
    # A client has a process of its own, so its collector does not sweep a Scorer's caches.
    with (
        serving(graph, *["--fast"] * fast) as (_, port),
        ProcessPoolExecutor(1, get_context("spawn")) as client,
    ):

        def in_python(group):
            return seconds(lambda: [len(list(scorer.score_all(segments))) for segments in group])

        def race(name, clients):
            times = [
                (in_python(group), client.submit(over_http, port, group, clients).result())
                for group in chunked(requests, 4)
            ]
            python, http = (batch * batches / sum(side) for side in zip(*times, strict=True))
            print(f"{name}: Python {python:,.0f} a second, HTTP {http:,.0f}: {http / python:.0%}")

        in_python([warm_up])
        over_http(port, [warm_up])
        race("New text, one client", 1)
        if fast:
            # With warm caches, scoring is at its fastest and HTTP weighs most.
            race("Repeated text, one client", 1)
            race("Repeated text, two clients", 2)
        post = partial(Client(port).post, "score")
        print("One segment:", percentiles([seconds(post, {"segments": [row]}) for row in rows[:singles]]))


def edit(graph, terms=1_000_000, edits=100):
    """From sending a decision to the answer of the next request, in which it holds."""
    with Graph(graph, create=True) as opened:
        made_up = (
            Edge(Term(f"s{n}", f"t{n}", origin="mined", count=9), f"s{n}", f"t{n}") for n in range(terms)
        )
        Terminology(opened, ("en", "ja"), create=True).replace_mined(made_up, [], None)
    with serving(graph, "--fast") as (process, port):
        client = Client(port)

        def decide_and_score(number):
            client.post("terms", {"source": f"s{number}", "target": f"t{number}", "status": "forbidden"})
            segment = {"source": f"Use s{number}.", "translation": f"t{number}を使う。"}
            (estimate,) = client.post("score", {"segments": [segment]})["estimates"]
            assert "forbidden" in [finding["kind"] for finding in estimate["findings"]]

        times = [seconds(decide_and_score, number) for number in range(0, terms, terms // edits)]
        megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
        search = seconds(client.send, "GET", "terms/search?text=s4242")
    print(f"{terms:,} terms: edit and score {percentiles(times)}; search {search:.2f} s; {megabytes:.0f} MB")


def main(graph, *parts):
    for part in parts or ("fast", "encoder", "edit"):
        print(f"{part}:")
        with TemporaryDirectory() as folder:
            copy = Path(folder, "terms.db")
            if part == "edit":
                edit(copy, terms=1000)
                edit(Path(folder, "large.db"))
            elif part == "fast":
                throughput(shutil.copy(graph, copy), fast=True, batch=1000, batches=24, singles=1000)
            else:
                throughput(shutil.copy(graph, copy), fast=False, batch=200, batches=4, singles=200)


if __name__ == "__main__":
    main(*sys.argv[1:])
