"""Java's `.properties`, as `Properties.load` reads them."""

import re
from collections.abc import Iterator
from functools import partial

from qelens.files.formats.document import Lines, Message, joined_surrogates, respell, unicode_escapes
from qelens.files.formats.notes import noted
from qelens.files.reading import InputFile
from qelens.records import NO_CONTEXT, Context

_BREAK = r"(?:\r\n?|\n)"
_CONTINUED = rf"\\{_BREAK}[ \t\f]*+"
_GAP = rf"(?:[ \t\f]|{_CONTINUED})*+"
_LINE = re.compile(
    rf"{_GAP}(?:[#!](?P<comment>[^\r\n]*+)|(?P<key>(?:[^\\=: \t\f\r\n]++|{_CONTINUED}|\\.?)*+)"
    rf"(?P<separator>{_GAP}[=:]?{_GAP})(?P<value>(?:[^\\\r\n]++|{_CONTINUED}|\\.?)*+))(?:{_BREAK}|\Z)"
)
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|(.?))")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_ESCAPES = {"\\": "\\\\", **{character: f"\\{letter}" for letter, character in _ESCAPED.items()}}
_NUMBERED = Context(flags=("java-format",))


def encoding(file: InputFile) -> str:
    """UTF-8, and failing that Latin-1: the rule of Java's resource bundles."""
    if file.options.encoding or b"\0" in file.head:
        return file.encoding()
    try:
        file.content().decode()
    except UnicodeDecodeError:
        return "iso-8859-1"
    return "utf-8"


def messages(file: InputFile, text: str) -> Iterator[Message]:
    lines, comments = Lines(text), list[str]()
    # Escapes suit every version of Java, so only a file that is already in Unicode is written without them.
    raw = not text.isascii() and encoding(file).startswith("utf")
    for found in _LINE.finditer(text):
        if found["comment"] is not None:
            comments.append(found["comment"].lstrip("#! \t"))
            continue
        if found["key"] or found["separator"]:
            line = lines.at(found.start())
            key, value = (_unescape(file, found[part], line) for part in ("key", "value"))
            spell = partial(_escape, separator="" if found["separator"] else "=", raw=raw)
            context = noted(" ".join(comments), _NUMBERED if re.search(r"\{\d", value) else NO_CONTEXT)
            yield Message(key, value, line, respell(*found.span("value"), spell), context)
        comments.clear()


def _unescape(file: InputFile, text: str, line: int) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[2] == "u":
            raise file.error("has a \\u that four hexadecimal digits do not follow. Repair that line.", line)
        return chr(int(escape[1], 16)) if escape[1] else _ESCAPED.get(escape[2], escape[2])

    if "\\" not in text:
        return text
    return joined_surrogates(_ESCAPE.sub(character, re.sub(rf"{_CONTINUED}|(\\.)", r"\1", text)))


def _escape(text: str, separator: str, *, raw: bool) -> str:
    special = r"[\\\0-\x1f\x7f-\xa0]" if raw else r"[^ -\[\]-~]"
    escaped = re.sub(special, lambda sign: _ESCAPES.get(sign[0]) or unicode_escapes(sign[0]), text)
    return separator + re.sub(r"^[ =:]", r"\\\g<0>", escaped)
