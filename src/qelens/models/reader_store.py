"""Finding the second reader on this machine, and fetching and converting it on first use."""

import logging
import os
import shutil
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from qelens.cache import cache_folder
from qelens.models import reader
from qelens.models.directory import MANIFEST, writing_model
from qelens.models.encoder import GRAPH_FILE
from qelens.models.encoder_check import check_files
from qelens.models.originals import Original, checkpoint, download, preparing, write_embeddings
from qelens.models.reader import Reader, ReaderConfig
from qelens.progress import Progress, no_progress

ORIGINAL = Original(
    title="second reader",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    files=("config.json", "tokenizer.json", "model.safetensors"),
    size="0.6 GB",
    way_round="--check mistranslated=off, which does without it",
)
# The layers whose states it gives.
SHOWN = (7, 10)


def load_reader(progress: Progress = no_progress) -> Reader | None:
    """The reader, fetched if need be. Each process opens it once."""
    directory = find_reader(progress)
    return _open(directory) if directory else None


def find_reader(progress: Progress = no_progress) -> Path | None:
    """With QELENS_ENCODER nothing is fetched, so there is none if that folder lacks it."""
    chosen = os.environ.get("QELENS_ENCODER")
    return _inside(Path(chosen)) if chosen else install_reader(progress=progress)


def install_reader(
    directory: Path | None = None, original: Path | None = None, progress: Progress = no_progress
) -> Path:
    """Make sure that `directory` holds the converted reader. `original` has the model's own files."""
    directory = directory or cache_folder() / _name(SHOWN)
    if not (directory / MANIFEST).is_file():
        with preparing(directory, ORIGINAL, progress) as is_needed:
            if is_needed:
                convert(original or download(ORIGINAL, progress), directory, SHOWN, progress)
    return directory


def convert(
    original: Path, directory: Path, shown: tuple[int, ...], progress: Progress = no_progress
) -> None:
    """Write a DeBERTa classifier in 8 bits."""
    from qelens.models.reader_graph import build_reader_graph

    with (
        checkpoint(ORIGINAL, original) as (weights, shape),
        writing_model(directory, reader.KIND, ReaderConfig(_name(shown))) as folder,
    ):

        def tensor(name: str) -> NDArray[np.float32]:
            stored = name if name.startswith(("pooler", "classifier")) else f"deberta.{name}"
            return np.asarray(weights.get_tensor(stored), np.float32)

        graph = build_reader_graph(tensor, shape, shown, reader.LONGEST)
        (folder / GRAPH_FILE).write_bytes(graph.SerializeToString())
        shutil.copyfile(original / "tokenizer.json", folder / reader.TOKENIZER_FILE)
        table = weights.get_slice("deberta.embeddings.word_embeddings.weight")
        write_embeddings(table, folder, ORIGINAL, progress)
        check_files(folder, _name(shown))


def _inside(encoder: Path) -> Path | None:
    if (encoder / reader.KIND / MANIFEST).is_file():
        return encoder / reader.KIND
    _warn_once(encoder)
    return None


@cache
def _warn_once(encoder: Path) -> None:
    logging.getLogger("qelens").warning(
        "%s has no second reader, so a changed meaning may pass. Add it with: qelens download -o %s",
        *(encoder, encoder),
    )


def _name(shown: tuple[int, ...]) -> str:
    return "-".join(map(str, ("mdeberta", ORIGINAL.revision[:7], *shown)))


_open = cache(Reader)
