"""The strings of a JSON document, each with its place, which the parser does not keep."""

import json
import re
from typing import Any

from qelens.files.formats.document import Edit
from qelens.files.reading import MAX_DEPTH, TOO_DEEP, InputFile
from qelens.files.rows import parse_json

# The names and indexes that lead to a value.
Route = tuple[str | int, ...]
# An object, as its pairs in the order of the file.
Members = tuple[tuple[str, Any], ...]

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
# The next string that is a value, past any names.
_VALUE = re.compile(rf'(?:{_STRING}\s*+:[^"]*+)*+({_STRING})')


def json_strings(file: InputFile, text: str) -> list[tuple[Route, str, re.Match[str]]]:
    """Each string that is a value, with its route, and a match whose first group is its token."""
    tokens = _VALUE.finditer(text)
    found = []

    def walk(route: Route, value: Members | list[Any]) -> None:
        if len(route) >= MAX_DEPTH:
            raise file.error(TOO_DEEP)
        for name, item in value if isinstance(value, tuple) else enumerate(value):
            if type(item) is str:
                found.append(((*route, name), item, next(tokens)))
            elif isinstance(item, tuple | list):
                walk((*route, name), item)

    if isinstance(document := parse_json(file, text, pairs=tuple), tuple | list):
        walk((), document)
    return found


def replace_string(token: re.Match[str], new: str, offset: int = 0) -> list[Edit]:
    """A text that was written with escapes for all but ASCII is written so again."""
    escaped = token[1].isascii() and bool(re.search(r"\\u(?!00[0-7])", token[1]))
    return [Edit(offset + token.start(1), offset + token.end(1), json.dumps(new, ensure_ascii=escaped))]
