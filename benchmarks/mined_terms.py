"""A graph mined from the zh-en software memory: its terms, its false alarms and the errors it catches.

Give graph files to judge those; otherwise two are built, with the default vetting and with the paper's rule.
"""

import argparse
import csv
import gzip
import subprocess
import tempfile
from pathlib import Path

from benchmarks.common import QELENS, data_path, read_rows
from qelens import Scorer, Span
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

TERM_ALARMS = ("misaligned", "forbidden", "added", "omitted")


def build(path, *options, fast=True, every=1):
    memory = data_path("memory/software.en-zh.tsv.gz")
    if every > 1:
        header, *rows = gzip.decompress(memory.read_bytes()).splitlines(keepends=True)
        memory = path.with_suffix(".tsv")
        memory.write_bytes(b"".join([header, *rows[::every]]))
    command = ["graph", "build", memory, "-o", path, "--source-lang", "zh", "--target-lang", "en", *options]
    subprocess.run([*QELENS, *command, *(["--fast"] if fast else [])], check=True)
    return path


def gold_terms(graph):
    """The share of the gold terms in the graph, and of those whose best translation is a gold one."""
    with data_path("terms/software.zh-en.gold.tsv").open(encoding="utf-8") as file:
        gold = list(csv.DictReader(file, delimiter="\t"))
    terminology = Terminology(Graph(graph), ("zh", "en"))
    best = {term.source: term.target for term in terminology.terms() if term.rank == 1}
    found = [row for row in gold if row["zh"] in best]

    def spelling(term):
        return term.lower().replace("-", "").replace(" ", "").removesuffix("s")

    right = [row for row in found if spelling(best[row["zh"]]) in map(spelling, row["en"].split("|"))]
    return len(found) / len(gold), len(right) / len(found)


def false_alarms(scorer):
    estimates = list(scorer.score_all(read_rows("terms/software.zh-en.clean")))
    return sum(any(alarm.kind in TERM_ALARMS for alarm in estimate.alarms) for estimate in estimates) / len(
        estimates
    )


def caught(scorer, error):
    """An alarm must overlap the source term that was dropped or swapped, or the words that were added."""
    rows = read_rows("terms/software.zh-en.planted")
    hits = 0
    for row, estimate in zip(
        rows, scorer.score_all((row["source"], row[error]) for row in rows), strict=True
    ):
        planted = Span(*(row["added_span"] if error == "added" else row["term"]["source"]), "")
        spans = [alarm.translation if error == "added" else alarm.source for alarm in estimate.alarms]
        hits += any(span and span.overlaps(planted) for span in spans)
    return hits / len(rows)


def report(name, graph, fast):
    scorer = Scorer(graph=graph, fast=fast)
    found, right = gold_terms(graph)
    shares = " / ".join(f"{caught(scorer, error):.1%}" for error in ("dropped", "swapped", "added"))
    print(
        f"{name}: gold terms found {found:.1%}, top translation right {right:.1%}; "
        f"clean segments alarmed {false_alarms(scorer):.1%}; dropped / swapped / added caught {shares}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", type=Path)
    parser.add_argument("--encoder", action="store_true", help="build and score without --fast")
    parser.add_argument("--every", type=int, default=1, help="mine one pair in this many")
    arguments = parser.parse_args()
    how = {"fast": not arguments.encoder, "every": arguments.every}
    with tempfile.TemporaryDirectory() as folder:
        graphs = {path: path for path in arguments.graphs} or {
            "default": build(Path(folder, "default.db"), **how),
            "the paper's rule": build(Path(folder, "paper.db"), "--false-alarm-rate", "1", **how),
        }
        for label, path in graphs.items():
            report(label, path, how["fast"])
