"""Apple's `.strings`: `"key" = "text";`."""

import re
from collections.abc import Iterator

from qelens.files.formats.document import Lines, Message, joined_surrogates, respell
from qelens.files.formats.notes import noted
from qelens.files.reading import InputFile
from qelens.records import Context

OBJC = Context(flags=("objc-format",))

_COMMENT = r"/\*(?:[^*]++|\*(?!/))*+\*/|//[^\r\n]*+"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|[A-Za-z0-9_$/:.-]++"""
# A comment after the semicolon is about this entry, not the next.
_ENTRY = re.compile(
    rf"(?P<key>{_STRING}){_GAP}(?:={_GAP}(?P<value>{_STRING}){_GAP})?;(?:[ \t]*+(?P<after>//[^\r\n]*+))?",
    re.DOTALL,
)
_BETWEEN = re.compile(rf"(?:\s++|(?P<comment>{_COMMENT}))*+")
_ESCAPE = re.compile(r"\\(?:[Uu]([0-9A-Fa-f]{1,4})|([0-7]{1,3})|(.))", re.DOTALL)
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
_NO_COMMENT = "No comment provided by engineer."


def messages(file: InputFile, text: str) -> Iterator[Message]:
    if text.lstrip().startswith("<"):
        raise file.error("is a compiled strings file, in XML. Give the one in the project's source.")
    lines, position = Lines(text), 0
    while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
        line = lines.at(gap.end())
        if not (entry := _ENTRY.match(text, gap.end())):
            raise file.error('is not a valid strings file: expected "key" = "text"; Repair that entry.', line)
        # With a blank line after it, a comment is a heading or a licence.
        above = gap["comment"] if line - lines.at(gap.end("comment")) < 2 else None
        comment = (above or entry["after"] or "").strip("/* \t\r\n")
        key = _unescape(entry["key"])
        if entry["value"]:
            value, translate = _unescape(entry["value"]), respell(*entry.span("value"), _quote)
        else:
            value, translate = (
                key,
                respell(entry.end("key"), entry.end("key"), lambda new: f" = {_quote(new)}"),
            )
        yield Message(key, value, line, translate, noted(comment.replace(_NO_COMMENT, ""), OBJC))
        position = entry.end()


def _unescape(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[3]:
            return _ESCAPED.get(escape[3], escape[3])
        return chr(int(escape[1], 16) if escape[1] else int(escape[2], 8))

    text = string[1:-1] if string[0] in "\"'" else string
    return joined_surrogates(_ESCAPE.sub(character, text)) if "\\" in text else text


def _quote(text: str) -> str:
    escaped = re.sub(r'[\\"\0-\x1f]', lambda sign: _ESCAPES.get(sign[0], f"\\U{ord(sign[0]):04X}"), text)
    return f'"{escaped}"'
