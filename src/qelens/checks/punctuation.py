"""A last mark that differs from the source's, and brackets and quotation marks with no partner."""

import re
from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.records import Finding, Severity, Span
from qelens.text.languages import base_language
from qelens.text.marks import UNMARKED_LANGUAGES, Ending, ending, has_mark, is_question
from qelens.text.words import Analysis

_NAMES = {"stop": "a full stop", "question": "a question mark", "exclamation": "an exclamation mark"}
_NAMES |= {"colon": "a colon", "semicolon": "a semicolon", "comma": "a comma", "ellipsis": "an ellipsis"}
_LONGEST_LABEL = 3

# A full stop after one of these may be taken for a part of it.
_VALUE = re.compile(r"[\d\ufffc%/]")

_BRACKETS = {"(": ")", "[": "]", "{": "}", "【": "】", "「": "」", "『": "』", "《": "》"}
_NARROW = str.maketrans("（）［］｛｝", "()[]{}")
_BRACKET = re.compile(r"[][(){}【】「」『』《》（）［］｛｝]")
# Languages pair these in every way, so they are only counted.
_QUOTE = re.compile(r"""["“”„‟«»＂]|''|,,(?=\w)|‘‘|’’""")
# An inch, a Hebrew abbreviation, and the mark itself in quotes.
_NO_QUOTE = lazy_pattern(r"""(?<=\d)["”]|(?<=[א-ת])"(?=[א-ת])|(?<=['(‘‚（])"(?=['’‘)）])""")
_LIST_OR_SMILEY = re.compile(r"(?:^|[\s:：;；,，、。])\w{1,2}[)）]|[:;]-?[()]")
_PAIRED = re.compile(r"""[][(){}【】「」『』《》（）［］｛｝"“”„‟«»＂?!]""")
_SPANISH_MARK = lazy_pattern(r"[¿¡]|(?<=[\w\ufffc”»\")])[?!](?=[?!]{0,3}(?:\s|$))")
_FRENCH_MARK = lazy_pattern(r"(?<=[^\W\d_]{2})[?!;:](?=\s|$)")


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    findings: list[Finding] = []
    old, new = source.text[-1:], translation.text[-1:]
    if old != new and not (old.isalnum() and new.isalnum()):
        findings += _last_mark(source, translation)
    if _PAIRED.search(translation.signs):
        findings += _unpaired(source, translation)
        if base_language(translation.language) == "es":
            findings += _unopened(translation)
    if translation.language in ("fr", "fr-FR", "fr-BE"):
        findings += _unspaced(translation)
    return findings


def _last_mark(source: Analysis, translation: Analysis) -> Iterator[Finding]:
    old, new = ending(source), ending(translation)
    if old.mark == new.mark or not (severity := _severity(source, old, translation, new)):
        return
    if old.mark and new.mark:
        message = f"The source ends with {_NAMES[old.mark]}, and the translation with {_NAMES[new.mark]}."
    elif old.mark:
        message = f"The source ends with {_NAMES[old.mark]}, and the translation does not."
    else:
        message = f"The translation ends with {_NAMES[new.mark or '']}, and the source does not."
    yield Finding(
        kind="punctuation",
        severity=severity,
        source=Span.of(source.text, old.start, old.end) if old.mark else None,
        translation=Span.of(translation.text, new.start, new.end) if new.mark else None,
        message=message,
    )


def _severity(source: Analysis, old: Ending, translation: Analysis, new: Ending) -> Severity | None:
    """Word order moves a mark inwards, so one that the other side has anywhere is not lost."""
    if "question" in (old.mark, new.mark):
        other, end = (translation, new) if old.mark == "question" else (source, old)
        if is_question(other):
            return None
        # A heading or a label may be put as a question.
        return "minor" if old.mark == "question" or end.mark == "stop" else "info"
    if old.mark in ("colon", "ellipsis"):
        if has_mark(translation, old.mark) or "..." in translation.text:
            return None
        # Where the verb comes last, what leads into a list is a whole sentence.
        return "info" if new.mark and len(source.words) > _LONGEST_LABEL else "minor"
    if old.mark in ("stop", "exclamation") and new.mark in (None, "comma") and not _is_unmarked(translation):
        return (
            "minor"
            if _is_sentence(source, old) and not _VALUE.match(translation.masked, new.start)
            else "info"
        )
    return None


def _is_unmarked(text: Analysis) -> bool:
    return base_language(text.language) in UNMARKED_LANGUAGES


def _is_sentence(text: Analysis, end: Ending) -> bool:
    """Not a label, and not an abbreviation such as "etc." or "Time min."."""
    last = text.masked[max(end.start - 4, 0) : end.start]
    is_short_form = last == " etc" or "." in last or (len(text.words) <= 4 and " " in last)
    return len(text.words) > 2 and not is_short_form and last[-1:] not in "'‘"


def _unpaired(source: Analysis, translation: Analysis) -> Iterator[Finding]:
    """A source that has a stray one is part of a longer text, or speaks of the mark itself."""
    for stray in (_stray_bracket, _stray_quote):
        if (at := stray(translation.masked)) is not None and stray(source.masked) is None:
            if stray is _stray_bracket and _LIST_OR_SMILEY.search(translation.masked, max(at - 3, 0), at + 1):
                continue
            if stray is _stray_quote and _NO_QUOTE.search(translation.masked):
                continue
            span = Span.of(translation.text, at, at + 1)
            message = f"The mark {span.text} has no partner."
            yield Finding(kind="punctuation", severity="minor", translation=span, message=message)


def _stray_bracket(text: str) -> int | None:
    opened: list[tuple[str, int]] = []
    for match in _BRACKET.finditer(text):
        bracket = match[0].translate(_NARROW)
        if bracket in _BRACKETS:
            opened.append((_BRACKETS[bracket], match.start()))
        elif not opened or opened.pop()[0] != bracket:
            return match.start()
    return opened[0][1] if opened else None


def _stray_quote(text: str) -> int | None:
    places = [match.start() for match in _QUOTE.finditer(text)]
    return places[-1] if len(places) % 2 else None


def _unopened(translation: Analysis) -> Iterator[Finding]:
    """Spanish opens a question with ¿ and an exclamation with ¡."""
    opened = 0
    for mark in _SPANISH_MARK.finditer(translation.masked):
        opened += 1 if mark[0] in "¿¡" else -1
        if opened < 0:
            span = Span.of(translation.text, *mark.span())
            message = f"Spanish opens with {'¿' if span.text == '?' else '¡'} what it closes with {span.text}"
            yield Finding(kind="punctuation", severity="minor", translation=span, message=message)
            return


def _unspaced(translation: Analysis) -> Iterator[Finding]:
    """Canada and Switzerland mostly do without this space."""
    if mark := _FRENCH_MARK.search(translation.masked):
        span = Span.of(translation.text, *mark.span())
        message = f"French has a no-break space before “{span.text}”."
        yield Finding(kind="punctuation", severity="info", translation=span, message=message)
