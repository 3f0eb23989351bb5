"""Zip archives, read and rewritten in memory. No member's name is ever used as a path."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Protocol, TypeVar

from qelens.files.reading import InputFile

_MOST_MEMBERS = 100_000


class _InMember(Protocol):
    @property
    def part(self) -> str: ...


Change = TypeVar("Change", bound=_InMember)


@contextmanager
def open_archive(file: InputFile) -> Iterator[zipfile.ZipFile]:
    try:
        with file.open() as stream, zipfile.ZipFile(stream) as archive:
            if len(archive.infolist()) > _MOST_MEMBERS:
                raise file.error(f"is over the limit of {_MOST_MEMBERS:,} files in an archive. Split it.")
            # A member is never unpacked past the size that it states.
            file.refuse_if_too_big(sum(member.file_size for member in archive.infolist()))
            yield archive
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError) as error:
        raise file.error(
            f"cannot be unpacked ({error}): it is damaged, cut short or has a password. Copy it again."
        ) from error


def members_of(file: InputFile, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, InputFile]]:
    with open_archive(file) as archive:
        for name in filter(is_wanted, dict.fromkeys(archive.namelist())):
            member = InputFile(name, file.options, archive.read(name))
            member.name = f"{file.name}!{name}"
            yield name, member


def repacked(
    file: InputFile, changes: Iterable[Change], rewrite: Callable[[str, list[Change]], bytes]
) -> bytes:
    """The members that have no change keep their content, their order and their dates."""
    by_member: dict[str, list[Change]] = {}
    for change in changes:
        by_member.setdefault(change.part, []).append(change)
    if not by_member:
        return file.content()
    packed = io.BytesIO()
    with open_archive(file) as old, zipfile.ZipFile(packed, "w") as new:
        new.comment = old.comment
        for member in old.infolist():
            own = by_member.get(member.filename)
            new.writestr(copy(member), rewrite(member.filename, own) if own else old.read(member))
    return packed.getvalue()
