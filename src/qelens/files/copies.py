"""A folder of changed copies of people's files, in which qelens replaces only what it wrote itself."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import msgspec


class _Record(msgspec.Struct):
    format_version: int = 1
    copies: dict[str, str] = {}


class Copies:
    """The digest of each copy is kept in the folder. It tells a copy from anyone's work of the same name."""

    def __init__(self, directory: Path, record_name: str, originals: Iterable[Path]) -> None:
        self._directory = directory
        self.record_path = directory / record_name
        self._common = os.path.commonpath([_plain(path).parent for path in originals])
        try:
            self._record = msgspec.json.decode(self.record_path.read_bytes(), type=_Record)
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
            self._record = _Record()

    def path_of(self, original: Path) -> Path:
        """Subfolders are kept, because the files of several languages often share a name."""
        return self._directory / _plain(original).relative_to(self._common)

    def may_replace(self, copy: Path) -> bool:
        """Whether it is not there, or is a copy that nobody has touched."""
        return not copy.is_file() or self._record.copies.get(self._name_of(copy)) == _digest(
            copy.read_bytes()
        )

    def remember(self, copy: Path, content: bytes) -> None:
        self._record.copies[self._name_of(copy)] = _digest(content)

    def record(self) -> bytes:
        return msgspec.json.encode(self._record)

    def _name_of(self, copy: Path) -> str:
        return ascii(copy.relative_to(self._directory).as_posix())[1:-1]


def _plain(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
