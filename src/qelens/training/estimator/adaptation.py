"""Adapting the shipped estimator to a user's labels."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from qelens.checks.pair import Pair
from qelens.errors import InputError
from qelens.estimator import network as estimator
from qelens.estimator.pieces import CORPUS_GROUPS, FEATURE_COUNT, with_corpus_features
from qelens.evaluation.labels import Labels
from qelens.feature_model.feature_set import FeatureSet
from qelens.feature_model.svr import Matrix
from qelens.models.directory import writing_model
from qelens.models.encoder_store import load_encoder
from qelens.progress import Progress, no_progress
from qelens.records import Languages
from qelens.text.analysis import analyser_for
from qelens.training.estimator.examples import Example, StateStore, make_examples
from qelens.training.estimator.fit import States, fit, predict
from qelens.training.estimator.network import CorpusFeatures, EstimatorNetwork, load_network, save_network
from qelens.training.estimator.rows import Offsets, Row
from qelens.training.feature_model.fit import DEFAULT_RECIPE, train_feature_set
from qelens.training.feature_model.groups import TrainingText
from qelens.training.labels import Split, known_postedits
from qelens.training.outcome import Outcome, judge_model, write_card

_EPOCHS = 4
_LEARNING_RATE = 1.5e-3
# With fewer rows than this, steps shrink so that more of the shipped estimator survives.
_ROWS_FOR_FULL_RATE = 10_000


def train_estimator(
    split: Split, languages: Languages, directory: Path, progress: Progress = no_progress
) -> Outcome:
    encoder = load_encoder(progress)
    if unknown := [tag for tag in languages if not encoder.config.knows(tag)]:
        raise InputError(f"The encoder lacks the language '{unknown[0]}'. Use: qelens train features")
    network = load_network(estimator.default_estimator(encoder).directory)
    feature_set, *corpus_features = _corpus_features(split, languages, progress)
    torch.manual_seed(0)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = StateStore(Path(scratch) / "states", encoder.width)
        train, dev = (
            [
                example._replace(features=with_corpus_features(example.features, values))
                for example, values in zip(
                    make_examples(_rows(labels, languages), encoder, store, progress), matrix, strict=True
                )
                if example
            ]
            for labels, matrix in zip(split, corpus_features, strict=True)
        )
        if not (train and dev):
            raise InputError(f"{split.train.segments[0].file}: the rows hold no text. Check the columns.")
        _fine_tune(network, train, dev, store.open(), progress)
    config = estimator.EstimatorConfig(encoder.config.name, languages, split.train.kind, bool(network.corpus))
    with writing_model(directory, estimator.KIND, config) as folder:
        save_network(network, folder)
        if network.corpus:
            feature_set.save(folder)
        outcome = judge_model(folder, split.dev, languages, progress=progress)
        helped = "helped, and are included" if network.corpus else "did not help, and are left out"
        method = f"The shipped estimator, fine-tuned. Features from the rows' own counts {helped}."
        write_card(folder, method, split, languages, outcome)
    return outcome


def _fine_tune(
    network: EstimatorNetwork,
    train: Sequence[Example],
    dev: Sequence[Example],
    states: States,
    progress: Progress,
) -> None:
    """The corpus features stay only if the development rows are predicted better with them."""
    sample = np.stack([example.features[0, FEATURE_COUNT:] for example in train])
    network.corpus = inlet = CorpusFeatures(torch.from_numpy(sample).float())
    rate = _LEARNING_RATE * min(1, len(train) / _ROWS_FOR_FULL_RATE) ** 0.5
    fit(network, train, states, epochs=_EPOCHS, learning_rate=rate, progress=progress)
    labels = np.stack([example.scores[:2] for example in dev])

    def error_with(choice: CorpusFeatures | None) -> float:
        network.corpus = choice
        return float(np.nanmean((predict(network, dev, states) - labels) ** 2))

    network.corpus = min(None, inlet, key=error_with)


def _corpus_features(
    split: Split, languages: Languages, progress: Progress
) -> tuple[FeatureSet, Matrix, Matrix]:
    """The resources, and the features of the training rows (out of fold) and of the development rows."""
    text = TrainingText.of(split.train.segments, (), languages)
    feature_set, of_train = train_feature_set(text, DEFAULT_RECIPE._replace(groups=CORPUS_GROUPS), progress)
    source, target = map(analyser_for, languages)
    pairs = [Pair(source.analyse(row.source), target.analyse(row.translation)) for row in split.dev.segments]
    return (
        feature_set,
        np.hstack(list(of_train.values())),
        np.hstack(list(feature_set.extract(pairs).values())),
    )


def _rows(labels: Labels, languages: Languages) -> list[Row]:
    is_hter = labels.kind == "hter"
    return [
        Row(
            source=segment.source,
            translation=segment.translation,
            languages=languages,
            quality=None if is_hter else quality,
            effort=1 - quality if is_hter else None,
            edited=edited_words(segment.translation, postedit, languages[1]) if postedit else None,
        )
        for segment, quality, postedit in zip(
            labels.segments, labels.quality / 100, known_postedits(labels.segments), strict=True
        )
    ]


def edited_words(translation: str, postedit: str, language: str) -> list[Offsets]:
    """The words that the post-editor changed or removed, and those that something was put before."""
    old, new = (analyser_for(language).analyse(text) for text in (translation, postedit))
    matcher = SequenceMatcher(None, [word.folded for word in old.words], [word.folded for word in new.words])
    return [
        (old.starts[first], old.ends[max(first, stop - 1)])
        for operation, first, stop, _, _ in matcher.get_opcodes()
        if operation != "equal" and first < len(old.words)
    ]
