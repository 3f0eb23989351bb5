"""The folder in which a run keeps what it needs to go on after a kill."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import msgspec

from qelens.errors import UsageError
from qelens.training.term_models.options import Training


@contextmanager
def workspace(destination: Path, training: Training, *data: object) -> Iterator[Path]:
    """A folder beside `destination` for this very run. It is removed only when the run succeeds."""
    root = destination.resolve().with_name(f"{destination.resolve().name}.qelens-checkpoint")
    encoder_files = sorted((file.name, file.stat().st_mtime_ns) for file in Path(training.encoder).glob("*"))
    folder = root / hashlib.sha256(msgspec.json.encode([training, encoder_files, data])).hexdigest()[:16]
    root.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(root / "lock", blocking=False):
            folder.mkdir(exist_ok=True)
            yield folder
    except filelock.Timeout as error:
        raise UsageError(f"{destination}: another run is training it. Wait, or give another -o.") from error
    shutil.rmtree(root, ignore_errors=True)
