"""Fetching a published model at a pinned revision, and the steps that converting any of them takes."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from qelens.errors import ModelError
from qelens.models.directory import MANIFEST, check_destination
from qelens.models.encoder import EMBEDDINGS_FILE, SCALES_FILE
from qelens.progress import Progress, no_progress

_EMBEDDINGS_AT_A_TIME = 20_000


class Original(NamedTuple):
    title: str
    repository: str
    revision: str
    files: tuple[str, ...]
    size: str
    # The option with which a run does without it.
    way_round: str


@contextmanager
def preparing(directory: Path, original: Original, progress: Progress) -> Iterator[bool]:
    """Wait for any other process that is at it, and yield whether `directory` is still to be written."""
    from filelock import FileLock

    directory.parent.mkdir(parents=True, exist_ok=True)
    progress(f"Preparing the {original.title}", 0, None)
    with FileLock(directory.with_name(f".{directory.name}.lock")):
        if is_needed := not (directory / MANIFEST).is_file():
            check_destination(directory)
            for abandoned in directory.parent.glob(f".????????.{directory.name}"):
                shutil.rmtree(abandoned, ignore_errors=True)
        yield is_needed


def download(original: Original, progress: Progress = no_progress) -> Path:
    """The folder of its own files in the Hugging Face cache."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, count: int = 1) -> None:
            self.n += count
            stage = f"Downloading the {original.title}, once (MB)"
            progress(stage, self.n // 10**6, (self.total or 0) // 10**6)

    try:
        paths = [
            hf_hub_download(original.repository, name, revision=original.revision, tqdm_class=Reporter)
            for name in original.files
        ]
    except Exception as error:  # The hub, its HTTP client and the disk share no error type.
        reason = " ".join(str(error.__cause__ or error).split())
        raise ModelError(
            f"The {original.title} ({original.repository}, {original.size}) could not be downloaded: "
            f"{reason.rstrip('.')}. Try again, or use {original.way_round}. For a machine with no network, "
            "run 'qelens download -o FOLDER' elsewhere, copy the folder and set QELENS_ENCODER to it."
        ) from error
    return Path(paths[0]).parent


@contextmanager
def checkpoint(original: Original, folder: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield the open weights and the configuration. What goes wrong in the block is blamed on the files."""
    from safetensors import SafetensorError, safe_open

    if missing := [name for name in original.files if not (folder / name).is_file()]:
        raise ModelError(f"{folder}: lacks {', '.join(missing)}. Copy them from {original.repository}.")
    try:
        with safe_open(folder / "model.safetensors", "numpy") as weights:
            yield weights, json.loads((folder / "config.json").read_bytes())
    except (SafetensorError, KeyError, ValueError) as error:
        raise ModelError(
            f"{folder}: is not a whole copy of {original.repository}: {error}. Delete it and fetch it again."
        ) from error


def write_embeddings(table: Any, folder: Path, original: Original, progress: Progress) -> None:
    count, width = table.get_shape()
    rows, scales = np.empty((count, width), np.int8), np.empty(count, np.float32)
    for start in range(0, count, _EMBEDDINGS_AT_A_TIME):
        part = slice(start, min(count, start + _EMBEDDINGS_AT_A_TIME))
        vectors = table[part].astype(np.float32, copy=False)
        scales[part] = np.maximum(np.abs(vectors).max(1), 1e-12) / 127
        rows[part] = np.rint(vectors / scales[part, None])
        progress(f"Converting the {original.title}", part.stop, count)
    np.save(folder / EMBEDDINGS_FILE, rows)
    np.save(folder / SCALES_FILE, scales)
