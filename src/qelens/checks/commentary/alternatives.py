"""Two translations, offered for the reader to choose from."""

import re
from functools import cache

from qelens.checks.commentary.evidence import WHOLE, Remark, share
from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.text.locales import locale_of

_NUMBERED = lazy_pattern(r"\W{0,3}(?:\w{1,12} )?1[.):：][^\n]++\n\W{0,4}(?:\w{1,12} )?2[.):：]")
# What in a source may rightly become a choice, besides its word for "or".
_CHOICE = lazy_pattern(r"[/|&,(（、，\n–—+\\]| - |\b(?:and|alternati\w+|otherwise|vs)\b")
_SIGN = lazy_pattern(r"[/|／\n]|\b[oO]r\b|lternati|льтернатив")
_LONGEST_LABEL = 3


def offered(pair: Pair) -> Remark | None:
    source, text = pair.source.masked, pair.translation.masked
    # Two translations are longer than one.
    if len(text) < (0.5 if text[-1] > "\u3000" else 1.3) * len(source):
        return None
    if "\n" in text and "\n" not in source and "2" not in source and _NUMBERED.match(text):
        return "major", "The translation is a list of alternatives.", 0, len(text)
    if not _may_join(text, pair.translation.language):
        return None
    if not (joint := _joints(*pair.languages).search(text)):
        return None
    first, second = text[: joint.start()].strip(), text[joint.end() :].strip(" )）")
    if not first or not second or not 0.4 < len(first) / len(second) < 2.5:
        return None
    if min(share(pair, first), share(pair, second)) < WHOLE or (
        joint[0].strip(" ") in set(source) & set("/|\n")
    ):
        return None
    message = "The translation offers two alternatives."
    if first[-1] in ".。!?！？।" and first[-1] == second[-1] and share(pair, text) > 1.6:
        return "major", message, joint.start(), len(text)
    is_label = len(pair.source.words) <= (1 if joint["plain"] else _LONGEST_LABEL)
    if joint["line"] or not (is_label or joint["set_apart"]) or _CHOICE.search(source.lower()):
        return None
    if _or_word(pair.source.language) in (source.lower().split() if " " in source else source):
        return None
    return "minor", message, joint.start(), len(text)


def _may_join(text: str, language: str) -> bool:
    """A quick test, which spares most languages the making of a pattern."""
    return bool(_SIGN.search(text)) or _or_word(language) in text.lower()


@cache
def _or_word(tag: str) -> str:
    locale = locale_of(tag)
    patterns = locale.list_patterns.get("or", {}) if locale else {}
    return re.sub(r"\{\d\}|[,、]", "", patterns.get("2") or patterns.get("end") or "").strip() or "or"


@cache
def _joints(source_lang: str, target_lang: str) -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted({"or", _or_word(source_lang), _or_word(target_lang)})))
    word = rf"(?i:(?:{words})(?: bien| auch)?|alternati\w{{1,6}}|альтернатив\w{{1,4}})"
    set_apart = rf"\n\W{{0,3}}{word}[\n:： ]|[(（]{word}[:：, ]| {word} ?[:：]"
    line = r"\n(?<=[.!?。！？]\n)"
    return re.compile(
        rf" [/|] |[/／](?<=[。！？].)|(?P<set_apart>{set_apart})|(?P<line>{line})|(?P<plain> {word} )"
    )
