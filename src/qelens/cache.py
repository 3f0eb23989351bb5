"""Where qelens keeps what it can always make again. None of it comes from users' text."""

import os
from collections.abc import Callable
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

Value = TypeVar("Value")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "qelens"


def kept(name: str, make: Callable[[], bytes], read: Callable[[memoryview], Value]) -> Value:
    """What `read` finds in the cache's file of that name. One that is absent or cut short is made first."""
    with suppress(OSError, RuntimeError, TypeError, ValueError), (cache_folder() / name).open("rb") as file:
        return read(memoryview(mmap(file.fileno(), 0, access=ACCESS_READ)))
    content = make()
    # With no home that can be written, as in some containers, each run makes its own.
    with suppress(OSError, RuntimeError):
        _store(content, cache_folder() / name)
    return read(memoryview(content))


def _store(content: bytes, path: Path) -> None:
    """Another process must never read half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:
        made = Path(scratch, path.name)
        made.write_bytes(content)
        made.replace(path)
