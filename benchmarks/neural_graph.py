"""The whole neural pipeline from a glossary and a memory, judged on gold terms that it was never given."""

import random
from collections import Counter

from benchmarks.common import write_rows
from benchmarks.entity_aligner import PAIR, trained_aligner
from benchmarks.neural_common import (
    LANGUAGES,
    gold_terms,
    make,
    memory_file,
    memory_pairs,
    parser,
    write_glossary,
)
from qelens.files.entities import read_sentences
from qelens.files.reading import InputFile
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.text.analysis import analyser_for

chinese_key, english_key = (analyser_for(language).key for language in PAIR)


def best_translations(path):
    with Graph(path) as graph:
        return {chinese_key(term.source): term for term in Terminology(graph, PAIR).terms() if term.rank == 1}


def recognised(path):
    """How many sentences each term was marked in."""
    counts = Counter()
    for sentence in read_sentences(InputFile(path)):
        counts.update({chinese_key("".join(sentence.units[i] for i in e.index)) for e in sentence.entities})
    return counts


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
        proposed, hits = cuts[-1]
        print(
            f"{name}: {proposed} new terms, precision {hits / proposed:.1%}, recall {hits / len(withheld):.1%}"
        )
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
        print(
            f"{name}: {len(best)} terms; top-1 right for {len(right)} of its {len(sources & set(best))} gold terms, "
            f"and {len(right & common)} of the {len(common)} that every graph has"
        )


def main():
    options = parser(__doc__)
    options.add_argument("--pairs", type=int, default=5000)
    arguments = options.parse_args()
    work, (taught, withheld) = arguments.work, gold_terms()
    pairs = random.Random(1).sample(memory_pairs(), arguments.pairs)
    sample = write_rows(work / f"sample{len(pairs)}.jsonl", [{"zh": zh, "en": en} for zh, en in pairs])
    ner, glossary = work / "distant", write_glossary(work, taught)
    minutes = make(ner, "train", "ner", "--text", memory_file(), "--glossary", glossary, "--lang", "zh")
    print(f"recogniser: trained in {minutes:.1f} CPU minutes", flush=True)

    def build(name, *models):
        path = work / f"{name}{len(pairs)}.db"
        minutes = make(path, "graph", "build", sample, *LANGUAGES, "--jobs", 1, *models)
        print(f"{name} graph: built in {minutes:.1f} CPU minutes", flush=True)
        return best_translations(path)

    graphs = {"default": build("default")}
    tagged = work / f"tagged{len(pairs)}.jsonl"
    make(tagged, "tag", sample, "--ner", ner)
    taught_keys = {chinese_key(term.source) for term in taught}
    present = {chinese_key(term.source) for term in withheld if any(term.source in zh for zh, _ in pairs)}
    print(f"{len(present)} withheld terms occur in the sample")
    mined = {key: term.segments for key, term in graphs["default"].items()}
    compare_recall({"miner": mined, "recogniser": recognised(tagged)}, taught_keys, present)
    graphs["neural"] = build("neural", "--ner", ner, "--aligner", trained_aligner(work)[0])
    compare_accuracy(graphs, withheld)


if __name__ == "__main__":
    main()
