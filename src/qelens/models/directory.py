"""A model is a directory of data: `model.json` names its kind, its format version and its settings."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from qelens.errors import ModelError
from qelens.files.output import check_folder_of, copy_permissions, naming_a_full_disk, scratch_path

FORMAT_VERSION = 2
MANIFEST = "model.json"

Config = TypeVar("Config")


class _Manifest(msgspec.Struct):
    format_version: int
    kind: str
    config: msgspec.Raw


def model_kind(directory: Path) -> str:
    return _read_manifest(directory).kind


def model_format(directory: Path) -> int:
    return _read_manifest(directory).format_version


def read_config(directory: Path, kind: str, config_type: type[Config]) -> Config:
    manifest = _read_manifest(directory)
    if manifest.kind != kind:
        raise ModelError(
            f"{directory}: holds a model of kind '{manifest.kind}', but '{kind}' is needed here."
        )
    try:
        return msgspec.json.decode(manifest.config, type=config_type)
    except msgspec.DecodeError as error:
        raise ModelError(f"{directory / MANIFEST}: is damaged: {error}. Train or copy it again.") from error


def fingerprint(directory: Path) -> str:
    """A short digest of a model's files, for signatures."""
    digest = hashlib.sha256()
    for path in sorted(directory.rglob("*")):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def check_destination(directory: Path) -> None:
    """Refuse to replace anything but a model. Trainers call this before they start."""
    is_free = not directory.exists() or (directory.is_dir() and not any(directory.iterdir()))
    if not (is_free or (directory / MANIFEST).is_file()):
        raise ModelError(f"{directory}: exists and is not a qelens model. Give a new or empty folder.")
    check_folder_of(directory)


@contextmanager
def writing_model(directory: Path, kind: str, config: msgspec.Struct) -> Iterator[Path]:
    """Yield a folder to fill with the model's other files; it becomes `directory` if the block succeeds."""
    check_destination(directory)
    directory = directory.resolve()
    scratch, replaced = scratch_path(directory), scratch_path(directory)
    try:
        with naming_a_full_disk(directory):
            scratch.mkdir(parents=True)
            copy_permissions(directory, scratch)
            manifest = _Manifest(FORMAT_VERSION, kind, msgspec.Raw(msgspec.json.encode(config)))
            (scratch / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
            yield scratch
        if directory.exists():
            directory.rename(replaced)
        scratch.rename(directory)
        shutil.rmtree(replaced, ignore_errors=True)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _read_manifest(directory: Path) -> _Manifest:
    path = directory / MANIFEST
    if not path.is_file():
        raise ModelError(f"{directory}: is not a qelens model: it has no {MANIFEST}.")
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=_Manifest)
    except msgspec.DecodeError as error:
        raise ModelError(f"{path}: is damaged: {error}. Train or copy the model again.") from error
    if manifest.format_version > FORMAT_VERSION:
        raise ModelError(
            f"{directory}: has model format {manifest.format_version}, and this qelens reads up to "
            f"{FORMAT_VERSION}. Upgrade qelens."
        )
    return manifest
