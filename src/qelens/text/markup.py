"""The parts of a text that are not prose: variables, tags, URLs and code."""

import re
from typing import Literal, NamedTuple

from qelens.lazy import lazy_pattern

# `syntax` is what a format needs and a translator may change: escapes, entities, the frame of an ICU message.
# `protected` is text that the file marks as not to be translated.
MarkupKind = Literal["variable", "tag", "url", "code", "syntax", "protected"]

# Stands in for each character of a variable, URL or piece of code in masked text.
MASK = "\ufffc"


class Markup(NamedTuple):
    start: int
    end: int
    kind: MarkupKind


_ADDRESS = r"[\w.~:/?#\[\]@!$&()*+,;=%{}-]{0,4000}[\w/=#})]"
_NAME = r"[A-Za-z_][\w:.-]{0,60}+"
_ATTRIBUTE = rf"""[ ]++{_NAME}[ ]?=[ ]?(?:\\?"[^"\n]{{0,2000}}+"|'[^'\n]{{0,2000}}+'|[^\s"'<>]++)"""
_BACKTICKS = r"`(?![\s`])[^`\n]{1,300}+(?<!\s)`"
_CONVERSION = (
    r"[-+#0']{0,3}(?:\d{1,3}|\*(?:\d\$)?)?(?:\.(?:\d{1,3}|\*(?:\d\$)?))?(?:hh?|ll?|[zjtw](?=[diuxX]))?"
)

# The first that fits wins. Each starts with a literal, which lets `re` skip through prose at C speed.
_PATTERNS: list[tuple[MarkupKind, str]] = [
    # C's integer macros, Ruby's names, Apple's plurals, glibc's local digits and Qt's.
    ("variable", r"%(?:\d\d?\$)?(?:[-0']?\d{0,2}<PRI\w{2,9}>|#@\w{1,60}@)"),
    ("variable", r"%<\w{1,60}>[\d.]{0,5}[sdif](?![a-z])"),
    ("variable", r"%(?:\d\d?\$)?[-0']{0,2}I[-0']{0,2}\d{0,3}(?:\.\d)?l{0,2}[dfgiu](?![a-z])"),
    ("variable", r"%L(?:[1-9]|n\b)"),
    ("syntax", r"%(?:[%<>]|'(?![\d.]*l*[diuf]))"),
    ("variable", r"%(?<!\d%)(?:[A-Z][A-Z0-9_]+|[a-z][A-Za-z0-9_]{3,40}|\d)%(?![a-zA-Z](?![a-zA-Z])|\d)"),
    ("variable", r"%(?<!\d%)[A-Z][A-Z_]{2,}\d*"),
    ("variable", rf"%(?:\([\w.]+\)|\d\d?\$)q?{_CONVERSION}[A-Za-z@]"),
    ("variable", r"%[EO][dHIMSmyY](?![A-Za-z])"),
    # Not "50%off" or "%-encoding", and not the Turkish "%50".
    ("variable", rf"%(?<!\d%)(?!-[a-z]{{4}})q?{_CONVERSION}(?:[a-z@]|[A-Z](?![a-zß-ÿ]{{2}}))"),
    ("variable", r"%[sd](?![A-Za-z])"),
    ("variable", r"%(?:(?<!\d%)|(?<=%\d%))[1-9](?!\d|[.,]\d)"),
    ("variable", r"%\{[\w.]{1,60}\}"),
    ("variable", r"#\{[\w.]{1,60}\}"),
    ("variable", r"\$\{[^{}\n]{1,100}\}"),
    ("variable", r"\$(?<![A-Za-z]\$)(?:t?\([\w.:-]{1,60}\)|[A-Za-z_]\w+\$?)"),
    ("variable", r"\{\{\{?[^{}\n]{1,100}\}\}\}?"),
    ("variable", r"\{%[^{}\n]{1,200}%\}"),
    ("variable", r"\{[ \t]*+(?u:\w{1,60}+)[ \t]*+,[ \t]*+(?:plural|select|selectordinal)[ \t]*+,"),
    ("variable", r"\{ ?\w{1,60} ?, ?(?:number|date|time|spellout|ordinal|duration) ?(?:,[^{}\n]{1,60})?\}"),
    ("variable", r"\{(?:\$?(?u:\w[\w.\[\]-]{0,60}+)(?:,-?\d+)?)?(?:![rsa])?(?::[^{}\s]{1,30})?\}"),
    # Fluent's variables, terms, references and functions.
    ("variable", r"\{ (?:[$-]|[a-z]{1,20}+[-.])[\w.-]{1,60}+ \}"),
    ("variable", r"\{ ?(?:-[\w-]{1,60}+|[A-Z]{2,20}+)\([^(){}\n]{0,100}+\) ?\}"),
    ("tag", r"\{(?:\d{1,3}|[biu^_]{1,4})>"),
    ("tag", r"<(?:\d{1,3}|[biu^_]{1,4})\}"),
    ("variable", r"<%[=-][^<>\n]{1,100}%>"),
    ("syntax", r"<!(?:--[^<>\n]{0,500}--|DOCTYPE[^<>\n]{0,200})>"),
    ("tag", rf"<(?:/(?:{_NAME}|\d{{1,3}}) ?|(?:{_NAME}|\d{{1,3}}) ?/|[a-z]{{0,2}}\d{{1,3}})>"),
    ("tag", rf"<{_NAME}{_ATTRIBUTE}(?:{_ATTRIBUTE}|[ ]++{_NAME}){{0,40}}+[ ]?/?>"),
    ("tag", r"<(?i:[abipsu]|br|hr|[uod]l|li|em|t[dhrt]|su[bp]|div|span|strong|small|big)>"),
    # Any other bare name may be prose, as in "git add <file>", unless it is closed.
    ("tag", rf"<(?P<element>{_NAME})>(?=.{{0,1000}}?</(?P=element)>)"),
    (
        "syntax",
        r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|amp|[lg]t|quot|apos|[a-z]{1,4}(?:sp|dash|quo)|hellip|shy);",
    ),
    ("variable", r"&(?:[a-z]+[A-Z.][\w.]{1,40}|copy|reg|trade);"),
    ("syntax", r"\\(?:u[0-9a-fA-F]{4}|[nrt](?<![\w:]\\[rt]))"),
    ("code", r"``(?![\s`])[^\n]{1,300}?``"),
    ("code", rf":[a-z]{{1,12}}(?::[a-z]{{1,12}})?:{_BACKTICKS}"),
    ("code", rf"{_BACKTICKS}(?:__?|(?![A-Za-z%]))"),
    *(("url", start + _ADDRESS) for start in ("https?://", "ftps?://", "file://", r"www\.(?=[\w-]+\.\w)")),
    ("url", r"@(?<=\w@)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}"),
]
_ANY = "|".join(f"{pattern}(?P<{kind}_{index}>)" for index, (kind, pattern) in enumerate(_PATTERNS))
_KINDS: dict[str | None, MarkupKind] = {f"{kind}_{index}": kind for index, (kind, _) in enumerate(_PATTERNS)}
_MARKUP = re.compile(_ANY, re.ASCII)
_SIGN = re.compile(r"[%${<&\\`/@]")
_MAILBOX = re.compile(r"[\w.+-]{1,64}$", re.ASCII)

