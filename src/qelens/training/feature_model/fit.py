"""`train features`: the system of "Improving Machine Translation Quality Estimation with Neural Network
Features" (Chen et al.), from labelled rows to a model directory."""

import heapq
import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from qelens.feature_model.feature_set import GROUPS, FeatureSet, Group, Resource
from qelens.feature_model.model import KIND, FeaturesConfig
from qelens.feature_model.ratios import Ratios
from qelens.feature_model.regression import Regression, Whitening, side_by_side
from qelens.feature_model.sentences import Tokens, tokenise
from qelens.feature_model.svr import Matrix
from qelens.models.directory import writing_model
from qelens.progress import Progress, no_progress
from qelens.records import MAX_SEGMENT_LENGTH, Languages, Segment
from qelens.stats.agreement import Numbers
from qelens.stats.bootstrap import Rows
from qelens.training.feature_model.groups import (
    Network,
    TrainingText,
    train_baseline,
    train_edits,
    train_embeddings,
    train_entropies,
)
from qelens.training.feature_model.lstm import new_lstm, train_lstm
from qelens.training.feature_model.rnn import new_rnn, train_rnn
from qelens.training.feature_model.svr import SvrSettings, train_svr
from qelens.training.labels import Split, known_postedits
from qelens.training.outcome import Outcome, judge_model, write_card

Corpus = Sequence[tuple[Tokens, Tokens]]

# Each group's say in the kernel. Without this, hundreds of embedding columns would drown two entropies.
_IMPORTANCE: dict[Group, float] = {
    "embeddings": 1.0,
    "entropies": 0.35,
    "baseline": 0.8,
    "ratios": 0.4,
    "edits": 0.25,
}


class Recipe(NamedTuple):
    """What is None is chosen to suit the amount of text."""

    groups: Sequence[Group] = GROUPS
    source_size: int | None = None
    target_size: int | None = None
    sampling: float | None = None
    # A translation's entropy says far more than its source's, so it gets the slower network.
    networks: tuple[Network, Network] = Network(new_rnn, train_rnn, 2, 6), Network(new_lstm, train_lstm, 1, 4)


DEFAULT_RECIPE = Recipe()
_MIKOLOV = Network(new_rnn, train_rnn, 20, 20)
PAPER_RECIPE = Recipe(("embeddings", "entropies", "baseline"), 2048, 2048, 1e-5, (_MIKOLOV, _MIKOLOV))


def train_features(
    split: Split,
    languages: Languages,
    directory: Path,
    corpus: Corpus = (),
    recipe: Recipe = DEFAULT_RECIPE,
    *,
    fast: bool = False,
    progress: Progress = no_progress,
) -> Outcome:
    text = TrainingText.of(split.train.segments, corpus, languages)
    feature_set, features = train_feature_set(text, recipe, progress)
    regression, settings = train_regression(features, split.train.quality, text.folds, progress)
    config = FeaturesConfig(languages, list(features), predicts_effort=split.train.kind == "hter")
    method = (
        "Support-vector regression (gamma {:g}, C {:g}, epsilon {:g}) ".format(*settings)
        + f"on {', '.join(f'{group} ({matrix.shape[1]})' for group, matrix in features.items())}, "
        f"with a corpus of {len(corpus):,} pairs."
    )
    with writing_model(directory, KIND, config) as folder:
        feature_set.save(folder)
        regression.save(folder)
        outcome = judge_model(folder, split.dev, languages, fast=fast, progress=progress)
        write_card(folder, method, split, languages, outcome)
    return outcome


def train_feature_set(
    text: TrainingText, recipe: Recipe = DEFAULT_RECIPE, progress: Progress = no_progress
) -> tuple[FeatureSet, dict[Group, Matrix]]:
    """The resources, and the features of the training rows, none of which knows its own post-edit."""
    words = len(text.corpus_source.sentences.ids) + len(text.source.sentences.ids)
    size = 64 if words < 200_000 else 128 if words < 2_000_000 else 256
    sizes = recipe.source_size or size, recipe.target_size or size
    # The paper's 1e-5 would throw away most of a small corpus.
    sampling = recipe.sampling or float(np.clip(50 / words, 1e-5, 1e-3))
    trained: dict[Group, tuple[Resource, Matrix]] = {}
    if "embeddings" in recipe.groups:
        trained["embeddings"] = train_embeddings(text, sizes, sampling, progress)
    if "entropies" in recipe.groups:
        trained["entropies"] = train_entropies(text, recipe.networks, progress)
    if "baseline" in recipe.groups:
        trained["baseline"] = train_baseline(text, progress)
    if "ratios" in recipe.groups:
        trained["ratios"] = Ratios(), Ratios().extract(text.source, text.translation)
    if "edits" in recipe.groups:
        trained["edits"] = train_edits(text, progress)
    resources = {group: resource for group, (resource, _) in trained.items()}
    return FeatureSet(text.vocabularies, resources), {group: matrix for group, (_, matrix) in trained.items()}


def train_regression(
    features: Mapping[Group, Matrix], targets: Numbers, folds: Rows, progress: Progress = no_progress
) -> tuple[Regression, SvrSettings]:
    importance = [
        np.full(matrix.shape[1], _IMPORTANCE[group] / matrix.shape[1]) for group, matrix in features.items()
    ]
    whitening = Whitening.of(features["baseline"]) if "baseline" in features else None
    stacked = side_by_side(features, whitening).astype(np.float32)
    svr, settings = train_svr(stacked, targets, folds, np.concatenate(importance), progress)
    return Regression(whitening, svr), settings


def sample_corpus(
    memory: Iterable[Segment],
    labelled: Sequence[Segment],
    languages: Languages,
    most: int,
    progress: Progress = no_progress,
) -> Corpus:
    """An even sample of a memory, less the labelled rows: a memory often holds their post-edits."""
    sources = {_letters(row.source) for row in labelled}
    postedits = {_letters(postedit) for postedit in known_postedits(labelled) if postedit}
    usable = (
        (pair.source, pair.translation)
        for pair in memory
        if max(len(pair.source), len(pair.translation)) <= MAX_SEGMENT_LENGTH
        if _letters(pair.source) not in sources and _letters(pair.translation) not in postedits
    )
    draw = random.Random(0).random
    sample = heapq.nsmallest(most, usable, key=lambda _: draw())
    corpus = []
    for source, target in sample:
        corpus.append((tokenise(source, languages[0]), tokenise(target, languages[1])))
        progress("Reading the corpus", len(corpus), len(sample))
    return corpus


def _letters(text: str) -> str:
    """The same for a sentence however it is cased and tokenised."""
    return "".join(text.casefold().split())
