"""The whole neural pipeline from a glossary and a memory, judged on gold terms that it was never given."""

import random
import time
from collections import Counter
from contextlib import contextmanager
from unittest import mock

from benchmarks.entity_aligner import PAIR, trained_aligner
from benchmarks.neural_common import (
    gold_terms,
    make,
    memory_file,
    memory_pairs,
    parser,
    write_glossary,
)
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.build import build_graph
from qelens.records import Segment
from qelens.term_models.recogniser import Recogniser
from qelens.text.analysis import analyser_for

chinese_key, english_key = (analyser_for(language).key for language in PAIR)


def best_translations(path):
    with Graph(path) as graph:
        return {chinese_key(term.source): term for term in Terminology(graph, PAIR).terms() if term.rank == 1}


@contextmanager
def counting_mentions():
    """The sentences that a build's recogniser marks each term in, which saves tagging them all again."""
    counts, find = Counter(), Recogniser.find

    def counting(recogniser, analysis):
        mentions = find(recogniser, analysis)
        counts.update({chinese_key(mention.span.text) for mention in mentions})
        return mentions

    with mock.patch.object(Recogniser, "find", counting):
        yield counts


def hits_by_rank(counts, taught, withheld):
    """For each cut of the new terms by count, commonest first: how many there are, and how many are gold."""
    new = {key: count for key, count in counts.items() if key not in taught}
    cuts = []
    for least in sorted(set(new.values()), reverse=True):
        proposed = {key for key, count in new.items() if count >= least}
        cuts.append((len(proposed), len(proposed & withheld)))
    return cuts


def compare_recall(found, taught, withheld):
    curves = {name: hits_by_rank(counts, taught, withheld) for name, counts in found.items()}
    for name, cuts in curves.items():
        count, hits = cuts[-1]
        print(f"{name}: {count} new terms, precision {hits / count:.1%}, recall {hits / len(withheld):.1%}")
    proposed, hits = curves["miner"][-1]
    for precision in (hits / proposed, 0.10, 0.15):
        for name, cuts in curves.items():
            best = max((hits for proposed, hits in cuts if hits / proposed >= precision), default=0)
            print(f"  at precision {precision:.1%} or more, {name} recalls {best / len(withheld):.1%}")


def compare_accuracy(graphs, withheld):
    gold = {(chinese_key(term.source), english_key(term.target)) for term in withheld}
    sources = {source for source, _ in gold}
    common = sources.intersection(*graphs.values())
    for name, best in graphs.items():
        right = {key for key in sources & set(best) if (key, english_key(best[key].target)) in gold}
        own = f"{len(right)} of its {len(sources & set(best))} withheld gold terms"
        print(
            f"{name}: {len(best)} terms; top 1 right for {own}, {len(right & common)} of {len(common)} shared"
        )


def main():
    options = parser(__doc__)
    options.add_argument("--pairs", type=int, default=5000)
    options.add_argument("--longest", type=int, default=30, help="characters in a Chinese segment")
    arguments = options.parse_args()
    work, (taught, withheld) = arguments.work, gold_terms()
    short = [pair for pair in memory_pairs() if len(pair[0]) <= arguments.longest]
    pairs = random.Random(1).sample(short, arguments.pairs)
    ner, glossary = work / "distant", write_glossary(work, taught)
    minutes = make(ner, "train", "ner", "--text", memory_file(), "--glossary", glossary, "--lang", "zh")
    print(f"recogniser: trained in {minutes:.1f} CPU minutes", flush=True)

    def build(name, **models):
        path, started = work / f"{name}.db", time.process_time()
        path.unlink(missing_ok=True)
        build_graph([Segment(*pair) for pair in pairs], path, PAIR, **models)
        print(f"{name} graph: built in {(time.process_time() - started) / 60:.1f} CPU minutes", flush=True)
        return best_translations(path)

    graphs = {"default": build("default")}
    with counting_mentions() as recognised:
        graphs["neural"] = build("neural", fast=True, ner=[ner], aligner=trained_aligner(work)[0])
    compare_accuracy(graphs, withheld)
    present = {chinese_key(term.source) for term in withheld if any(term.source in zh for zh, _ in pairs)}
    print(f"{len(present)} withheld terms occur in the sample")
    mined = {key: term.segments for key, term in graphs["default"].items()}
    compare_recall(
        {"miner": mined, "recogniser": recognised}, {chinese_key(t.source) for t in taught}, present
    )


if __name__ == "__main__":
    main()
