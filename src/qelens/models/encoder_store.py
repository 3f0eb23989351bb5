"""Finding the encoder on this machine, and fetching and converting it on first use."""

import json
import os
import shutil
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from qelens.cache import cache_folder
from qelens.errors import ModelError
from qelens.models import encoder
from qelens.models.directory import MANIFEST, check_destination, read_config, writing_model
from qelens.models.encoder import Encoder, EncoderConfig
from qelens.models.encoder_check import check_files
from qelens.progress import Progress, no_progress

REPOSITORY = "sentence-transformers/LaBSE"
REVISION = "836121a0533e5664b21c7aacc5d22951f2b8b25b"
LAYERS = 5

_ORIGINAL_FILES = ("config.json", "vocab.txt", "model.safetensors")
# As its model card lists them, with the other codes that Norwegian, Tagalog and Kurdish go by.
_LANGUAGES = (
    "af am ar as az be bg bn bo bs ca ceb co cs cy da de el en eo es et eu fa fi fil fr fy ga gd gl gu ha "
    "haw he hi hmn hr ht hu hy id ig is it ja jv ka kk km kmr kn ko ku ky la lb lo lt lv mg mi mk ml mn "
    "mr ms mt my nb ne nl nn no ny or pa pl pt ro ru rw si sk sl sm sn so sq sr st su sv sw ta te tg th "
    "tk tl tr tt ug uk ur uz vi wo xh yi yo zh zu"
)
_EMBEDDINGS_AT_A_TIME = 20_000


def load_encoder(progress: Progress = no_progress) -> Encoder:
    """The encoder, fetched if need be. Each process opens it once."""
    return _open(install_encoder(progress=progress))


def install_encoder(
    directory: Path | None = None, original: Path | None = None, progress: Progress = no_progress
) -> Path:
    """Make sure that `directory` holds the converted encoder. `original` has LaBSE's own files."""
    if directory is None and (chosen := os.environ.get("QELENS_ENCODER")):
        if not (Path(chosen) / MANIFEST).is_file():
            raise ModelError(
                f"QELENS_ENCODER names {chosen}, which holds no encoder. "
                f"Make one with: qelens download -o {chosen}"
            )
        return Path(chosen)
    directory = directory or cache_folder() / _name(LAYERS)
    if (directory / MANIFEST).is_file():
        read_config(directory, encoder.KIND, EncoderConfig)
        return directory

    from filelock import FileLock

    directory.parent.mkdir(parents=True, exist_ok=True)
    progress("Preparing the encoder", 0, None)
    with FileLock(directory.with_name(f".{directory.name}.lock")):
        if not (directory / MANIFEST).is_file():
            check_destination(directory)
            for abandoned in directory.parent.glob(f".????????.{directory.name}"):
                shutil.rmtree(abandoned, ignore_errors=True)
            convert(original or download_original(progress), directory, LAYERS, progress)
    return directory


def download_original(progress: Progress = no_progress) -> Path:
    """The folder of LaBSE's own files in the Hugging Face cache."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, count: int = 1) -> None:
            self.n += count
            progress("Downloading the encoder, once (MB)", self.n // 10**6, (self.total or 0) // 10**6)

    try:
        paths = [
            hf_hub_download(REPOSITORY, name, revision=REVISION, tqdm_class=Reporter)
            for name in _ORIGINAL_FILES
        ]
    except Exception as error:  # The hub, its HTTP client and the disk share no error type.
        reason = " ".join(str(error.__cause__ or error).split())
        raise ModelError(
            f"The encoder ({REPOSITORY}, 1.9 GB) could not be downloaded: {reason.rstrip('.')}. "
            "Try again, or use --fast, which needs no encoder. For a machine with no network, run "
            "'qelens download -o FOLDER' elsewhere, copy the folder and set QELENS_ENCODER to it."
        ) from error
    return Path(paths[0]).parent


def convert(original: Path, directory: Path, layers: int, progress: Progress = no_progress) -> None:
    """Write the embeddings and the first layers of a BERT checkpoint in 8 bits."""
    from safetensors import SafetensorError, safe_open

    from qelens.models.encoder_graph import build_graph

    if missing := [name for name in _ORIGINAL_FILES if not (original / name).is_file()]:
        raise ModelError(f"{original}: lacks {', '.join(missing)}. Copy them from {REPOSITORY}.")
    try:
        shape = json.loads((original / "config.json").read_bytes())
        with (
            safe_open(original / "model.safetensors", "numpy") as weights,
            writing_model(
                directory, encoder.KIND, EncoderConfig(_name(layers), layers, _LANGUAGES)
            ) as folder,
        ):
            graph = build_graph(
                weights.get_tensor, layers, shape["num_attention_heads"], shape["layer_norm_eps"]
            )
            (folder / encoder.GRAPH_FILE).write_bytes(graph.SerializeToString())
            shutil.copyfile(original / "vocab.txt", folder / encoder.VOCABULARY_FILE)
            _write_embeddings(weights.get_slice("embeddings.word_embeddings.weight"), folder, progress)
            check_files(folder, _name(layers))
    except (SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"{original}: is not a whole copy of {REPOSITORY}: {error}. Delete it and fetch it again."
        ) from error


def _write_embeddings(table: Any, folder: Path, progress: Progress) -> None:
    count, width = table.get_shape()
    rows, scales = np.empty((count, width), np.int8), np.empty(count, np.float32)
    for start in range(0, count, _EMBEDDINGS_AT_A_TIME):
        part = slice(start, min(count, start + _EMBEDDINGS_AT_A_TIME))
        vectors = table[part]
        scales[part] = np.maximum(np.abs(vectors).max(1), 1e-12) / 127
        rows[part] = np.rint(vectors / scales[part, None])
        progress("Converting the encoder", part.stop, count)
    np.save(folder / encoder.EMBEDDINGS_FILE, rows)
    np.save(folder / encoder.SCALES_FILE, scales)


def _name(layers: int) -> str:
    return f"labse-{REVISION[:7]}-{layers}"


_open = cache(Encoder)
