"""JSON resources: i18next and its kin, Flutter's ARB, FormatJS, and browser extensions' `messages.json`."""

import json
import re
from collections.abc import Iterator
from functools import partial

from qelens.errors import InputError
from qelens.files.columns import header_rank
from qelens.files.formats.document import Message
from qelens.files.formats.json_text import Route, json_strings, replace_string
from qelens.files.formats.notes import noted
from qelens.files.reading import InputFile
from qelens.files.syntax import ascii_start
from qelens.records import NO_CONTEXT, Context
from qelens.text.languages import parse_tag

_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]++|\\.)*+")|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL)
_TEXT_FIELDS = ("message", "defaultMessage")
_REMARK_FIELDS = ("description", "placeholders", "meaning", "hash")


def holds_rows(file: InputFile) -> bool:
    """Whether a file is an array of rows or JSON Lines, and not one object of messages."""
    start = ascii_start(file)
    if re.match(r'\[\s*[^\s"]|\{.*\}\s*\n\s*\{', start):
        return True
    try:
        return "\n" not in start.rstrip() and header_rank(file, list(json.loads(file.head))) > 0
    except (ValueError, TypeError, RecursionError):
        return False


def messages(file: InputFile, text: str) -> Iterator[Message]:
    try:
        strings = json_strings(file, text)
    except InputError:
        # Browsers allow comments. Blanking them keeps every offset.
        text = _STRING_OR_COMMENT.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
        strings = json_strings(file, text)
    described = _described([route for route, _, _ in strings])
    notes = {route[:-1]: value for route, value, _ in strings if route[-1] == "description"}
    plain = Context(flags=("flutter-format",)) if file.suffix == ".arb" else NO_CONTEXT
    line, position, line_end = 1, 0, "\n" if "\n" in text else "\r"
    for route, value, token in strings:
        key = str(route[0]) if len(route) == 1 else ".".join(map(str, route))
        if "@" in key and any(str(name).startswith("@") for name in route):
            file.language = parse_tag(value) if key == "@@locale" else file.language
            continue
        if described and any(
            route[:n] in described and route[n] in _REMARK_FIELDS for n in range(len(route))
        ):
            continue
        line, position = line + text.count(line_end, position, start := token.start(1)), start
        note = notes and notes.get(route[:-1] if route[:-1] in described else (*route[:-1], f"@{route[-1]}"))
        yield Message(key, value, line, partial(replace_string, token), noted(note, plain) if note else plain)


def _described(every: list[Route]) -> set[Route]:
    """The objects that hold one message, beside remarks for its translator."""
    holders = {route[:-1] for route in every if len(route) > 1 and route[-1] in _TEXT_FIELDS}
    for route in every if holders else ():
        for n in range(1, len(route)):
            if route[n] not in _REMARK_FIELDS and (route[n] not in _TEXT_FIELDS or n + 1 < len(route)):
                holders.discard(route[:n])
    return holders
