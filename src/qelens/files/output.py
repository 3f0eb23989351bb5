"""Writing a file so that a failure leaves the old one whole, and costs no other file."""

import errno
import gzip
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from qelens.errors import InputError, QelensError

_OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Deliveries:
    """What became of a run's outputs. Each is tried, whatever happened to the others."""

    def __init__(self) -> None:
        self.written: list[Path] = []
        self.failures: list[Exception] = []

    @contextmanager
    def attempt(self, path: Path | None = None) -> Iterator[None]:
        """`path` counts as written if the block succeeds."""
        try:
            yield
        except (QelensError, OSError) as error:
            self.failures.append(error)
        else:
            self.written += [path] if path else []

    def raise_failures(self) -> None:
        if len(self.failures) > 1:
            raise InputError(" ".join(map(str, self.failures))) from self.failures[0]
        if self.failures:
            raise self.failures[0]


def scratch_path(destination: Path) -> Path:
    """An unused name beside `destination`, on the same disk so that renaming is atomic."""
    return destination.with_name(f".{os.urandom(4).hex()}.{destination.name}")


def check_writable(destination: Path) -> None:
    """Say before the work, not after it, that `replacing` would fail. Nothing is changed."""
    if destination.is_dir():
        raise InputError(f"{destination}: is a folder. Give the name of a file to write.")
    if _is_stream(destination):
        return
    check_folder_of(destination)
    try:
        os.close(os.open(destination, os.O_WRONLY))
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(
            f"{destination}: cannot be replaced: {error.strerror}. "
            "Close it if another program has it open, or give another name."
        ) from error


def check_folder_of(destination: Path) -> None:
    """Only trying tells: permissions say nothing of a read-only disk, or of Windows' access lists."""
    real = _followed(destination)
    try:
        folder = next(parent for parent in real.parents if parent.exists())
        trial = scratch_path(folder / real.name)
        trial.touch()
        trial.unlink()
    except OSError as error:
        raise _unwritable(destination, error) from error


@contextmanager
def replacing(destination: Path) -> Iterator[Path]:
    """Yield a path to write, which takes the place of `destination` only if the block succeeds.

    A link stays a link, and the file keeps its permissions.
    """
    check_writable(destination)
    with naming_a_full_disk(destination):
        if _is_stream(destination):
            yield destination
            return
        real = _followed(destination)
        real.parent.mkdir(parents=True, exist_ok=True)
        scratch = scratch_path(real)
        try:
            scratch.touch(0o600 if real.exists() else 0o666)
            copy_permissions(real, scratch)
            yield scratch
            _put_in_place(scratch, real, destination)
        finally:
            scratch.unlink(missing_ok=True)


def replace_together(contents: Mapping[Path, bytes]) -> None:
    """Every file gets its new content, or none does. All are on the disk before the first is replaced."""
    before = {path: path.read_bytes() if path.is_file() else None for path in contents}
    try:
        with ExitStack() as stack:
            for path, content in contents.items():
                with stack.enter_context(replacing(path)).open("wb") as scratch:
                    scratch.write(content)
                    scratch.flush()
                    os.fsync(scratch.fileno())
    except BaseException:
        for path, old in before.items():
            if old is None and path.is_file():
                path.unlink()
            elif old is not None and path.read_bytes() == contents[path] != old:
                with replacing(path) as restored:
                    restored.write_bytes(old)
        raise


def packed_as_named(path: Path, content: bytes) -> bytes:
    return gzip.compress(content, mtime=0) if path.suffix.lower() == ".gz" else content


@contextmanager
def naming_a_full_disk(destination: Path) -> Iterator[None]:
    """A failed write names no file."""
    try:
        yield
    except OSError as error:
        if error.errno not in _OUT_OF_SPACE:
            raise
        raise _unwritable(destination, error) from error


def copy_permissions(old: Path, new: Path) -> None:
    """As far as this user and this file system allow, and if `old` exists."""
    if not old.exists():
        return
    status = old.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))


def _put_in_place(scratch: Path, real: Path, destination: Path) -> None:
    try:
        scratch.replace(real)
    except OSError as error:
        # Someone may have opened the old file since the run began. The work is not thrown away.
        kept = scratch.rename(scratch.with_name(scratch.name.removeprefix(".")))
        raise InputError(
            f"{destination}: cannot be replaced: {error.strerror}. The new content is in {kept}."
        ) from error


def _followed(path: Path) -> Path:
    # Before Python 3.13, `resolve` raises a RuntimeError for links that form a loop.
    return Path(os.path.realpath(path))


def _is_stream(path: Path) -> bool:
    """A pipe or a device is written to, never replaced."""
    return path.exists() and not path.is_file()


def _unwritable(destination: Path, error: OSError) -> InputError:
    remedy = "Free some space" if error.errno in _OUT_OF_SPACE else "Check the folder and its permissions"
    return InputError(f"{destination}: cannot be written: {error.strerror}. {remedy}.")
