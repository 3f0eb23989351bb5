"""Noticing damage to a model's files that would not stop them from loading, only change the scores."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from qelens.cache import cache_folder

# By the model's name. A conversion gives the same bytes on every machine.
DIGESTS: dict[str, Mapping[str, str]] = {
    "labse-836121a-5": {
        "vocab.txt": "7453247caa2cf23116c1da332bec0cc1c9ef896b7803591a62ad2007b7a33c33",
        "embedding_scales.npy": "f75e2f2a9d1f37e3b5c69629e827de801232f15ec1960698e34eb77cf6b9b003",
        "layers.onnx": "b05758a19ed2a2f41b9b92e4a47bcbfa5cfe3107866d6e5b44fd367e9cd2db1b",
        "embeddings.npy": "23ee57a32165c5543f43208f51027dd9b2a6dc8aeec00f1232b31c7074f9a6f3",
    },
    "mdeberta-b5113eb-7-10": {
        "tokenizer.json": "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        "embedding_scales.npy": "0476f467c74d9634ac5ed7ff9f90b821e5467d938c59f2e3bb56bc7d132a6e0a",
        "layers.onnx": "7175283dc45d0244ea1873186be534fcab7ee3a02cc33846a393bb0a58c5c5c8",
        "embeddings.npy": "4b750be2836eeb052f022ba3b6002a41ba861625c353077205571512754a488d",
    },
}


def check_files(directory: Path, name: str) -> None:
    """Raise a ValueError that names a damaged file. The files are read only if they are new or changed."""
    expected = {directory / file: digest for file, digest in DIGESTS.get(name, {}).items()}
    if not expected:
        return
    states = [(path.resolve(), path.stat().st_size, path.stat().st_mtime_ns) for path in expected]
    receipt = hashlib.sha256(ascii(states).encode()).hexdigest()[:32]
    # With no home that can be written, as in some containers, each run checks.
    with suppress(OSError, RuntimeError):
        if (cache_folder() / "checked" / receipt).exists():
            return
    for path, digest in expected.items():
        if _digest(path) != digest:
            raise ValueError(f"{path.name} is cut short or altered")
    with suppress(OSError, RuntimeError):
        (cache_folder() / "checked" / receipt).mkdir(parents=True)


def _digest(path: Path) -> str:
    if path.suffix in (".txt", ".json"):
        # Git on Windows changes line ends, to no harm.
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
