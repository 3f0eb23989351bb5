"""Variables, tags, URLs and code that the translation changes, loses or adds."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import Analysis
from qelens.text.languages import base_language
from qelens.text.markup import MarkupKind, opens_icu_message
from qelens.text.number_words import number_words, unaccented

_NAMES: dict[MarkupKind, str] = {"variable": "placeholder", "tag": "tag", "url": "address", "code": "code"}
_LOST: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "major", "url": "major", "code": "minor"}
_ADDED: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "minor", "url": "minor"}

_PRINTF = re.compile(r"%(?:(\d+)\$)?q?[^A-Za-z@({]*((?:hh?|ll?|[zjtw])?[A-Za-z@])")
_BRACED_NAME = re.compile(r"\{ ?([^\s,:!{}%]*) ?[,:!}]")
_BRACED_PHRASE = re.compile(r"\{\w+(?: \w+)+\}")
_TRANSLATED_ATTRIBUTE = re.compile(
    r"""(?i)\s(?:alt|title|placeholder|label|value|content|aria-[a-z]+|(?:xml:)?lang|dir)\s?=\s?(?:"[^"]*"|'[^']*')"""
)
_TAG_NAME = re.compile(r"</?([\w:.-]+)")
_PROSE_IN_CODE = re.compile(r":(?:guilabel|menuselection|dfn|abbr|kbd|samp|term):|.*`_+$")
# A cross-reference may name its target with or without the module.
_SHORT_NAME = re.compile(r"^[!~]?(?:[\w.]*\.(?=[A-Za-z_]\w*(?:\(\))?$))?|\(\)$")
_COUNTS = ("%d", "%u", "%ld", "%lu", "%n")
_ONE = re.compile(r"(?<!\d)1(?!\d)")
_STRFTIME = re.compile(r"%[-0EO]?[A-Za-rt-z]")
_DATE_FIELD = re.compile(r"%[-0EO]?[YyHIMBbAaklej]")


class _Item(NamedTuple):
    kind: MarkupKind
    # The same for every spelling that works the same: "%2$s" and "%s", "<br>" and "<br/>".
    key: str
    span: Span


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    if not source.markup and not translation.markup:
        return []
    if _pieces(source) == _pieces(translation):
        return []
    if faults := list(_broken_icu_message(source, translation)):
        return faults
    wanted, found = _items(source, translation), _items(translation, source)
    if _is_date_format(wanted) and _is_date_format(found):
        return []
    # A language has its own number of plural branches, and each repeats the markup.
    counted = not any(opens_icu_message(piece) for piece in _pieces(source) + _pieces(translation))
    lost = _surplus(wanted, found, counted, translation)
    added = [item for item in _surplus(found, wanted, counted, source) if item.key != "#"]
    if _is_singular_form(lost, added, pair):
        return []
    if lost or added:
        return list(_differences(lost, added))
    return [*_misplaced_tag(wanted, found), *_swapped_arguments(wanted, found)]


def _pieces(analysis: Analysis) -> list[str]:
    return [analysis.text[start:end] for start, end, _ in analysis.markup]


def _broken_icu_message(source: Analysis, translation: Analysis) -> Iterator[Finding]:
    pieces = _pieces(translation)
    heads = [index for index, piece in enumerate(pieces) if opens_icu_message(piece)]
    if heads and (fault := _icu_fault(pieces)) and not _icu_fault(_pieces(source)):
        start, end, _ = translation.markup[heads[0]]
        span = Span.of(translation.text, start, end)
        yield Finding(
            kind="placeholder", severity="critical", translation=span, message=f"This ICU message {fault}."
        )


def _icu_fault(pieces: list[str]) -> str | None:
    messages = sum(map(opens_icu_message, pieces))
    branches = [piece.rstrip(" {") for piece in pieces if piece.endswith("{")]
    if messages + len(branches) != pieces.count("}"):
        return "has a brace too few or too many"
    return (
        "lacks its “other” branch, a keyword that must stay in English"
        if branches.count("other") < messages
        else None
    )


def _items(analysis: Analysis, other: Analysis) -> list[_Item]:
    items = []
    unnamed = count()
    numbered = set()
    keep_positions = any(map(_position, _pieces(other)))
    for start, end, kind in analysis.markup:
        text = analysis.text[start:end]
        if kind == "syntax" or text in numbered or _is_percentage(text, analysis, other):
            continue
        if kind == "variable":
            key = _variable_key(text, unnamed, keep_positions)
        elif kind == "code":
            key = _code_target(text)
        else:
            key = _without_language(_tag_key(text) if kind == "tag" else _address_key(text), analysis, other)
        if _position(text):
            numbered.add(text)
        if key:
            items.append(_Item(kind, key, Span(start, end, text)))
    return items


def _variable_key(text: str, unnamed: Iterator[int], keep_position: bool) -> str:
    if printf := _PRINTF.fullmatch(text):
        position = f"{printf[1]}$" if printf[1] and keep_position else ""
        return f"%{position}{printf[2].replace('i', 'd')}"
    if braced := _BRACED_NAME.match(text):
        return f"{{{braced[1] or next(unnamed)}}}"
    return text.replace(" ", "")


def _tag_key(tag: str) -> str:
    return re.sub(r"""[\s"'\\]|/(?=>)|(?<=%)\d+\$""", "", _TRANSLATED_ATTRIBUTE.sub("", tag)).lower()


def _address_key(url: str) -> str:
    return re.sub(r"^(?:\w+://)?(?:www\.)?", "", url.lower())


def _position(text: str) -> str | None:
    printf = _PRINTF.fullmatch(text)
    return printf[1] if printf else None


