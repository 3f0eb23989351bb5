"""Scoring and mining through each interface, on small and large inputs, each beside its peer.

The segments are WMT news for the encoder, and the German software memory otherwise. The command is
timed from a cold start. Python and HTTP are timed in a process that has scored one other segment.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import build_speed
from benchmarks.common import QELENS, measure, read_rows, seconds, write_rows
from benchmarks.rule_speed import POFILTER, languages_option, write_po
from benchmarks.rules import read_memory
from benchmarks.serving import Client, serving
from qelens import Scorer, Segment
from qelens.mining.build import build_graph
from qelens.parallel import available_cores, chunked, collect_garbage_seldom, start_workers

LANGUAGES = languages_option("de")
WARM_UP = {"source": "Wait here.", "translation": "Warten Sie hier."}


def as_rows(segments):
    return [{"source": segment.source, "translation": segment.translation} for segment in segments]


def scoring_times(folder, segments, graph, fast):
    rows, mode = as_rows(segments), ["--fast"] if fast else []
    job = write_rows(folder / "job.jsonl", rows)
    command = measure(*QELENS, "score", job, "--graph", graph, *mode, "-o", folder / "out.jsonl").seconds
    scorer = Scorer(graph=graph, fast=fast)
    scorer.score(**WARM_UP)
    python = seconds(lambda: sum(1 for _ in scorer.score_all(rows)))
    with serving(graph, *mode) as (_, port):
        post = partial(Client(port).post, "score")
        post({"segments": [WARM_UP]})
        http = seconds(lambda: [len(post({"segments": batch})) for batch in chunked(rows, 1000)])
    return {"command": command, "Python": python, "HTTP": http}


def fast_scoring(folder, size, graph):
    segments = read_memory("de")[-size:]
    write_po(folder / "job.po", segments)
    peer = measure(*POFILTER, folder / "job.po", folder / "failed.po").seconds
    return "pofilter", peer, scoring_times(folder, segments, graph, fast=True)


def encoder_scoring(folder, size, graph):
    from benchmarks.encoder_speed import peer_speed

    rows = list({row["source"]: row for row in read_rows("quality/mqm/news2020.en-de")}.values())[:size]
    segments = [Segment(row["source"], row["translation"]) for row in rows]
    return (
        "24 x 1024 encoder",
        len(rows) / peer_speed(rows),
        scoring_times(folder, segments, graph, fast=False),
    )


def mining(folder, size, _):
    segments = read_memory("de")[:size]
    memory = write_rows(folder / "memory.jsonl", as_rows(segments))
    build_speed.write_tokens(memory, ("en", "de"), folder / "tokens.txt")
    peer = measure(
        sys.executable, "-c", build_speed.PEER, *(folder / name for name in ("tokens.txt", "f", "b"))
    )
    command = measure(*QELENS, "graph", "build", memory, *LANGUAGES, "--fast", "-o", folder / "command.db")
    with start_workers(available_cores()) as workers:
        python = seconds(
            lambda: build_graph(segments, folder / "python.db", ("en", "de"), fast=True, workers=workers)
        )
    return "fast_align", peer.seconds, {"command": command.seconds, "Python": python}


FEATURES = {
    "fast": (fast_scoring, (1, 1000, 100_000)),
    "encoder": (encoder_scoring, (1, 1000)),
    "build": (mining, (1000, 100_000)),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", default=list(FEATURES), help=", ".join(FEATURES))
    parser.add_argument("--graph", type=Path, help="the en-de software graph; without it, it is built")
    arguments = parser.parse_args()
    collect_garbage_seldom()
    with tempfile.TemporaryDirectory() as scratch:
        mined = arguments.graph or Path(scratch, "software.db")
        if not arguments.graph:
            build_graph(read_memory("de"), mined, ("en", "de"), fast=True)
        for feature in arguments.features:
            run, sizes = FEATURES[feature]
            for count in sizes:
                peer_name, peer_time, times = run(Path(scratch), count, mined)
                ours = "; ".join(
                    f"{name} {took:.3g} s, {peer_time / took:.2g}x" for name, took in times.items()
                )
                print(f"{feature}, {count:,} segments: {peer_name} {peer_time:.3g} s; {ours}", flush=True)
