"""The files under a folder, without those that git ignores, hidden ones and other people's packages."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from qelens.errors import InputError, UsageError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_PACKAGE_FOLDERS = ("node_modules", "bower_components", "Pods", "Carthage", "site-packages", "__pycache__")
# A folder that has one of these is left out whole.
_MARKS = {"pyvenv.cfg": "packages", "CACHEDIR.TAG": "packages", ".qelens-copies.json": "annotated copies"}


class Patterns(NamedTuple):
    """Lines as in `.gitignore`, which hold from `folder` down."""

    # Absolute, with forward slashes and a closing one.
    folder: str
    spec: "GitIgnoreSpec"

    @classmethod
    def of(cls, folder: Path, lines: Sequence[str]) -> "Patterns":
        try:
            return cls(_as_folder(folder), _parsed(lines))
        except ValueError as error:
            raise UsageError(f"{error}. Write it as a line of .gitignore.") from error

    def ignores(self, absolute: str) -> bool | None:
        """None if no line is about this path."""
        if not absolute.startswith(self.folder):
            return None
        return self.spec.check_file(absolute.removeprefix(self.folder)).include


class Walk:
    """Iterate it for the files whose names have one of `endings`. Links to folders are not followed."""

    def __init__(self, folder: Path, endings: Sequence[str], excluded: Sequence[Patterns] = ()) -> None:
        self._folder, self._endings, self._excluded = folder, tuple(endings), excluded
        # What was not entered or not listed, by the reason.
        self.left_out: list[tuple[str, Path]] = []

    def __iter__(self) -> Iterator[Path]:
        pending = [(self._folder, _as_folder(self._folder), _inherited(self._folder))]
        while pending:
            folder, absolute, ignoring = pending.pop()
            entries = _entries(folder)
            if folder != self._folder and (marks := _MARKS.keys() & entries.keys()):
                self.left_out.append((_MARKS[min(marks)], folder))
                continue
            if ".gitignore" in entries:
                ignoring = [*_read(folder, folder / ".gitignore"), *ignoring]
            for name, entry in entries.items():
                is_folder = entry.is_dir(follow_symlinks=False)
                if name.startswith((".", "~$")) or not (is_folder or name.lower().endswith(self._endings)):
                    continue
                whole = absolute + name + "/" * is_folder
                if _is_ignored(whole, self._excluded):
                    self.left_out.append(("excluded", folder / name))
                elif _is_ignored(whole, ignoring):
                    self.left_out.append(("ignored by git", folder / name))
                elif is_folder and (
                    name in _PACKAGE_FOLDERS or name.endswith((".framework", ".xcframework"))
                ):
                    self.left_out += [("packages", folder / name)] * (name != "__pycache__")
                elif is_folder:
                    pending.append((folder / name, whole, ignoring))
                elif entry.is_file():
                    yield folder / name


def _entries(folder: Path) -> dict[str, os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return {entry.name: entry for entry in entries}
    except OSError as error:
        raise InputError(f"{folder}: cannot be searched: {error.strerror}. Give --exclude for it.") from error


def _is_ignored(absolute: str, nearest_first: Sequence[Patterns]) -> bool:
    answers = (patterns.ignores(absolute) for patterns in nearest_first)
    return next((answer for answer in answers if answer is not None), False)


def _inherited(folder: Path) -> list[Patterns]:
    """The rules from higher up in its repository. A folder that they ignore was still asked for, whole."""
    here = folder.resolve()
    found: list[Patterns] = []
    for above in [here, *here.parents]:
        found += _read(above, above / ".gitignore") if above != here else []
        if (above / ".git").exists():
            found += _read(above, above / ".git/info/exclude")
            return [] if above != here and _is_ignored(_as_folder(here), found) else found
    return []


def _read(folder: Path, path: Path) -> list[Patterns]:
    if not path.is_file():
        return []
    return [Patterns.of(folder, list(filter(_is_valid, path.read_text("utf-8-sig", "replace").splitlines())))]


def _is_valid(line: str) -> bool:
    """Git passes over a line that it cannot parse."""
    try:
        _parsed([line])
    except ValueError:
        return False
    return True


def _parsed(lines: Sequence[str]) -> "GitIgnoreSpec":
    # Imported here, since a job of named files needs none.
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def _as_folder(folder: Path) -> str:
    return folder.resolve().as_posix().rstrip("/") + "/"