def _is_percentage(text: str, analysis: Analysis, other: Analysis) -> bool:
    return text[1:].isdigit() and number_words(analysis.language).percent_first and text not in other.text


def _without_language(link: str, *texts: Analysis) -> str:
    """A link may rightly lead to the same page in the reader's language."""
    codes = "|".join(base_language(text.language) for text in texts)
    return re.sub(rf"(?:^|(?<!<)[/.=])(?:{codes})(?:[-_][a-z]{{2,4}})?(?![^/.&#?>])", "", link).strip("./")


def _code_target(code: str) -> str:
    """What must survive of code or a cross-reference; nothing, if it is all for translating."""
    if target := re.search(r"(?<=[^`])<([^<>]+)>`_*$", code):
        return "" if code.startswith(":term:") or "//" in code else _SHORT_NAME.sub("", target[1])
    return "" if _PROSE_IN_CODE.match(code) else _SHORT_NAME.sub("", code[code.index("`") :].strip("`"))


def _is_date_format(items: list[_Item]) -> bool:
    """Locales choose their own strftime fields: "%I:%M %p" becomes "%H:%M"."""
    fields = [item.span.text for item in items]
    return any(map(_DATE_FIELD.fullmatch, fields)) and all(map(_STRFTIME.fullmatch, fields))


def _surplus(items: list[_Item], others: list[_Item], counted: bool, other: Analysis) -> list[_Item]:
    """What the other text lacks. A name may recur any number of times; tags and printf arguments may not."""
    available = Counter(item.key for item in others)
    surplus = []
    for item in items:
        text = item.span.text
        once_each = counted and (item.kind == "tag" or _PRINTF.fullmatch(text))
        if available[item.key] > 0:
            available[item.key] -= bool(once_each)
        elif item.kind == "code":
            # Code with spaces in it is often a pattern to translate: `key: value`.
            if " " not in item.key and not _has_word(other.text, item.key):
                surplus.append(item)
        elif not _stands_as_prose(item, other):
            surplus.append(item)
    return surplus


def _has_word(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text))


def _is_singular_form(lost: list[_Item], added: list[_Item], pair: Pair) -> bool:
    """In the singular of a plural message, "%d file" and "one file" may stand for each other."""
    if len(lost + added) != 1 or (lost + added)[0].key not in _COUNTS:
        return False
    if lost:
        following = pair.source.words_in(lost[0].span).stop
        noun = [word for word in pair.source.words[following : following + 2] if word.role != "punctuation"]
        if not noun or noun[0].role != "content" or any(word.lemma != word.folded for word in noun):
            return False
    other = pair.translation if lost else pair.source
    text = unaccented(other.masked)
    return bool(_ONE.search(text)) or number_words(other.language).mentions(text, Decimal(1))


def _stands_as_prose(item: _Item, other: Analysis) -> bool:
    """The other text has the same characters, or a phrase in braces, not taken for markup there."""
    text = item.span.text
    if text == "#":
        # A branch may name the count instead.
        return any(re.fullmatch(r"\{\w+(?:, ?number)?\}", piece) for piece in _pieces(other))
    return text in other.masked or (text[0] == "{" and bool(_BRACED_PHRASE.search(other.masked)))


def _differences(lost: list[_Item], added: list[_Item]) -> Iterator[Finding]:
    for kind, name in _NAMES.items():
        olds = [item.span for item in lost if item.kind == kind]
        news = [item.span for item in added if item.kind == kind]
        for old, new in zip(olds, news, strict=False):
            message = f"The {name} {old.text} has become {new.text}."
            yield Finding(
                kind="placeholder",
                severity=_LOST[kind],
                source=old,
                translation=new,
                expected=[old.text],
                message=message,
            )
        for old in olds[len(news) :]:
            message = f"The {name} {old.text} is missing from the translation."
            yield Finding(
                kind="placeholder", severity=_LOST[kind], source=old, expected=[old.text], message=message
            )
        for new in news[len(olds) :] if kind in _ADDED else ():
            message = f"The {name} {new.text} is not in the source."
            yield Finding(kind="placeholder", severity=_ADDED[kind], translation=new, message=message)


def _misplaced_tag(wanted: list[_Item], found: list[_Item]) -> Iterator[Finding]:
    if (tag := _first_bad_closer(found)) and not _first_bad_closer(wanted):
        message = f"The tag {tag.text} does not close the tag that is open there."
        yield Finding(kind="placeholder", severity="major", translation=tag, message=message)


def _first_bad_closer(items: list[_Item]) -> Span | None:
    tags = [
        (match[1].lower(), item.span)
        for item in items
        if item.kind == "tag" and (match := _TAG_NAME.match(item.span.text))
    ]
    paired = {name for name, span in tags if span.text.startswith("</")}
    open_tags: list[str] = []
    for name, span in tags:
        if span.text.startswith("</"):
            if not open_tags or open_tags.pop() != name:
                return span
        elif name in paired and not span.text.endswith("/>"):
            open_tags.append(name)
    return None


def _swapped_arguments(wanted: list[_Item], found: list[_Item]) -> Iterator[Finding]:
    """No alarm: printf fills unnumbered arguments in order, but other formats that look alike do not."""
    olds, news = ([item for item in items if _PRINTF.fullmatch(item.span.text)] for items in (wanted, found))
    if any(_position(item.span.text) for item in olds + news):
        return
    for old, new in zip(olds, news, strict=False):
        if old.key != new.key:
            message = "The placeholders are in another order. If printf fills them, number them, as in %2$s."
            yield Finding(
                kind="placeholder", severity="info", source=old.span, translation=new.span, message=message
            )
            return
