"""A dict for a great many words."""

from typing import Any


def vocabulary_dict() -> dict[str, Any]:
    """CPython stores no hashes in a dict that has only had strings, so a search reads each key it passes."""
    table: dict[Any, Any] = {None: None}
    del table[None]
    return table
