"""Variables, tags, URLs and code that the translation changes, loses or adds."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span
from qelens.text.analysis import Analysis
from qelens.text.languages import base_language
from qelens.text.markup import MarkupKind, opens_icu_message

_NAMES: dict[MarkupKind, str] = {"variable": "placeholder", "tag": "tag", "url": "address", "code": "code"}
_LOST: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "major", "url": "major", "code": "minor"}
_ADDED: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "minor", "url": "minor"}

_PRINTF = re.compile(r"%(?:(\d+)\$)?q?[^A-Za-z@({]*((?:hh?|ll?|[zjtw])?[A-Za-z@])")
_BRACED_NAME = re.compile(r"\{ ?([^\s,:!{}%]*) ?[,:!}]")
_TRANSLATED_ATTRIBUTE = re.compile(
    r"""\s(?:alt|title|placeholder|label|value|aria-[a-z]+|(?:xml:)?lang|dir)\s?=\s?(?:"[^"]*"|'[^']*')"""
)
_TAG_NAME = re.compile(r"</?([\w:.-]+)")
_PROSE_IN_CODE = re.compile(r":(?:guilabel|menuselection|dfn|abbr|kbd|samp|term):|.*`_+$")
_DATE_FIELD = re.compile(r"%[-0]?[YyHIMBbAaklej]")
_PERCENT_SIGN_FIRST = ("tr", "eu", "ku")


class _Item(NamedTuple):
    kind: MarkupKind
    # The same for every spelling that works the same: "%2$s" and "%s", "<br>" and "<br/>".
    key: str
    span: Span


def check_placeholders(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    if not source.markup and not translation.markup:
        return []
    if _pieces(source) == _pieces(translation):
        return []
    wanted, found = _items(source, translation), _items(translation, source)
    if _is_date_format(wanted) and _is_date_format(found):
        return []
    # A language has its own number of plural branches, and each repeats the markup.
    counted = not any(opens_icu_message(piece) for piece in _pieces(source) + _pieces(translation))
    lost = _surplus(wanted, found, counted, source, translation)
    added = _surplus(found, wanted, counted, translation, source)
    if lost or added:
        return list(_differences(lost, added))
    return [*_misplaced_tag(wanted, found), *_swapped_arguments(wanted, found)]


def _pieces(analysis: Analysis) -> list[str]:
    return [analysis.text[start:end] for start, end, _ in analysis.markup]


def _items(analysis: Analysis, other: Analysis) -> list[_Item]:
    items = []
    unnamed = 0
    numbered_on_both_sides = "$" in other.text and any(_position(piece) for piece in _pieces(other))
    for start, end, kind in analysis.markup:
        key = text = analysis.text[start:end]
        if kind == "syntax" or text == "#" or _is_percentage(text, analysis, other):
            continue
        if kind == "tag":
            key = re.sub(r"""[\s"'\\]|/(?=>)""", "", _TRANSLATED_ATTRIBUTE.sub("", text)).lower()
        elif kind == "url":
            key = _neutral_address(text, analysis.language, other.language)
        elif kind == "code":
            key = _code_target(text)
        elif printf := _PRINTF.fullmatch(text):
            position = f"{printf[1]}$" if printf[1] and numbered_on_both_sides else ""
            key = f"%{position}{printf[2].replace('i', 'd')}"
            if printf[1] and any(item.span.text == text for item in items):
                continue
        elif braced := _BRACED_NAME.match(text):
            key = f"{{{braced[1] or unnamed}}}"
            unnamed += not braced[1]
        else:
            key = text.replace(" ", "")
        if key:
            items.append(_Item(kind, key, Span(start, end, text)))
    return items


def _position(text: str) -> str | None:
    printf = _PRINTF.fullmatch(text)
    return printf[1] if printf else None


def _is_percentage(text: str, analysis: Analysis, other: Analysis) -> bool:
    return (
        text[1:].isdigit()
        and base_language(analysis.language) in _PERCENT_SIGN_FIRST
        and text not in other.text
    )


def _neutral_address(url: str, *languages: str) -> str:
    """A link may rightly lead to the same page in the reader's language."""
    codes = "|".join(map(base_language, languages))
    address = re.sub(r"^\w+://(?:www\.)?|^www\.", "", url.lower())
    return re.sub(rf"(?:^|[/.=])(?:{codes})(?:[-_][a-z]{{2,4}})?(?![^/.&#?])", "", address).strip("./")


def _code_target(code: str) -> str:
    """What must survive of code or a cross-reference; nothing, if it is all for translating."""
    if target := re.search(r"\s<([^<>]+)>`_*$", code):
        return "" if code.startswith(":term:") or "//" in code else target[1]
    return "" if _PROSE_IN_CODE.match(code) else code[code.index("`") :].strip("`").lstrip("!~.")


def _is_date_format(items: list[_Item]) -> bool:
    """Locales choose their own strftime fields: "%I:%M %p" becomes "%H:%M"."""
    fields = [item.span.text for item in items]
    telling = sum(bool(_DATE_FIELD.fullmatch(field)) for field in fields)
    return (
        telling >= 1
        and len(fields) >= 2
        and all(len(field) <= 3 and field != "%s" and "q" not in field for field in fields)
    )


def _surplus(
    items: list[_Item], others: list[_Item], counted: bool, side: Analysis, other: Analysis
) -> list[_Item]:
    """The items that the other text lacks. Names may recur any number of times; tags and printf arguments may not."""
    available = Counter(item.key for item in others)
    surplus = []
    for item in items:
        text = item.span.text
        once_each = counted and (item.kind == "tag" or _PRINTF.fullmatch(text))
        if available[item.key] > 0:
            available[item.key] -= bool(once_each)
        elif item.kind == "code":
            if item.key not in other.text:
                surplus.append(item)
        elif not _stands_as_prose(item, other):
            surplus.append(item)
    return surplus


def _stands_as_prose(item: _Item, other: Analysis) -> bool:
    """The same characters are there, in a context where they were not taken for markup."""
    return item.span.text in other.masked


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
        (name[1].lower(), item.span)
        for item in items
        if item.kind == "tag" and (name := _TAG_NAME.match(item.span.text))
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
    """printf fills unnumbered arguments in order. Other formats look the same and do not, so it is no alarm."""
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
