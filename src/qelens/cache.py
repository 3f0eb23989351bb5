"""Where qelens keeps what it can always make again. None of it comes from users' text."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from mmap import ACCESS_READ, mmap
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError

from qelens.records import digest

Value = TypeVar("Value")

_UNUSABLE = (OSError, RuntimeError, TypeError, ValueError, DecodeError)
_MODULES = {"pystemmer": "Stemmer", "unicode-rbnf": "unicode_rbnf"}


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "qelens"


def kept(name: str, make: Callable[[], bytes], read: Callable[[memoryview], Value]) -> Value:
    """What `read` finds in the cache's file of that name. One that is absent or cut short is made first."""
    with suppress(*_UNUSABLE), (cache_folder() / name).open("rb") as file:
        return read(memoryview(mmap(file.fileno(), 0, access=ACCESS_READ)))
    content = make()
    # With no home that can be written, as in some containers, each run makes its own.
    with suppress(OSError, RuntimeError):
        _store(content, cache_folder() / name)
    return read(memoryview(content))


@cache
def version_of(package: str) -> str:
    """Asking is slow, so the answer is kept for as long as the same files are installed."""

    def ask() -> bytes:
        from importlib.metadata import version

        return version(package).encode()

    spec = find_spec(_MODULES.get(package, package))
    assert spec and spec.origin, f"{package} is not installed"
    installed = Path(spec.origin).stat()
    identity = digest(f"{installed.st_ino} {installed.st_mtime_ns} {installed.st_ctime_ns}")
    return kept(f"versions/{package}-{identity}", ask, lambda content: str(content, "ascii"))


def _store(content: bytes, path: Path) -> None:
    """Another process must never read half a file."""
    from tempfile import TemporaryDirectory

    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:
        made = Path(scratch, path.name)
        made.write_bytes(content)
        made.replace(path)
