"""ICU's and Java's MessageFormat, read with offsets. ICU itself says only whether a text parses."""

import re
from typing import NamedTuple

import regex

from qelens.records import Span
from qelens.text.format_strings import FormatError, Quoting

PLURALS = ("plural", "selectordinal")
# The type of the start of a tag, `<b`. ICU takes it for text, so it is only among a branch's parts.
TAG = "<"


class Placeholder(NamedTuple):
    """`#` has its plural's name. Where there are branches, the span is only the head, `{n, plural,`."""

    name: str
    type: str
    span: Span
    style: str = ""
    branches: "dict[str, Branch]" = {}  # noqa: RUF012
    offset: str = "0"


class Branch(NamedTuple):
    key: Span
    parts: list[Placeholder]


class Message(NamedTuple):
    parts: list[Placeholder]
    # Those of every depth.
    placeholders: list[Placeholder]
    # Closing braces outside all placeholders. They are shown as they are.
    strays: list[Span]


_SIMPLE_TYPES = ("", "number", "date", "time", "spellout", "ordinal", "duration")
_DEEPEST = 20
_SPACE = r"[\t-\r \x85\u200e\u200f\u2028\u2029]*+"
_NAME = r"[^\p{Pattern_White_Space}\p{Pattern_Syntax}]++"
_NUMBER = r"[-+]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)"
_HEAD = regex.compile(rf"\{{{_SPACE}({_NAME}){_SPACE}(?:,{_SPACE}([A-Za-z]++){_SPACE}[,}}]|\}})")
# Not `regex`, which would search the rest of the text for the keyword before it tries to match.
_OFFSET = re.compile(rf"{_SPACE}offset:{_SPACE}({_NUMBER})")
_KEY = regex.compile(rf"{_SPACE}(?:\}}|(={_NUMBER}|{_NAME}){_SPACE}\{{)")
_LIMIT = re.compile(rf"{_SPACE}({_NUMBER}|-?∞){_SPACE}[#<≤]")
_STYLE = re.compile(r"((?:[^{}']++|'[^']*+')*+)\}")
_SPECIAL = re.compile(r"['{}#|]|</?\w++(?=[\s/>])")
_QUOTED = re.compile(r"(?:[^']++|'')*+'?")
_WORD = re.compile(r"\s*+(\S{1,30})")


def parse_message(text: str, quoting: Quoting) -> tuple[Message | FormatError, list[Span]]:
    """The message or what is wrong with it, and the apostrophes that start quoted text."""
    parser = _Parser(text, quoting)
    try:
        return Message(parser.parts(None, 0), parser.placeholders, parser.strays), parser.quotes
    except FormatError as error:
        return error, parser.quotes


class _Parser:
    def __init__(self, text: str, quoting: Quoting) -> None:
        self._text, self._quoting, self._at = text, quoting, 0
        self.placeholders: list[Placeholder] = []
        self.strays: list[Span] = []
        self.quotes: list[Span] = []

    def parts(self, parent: Placeholder | None, depth: int) -> list[Placeholder]:
        """Read up to the end of the text, or past the character that ends a branch of `parent`."""
        parts = []
        own = "" if not parent else "#" if parent.type in PLURALS else "|" if parent.type == "choice" else ""
        while special := _SPECIAL.search(self._text, self._at):
            character, self._at = special[0], special.end()
            span = Span(*special.span(), character)
            if character == "'":
                self._skip_quoted("{}" + own)
            elif character == "{":
                parts.append(self._placeholder(span.start, depth))
            elif parent and character == own == "#":
                parts.append(Placeholder(parent.name, "#", span))
                self.placeholders.append(parts[-1])
            elif parent and character in ("}", own):
                return parts
            elif character[0] == "<":
                parts.append(Placeholder(character, TAG, span))
            elif character == "}":
                self.strays.append(span)
        if parent:
            raise _unclosed(parent)
        return parts

    def _skip_quoted(self, specials: str) -> None:
        following = self._text[self._at : self._at + 1]
        if following == "'":
            self._at += 1
        elif self._quoting == "java" or (self._quoting == "icu" and following and following in specials):
            quoted = _QUOTED.match(self._text, self._at)
            assert quoted
            self.quotes.append(Span.of(self._text, self._at - 1, quoted.end()))
            self._at = quoted.end()

    def _placeholder(self, start: int, depth: int) -> Placeholder:
        head = _HEAD.match(self._text, start)
        if not head or not self._is_name(head[1]) or depth > _DEEPEST:
            raise self._error(start, "starts no valid placeholder")
        self._at = head.end()
        found = Placeholder(head[1], (head[2] or "").lower(), Span(start, self._at, head[0]), branches={})
        has_more = head[0][-1] == ","
        if found.type in _SIMPLE_TYPES:
            found = self._with_style(found) if has_more else found
        elif found.type == "choice" and has_more:
            self._read_choices(found, depth)
        elif found.type in (*PLURALS, "select") and has_more:
            found = self._with_branches(found, depth)
        else:
            raise FormatError(found.span, f"{head[0]} has no valid type. Such keywords stay in English.")
        self.placeholders.append(found)
        return found

    def _is_name(self, name: str) -> bool:
        if name.isascii() and name.isdigit():
            return name == "0" or name[0] != "0"
        return self._quoting != "java"

    def _with_style(self, found: Placeholder) -> Placeholder:
        if not (style := _STYLE.match(self._text, self._at)):
            raise _unclosed(found)
        self._at = style.end()
        return found._replace(span=Span.of(self._text, found.span.start, self._at), style=style[1].strip())

    def _read_choices(self, found: Placeholder, depth: int) -> None:
        while not found.branches or self._text[self._at - 1] == "|":
            if not (limit := _LIMIT.match(self._text, self._at)):
                raise self._error(self._at, f"is no valid start for a choice of {found.span.text}")
            self._at = limit.end()
            found.branches[limit[0]] = Branch(Span(*limit.span(1), limit[1]), self.parts(found, depth + 1))
        found.branches["other"] = next(reversed(found.branches.values()))

    def _with_branches(self, found: Placeholder, depth: int) -> Placeholder:
        if found.type in PLURALS and (offset := _OFFSET.match(self._text, self._at)):
            found, self._at = found._replace(offset=offset[1]), offset.end()
        while (key := _KEY.match(self._text, self._at)) and key[1]:
            if key[1][0] == "=" and found.type == "select":
                break
            self._at = key.end()
            found.branches.setdefault(
                key[1], Branch(Span(*key.span(1), key[1]), self.parts(found, depth + 1))
            )
        if not key or key[1]:
            if not _WORD.match(self._text, self._at):
                raise _unclosed(found)
            raise self._error(self._at, f"stands where {found.span.text} needs a key and a brace, or its end")
        if "other" not in found.branches:
            message = "This ICU message lacks its “other” branch, a keyword that must stay in English."
            raise FormatError(found.span, message)
        self._at = key.end()
        return found

    def _error(self, start: int, what: str) -> FormatError:
        word = _WORD.match(self._text, start)
        span = Span(*word.span(1), word[1]) if word else Span.of(self._text, start - 1, start)
        return FormatError(span, f"“{span.text}” {what}.")


def _unclosed(placeholder: Placeholder) -> FormatError:
    return FormatError(placeholder.span, f"{placeholder.span.text} lacks a closing brace.")
