"""Spaces and line breaks that differ from the source's."""

import re
from collections.abc import Iterator
from functools import partial

import regex

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.languages import base_language, script_of
from qelens.text.markup import Markup
from qelens.text.words import Analysis

_UNSPACED_SCRIPTS = ("Hans", "Hant", "Jpan", "Thai", "Laoo", "Khmr", "Mymr", "Tibt")
# These write no ending onto a name or a number. The first row makes no compounds either.
_NO_COMPOUNDS = "be bg ca cs el en es fr gl it mk pl pt ro ru sk sl uk".split()
_NO_ENDINGS = [*_NO_COMPOUNDS, *"da de nb nl nn no sv".split()]
_NO_PREFIXES = [*_NO_ENDINGS, *"az bs et eu fi hr hu kk lt lv sq sr tr vi".split()]
# Some put two after a sentence, and more than three make a column.
_DOUBLED = re.compile(r" (?<=[^\s|.!?] ) {1,2}(?=[^\s|])")
# A full-width mark has its space built in.
_WIDE = regex.compile(r"[\u3000-\u303f\uff00-\uff65]")
_WORD_BEFORE = regex.compile(r"(?r)(?<![\\&%\p{L}])\p{L}{2,30}")
# Anything shorter is a unit or an ending: {n}px, %dth.
_WORD_AFTER = regex.compile(r"\p{L}{3,30}")
_BREAK = re.compile(r"\n|\\n")
# Wrapped text breaks inside a sentence, and a translation wraps elsewhere.
_WRAP = regex.compile(
    r"(?<![.:!?。\n])(?:(?<=[^\n]{55})\n(?!\n)|(?<=[^\n]{20})\n *+\p{Ll}|(?<=\p{Ll})\n[ \t]++\p{Ll})"
)


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.text, pair.translation.text
    findings: list[Finding] = []
    if source.strip() != source or text.strip() != text:
        findings += _edges(pair)
    if "  " in text and "  " not in source:
        findings += _doubled(pair)
    if "\n" in source or "\\n" in source:
        findings += _lost_break(source, text)
    if pair.translation.markup:
        findings += _glued(pair)
    return findings


def _edges(pair: Pair) -> Iterator[Finding]:
    source, text = pair.source.text, pair.translation.text
    for verb, old, new in zip(("starts", "ends"), _margins(source), _margins(text), strict=True):
        old_break, new_break = "\n" in old.text, "\n" in new.text
        if old_break == new_break and (old_break or bool(old.text) == bool(new.text)):
            continue
        what = "a line break" if old_break != new_break else "a space"
        if old_break or (old.text and not new_break):
            is_needless = not old_break and _needs_no_space(pair.translation, verb == "ends")
            if not is_needless:
                yield _finding(f"The source {verb} with {what}, and the translation does not.", old, None)
        # French puts a space before a colon, which may be all that stands there.
        elif new_break or verb == "ends" or text.lstrip()[:1] not in ":;?!»%":
            yield _finding(f"The translation {verb} with {what}, and the source does not.", None, new)


def _margins(text: str) -> tuple[Span, Span]:
    return Span.of(text, 0, len(text) - len(text.lstrip())), Span.of(text, len(text.rstrip()), len(text))


def _needs_no_space(translation: Analysis, at_end: bool) -> bool:
    edge = translation.text[-1:] if at_end else translation.text[:1]
    return bool(_WIDE.match(edge)) or (
        script_of(translation.language) in _UNSPACED_SCRIPTS and not edge.isascii()
    )


def _doubled(pair: Pair) -> Iterator[Finding]:
    text = pair.translation.text
    # Thai may end a sentence with two, and a tab or a line break means columns.
    if base_language(pair.translation.language) == "th" or "\t" in pair.source.text or "\n " in text:
        return
    if doubled := _DOUBLED.search(text):
        yield _finding("The translation has a doubled space.", None, Span.of(text, *doubled.span()))


def _lost_break(source: str, text: str) -> Iterator[Finding]:
    inner = source.strip().replace("\\n", "\n")
    if inner.count("\n") - len(_WRAP.findall(inner)) > len(_BREAK.findall(text.strip())):
        first = _BREAK.search(source, len(source) - len(source.lstrip()))
        span = first and Span.of(source, *first.span())
        yield _finding("A line break of the source is missing from the translation.", span, None)


def _glued(pair: Pair) -> Iterator[Finding]:
    """A variable or a tag that has spaces round it in the source, and touches a word in the translation."""
    text, language = pair.translation.text, base_language(pair.translation.language)
    for start, end, kind in filter(partial(_touches, text), pair.translation.markup):
        before = language in _NO_PREFIXES and _WORD_BEFORE.match(text, max(start - 31, 0), start)
        after = language in _NO_ENDINGS and _WORD_AFTER.match(text, end)
        if kind == "tag":
            after = before and language in _NO_COMPOUNDS and _WORD_AFTER.match(text, end)
        if not (after or (before and kind == "variable")):
            continue
        if not any(_touches(pair.source.text, markup) for markup in pair.source.markup):
            span = Span.of(text, before.start() if before else start, after.end() if after else end)
            yield _finding(f"A space is missing beside “{text[start:end]}”.", None, span)
        return


def _touches(text: str, markup: Markup) -> bool:
    start, end, kind = markup
    if kind == "variable":
        return text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
    return (
        kind == "tag"
        and text[start - 1 : start].isalnum()
        and text[end : end + 1].isalnum()
        and "br" not in text[start:end]
    )


def _finding(message: str, source: Span | None, translation: Span | None) -> Finding:
    return Finding(kind="spacing", severity="minor", source=source, translation=translation, message=message)
