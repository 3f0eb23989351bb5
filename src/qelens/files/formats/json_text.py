"""The strings of a JSON document, each with its place, which the parser does not keep."""

import json
import re
from collections.abc import Iterator
from typing import Any

from qelens.files.formats.document import MAX_DEPTH, TOO_DEEP, Edit
from qelens.files.reading import InputFile
from qelens.files.rows import parse_json

# The names and indexes that lead to a value.
Route = tuple[str | int, ...]
# An object, as its pairs in the order of the file.
Members = tuple[tuple[str, Any], ...]

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')


def json_strings(file: InputFile, text: str, line: int = 1) -> Iterator[tuple[Route, str, re.Match[str]]]:
    """Each string that is a value, with its route and its token."""
    tokens = _STRING.finditer(text)

    def walk(route: Route, value: Members | list[Any]) -> Iterator[tuple[Route, str, re.Match[str]]]:
        if len(route) >= MAX_DEPTH:
            raise file.error(TOO_DEEP, line)
        named = isinstance(value, tuple)
        for name, item in value if named else enumerate(value):
            if named:
                next(tokens)
            if isinstance(item, str):
                yield (*route, name), item, next(tokens)
            elif isinstance(item, tuple | list):
                yield from walk((*route, name), item)

    document = parse_json(file, text, line, pairs=tuple)
    return walk((), document) if isinstance(document, tuple | list) else iter(())


def replace_string(token: re.Match[str], new: str, offset: int = 0) -> list[Edit]:
    """A text that was written with escapes for all but ASCII is written so again."""
    escaped = token[0].isascii() and bool(re.search(r"\\u(?!00[0-7])", token[0]))
    return [Edit(offset + token.start(), offset + token.end(), json.dumps(new, ensure_ascii=escaped))]
