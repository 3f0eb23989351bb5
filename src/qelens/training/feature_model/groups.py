"""Training the language resources behind each group of features, without leaking a row's own post-edit.

A resource that reads post-edits is trained once for each fold, and describes only the rows that it did not
read; one more, trained on all rows, goes into the model. Word vectors never read post-edits.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
from gensim.models import Word2Vec

from qelens.alignment import fast_align
from qelens.feature_model.edits import Edits
from qelens.feature_model.neural import Embeddings, Entropies, WordVectors
from qelens.feature_model.ngrams import Ngrams
from qelens.feature_model.quest import LIKELY, POSSIBLE, QuestFeatures
from qelens.feature_model.rnn import Ids, Rnn
from qelens.feature_model.sentences import END, UNKNOWN, Sentences, Side, Tokens, Vocabulary, tokenise
from qelens.feature_model.svr import Matrix
from qelens.parallel import available_cores
from qelens.progress import Progress, no_progress
from qelens.records import Languages, Segment
from qelens.stats.bootstrap import Rows
from qelens.training.labels import assign_folds, known_postedits

Result = TypeVar("Result")
Resource = TypeVar("Resource", Entropies, QuestFeatures, Edits)

FOLDS = 4
_MAX_THREADS = 4
_MODEL_1 = fast_align.AlignerSettings(diagonal=False, alpha=0)


class Network(NamedTuple):
    """A kind of language model: how one is made from word counts, and how it learns and for how long."""

    new: Callable[[Rows], Rnn]
    train: Callable[[Rnn, Sentences, int], Rnn]
    corpus_epochs: int
    epochs: int


@dataclass(frozen=True)
class TrainingText:
    vocabularies: tuple[Vocabulary, Vocabulary]
    corpus_source: Side
    corpus_target: Side
    source: Side
    translation: Side
    # Each row's post-edit; its translation if it has none.
    target: Side
    folds: Rows

    @classmethod
    def of(
        cls, rows: Sequence[Segment], corpus: Sequence[tuple[Tokens, Tokens]], languages: Languages
    ) -> "TrainingText":
        sources = [tokenise(row.source, languages[0]) for row in rows]
        translations = [tokenise(row.translation, languages[1]) for row in rows]
        targets = [
            tokenise(postedit, languages[1]) if postedit else translation
            for postedit, translation in zip(known_postedits(rows), translations, strict=True)
        ]
        corpus_sources, corpus_targets = [pair[0] for pair in corpus], [pair[1] for pair in corpus]
        source_words = Vocabulary(chain.from_iterable(sources + corpus_sources))
        # Post-edits come last, so that they have no say in the numbers of the other words.
        target_words = Vocabulary(chain.from_iterable(translations + corpus_targets + targets))
        return cls(
            (source_words, target_words),
            source_words.encode(corpus_sources),
            target_words.encode(corpus_targets),
            source_words.encode(sources),
            target_words.encode(translations),
            target_words.encode(targets),
            assign_folds(rows, FOLDS),
        )


def train_embeddings(
    text: TrainingText, sizes: tuple[int, int], sampling: float, progress: Progress = no_progress
) -> tuple[Embeddings, Matrix]:
    """Each of these functions gives the resource, and the features of the training rows."""
    sides = (text.corpus_source, text.source), (text.corpus_target, text.translation)

    def train(side: int) -> WordVectors:
        sentences = [tokens for part in sides[side] for tokens in part.tokens]
        return _train_cbow(sentences, text.vocabularies[side], sizes[side], sampling)

    embeddings = Embeddings(*_in_threads(train, 2, "Training word vectors", progress))
    return embeddings, embeddings.extract(text.source, text.translation)


def train_entropies(
    text: TrainingText, networks: tuple[Network, Network], progress: Progress = no_progress
) -> tuple[Entropies, Matrix]:
    """Every fold starts from one pair of networks that has read the corpus."""
    corpora = text.corpus_source.sentences, text.corpus_target.sentences
    sizes = [len(vocabulary) for vocabulary in text.vocabularies]

    def on_corpus(side: int) -> Rnn:
        network, corpus = networks[side], corpora[side]
        unedited = (text.source, text.translation)[side].sentences
        # However large the corpus, the rows have as much say in which words the network knows.
        weight = max(len(corpus.ids) // len(unedited.ids), 1)
        of_rows, of_corpus = (np.bincount(part.ids, minlength=sizes[side]) for part in (unedited, corpus))
        model = network.new(weight * of_rows + of_corpus)
        return network.train(model, corpus, network.corpus_epochs) if len(corpus) > 1 else model

    starts = _in_threads(on_corpus, 2, "Training recurrent language models on the corpus", progress)

    def on_rows(side: int, rows: Rows) -> Rnn:
        sentences = (text.source, text.target)[side].sentences.take(rows)
        counts = np.bincount((corpora[side] + sentences).ids, minlength=sizes[side])
        known = starts[side]._replace(numbers=np.where(counts > 1, starts[side].numbers, np.int32(UNKNOWN)))
        return networks[side].train(known, sentences, networks[side].epochs)

    def train(rows: Rows) -> Entropies:
        return Entropies(on_rows(0, rows), on_rows(1, rows))

    return _out_of_fold(text, train, "Training recurrent language models", progress)


def train_baseline(text: TrainingText, progress: Progress = no_progress) -> tuple[QuestFeatures, Matrix]:
    def train(rows: Rows) -> QuestFeatures:
        source = text.corpus_source.sentences + text.source.sentences.take(rows)
        target = text.corpus_target.sentences + text.target.sentences.take(rows)
        words, probabilities = _lexical_table(source, target)
        likely, possible = (
            np.bincount(words[probabilities > least], minlength=len(text.vocabularies[0]))
            for least in (LIKELY, POSSIBLE)
        )
        return QuestFeatures(Ngrams.of(source), Ngrams.of(target), likely, possible)

    return _out_of_fold(text, train, "Counting n-grams and word translations", progress)


def train_edits(text: TrainingText, progress: Progress = no_progress) -> tuple[Edits, Matrix]:
    def train(rows: Rows) -> Edits:
        return Edits.of(text.translation.sentences.take(rows), text.target.sentences.take(rows))

    return _out_of_fold(text, train, "Counting edits", progress)


def _lexical_table(source: Sentences, target: Sentences) -> tuple[Ids, Matrix]:
    """The source word and the probability of each entry of IBM Model 1."""
    sources, targets = (
        fast_align.Sentences(side.ids[side.ids != END], side.starts - np.arange(len(side.starts)))
        for side in (source, target)
    )
    words, _, probabilities = fast_align.FastAlign(sources, targets, _MODEL_1).forward_table()
    return words, probabilities


def _out_of_fold(
    text: TrainingText, train: Callable[[Rows], Resource], stage: str, progress: Progress
) -> tuple[Resource, Matrix]:
    folds: list[int] = sorted(set(text.folds.tolist()))
    held_out: list[Rows] = [np.flatnonzero(text.folds == fold) for fold in folds]
    parts: list[Rows] = [*(np.flatnonzero(text.folds != fold) for fold in folds), np.arange(len(text.folds))]
    trained: list[Resource] = _in_threads(lambda part: train(parts[part]), len(parts), stage, progress)
    features = [
        resource.extract(text.source.take(rows), text.translation.take(rows))
        for resource, rows in zip(trained[:-1], held_out, strict=True)
    ]
    return trained[-1], np.vstack(features)[np.argsort(np.concatenate(held_out))]


def _train_cbow(sentences: list[Tokens], vocabulary: Vocabulary, size: int, sampling: float) -> WordVectors:
    # One worker, because more would make the result differ from run to run.
    model = Word2Vec(vector_size=size, window=10, negative=10, sample=sampling, min_count=3, workers=1)
    model.build_vocab(sentences)
    if model.wv.index_to_key:
        model.train(sentences, total_examples=len(sentences), epochs=15)
        model.wv.vectors = spread_out(model.wv.vectors, model.wv.expandos["count"])
    rows = np.zeros(len(vocabulary), np.int32)
    rows[vocabulary.encode([model.wv.index_to_key]).sentences.ids[:-1]] = np.arange(len(model.wv)) + 1
    return WordVectors(rows, np.vstack([np.zeros(size, np.float32), model.wv.vectors]))


def spread_out(vectors: Matrix, counts: Rows) -> Matrix:
    """Vectors from little text crowd into a few directions, so their mean hardly says which words it has.

    The other directions are raised, and a word is the longer the more often it was seen.
    """
    left, strengths, right = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)
    spread = (left * np.sqrt(strengths)) @ right
    lengths = np.linalg.norm(spread, axis=1) * np.sqrt(np.log1p(counts.sum() / counts))
    return (spread / np.maximum(lengths, 1e-9)[:, None]).astype(np.float32)  # type: ignore[no-any-return]


def _in_threads(work: Callable[[int], Result], count: int, stage: str, progress: Progress) -> list[Result]:
    """`work(0)`, `work(1)` and so on. Its loops are compiled, and release the interpreter's lock."""
    results: list[Result] = []
    progress(stage, 0, count)
    with ThreadPoolExecutor(min(available_cores(), _MAX_THREADS)) as pool:
        for result in pool.map(work, range(count)):
            results.append(result)
            progress(stage, len(results), count)
    return results
