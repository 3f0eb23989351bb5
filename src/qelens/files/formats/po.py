"""gettext catalogues."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from qelens.files.formats.document import (
    CommentsOn,
    Document,
    Edit,
    Lines,
    Slot,
    Unwritable,
    line_end_of,
    text_document,
)
from qelens.files.headings import language_of
from qelens.files.layouts import language_in_path
from qelens.files.reading import NOT_TRANSLATABLE, InputFile
from qelens.files.syntax import ascii_start
from qelens.records import NO_CONTEXT, Context, Plural, Segment, State
from qelens.text.languages import base_language, parse_tag
from qelens.text.markup import find_markup
from qelens.text.plural_forms import Forms, numbered_forms

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?|)\s*"(.*)"')
_INSIDE_QUOTES = re.compile(r'[^"\\]*+(?:\\.[^"\\]*+)*+')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)")
_ESCAPED = dict(zip('ntrabfv"\\', '\n\t\r\a\b\f\v"\\', strict=True))
_ESCAPES = str.maketrans({character: f"\\{letter}" for letter, character in _ESCAPED.items()})
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_OWN_COMMENT = re.compile(r"# qelens: (?:msgstr\[\d+\]: )?\w+ \(\w+\):")
# GNOME's and KDE's slots for the translators' own names.
_CREDITS = {"translator-credits", "translator_credits", "Your names", "Your emails"}
_SCRIPT_MODIFIERS = {"latin": "-Latn", "cyrillic": "-Cyrl"}


class Entry(Struct, gc=False):
    # Where its comments start, and where its msgid is.
    first_line: int
    line: int = 0
    # From the lines that start with `#,` and `#.`.
    flags: list[str] = []
    notes: list[str] = []
    # The string after each keyword. Until the entry is whole, that is only its first line.
    strings: dict[str, str] = {}
    later_lines: list[tuple[str, str]] = []


def read(file: InputFile) -> Iterator[Segment]:
    for segment, _, _ in _forms(file):
        if segment.translation:
            yield segment
        else:
            file.lacks(segment)


def open_document(file: InputFile) -> Document:
    encoding = po_encoding(file)
    text = file.text(encoding)
    # As `InputFile.lines` counts them.
    starts = [0, *(end.end() for end in re.finditer("\n", text))] if "\n" in text else Lines(text).starts
    forms = list(_forms(file))
    slots = [
        Slot(
            segment,
            partial(_translate, text, starts[entry.line - 1], keyword, segment.source),
            partial(_mark, text, starts, entry),
        )
        for segment, entry, keyword in forms
    ]

    def comment(comments_on: CommentsOn) -> Iterator[Edit]:
        """Translator comments, which editors show and msgmerge keeps."""
        for start, end in pairwise([*starts, len(text)]):
            if _OWN_COMMENT.match(text, start):
                yield Edit(start, end, "")
        line_end = line_end_of(text)
        for segment, entry, keyword in forms:
            start, form = starts[entry.first_line - 1], "" if keyword == "msgstr" else f"{keyword}: "
            yield from (
                Edit(start, start, f"# qelens: {form}{said}{line_end}") for said in comments_on(segment)
            )

    return text_document(file, encoding, lambda _: slots)._replace(comment=comment)


def _translate(text: str, start: int, keyword: str, source: str, new: str) -> list[Edit]:
    if "\0" in new or "\4" in new:
        raise Unwritable("gettext keeps the characters U+0000 and U+0004 for itself")
    if new and (new[0] == "\n", new[-1] == "\n") != (source.startswith("\n"), source.endswith("\n")):
        raise Unwritable("gettext needs it to start and end with a line break just where its source does")
    strings = re.compile(rf"(?<![^\r\n])[ \t]*{re.escape(keyword)}\s*({_STRING}(?:\s*{_STRING})*)")
    old = next(strings.finditer(text, start))
    lines = re.findall(r"[^\n]*\n|[^\n]+", new)
    # gettext's own layout: a text of several lines starts with an empty string.
    quoted = (f'"{line.translate(_ESCAPES)}"' for line in (lines if len(lines) == 1 else ["", *lines]))
    return [Edit(*old.span(1), line_end_of(text).join(quoted))]


def _mark(text: str, starts: list[int], entry: Entry, _: State) -> list[Edit]:
    """PO knows only fuzzy and not fuzzy."""
    fuzzy = re.compile(r"(?<![^\r\n])#,[ \t]*fuzzy[ \t]*(?:\r\n?|\n)|,[ \t]*fuzzy\b")
    lines = pairwise(starts[entry.first_line - 1 : entry.line])
    flags = (fuzzy.search(text, start, end) for start, end in lines if text.startswith("#,", start))
    return [Edit(*flag.span(), "") for flag in flags if flag]


def _forms(file: InputFile) -> Iterator[tuple[Segment, Entry, str]]:
    """Each msgstr, with its entry and its keyword."""
    file.refuse_if_too_big()
    languages = _languages(file, "")
    number, rule = 0, ""
    for entry in read_entries(file):
        strings = entry.strings
        if not strings["msgid"] and "msgctxt" not in strings:
            languages = _languages(file, strings.get("msgstr", ""))
            rule = _fields(strings.get("msgstr", "")).get("plural-forms", "")
            continue
        number += 1
        state: State = "fuzzy" if "fuzzy" in entry.flags else "translated"
        context = _context(entry) if entry.flags or entry.notes else NO_CONTEXT
        if strings["msgid"] in _CREDITS:
            file.passed_over[NOT_TRANSLATABLE] += 1
            continue
        if "msgctxt" in strings:
            context = replace(context, sense=strings["msgctxt"])
        forms = _written_forms(strings) if "msgid_plural" in strings else ()
        for keyword, translation in strings.items():
            if not keyword.startswith("msgstr"):
                continue
            form = keyword.removeprefix("msgstr")
            source = (
                _source_of_form(strings, keyword, numbered_forms(languages[1] or "", rule))
                if form
                else strings["msgid"]
            )
            if forms:
                context = replace(context, plural=Plural(form[1:-1], forms, strings["msgid_plural"], rule))
            where = file.name, entry.line, f"{number}{form}" if form else number
            yield Segment(source, translation, *where, state, *languages, None, context), entry, keyword


def po_encoding(file: InputFile) -> str:
    declared = re.search(
        r'^(?:msgstr )?".*?Content-Type:.*?charset=([\w.:-]+)', ascii_start(file), re.MULTILINE
    )
    # An editor that saves with a byte order mark does not rewrite the header.
    saved_again = file.head.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"))
    if file.options.encoding or saved_again or not declared or declared[1] == "CHARSET":
        return file.encoding()
    return declared[1]


def read_entries(file: InputFile) -> Iterator[Entry]:
    encoding = po_encoding(file)
    entry, keyword, has_msgstr = None, "", False
    for number, line in enumerate(map(str.strip, file.lines(encoding)), 1):
        if not line:
            continue
        word, string = match.groups() if (match := _LINE.fullmatch(line)) else (None, "")
        if ('"' in string or "\\" in string) and not _INSIDE_QUOTES.fullmatch(string):
            match, word, string = None, None, ""
        if has_msgstr and entry and word in (None, "msgctxt", "msgid"):
            yield _whole(file, entry)
            entry, keyword, has_msgstr = None, "", False
        entry = entry or Entry(number)
        if "\\" in string:
            string = _unescape(string, encoding)
        if word and word not in entry.strings:
            keyword, has_msgstr = word, word.startswith("msgstr")
            entry.strings[word] = string
            if word == "msgid":
                entry.line = number
        elif word == "" and keyword:
            entry.later_lines.append((keyword, string))
        elif not line.startswith("#"):
            raise file.error(f"is not valid PO: {_fault(match)}. Repair that line.", number)
        elif line.startswith("#~") and not keyword:
            if re.match(r"#~\s*msgid\s", line):
                file.passed_over["obsolete"] += 1
            entry = None
        elif line.startswith("#,"):
            entry.flags += filter(None, map(str.strip, line[2:].split(",")))
        elif line.startswith("#."):
            entry.notes.append(line[2:].strip())
    if entry and entry.strings:
        yield _whole(file, entry)


def _context(entry: Entry) -> Context:
    """`max-length:N` is Weblate's flag."""
    limits = (re.fullmatch(r"max-length:([0-9]{1,9})", flag) for flag in entry.flags)
    flags = tuple(flag for flag in entry.flags if flag != "fuzzy")
    return Context(flags, tuple(entry.notes), next((int(limit[1]) for limit in limits if limit), None))


