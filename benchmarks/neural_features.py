"""The experiments of "Improving Machine Translation Quality Estimation with Neural Network Features".

python -m benchmarks.neural_features [tables] [sweep] [curve]

Prints its Tables 3, 4 and 5, its sweep of embedding sizes and its corpus-size curve, on WMT17.
"""

import random
import sys
from functools import cache

from benchmarks.common import data_path
from qelens.checks.pair import Pair
from qelens.evaluation.labels import read_labels
from qelens.files.jobs import ReadOptions, open_job
from qelens.stats.agreement import delta_avg, mae, pearson, rmse, spearman
from qelens.text.analysis import analyser_for
from qelens.training.feature_model.fit import (
    DEFAULT_RECIPE,
    PAPER_RECIPE,
    Recipe,
    sample_corpus,
    train_feature_set,
    train_regression,
)
from qelens.training.feature_model.groups import TrainingText

DIRECTIONS = ("en", "de"), ("de", "en")
FEATURE_SETS = {
    "Baseline": ("baseline",),
    "Word2vec": ("embeddings",),
    "Word2vec+Baseline": ("embeddings", "baseline"),
    "Word2vec+RNNLM": ("embeddings", "entropies"),
    "Word2vec+RNNLM+Baseline": PAPER_RECIPE.groups,
    "The same with ratios and edits": DEFAULT_RECIPE.groups,
}
TESTED = "Baseline", "Word2vec+RNNLM+Baseline", "The same with ratios and edits"
SIZES = (64, 64), (256, 256), (1024, 2048), (2048, 2048)
CORPUS_PAIRS = 0, 10_000, 40_000


@cache
def read_part(languages, part):
    return list(open_job(data_path(f"quality/wmt17/{'-'.join(languages)}.{part}.jsonl.gz")))


class Experiment:
    """Resources trained on a seeded sample of the training rows, and regressions on any of their groups."""

    def __init__(self, languages, rows, recipe, corpus_pairs=0):
        everything = read_part(languages, "train")
        self.labels = read_labels(random.Random(0).sample(everything, min(rows, len(everything))), "hter")
        self.languages = languages
        self.text = TrainingText.of(self.labels.segments, self.corpus(corpus_pairs), languages)
        self.feature_set, self.features = train_feature_set(self.text, recipe)

    def corpus(self, pairs):
        options = ReadOptions(source_lang=self.languages[0], target_lang=self.languages[1])
        memory = open_job(data_path("memory/software.en-de.tsv.gz"), options)
        labelled = [row for part in ("train", "dev", "test") for row in read_part(self.languages, part)]
        return sample_corpus(memory, labelled, self.languages, pairs) if pairs else ()

    def results(self, groups, *parts):
        """Predicted and true HTER, times 100, for each part."""
        chosen = {group: self.features[group] for group in groups}
        regression, _ = train_regression(chosen, 100 * self.labels.values, self.text.folds)
        source, target = map(analyser_for, self.languages)
        for part in parts:
            rows = read_part(self.languages, part)
            pairs = [Pair(source.analyse(row.source), target.analyse(row.translation)) for row in rows]
            features = self.feature_set.extract(pairs)
            predicted = regression.predict({group: features[group] for group in groups})
            yield predicted.clip(0, 100), 100 * read_labels(rows, "hter").values

    def dev_pearson(self, groups):
        return f"{pearson(*next(self.results(groups, 'dev'))):.3f}"


def measures(predicted, gold):
    errors = [f"{measure(predicted, gold):.2f}" for measure in (mae, rmse)]
    ranking = f"{spearman(predicted, gold):.3f}", f"{delta_avg(-predicted, -gold):.2f}"
    return f"{pearson(predicted, gold):.3f}", *errors, *ranking


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def tables():
    print("\nTables 3 and 4 (dev) and Table 5 (test)")
    print_row("Pair", "Part", "Features", "Pearson", "MAE", "RMSE", "Spearman", "DeltaAvg")
    for languages in DIRECTIONS:
        experiment = Experiment(languages, sys.maxsize, DEFAULT_RECIPE, sys.maxsize)
        for name, groups in FEATURE_SETS.items():
            parts = ("dev", "test") if name in TESTED else ("dev",)
            for part, result in zip(parts, experiment.results(groups, *parts), strict=True):
                print_row("-".join(languages), part, name, *measures(*result))


def sweep(rows=2000):
    print("\nEmbedding sizes: dev Pearson of Word2vec alone")
    print_row("Source", "Target", *map("-".join, DIRECTIONS))
    groups = FEATURE_SETS["Word2vec"]
    for sizes in SIZES:
        experiments = (Experiment(languages, rows, Recipe(groups, *sizes)) for languages in DIRECTIONS)
        print_row(*sizes, *(experiment.dev_pearson(groups) for experiment in experiments))


def curve(rows=2000):
    print("\nCorpus size: dev Pearson of Word2vec+RNNLM")
    print_row("Corpus pairs", *map("-".join, DIRECTIONS))
    groups = FEATURE_SETS["Word2vec+RNNLM"]
    for pairs in CORPUS_PAIRS:
        experiments = (Experiment(languages, rows, Recipe(groups, 64, 64), pairs) for languages in DIRECTIONS)
        print_row(pairs, *(experiment.dev_pearson(groups) for experiment in experiments))


if __name__ == "__main__":
    sections = {section.__name__: section for section in (tables, sweep, curve)}
    for name in sys.argv[1:] or sections:
        sections[name]()
