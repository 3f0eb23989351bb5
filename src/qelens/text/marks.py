"""Punctuation by what it does, whichever script's form it has."""

from typing import Literal, NamedTuple

from qelens.lazy import lazy_pattern
from qelens.text.languages import base_language
from qelens.text.words import Analysis

Mark = Literal["stop", "question", "exclamation", "colon", "semicolon", "comma", "ellipsis"]

_FORMS: dict[Mark, str] = {
    # A bar is how many type the danda, and a colon the Armenian full stop.
    "stop": ".。．｡।॥৷|۔։።။។៕།༎᠃᙮꓿᱾꯫",
    "question": "?？؟﹖፧‽⁇⁈\u037e",
    "exclamation": "!！﹗‼⁉",
    "colon": ":：︰﹕∶៖፦፥ః\u0903\u0983՝․",
    "semicolon": ";；؛፤·\u0387",
    "comma": ",，、،፣၊",
    "ellipsis": "…⋯᠁",
}
_MARKS = {form: mark for mark, forms in _FORMS.items() for form in forms}
_OWN_MARKS: dict[str, dict[str, Mark]] = {"el": {";": "question"}, "hy": {":": "stop"}}
QUOTES = "\"'“”„‟«»‹›‘’‚「」『』《》〈〉＂״"
# What may follow a sentence's last mark.
_AFTER_MARK = QUOTES + ")]）】*_ \t\r\n\xa0\u202f\u3000\u200b\u200c\u200e\u200f\u202c\u2069"
# These end a sentence with a space, and ask a question with a word.
UNMARKED_LANGUAGES = ("th", "lo", "bo", "dz")
# A question that its last word marks, and that may end in a full stop or in nothing.
_ASKING = lazy_pattern(r"(?:[かの까요吗嗎呢]|လား|လဲ|နည်း|ទេ)\W{0,3}$")


class Ending(NamedTuple):
    """A text's last mark, or its last character if that is none."""

    mark: Mark | None
    start: int
    end: int


def ending(text: Analysis) -> Ending:
    """Closing quotes, brackets and tags are looked through."""
    prose = text.masked.rstrip(_AFTER_MARK) or text.masked
    end = len(prose)
    if prose.endswith(("..", "。。", "・・")):
        return Ending("ellipsis", len(prose.rstrip(".。・")), end)
    last = prose[-1:]
    own = _OWN_MARKS.get(base_language(text.language), _MARKS)
    return Ending(own.get(last) or _MARKS.get(last), max(end - 1, 0), end)


def has_mark(text: Analysis, mark: Mark) -> bool:
    own = _OWN_MARKS.get(base_language(text.language), {})
    forms = _FORMS[mark] + "".join(form for form in own if own[form] == mark)
    return any(form in text.masked for form in forms)


def is_question(text: Analysis) -> bool:
    """Whether it may be one. The Armenian mark stands over a vowel of the word that asks."""
    return (
        has_mark(text, "question")
        or "՞" in text.masked
        or base_language(text.language) in UNMARKED_LANGUAGES
        or bool(_ASKING.search(text.masked[-12:]))
    )
