"""Retrains the estimator that ships with qelens: python -m qelens.training.shipped DATA_FOLDER

With `head` after the folder, it retrains the second reader's head instead.
"""

import logging
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from msgspec import Struct

from qelens.errors import ModelError
from qelens.estimator import head
from qelens.estimator import network as estimator
from qelens.models.directory import writing_model
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import load_encoder
from qelens.models.reader_store import load_reader
from qelens.parallel import chunked
from qelens.progress import Progress
from qelens.records import Languages
from qelens.training.estimator.examples import StateStore, link_rows, make_examples
from qelens.training.estimator.fit import fit, standardise
from qelens.training.estimator.network import EstimatorNetwork, save_network
from qelens.training.estimator.public_rows import ESTIMATOR_SIZES, HEAD_SIZES, public_rows
from qelens.training.estimator.rows import Row
from qelens.training.estimator.spoiling import Spoiler, turned_round
from qelens.training.reader import examples as head_examples
from qelens.training.reader.examples import read_rows
from qelens.training.reader.fit import fit_head
from qelens.training.reader.network import HeadNetwork, save_head
from qelens.training.reader.planting import with_changed_meanings, with_wrong_words

_EPOCHS = 4
_LEARNING_RATE = 1.5e-3
_SPOILED_ROWS_A_PAIR = 1400
_LONGEST_SPOILED_TRANSLATION = 150
_SHARE_TURNED_ROUND = 0.35
_SHARE_OF_THE_HEAD = 0.45


def with_planted_errors(rows: Sequence[Row], encoder: Encoder) -> Iterator[Row]:
    """All the rows, some sound ones with spoiled copies, and fragments and reversals of those."""
    sound: dict[Languages, list[Row]] = defaultdict(list)
    chance = random.Random(0)
    for row in chance.sample(rows, len(rows)):
        if _is_sound(row) and len(sound[row.languages]) < _SPOILED_ROWS_A_PAIR:
            sound[row.languages].append(row)
        else:
            yield row
    spoiler = Spoiler()
    for chunk in chunked((row for of_pair in sound.values() for row in of_pair), 512):
        linked = list(zip(chunk, link_rows(encoder, chunk), strict=True))
        fragments = list(filter(None, (spoiler.fragment(row, links) for row, links in 2 * linked)))
        for row, links in [*linked, *zip(fragments, link_rows(encoder, fragments), strict=True)]:
            spoiled = spoiler.spoil(row, links, 2)
            yield spoiled
            if chance.random() < _SHARE_TURNED_ROUND:
                yield from turned_round(spoiled)


def _is_sound(row: Row) -> bool:
    passable = row.is_passable and len(row.source) < 70
    complete = row.omitted == [] and row.added == []
    return (complete or passable) and len(row.translation) <= _LONGEST_SPOILED_TRANSLATION


def retrain(data: Path, directory: Path, progress: Progress) -> None:
    encoder = load_encoder(progress)
    rows = list(with_planted_errors(list(public_rows(data, ESTIMATOR_SIZES)), encoder))
    torch.manual_seed(0)
    network = EstimatorNetwork(encoder.width)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = StateStore(Path(scratch) / "states", encoder.width)
        examples = list(filter(None, make_examples(rows, encoder, store, progress)))
        standardise(network, store.open())
        fit(network, examples, store.open(), epochs=_EPOCHS, learning_rate=_LEARNING_RATE, progress=progress)
    config = estimator.EstimatorConfig(encoder.config.name)
    with _writing(directory, estimator.KIND, config, estimator.SHIPPED) as folder:
        save_network(network, folder)


def retrain_head(data: Path, directory: Path, progress: Progress) -> None:
    reader = load_reader(progress)
    if reader is None:
        raise ModelError("The head cannot be trained without the second reader.")
    encoder, rated = load_encoder(progress), list(public_rows(data, HEAD_SIZES))
    changed = with_changed_meanings(list(public_rows(data, ESTIMATOR_SIZES)), encoder)
    rows = [*changed, *with_wrong_words(rated, encoder), *rated]
    sample = list(filter(None, read_rows(reader, random.Random(0).sample(rows, min(len(rows), 300)))))
    torch.manual_seed(0)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = head_examples.StateStore(Path(scratch) / "states", sample)
        examples = list(head_examples.make_examples(rows, reader, store, progress))
        network = HeadNetwork(torch.tensor(store.centre), torch.tensor(store.spread), len(sample[0].summary))
        fit_head(network, examples, store.open(), progress)
    config = head.HeadConfig(reader.config.name, _SHARE_OF_THE_HEAD)
    with _writing(directory, head.KIND, config, head.SHIPPED) as folder:
        save_head(network, folder)


@contextmanager
def _writing(directory: Path, kind: str, config: Struct, shipped: Path) -> Iterator[Path]:
    """The model card stays."""
    card = (shipped / "README.md").read_bytes()
    with writing_model(directory, kind, config) as folder:
        yield folder
        (folder / "README.md").write_bytes(card)


def _log(stage: str, done: int, total: int | None) -> None:
    if done % 1024 == 0:
        logging.info("%s: %d of %s", stage, done, total)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    if sys.argv[2:] == [head.KIND]:
        retrain_head(Path(sys.argv[1]), head.SHIPPED, _log)
    else:
        retrain(Path(sys.argv[1]), estimator.SHIPPED, _log)
