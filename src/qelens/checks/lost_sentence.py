"""A translation with fewer sentences than its source, and too short for two to have been joined."""

import re
from itertools import pairwise

import regex

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.languages import base_language, size
from qelens.text.marks import UNMARKED_LANGUAGES

_GAP = re.compile(r"[.!?]\s")
# Not after "Dr." or "e.g.".
_SURE_BREAK = regex.compile(r"[.!?](?<=\p{Ll}{3}.)\s+(?=[\p{Lu}¿¡])|[。？！](?=\p{L})")
# What ends a sentence, or may join two.
_ANY_BREAK = regex.compile(r"[\p{Sentence_Terminal};:；：–—(（\n](?!\W*$)")
_COMMA = regex.compile(r"[,，、،]")
_SHORT = 0.78
_FEWEST_WORDS = 7
_MOST_SENTENCES = 20


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.masked, pair.translation.masked
    if len(pair.source.words) < _FEWEST_WORDS:
        return []
    if source.isascii() and (len(text) > 0.95 * len(source) or not _GAP.search(source)):
        return []
    if not (breaks := list(_SURE_BREAK.finditer(source))) or len(breaks) >= _MOST_SENTENCES:
        return []
    if base_language(pair.translation.language) in (*UNMARKED_LANGUAGES, "km"):
        return []
    joints = len(_ANY_BREAK.findall(text)) + max(len(_COMMA.findall(text)) - len(_COMMA.findall(source)), 0)
    if joints >= len(breaks):
        return []
    if (share := size(text, pair.translation.language) / size(source, pair.source.language)) >= _SHORT:
        return []
    # Perhaps the one whose length is nearest to what is missing.
    edges = [0, *(each.end() for each in breaks), len(source)]
    start, end = min(pairwise(edges), key=lambda span: abs((span[1] - span[0]) / len(source) - (1 - share)))
    message = (
        f"The source has {len(breaks) + 1} sentences, and the translation is too short to hold them all."
    )
    span = Span.of(pair.source.text, start, start + len(source[start:end].rstrip()))
    return [Finding(kind="omitted", severity="minor", source=span, message=message)]
