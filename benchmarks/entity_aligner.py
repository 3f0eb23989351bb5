"""Exact spans for terms that the aligner never saw. Other options go to `qelens train aligner`."""

import csv
import gzip
import random

import numpy as np
import torch

from benchmarks.common import data_path, write_rows
from benchmarks.neural_common import make, parser
from qelens.alignment.encoder_links import link_words
from qelens.mining.chunks import analyse_chunk
from qelens.mining.projection import align_shard
from qelens.models.encoder_store import load_encoder
from qelens.records import Span, Term
from qelens.term_models.entity_aligner import EntityAligner
from qelens.text.analysis import analyser_for
from qelens.training.term_models.aligner_examples import locate_terms, with_negatives
from qelens.training.term_models.backbone import Backbone
from qelens.training.term_models.options import MULTILINGUAL_ENCODER, Training

PAIR = ("zh", "en")
LANGUAGES = "--source-lang", "zh", "--target-lang", "en"
OCCURRENCES = 2
chinese, english = (analyser_for(language).analyse for language in PAIR)


def memory_pairs():
    """The software memory as distinct (Chinese, English) pairs."""
    with gzip.open(memory_file(), "rt", encoding="utf-8", newline="\n") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    return list(dict.fromkeys((chinese, english) for _, english, chinese in rows))


def gold_terms():
    """The gold terms as (taught, withheld): two thirds and one third, with no translation in common."""
    with data_path("terms/software.zh-en.gold.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    random.Random(1).shuffle(rows)
    taught, withheld = (
        [Term(row["zh"], target) for row in part for target in row["en"].split("|")]
        for part in (rows[len(rows) // 3 :], rows[: len(rows) // 3])
    )
    targets = {term.target.casefold() for term in withheld}
    shared = {term.source for term in taught if term.target.casefold() in targets}
    return [term for term in taught if term.source not in shared], withheld


def write_glossary(work, terms):
    return write_rows(work / "taught.jsonl", [{"zh": term.source, "en": term.target} for term in terms])


def memory_file():
    return data_path("memory/software.en-zh.tsv.gz")


def trained_aligner(work, extra=()):
    """The model, and the CPU minutes that it took."""
    model, glossary = (
        work / "".join(["aligner", *extra]).replace("/", "-"),
        write_glossary(work, gold_terms()[0]),
    )
    return model, make(model, "train", "aligner", memory_file(), "--glossary", glossary, *LANGUAGES, *extra)


def by_fast_align(items, memory):
    """From the first content word that both directions link to the term, to the last."""
    asked = [(item.source, item.translation) for item in items]
    known = set(asked)
    chunk = analyse_chunk(PAIR, (0, asked + [pair for pair in memory if pair not in known]))
    (links,) = align_shard([chunk], 1)
    usable = links.mutual & chunk.target.column("content")[links.targets]
    sources, targets = links.sources[usable], links.targets[usable]
    for item, source, target in zip(items, chunk.source.offsets, chunk.target.offsets, strict=False):
        words = chinese(item.source).words_in(item.term)
        linked = targets[(sources >= source + words.start) & (sources < source + words.stop)] - target
        yield english(item.translation).span(linked.min(), linked.max() + 1) if len(linked) else None


@torch.no_grad()
def by_plain_xlmr(items):
    """Pieces that are each other's nearest at layer 8, with no training."""
    backbone = Backbone(Training(encoder=MULTILINGUAL_ENCODER, layers=8, trained_layers=0, epochs=0)).eval()

    def encode(text):
        encoding = backbone.tokenizer.encode(text)
        ids = torch.tensor([encoding.ids])
        states = backbone.lower(ids, torch.ones_like(ids))[0, 1:-1]
        return torch.nn.functional.normalize(states), [Span.of(text, *at) for at in encoding.offsets[1:-1]]

    for item in items:
        (source, pieces), (target, target_pieces) = encode(item.source), encode(item.translation)
        cosines, translation = source @ target.T, english(item.translation)
        words = [
            word
            for i, j in enumerate(cosines.argmax(1))
            if cosines[:, j].argmax() == i and pieces[i].overlaps(item.term)
            for word in translation.words_in(target_pieces[j])
            if translation.words[word].role == "content"
        ]
        yield translation.span(min(words), max(words) + 1) if words else None


def by_plain_labse(items):
    linked = link_words(load_encoder(), [(chinese(item.source), english(item.translation)) for item in items])
    return [links.project(item.term) for links, item in zip(linked, items, strict=True)]


def by_aligner(items, model):
    aligner = EntityAligner(model, threads=1)
    return [aligner.align(chinese(item.source), [item.term], english(item.translation))[0] for item in items]


def main():
    options = parser(__doc__)
    options.add_argument("--no-baselines", action="store_true")
    arguments, extra = options.parse_known_args()
    model, minutes = trained_aligner(arguments.work, extra)
    memory = memory_pairs()
    items = with_negatives(locate_terms(memory, gold_terms()[1], PAIR, OCCURRENCES, seed=2))
    present = np.array([item.rendering is not None for item in items])
    print(
        f"{present.sum()} translated terms, {(~present).sum()} absent; trained in {minutes:.1f} CPU minutes"
    )
    methods = {"aligner": lambda: by_aligner(items, model)}
    if not arguments.no_baselines:
        methods["fast_align"] = lambda: by_fast_align(items, memory)
        methods["plain XLM-R"] = lambda: by_plain_xlmr(items)
        methods["plain LaBSE"] = lambda: by_plain_labse(items)
    for name, method in methods.items():
        right = 100 * np.array([span == item.rendering for span, item in zip(method(), items, strict=True)])
        print(
            f"{name}: exact span {right[present].mean():.1f}, none when absent {right[~present].mean():.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
