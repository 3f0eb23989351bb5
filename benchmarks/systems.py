"""How well `compare` ranks the 15 systems of WMT19 zh-en, against the human system scores."""

import json
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import data_path, read_rows
from qelens import Scorer
from qelens.evaluation.comparison import compare
from qelens.mining.build import build_graph
from qelens.records import Segment
from qelens.stats.agreement import pairwise_accuracy, pearson, spearman

LANGUAGES = "zh", "en"


def report(scorer, rows, figures):
    human = json.loads(data_path("systems/wmt19.zh-en.da.json").read_text(encoding="utf-8"))
    outputs = {name: [Segment(row["source"], row["systems"][name]) for row in rows] for name in human}
    systems = {system.name: system for system in compare(scorer, outputs).systems}
    scores = {figure: [getattr(systems[name], figure).value for name in human] for figure in figures}
    scores["length alone"] = [
        np.mean([len(segment.translation) for segment in outputs[name]]) for name in human
    ]
    print(f"{len(rows):,} sources; {scorer.signature}\n")
    print("| Score | Pearson | Spearman | Pairwise accuracy |\n|---|---|---|---|")
    for name, values in scores.items():
        cells = [
            f"{measure(values, list(human.values())):.3f}"
            for measure in (pearson, spearman, pairwise_accuracy)
        ]
        print(f"| {name} | {' | '.join(cells)} |")


def main(rows):
    memory = read_rows("quality/mqm/news2020.zh-en")
    human = [
        Segment(row["source"], row["translation"]) for row in memory if row["system"].startswith("Human")
    ]
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder) / "news.db"
        build_graph(human, graph, LANGUAGES, fast=True)
        scorer = Scorer(*LANGUAGES, graph=graph, fast=True)
        with scorer.graph:
            report(scorer, rows, ["kobe", "term_score", "quality"])


if __name__ == "__main__":
    main(read_rows("systems/wmt19.zh-en"))
