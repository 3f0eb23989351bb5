"""A preamble before the translation, or a note after it."""

import re
from functools import cache

from qelens.checks.commentary.evidence import (
    PAUSE,
    WHOLE,
    WORD_END,
    Remark,
    opens_with,
    says,
    share,
    source_says,
)
from qelens.checks.pair import Pair
from qelens.text.chat_words import chat_words
from qelens.text.languages import base_language
from qelens.text.locales import locale_of

_ECHO = re.compile(r" *+(?:\n++|[-=]++>|→) *+(?=\w)")
_COLON = re.compile(r"[:：](?!//|\d)")
_HEADING = re.compile(r"\s*+[^:：\n]{1,160}+[:：\n]")
_CRY = re.compile(r"¡?([^!！.,]{2,14}+) ?[!！]")
# What starts on a new line, in brackets, or after a sentence.
_ASIDE = re.compile(r"[(（\[【※\n]|[.!?。！？](?P<stop>)")
_NOTE_END = re.compile(r"\w{0,3}\.?[* \xa0]{0,3}[:：]")
_SENTENCE = re.compile(r"[^.!。！\n]{1,100}+[.!。！]")
_CLOSING = re.compile(
    r"let me know if|i hope (?:this|that) helps|feel free to ask|would you like me to"
    r"|espero que (?:esto|isso)|ich hoffe, das hilft|j.espère que (?:cela|ça)|spero che questo"
    r"|надеюсь, это помо|希望[这這对對]|お役に立て"
)
_ROLES = ("answer", "assistant", "output", "response", "result", "target")
# Everyday names that CLDR lacks.
_OTHER_NAMES = {"zh": {"中文"}, "en": {"英文"}, "ja": {"日文"}}
_MOST_ASIDES = 20
_LONGEST_NOTE = 1000


def before(pair: Pair) -> Remark | None:
    source, text = pair.source.text, pair.translation.text
    if len(source) > 3 and text.startswith(source) and (echo := _ECHO.match(text, len(source))):
        return "major", "The translation starts by repeating the source.", 0, echo.end()
    heading = _HEADING.match(pair.translation.masked)
    if heading and _has_more_parts(pair) and _is_preamble(pair, heading):
        return "major", "A preamble stands before the translation.", *heading.span()
    first = _SENTENCE.match(text)
    if (
        first
        and opens_with(pair, "reply", first[0].lower(), WORD_END)
        and says(pair, "translation", first[0].lower())
        and _is_preamble(pair, first)
    ):
        return "major", "A preamble stands before the translation.", *first.span()
    if (cry := _CRY.match(text)) and text[cry.end() :].strip() and _is_greeting(pair, cry[1].lower().strip()):
        return "major", "A reply stands before the translation.", *cry.span()
    return None


def _has_more_parts(pair: Pair) -> bool:
    source, text = pair.source.masked.strip(), pair.translation.masked.strip()
    return len(_COLON.findall(text)) > len(_COLON.findall(source)) or text.count("\n") > source.count("\n")


def _is_preamble(pair: Pair, heading: re.Match[str]) -> bool:
    words = heading[0].lower()
    if share(pair, pair.translation.text[heading.end() :].strip()) < WHOLE:
        return False
    if says(pair, "translation", words):
        return not source_says(pair, "translation")
    label, names = words.partition("(")[0].strip(" *#[]:：\n\xa0\u202f"), _language_names(*pair.languages)
    if label in _ROLES and base_language(pair.translation.language) != "en":
        return label not in pair.source.text.lower()
    if label in names or (len(label.split()) <= 3 and label.rpartition(" ")[2] in names):
        source = pair.source.text.lower()
        return not any(re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", source) for name in names)
    # "Sure, here you go:", which is longer than any source's "Yes:".
    return (
        opens_with(pair, "reply", label, WORD_END)
        and not words.endswith("\n")
        and not _COLON.search(pair.source.masked)
        and share(pair, pair.translation.text[heading.end() :]) > 0.65
        and share(pair, pair.translation.text) > 1.4
        and not opens_with(pair, "reply", pair.source.text.lower(), WORD_END)
    )


def _is_greeting(pair: Pair, cry: str) -> bool:
    """The likes of "Sure!", where the source has no such cry."""
    source = pair.source.masked
    if "!" in source or "！" in source or PAUSE.search(source, 0, min(16, len(source) - 1)):
        return False
    return any(chat_words(tag, "reply").fullmatch(cry) for tag in pair.languages)


@cache
def _language_names(source_lang: str, target_lang: str) -> set[str]:
    """The target language's, in either language or in English, and its code."""
    target = base_language(target_lang)
    names = {target, target_lang.lower(), *_OTHER_NAMES.get(target, ())}
    for locale in filter(None, map(locale_of, (source_lang, target_lang, "en"))):
        names |= {name.lower() for code, name in locale.languages.items() if code.partition("_")[0] == target}
    return names


def after(pair: Pair) -> Remark | None:
    """An aside that runs to the end, when what stands before it could be the whole translation."""
    text = pair.translation.masked
    marks = list(
        _ASIDE.finditer(text, max(len(pair.source.text) // 8 + 1, len(text) - _LONGEST_NOTE), len(text) - 4)
    )
    for mark in marks[-_MOST_ASIDES:]:
        start = mark.end() if mark.lastgroup else mark.start()
        if _is_note(pair, start) and share(pair, text[:start]) >= WHOLE / 2:
            return (
                "major",
                "A note follows the translation.",
                len(text) - len(text[start:].lstrip()),
                len(text),
            )
    return None


def _is_note(pair: Pair, start: int) -> bool:
    source, text = pair.source.masked, pair.translation.masked
    aside = text[start : start + 300].lower()
    opening = aside.lstrip(" \n*_-—([（【※")
    if ":" in opening[:20] or "：" in opening[:20]:
        is_headed = opens_with(pair, "note", opening, _NOTE_END)
        if is_headed and _has_more_parts(pair) and not source_says(pair, "note"):
            return True
    if _CLOSING.match(opening):
        is_extra = share(pair, text[:start]) > 0.7 and share(pair, text) > 1.4
        return is_extra and not _CLOSING.search(source.lower())
    if aside[0] == "\n" and "\n" not in source.strip():
        if aside.startswith("\n\n") and share(pair, text) > 2:
            return True
    elif not (aside[0] in "(（[" and _is_only_bracket(source, text)):
        return False
    return says(pair, "translation", aside) and not source_says(pair, "translation")


def _is_only_bracket(source: str, text: str) -> bool:
    return text.rstrip(" .。*").endswith((")", "）", "]")) and not any(mark in source for mark in "(（[")
