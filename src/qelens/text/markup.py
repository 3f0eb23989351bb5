"""The parts of a text that are not prose: variables, tags, URLs and code."""

import re
from typing import Literal, NamedTuple

MarkupKind = Literal["variable", "tag", "url", "code"]

# Stands in for each character of a variable, URL or piece of code in masked text.
MASK = "\ufffc"

_MARKUP = re.compile(
    r"(?P<url>(?:https?|ftp)://[^\s<>\"]*[\w/])"
    r"|(?P<tag></?[A-Za-z][^<>]{0,500}>)"
    r"|(?P<code>``[^`]{1,200}``|`[^`]{1,200}`)"
    r"|(?P<variable>%(?:\(\w+\)|\d+\$)?[-+#0]*\d*(?:\.\d+)?l{0,2}[a-zA-Z]|\{\w*\})",
    re.ASCII,
)


class Markup(NamedTuple):
    start: int
    end: int
    kind: MarkupKind


def find_markup(text: str) -> list[Markup]:
    """In order, and never overlapping."""
    return [Markup(*match.span(), match.lastgroup) for match in _MARKUP.finditer(text)]


def mask_markup(text: str, markup: list[Markup]) -> str:
    """`text` at its own length, with tags blanked so that a term can run across them."""
    pieces = []
    position = 0
    for start, end, kind in markup:
        pieces += text[position:start], (" " if kind == "tag" else MASK) * (end - start)
        position = end
    return "".join(pieces) + text[position:]
