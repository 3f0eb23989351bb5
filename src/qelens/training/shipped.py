"""Retrains the estimator that ships with qelens: python -m qelens.training.shipped DATA_FOLDER"""

import logging
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from qelens.estimator import network as estimator
from qelens.models.directory import writing_model
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import load_encoder
from qelens.parallel import chunked
from qelens.progress import Progress
from qelens.records import Languages
from qelens.training.estimator.examples import StateStore, link_rows, make_examples
from qelens.training.estimator.fit import fit, standardise
from qelens.training.estimator.network import EstimatorNetwork, save_network
from qelens.training.estimator.public_rows import public_rows
from qelens.training.estimator.rows import Row
from qelens.training.estimator.spoiling import Spoiler, turned_round

_EPOCHS = 4
_LEARNING_RATE = 1.5e-3
_SPOILED_ROWS_A_PAIR = 1400
_LONGEST_SPOILED_TRANSLATION = 150
_SHARE_TURNED_ROUND = 0.35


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
    # Rows that are only known not to be critical are poor, but they are all there is of Czech and Japanese.
    passable = row.critical is False and row.languages[1] in ("cs", "ja") and len(row.source) < 70
    complete = row.omitted == [] and row.added == []
    return (complete or passable) and len(row.translation) <= _LONGEST_SPOILED_TRANSLATION


def retrain(data: Path, directory: Path, progress: Progress) -> None:
    encoder = load_encoder(progress)
    rows = list(with_planted_errors(list(public_rows(data)), encoder))
    torch.manual_seed(0)
    network = EstimatorNetwork(encoder.width)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        store = StateStore(Path(scratch) / "states", encoder.width)
        examples = list(filter(None, make_examples(rows, encoder, store, progress)))
        standardise(network, store.open())
        fit(network, examples, store.open(), epochs=_EPOCHS, learning_rate=_LEARNING_RATE, progress=progress)
    card = (estimator.SHIPPED / "README.md").read_bytes()
    with writing_model(directory, estimator.KIND, estimator.EstimatorConfig(encoder.config.name)) as folder:
        save_network(network, folder)
        (folder / "README.md").write_bytes(card)


def _log(stage: str, done: int, total: int | None) -> None:
    if done % 1024 == 0:
        logging.info("%s: %d of %s", stage, done, total)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    retrain(Path(sys.argv[1]), estimator.SHIPPED, _log)