# Each is looked for at every place in the text.
_MOST_PROTECTED = 200

_ICU_SELECTOR = lazy_pattern(r"\s*+((?:offset: ?\d+ +)?=?[\w-]+ ?\{|\})")
_ICU_BRANCH = lazy_pattern(rf"{_ANY}|\}}|#", re.ASCII)


def find_markup(text: str, signs: str | None = None) -> list[Markup]:
    """In order, never overlapping, and never across a line break. `signs` are as an analysis has them."""
    if not _SIGN.search(text if signs is None else signs) and "www." not in text:
        return []
    found: list[Markup] = []
    position = 0
    while match := _MARKUP.search(text, position):
        position = _add(match, found)
        if opens_icu_message(match[0]):
            position = _add_icu_message(text, position, found)
    return found


def with_protected(text: str, markup: list[Markup], protected: tuple[str, ...]) -> list[Markup]:
    """`markup`, and each place where the words of a protected piece stand outside it."""
    wanted = sorted(
        {words for piece in protected[:_MOST_PROTECTED] for words in prose_of(piece)}, key=len, reverse=True
    )
    if not wanted:
        return markup
    # A piece may take an ending, but does not start inside a word.
    pattern = "(?<![A-Za-z])(?:" + "|".join(map(re.escape, wanted)) + ")"
    places = re.finditer(pattern, _without(text, markup))
    return sorted([*markup, *(Markup(*place.span(), "protected") for place in places)])


def prose_of(text: str) -> list[str]:
    """The runs of words between the markup of a text."""
    runs = _without(text, find_markup(text)).split("\n")
    return [run.strip() for run in runs if any(map(str.isalnum, run))]


def _without(text: str, markup: list[Markup]) -> str:
    return mask_markup(text, [Markup(start, end, "code") for start, end, _ in markup]).replace(MASK, "\n")


def mask_markup(text: str, markup: list[Markup]) -> str:
    """`text` at its own length, with tags and syntax blanked so that a term can run across them."""
    if not markup:
        return text
    pieces: list[str] = []
    position = 0
    for start, end, kind in markup:
        pieces += text[position:start], (" " if kind in ("tag", "syntax") else MASK) * (end - start)
        position = end
    return "".join(pieces) + text[position:]


def opens_icu_message(markup_text: str) -> bool:
    """Whether a piece of markup is the likes of "{count, plural,"."""
    return markup_text[-1] == ","


def _add(match: re.Match[str], found: list[Markup]) -> int:
    start, end = match.span()
    text, kind = match.string, _KINDS[match.lastgroup]
    if kind == "url":
        if text[start] != "@":
            end = start + _address_length(match[0])
        elif mailbox := _MAILBOX.search(text, max(start - 64, found[-1].end if found else 0), start):
            start = mailbox.start()
    found.append(Markup(start, end, kind))
    return end


def _address_length(url: str) -> int:
    """Up to a bracket that was opened before the URL, as in a Markdown link."""
    depth = 0
    for bracket in re.finditer(r"[][(){}]", url):
        depth += 1 if bracket[0] in "[({" else -1
        if depth < 0:
            return len(url[: bracket.start()].rstrip(".,;"))
    return len(url)


def _add_icu_message(text: str, position: int, found: list[Markup]) -> int:
    """Add the frame of a plural or select message, whose branches are prose, and return where it ends."""
    depth = 1  # Odd between branches, even inside one.
    while depth:
        if depth % 2:
            if not (selector := _ICU_SELECTOR.match(text, position)):
                break
            found.append(Markup(*selector.span(1), "syntax"))
            position = selector.end()
            depth += -1 if selector[1] == "}" else 1
        elif not (match := _ICU_BRANCH.search(text, position)):
            break
        elif match.lastgroup:
            position = _add(match, found)
            depth += opens_icu_message(match[0])
        else:
            found.append(Markup(*match.span(), "syntax" if match[0] == "}" else "variable"))
            position = match.end()
            depth -= match[0] == "}"
    return position
