"""A fence, JSON, a tag or quotation marks round the translation."""

import re

from qelens.checks.commentary.evidence import Remark
from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.text.marks import QUOTES

MARKS = QUOTES + "`*"
_FENCE = lazy_pattern(r'''```[a-z]{0,20}|~~~(?<!.~~~)[a-z]{0,20}\n|"""(?<!.""")(?=.*"""\Z)''', re.DOTALL)
_JSON = lazy_pattern(r"""(?:\[\s*+)?\{\s*+["'][\w -]{1,40}["']\s*+:|\[\s*+"(?=.*"\s?\]\Z)""", re.DOTALL)
_ELEMENT = lazy_pattern(r"<(?:translation|translated_text|target|output|answer|result|response|text)>")
_APOSTROPHE = lazy_pattern(r"(?<=\w)(?:’|'(?=\w))")


def code(source: str, text: str) -> Remark | None:
    if (fence := _FENCE.search(text)) and fence[0][:3] not in source and "``" not in source:
        return "major", "The translation has a code fence, and the source has none.", *fence.span()
    if text[0] in "{[<" and source[0] not in "{[<":
        if wrapper := _JSON.match(text):
            return "major", "The translation is wrapped in JSON.", *wrapper.span()
        if wrapper := _ELEMENT.match(text):
            return "major", f"The translation is wrapped in the tag {wrapper[0]}.", *wrapper.span()
    return None


def _has_marks(text: str) -> bool:
    return any(mark in MARKS for mark in _APOSTROPHE.sub("", text))


def quotes(pair: Pair) -> Remark | None:
    text = pair.translation.text.rstrip()
    inner = text.strip(MARKS)
    if text[-1] not in MARKS or not inner or _has_marks(inner):
        return None
    # Chinese and Japanese put these round a title or a label.
    if text[0] in "《〈『「" and not inner.endswith("。"):
        return None
    if _has_marks(pair.source.text):
        return None
    return "minor", f"The whole translation stands between {text[0]} and {text[-1]}.", 0, len(text)