def _written_forms(strings: dict[str, str]) -> tuple[str, ...]:
    return tuple(keyword[7:-1] for keyword, text in strings.items() if text and keyword.startswith("msgstr["))


def _fault(match: re.Match[str] | None) -> str:
    if not match:
        return "expected a comment, or a keyword and a string in closed quotes"
    return f"a second {match[1]} in one entry" if match[1] else "a string with no msgid or msgstr before it"


def _whole(file: InputFile, entry: Entry) -> Entry:
    if not entry.line or not ("msgstr" in entry.strings or "msgstr[0]" in entry.strings):
        problem = "the entry lacks its msgid or its msgstr. The file may be cut short."
        raise file.error(problem, entry.line or entry.first_line)
    for keyword, lines in groupby(entry.later_lines, itemgetter(0)) if entry.later_lines else ():
        entry.strings[keyword] += "".join(map(itemgetter(1), lines))
    return entry


def _unescape(text: str, encoding: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[2]:
            return _ESCAPED.get(escape[2], escape[0])
        codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:])
        return bytes(code & 0xFF for code in codes).decode(encoding, "replace")

    return _ESCAPE.sub(character, text)


def _source_of_form(strings: dict[str, str], keyword: str, forms: Forms) -> str:
    """The msgid that a plural form translates. Russian's first form also counts 21, and Chinese has one."""
    singular, plural = strings["msgid"], strings.get("msgid_plural", strings["msgid"])
    first = keyword == "msgstr[0]" and "msgstr[1]" in strings
    usual, other = (singular, plural) if first else (plural, singular)
    if not strings[keyword] or not (first or 1 in forms.get(keyword[7:-1], (1,))):
        return usual
    codes = [len(find_markup(text)) for text in (strings[keyword], usual, other)]
    return other if codes[1] != codes[0] == codes[2] else usual


def _fields(header: str) -> dict[str, str]:
    return {
        name.lower(): value.strip() for name, _, value in (line.partition(":") for line in header.split("\n"))
    }


def _languages(file: InputFile, header: str) -> tuple[str | None, str | None]:
    fields = _fields(header)
    code, _, modifier = fields.get("language", "").partition("@")
    asked_source, asked_target = file.options.languages
    target = parse_tag(code.partition(".")[0] + _SCRIPT_MODIFIERS.get(modifier, ""))
    if not target and not asked_target:
        target = language_of(fields.get("language-team", "").partition("<")[0]) or language_in_path(file.path)
    # A catalogue seldom names its source language: by gettext's convention it is English.
    guesses = (
        tag for tag in (asked_source, "en") if tag and base_language(tag) != base_language(target or "")
    )
    return parse_tag(fields.get("x-source-language", "")) or next(guesses, None), target
