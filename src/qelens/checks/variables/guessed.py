"""Variables, tags, addresses and code, known by their look alone."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from qelens.checks.variables.faults import MOST_FAULTS, Fault, differences
from qelens.lazy import lazy_pattern
from qelens.records import NO_CONTEXT, Context, Severity, Span
from qelens.text.languages import base_language
from qelens.text.markup import Markup, MarkupKind, find_markup, opens_icu_message
from qelens.text.number_words import number_words, unaccented
from qelens.text.words import Analysis

_NAMES: dict[MarkupKind, str] = {"variable": "placeholder", "tag": "tag", "url": "address", "code": "code"}
_LOST: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "major", "url": "major", "code": "minor"}
_ADDED: dict[MarkupKind, Severity] = {"variable": "critical", "tag": "minor", "url": "minor"}

_PRINTF = lazy_pattern(r"%(?:(\d+)\$)?q?(?:[^A-Za-z@({<]|I(?=.))*+((?:hh?|ll?|[zjtw])?[A-Za-z@])")
_SAME_TYPE = str.maketrans("iX", "dx")
_QT_WITH_ENDING = lazy_pattern(r"%[1-9](?=[A-Za-z])")
# An address that is there to show a pattern.
_SAMPLE_ADDRESS = lazy_pattern(
    r"(?i)^(?:file:|(?:you|user|name)@)|\[|[/.@](?:my|your)(?:-|\.?(?:server|host|domain|provider|proxy|site))"
)
_BRACED_NAME = lazy_pattern(r"\{ ?([^\s,:!{}%]*) ?[,:!}]")
# Each language passes its own options, such as a case, to a term or a function.
_FLUENT_CALL = lazy_pattern(r"\{ ?(?:(-[\w-]+)\(|[A-Z]+\( ?(\$[\w-]+))")
_BRACED_PHRASE = lazy_pattern(r"\{\w+(?: \w+)+\}")
_BRACED_WORD = lazy_pattern(r"\{[^\W\d_][^\W\d_A-Z]{1,40}\}")
# A long option, or a path of two steps that starts with a braced word.
_COMMAND_LINE = lazy_pattern(r"(?<![\w-])--[a-z]{2}|(?<![\w/])\{[a-z]{2,40}\}[/\\]\w{1,40}[/\\]")
# The texts that an expression chooses from, or falls back on, are shown: ${inclusive ? 'or equal to ' : ''}.
_CHOICE = lazy_pattern(r"""(?:\?|\w!|\?:|\|\|)\s*+(?=['"])""")
_LITERAL = lazy_pattern(r"""'(?:[^'\\]|\\.)*+'(?=\s*+[:})])|"(?:[^"\\]|\\.)*+"(?=\s*+[:})])""")
_TRANSLATED_ATTRIBUTE = lazy_pattern(
    r"""(?i)\s(?:alt|title|placeholder|label|value|content|aria-[a-z]+|(?:xml:)?lang|dir|rel)\s?=\s?(?:"[^"]*"|'[^']*')"""
)
_ATTRIBUTE = lazy_pattern(r"""\s++([\w:.-]++(?:\s?=\s?(?:\\?"[^"]*+"|'[^']*+'|[^\s>]++))?)""")
# Phrase writes `{1>` and `<1}`.
_TAG_NAME = lazy_pattern(r"(?:</?|\{)([\w:.^-]+)")
# MediaWiki's, which hold text and which each language uses as it needs.
_WIKI_SWITCH = lazy_pattern(r"(?i)\{\{(?:plural|gender|grammar):")
_PROSE_IN_CODE = lazy_pattern(r":(?:guilabel|menuselection|dfn|abbr|kbd|samp|term):|.*`_+$")
# A cross-reference may name its target with or without the module.
_SHORT_NAME = lazy_pattern(r"^[!~]?(?:[\w.]*\.(?=[A-Za-z_]\w*(?:\(\))?$))?|\(\)$")
# What a language may need for its counts, ordinals, direction and line breaks.
_MAY_BE_ADDED = ("#", "<sup", "<bdi", "<wbr")
_NEVER_CLOSED = ("img", "input", "link", "meta", "br", "hr", "source", "area")
_COUNTS = ("%d", "%i", "%u", "%ld", "%lu", "%n", "%Id", "%'d")
_ONE = lazy_pattern(r"(?<!\d)1(?!\d)")
_STRFTIME = lazy_pattern(r"%[-0EO]?[A-Za-rt-z]")
_DATE_FIELD = lazy_pattern(r"%[-0EO]?[YyHIMBbAaklejFT]")


class _Item(NamedTuple):
    kind: MarkupKind
    # The same for every spelling that works the same: "%2$s" and "%s", "<br>" and "<br/>".
    key: str
    span: Span


def guessed_faults(
    source: Analysis, translation: Analysis, settled: tuple[str, ...] = (), context: Context = NO_CONTEXT
) -> list[Fault]:
    """Variables that start with one of `settled` are left to a dialect."""
    if pieces(source) == pieces(translation):
        return []
    optional = [code.tag for code in context.codes if code.optional]
    wanted = [item for item in _items(source, translation, settled) if item.span.text not in optional]
    found = [item for item in _items(translation, source, settled) if item.span.text not in optional]
    if _are_date_formats(wanted, found):
        return []
    # A language has its own number of plural branches, and each repeats the markup.
    counted = not any(map(opens_icu_message, pieces(source) + pieces(translation)))
    lost = _surplus(wanted, found, counted, translation)
    passed = [_variable_key(variable, count(), keep_position=False) for variable in context.arguments]
    added = [
        item
        for item in _surplus(found, wanted, counted, source)
        if item.key.replace("/", "") not in _MAY_BE_ADDED and item.key not in passed
    ]
    if lost:
        # A tag that has been broken sets its variables free.
        in_tags = " ".join(item.span.text for item in lost if item.kind == "tag")
        added = [item for item in added if item.kind != "variable" or item.span.text not in in_tags]
    if lost or added:
        return list(_differences(lost, added))
    return [*_misplaced_tag(wanted, found), *_swapped_arguments(wanted, found)]


def pieces(analysis: Analysis) -> list[str]:
    return [analysis.text[start:end] for start, end, _ in analysis.markup]


def is_singular_form(fault: Fault, source: Analysis, translation: Analysis) -> bool:
    """Where nothing says which plural form a text is, "%d file" and "one file" may stand for each other."""
    span = fault.source or fault.translation
    if not span or (fault.source and fault.translation) or span.text not in _COUNTS:
        return False
    if fault.source:
        following = source.words_in(span).stop
        noun = [word for word in source.words[following : following + 2] if word.role != "punctuation"]
        if not noun or noun[0].role != "content" or any(word.lemma != word.folded for word in noun):
            return False
    other = translation if fault.source else source
    text = unaccented(other.masked)
    return bool(_ONE.search(text)) or number_words(other.language).mentions(text, Decimal(1))


def _items(analysis: Analysis, other: Analysis, settled: tuple[str, ...]) -> Iterator[_Item]:
    unnamed = count()
    numbered = set()
    others = set(pieces(other))
    closed = {tag[2:-1].lower() for tag in (*others, *pieces(analysis)) if tag.startswith("</")}
    keep_positions = any(map(_position, others))
    has_percentage = "}%" in other.text or "} %" in other.text or "percent" in other.text
    signs_first = number_words(analysis.language).percent_first
    for start, end, kind in _opened_up(analysis):
        text = analysis.text[start:end]
        if (
            kind not in _NAMES
            or text in numbered
            or (signs_first and text[1:].isdigit() and text not in others)
        ):
            continue
        if kind == "variable":
            if text.startswith("%{") and text not in others and has_percentage:
                start, text = start + 1, text[1:]
            # Qt's "%1" with an ending looks like printf's width.
            if (qt := _QT_WITH_ENDING.match(text)) and qt[0] in others and text not in others:
                end, text = start + 2, qt[0]
            # Lisp writes a line break as "~%".
            is_break = text[0] == "%" and analysis.text[start - 1 : start] == "~"
            is_skipped = is_break or text.startswith(settled) or _WIKI_SWITCH.match(text)
            key = "" if is_skipped else _variable_key(text, unnamed, keep_positions)
        elif kind == "code":
            key = _code_target(text)
        else:
            key = _tag_key(text, closed) if kind == "tag" else _address_key(text)
            key = _without_language(key, analysis, other)
        if _position(text):
            numbered.add(text)
        if key:
            yield _Item(kind, key, Span(start, end, text))


def _opened_up(analysis: Analysis) -> Iterator[Markup]:
    """A runtime fills in variables wherever they stand: in backticks too, and in a translated attribute."""
    for markup in analysis.markup:
        start, end, kind = markup
        inside: list[Markup] = []
        if kind == "code":
            inside = _variables_in(analysis.text[start:end].replace("`", " "), start)
        elif kind == "tag":
            for attribute in _TRANSLATED_ATTRIBUTE.finditer(analysis.text, start, end):
                inside += _variables_in(attribute[0], attribute.start())
        yield from inside if inside and kind == "code" else [markup, *inside]


def _variables_in(text: str, at: int) -> list[Markup]:
    return [
        Markup(at + start, at + end, kind) for start, end, kind in find_markup(text) if kind == "variable"
    ]


def _variable_key(text: str, unnamed: Iterator[int], keep_position: bool) -> str:
    if printf := _PRINTF.fullmatch(text):
        position = f"{printf[1]}$" if printf[1] and keep_position else ""
        return f"%{position}{printf[2].translate(_SAME_TYPE)}"
    if call := _FLUENT_CALL.match(text):
        return f"{{{call[1] or call[2]}}}"
    if braced := _BRACED_NAME.match(text):
        return f"{{{braced[1] or next(unnamed)}}}"
    if text.startswith("${") and text.isupper():
        return f"${text[2:-1]}"
    if text.startswith(("${", "{{")) and (choice := _CHOICE.search(text)):
        text = text[: choice.end()] + _LITERAL.sub("''", text[choice.end() :])
    # The second sign of "%1%" may be a percent sign, which a language can move.
    return text.rstrip("%") if text[1:2].isdigit() else text.replace(" ", "")


def _tag_key(tag: str, closed: set[str]) -> str:
    # A tag that is never closed is only being spoken of, and may take the language's quotation marks.
    name = _TAG_NAME.match(tag)
    if name and name[1].lower() not in closed and name[1].lower() not in _NEVER_CLOSED and tag[-2] != "/":
        tag = re.sub("[“”„«»‘’]", "", tag)
    tag = _TRANSLATED_ATTRIBUTE.sub("", tag)
    in_order = " ".join([_ATTRIBUTE.sub("", tag).rstrip("/>"), *sorted(_ATTRIBUTE.findall(tag))])
    return re.sub(r"""[\s"'\\]|(?<=%)\d+\$""", "", in_order).rstrip("/").lower()


def _address_key(url: str) -> str:
    return re.sub(r"^(?:\w+://)?(?:www\.)?", "", url.lower())


def _position(text: str) -> str | None:
    printf = _PRINTF.fullmatch(text)
    return printf[1] if printf else None


def _without_language(link: str, *texts: Analysis) -> str:
    """A link may rightly lead to the same page in the reader's language."""
    codes = "|".join(base_language(text.language) for text in texts)
    return re.sub(rf"(?:^|(?<!<)[/.=])(?:{codes})(?:[-_][a-z]{{2,4}})?(?![^/.&#?>])", "", link).strip("./")


def _code_target(code: str) -> str:
    """What must survive of code or a cross-reference; nothing, if it is all for translating."""
    if target := re.search(r"(?<=[^`])<([^<>]+)>`_*$", code):
        return "" if code.startswith(":term:") or "//" in code else _SHORT_NAME.sub("", target[1])
    return "" if _PROSE_IN_CODE.match(code) else _SHORT_NAME.sub("", code[code.index("`") :].strip("`"))


def _are_date_formats(wanted: list[_Item], found: list[_Item]) -> bool:
    """Locales choose their own strftime fields: "%I:%M %p" becomes "%H:%M"."""
    olds, news = ([item.span.text for item in items] for items in (wanted, found))
    return bool(news) and any(map(_DATE_FIELD.fullmatch, olds)) and all(map(_STRFTIME.fullmatch, olds + news))


def _surplus(items: list[_Item], others: list[_Item], counted: bool, other: Analysis) -> list[_Item]:
    """What the other text lacks. A name may recur any number of times; tags and printf arguments may not."""
    available = Counter(item.key for item in others)
    unmatched = []
    for item in items:
        if available[item.key] > 0:
            available[item.key] -= bool(counted and (item.kind == "tag" or _PRINTF.fullmatch(item.span.text)))
        else:
            unmatched.append(item)
    return [item for item in unmatched[:MOST_FAULTS] if not _stands_as_prose(item, other)]


def _has_word(text: str, word: str) -> bool:
    return word in text and bool(re.search(rf"(?<![A-Za-z]){re.escape(word)}(?![A-Za-z])", text))


def _stands_as_prose(item: _Item, other: Analysis) -> bool:
    """The other text has the same characters, or a phrase in braces, not taken for markup there."""
    text = item.span.text
    if item.kind == "code":
        # Code with spaces in it is often a pattern to translate: `key: value`.
        return " " in item.key or _has_word(other.text, item.key)
    if text == "#":
        # A branch may name the count instead.
        return any(re.fullmatch(r"\{\w+(?:, ?number)?\}", piece) for piece in pieces(other))
    if item.key in ("<q", "</q"):
        return not set(other.masked).isdisjoint('"“”„«「')
    # "$PATH" for "PATH", and the Hungarian ending in "%-a".
    if (text[0] == "$" and _has_word(other.masked, text[1:])) or (text[:2] == "%-" and "%" in other.masked):
        return text[1:].isupper() or text[0] == "%"
    # Turkish puts a percent sign before Qt's "%1".
    if item.key[1:].isdigit() and f"%{item.key}" in other.text:
        return True
    return text in other.masked or (text[0] == "{" and bool(_BRACED_PHRASE.search(other.masked)))


def _differences(lost: list[_Item], added: list[_Item]) -> Iterator[Fault]:
    for kind, name in _NAMES.items():
        olds, news = ([item.span for item in items if item.kind == kind] for items in (lost, added))
        for fault in differences(olds, news, name, _LOST[kind], _ADDED.get(kind)):
            is_sample = kind == "url" and fault.source and _SAMPLE_ADDRESS.search(fault.source.text)
            yield fault._replace(severity="info") if is_sample else fault


def may_be_pattern(fault: Fault, source: str) -> bool:
    """Help texts put a word in braces for the reader to fill in, and it is then translated."""
    old, new = fault.source, fault.translation
    if not (old and new and _BRACED_WORD.fullmatch(old.text) and _BRACED_WORD.fullmatch(new.text)):
        return False
    return source.strip("() ") == old.text or bool(_COMMAND_LINE.search(source))


def _misplaced_tag(wanted: list[_Item], found: list[_Item]) -> Iterator[Fault]:
    if (tag := _first_bad_closer(found)) and not _first_bad_closer(wanted):
        yield Fault("major", f"The tag {tag.text} does not close the tag that is open there.", None, tag)


def _first_bad_closer(items: list[_Item]) -> Span | None:
    tags = [
        (match[1].lower(), item.span.text[1] == "/" or item.span.text[-1] == "}", item.span)
        for item in items
        if item.kind == "tag" and (match := _TAG_NAME.match(item.span.text))
    ]
    paired = {name for name, closes, _ in tags if closes}
    open_tags: list[str] = []
    for name, closes, span in tags:
        if closes:
            if not open_tags or open_tags.pop() != name:
                return span
        elif name in paired and not span.text.endswith("/>"):
            open_tags.append(name)
    return None


def _swapped_arguments(wanted: list[_Item], found: list[_Item]) -> Iterator[Fault]:
    """printf fills unnumbered arguments in order. Letters that it lacks are some other format's."""
    olds, news = (_by_position(items) for items in (wanted, found))
    for position, (conversion, new) in news.items():
        expected, old = olds.get(position, (conversion, new))
        if expected != conversion:
            is_printf = all(each[-1] in "sdufgxc@" for each, _ in olds.values())
            message = (
                f"{new.text} gets the value of {old.text}. To reorder placeholders, number them, as in %2$s."
            )
            yield Fault("major" if is_printf else "info", message, old, new)
            return


def _by_position(items: list[_Item]) -> dict[int, tuple[str, Span]]:
    following = count(1)
    return {
        int(printf[1] or next(following)): (printf[2].translate(_SAME_TYPE), item.span)
        for item in items
        if (printf := _PRINTF.fullmatch(item.span.text))
    }
