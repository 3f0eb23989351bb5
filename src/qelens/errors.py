"""The errors that qelens raises on purpose. Each message names the place, the cause and the next step."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class QelensError(Exception):
    """The root of every error that a user can put right."""


class InputError(QelensError):
    """A file or a value cannot be read as what it should be."""


class MissingLanguageError(InputError):
    """A file is sound, but has no text in a language that was asked for."""


class SeveralLanguagesError(InputError):
    """A file has more languages than a pair, and nothing says which to read."""

    def __init__(self, message: str, source: str | None = None, offered: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.source, self.offered = source, offered


class UsageError(QelensError):
    """Options or settings are missing, wrong or at odds with each other."""


class GraphError(QelensError):
    """A graph cannot be opened, read or written."""


class ModelError(QelensError):
    """A model cannot be fetched, opened or run."""


def place(file: object, line: int | None = None) -> str:
    """`file:line`, the form that editors and CI logs turn into a link."""
    return f"{file}:{line}" if line else f"{file}"


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise UsageError(
            f"This needs the '{extra}' extra ({error.name} is not installed). "
            # This very Python has qelens, so pip adds to that copy, however it was installed.
            f'Run: {sys.executable} -m pip install "qelens[{extra}]"'
        ) from error
