"""Writing a file so that a failure leaves the old one whole."""

import errno
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qelens.errors import InputError

_OUT_OF_SPACE = (errno.ENOSPC, errno.EFBIG)


def scratch_path(destination: Path) -> Path:
    """An unused name beside `destination`, on the same disk so that renaming is atomic."""
    return destination.with_name(f".{secrets.token_hex(4)}.{destination.name}")


@contextmanager
def replacing(destination: Path) -> Iterator[Path]:
    """Yield a path to write, and rename it to `destination` only if the block succeeds."""
    if destination.is_dir():
        raise InputError(f"{destination}: is a folder. Give the name of a file to write.")
    scratch = scratch_path(destination)
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
    except OSError as error:
        raise InputError(f"{destination}: cannot be written: {error.strerror}.") from error
    try:
        yield scratch
        scratch.replace(destination)
    except OSError as error:
        # A failed write names no file.
        if error.errno not in _OUT_OF_SPACE:
            raise
        raise InputError(f"{destination}: cannot be written: {error.strerror}. Free some space.") from error
    finally:
        scratch.unlink(missing_ok=True)
