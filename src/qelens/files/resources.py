"""JSON and Android string resources: one file for each language, joined by key."""

import re
from collections.abc import Iterator
from typing import Any

from qelens.files.formats import format_of
from qelens.files.reading import NO_TRANSLATION, InputFile
from qelens.files.rows import json_tokens, parse_json
from qelens.files.xml_stream import Element, line_of, name_of, root_name, stream_units
from qelens.records import Segment

# A key, its text and its line.
Resource = tuple[str, str, int | None]

_PLURAL_FORM = re.compile(r"(?<=[._\[])(?:zero|one|two|few|many)(?=\]?$)")
_ANDROID_PIECE = re.compile(r'\\u[0-9A-Fa-f]{4}|\\.|"|[ \t\r\n]+|[^\\" \t\r\n]+', re.DOTALL)


def join_resources(sources: InputFile, translations: InputFile) -> Iterator[Segment]:
    source_texts = {key: text for key, text, _ in _read(sources)}
    unused = set(source_texts)
    for key, translation, line in _read(translations):
        # A language may have plural forms that the source language lacks.
        source = source_texts.get(key, source_texts.get(_PLURAL_FORM.sub("other", key)))
        unused.discard(key)
        if source is None:
            translations.passed_over["whose key the source lacks"] += 1
        else:
            yield Segment(source, translation, translations.name, line, key)
    if unused:
        translations.passed_over[NO_TRANSLATION] += len(unused)


def _read(file: InputFile) -> Iterator[Resource]:
    file.refuse_if_too_big()
    if format_of(file) == "json":
        return _json_resources(file)
    if format_of(file) == "xml" and root_name(file) == "resources":
        return _android_resources(file)
    raise file.error(
        "is not a JSON or Android resource file. Give a bilingual file alone, without -s and -t."
    )


def _json_resources(file: InputFile) -> Iterator[Resource]:
    text = "".join(file.lines())
    lines = (line for line, token in json_tokens(text) if token[0] == '"')
    # Objects stay tuples of pairs, so that walking them meets every string in the order of the file.
    pending: list[tuple[str, Any, bool, bool]] = [("", parse_json(file, text, pairs=tuple), False, False)]
    while pending:
        key, value, named, is_comment = pending.pop()
        if named:
            next(lines)
        prefix = f"{key}." if key else ""
        if isinstance(value, str):
            line = next(lines)
            if not is_comment:
                yield key, value, line
        elif isinstance(value, list):
            pending += reversed([(f"{prefix}{n}", item, False, is_comment) for n, item in enumerate(value)])
        elif isinstance(value, tuple):
            pending += [
                (prefix + name, item, True, is_comment or _is_comment(name, value, nested=bool(key)))
                for name, item in reversed(value)
            ]


def _is_comment(name: str, members: tuple[tuple[str, Any], ...], *, nested: bool) -> bool:
    """What Flutter, browser extensions and FormatJS keep beside a message, for the translator."""
    if name in ("description", "placeholders") and nested:
        others = {other for other, _ in members} - {"description", "placeholders"}
        return others in ({"message"}, {"defaultMessage"})
    return name.startswith("@")


def _android_resources(file: InputFile) -> Iterator[Resource]:
    for unit in stream_units(file, "string", "string-array", "plurals"):
        name = unit.get("name", "") + (f"/{unit.get('product')}" if unit.get("product") else "")
        items = {f"{name}[{item.get('quantity', n)}]": item for n, item in enumerate(unit)}
        for key, item in ({name: unit} if name_of(unit) == "string" else items).items():
            text = _with_tags(item)
            if unit.get("translatable") == "false" or re.fullmatch(r"\s*[@?][\w.:]+/\S+\s*", text):
                file.passed_over["not to be translated"] += 1
            else:
                yield key, _android_unescape(text), line_of(item)


def _with_tags(element: Element) -> str:
    pieces = [element.text or ""]
    for inner in element:
        name, text = name_of(inner), _with_tags(inner)
        # <xliff:g> only marks text for the translator. Other tags are styling.
        pieces += text if name == "g" else f"<{name}>{text}</{name}>", inner.tail or ""
    return "".join(pieces)


def _android_unescape(text: str) -> str:
    pieces, quoted = [], False
    for piece in _ANDROID_PIECE.findall(text.strip()):
        if piece == '"':
            quoted = not quoted
        elif piece[0] == "\\":
            pieces.append(
                chr(int(piece[2:], 16)) if piece[2:] else {"n": "\n", "t": "\t"}.get(piece[1], piece[1])
            )
        else:
            pieces.append(" " if piece[0] in " \t\r\n" and not quoted else piece)
    # Escapes spell an emoji as two surrogates.
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
