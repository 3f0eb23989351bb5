"""A translation that stops before its source does, as at a model's limit on tokens."""

import regex

from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.analysis import analyser_for
from qelens.text.languages import base_language, size
from qelens.text.marks import UNMARKED_LANGUAGES, ending
from qelens.text.words import Analysis

_FEWEST_WORDS = 7
# Shares of the size that the translation should have.
_SHORT_WITH_A_SIGN = 0.9
_SHORT = 0.55
_VERY_SHORT = 0.35
# A Japanese verb with no ending.
_BARE_STEM = regex.compile(r"[をにが]\p{Han}$")
# No sentence ends with one of these.
_LEADING_WORDS = {
    "cs": "a do na nebo pro s v z že",
    "de": "dass dem den der des eine einem einen einer für im oder und vom von zum zur",
    "en": "a an and because of or than the their your",
    "es": "al con de del el en la las los para por que su sus un una y",
    "fr": "à au aux dans de des du et ou pour que sur une votre",
    "it": "con del della di e il la nel per un una",
    "ja": "が と に の は へ を",
    "nl": "de een en naar of uw van",
    "pl": "dla do i lub na oraz w z że",
    "pt": "ao com da de do e em na no os para que um uma",
    "ru": "в для и из или к на от по с что чтобы",
    "uk": "в для до з і із на та у що щоб",
    "zh": "从 与 但 及 和 在 将 并 或 把 被",
}


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    if len(source.words) <= _FEWEST_WORDS or source.text[-1].isalnum() or translation.text[-1:] in ".。":
        return []
    new = ending(translation)
    if new.mark not in (None, "comma") or ending(source).mark not in ("stop", "question", "exclamation"):
        return []
    if (
        not translation.words
        or translation.words[-1].role == "markup"
        or translation.masked[new.end :].strip()
    ):
        return []
    share = size(translation.masked, translation.language) / size(source.masked, source.language)
    if base_language(translation.language) in UNMARKED_LANGUAGES:
        share *= _SHORT / _VERY_SHORT
    if share >= _SHORT_WITH_A_SIGN:
        return []
    is_clear = (
        (share < _VERY_SHORT and len(source.words) > 2 * _FEWEST_WORDS)
        or new.mark == "comma"
        or _leads_on(translation)
    )
    if not (is_clear or share < _SHORT or _is_part_of_a_word(pair)):
        return []
    last = len(translation.words)
    return [
        Finding(
            kind="omitted",
            severity="major" if is_clear else "minor",
            source=_rest(source, share),
            translation=translation.span(last - 1, last),
            message="The translation seems to be cut off.",
        )
    ]


def _leads_on(translation: Analysis) -> bool:
    words = _LEADING_WORDS.get(base_language(translation.language), "")
    return translation.words[-1].text in words.split()


def _is_part_of_a_word(pair: Pair) -> bool:
    translation = pair.translation
    word = translation.words[-1]
    if base_language(translation.language) == "ja":
        return bool(_BARE_STEM.search(translation.masked[-3:]))
    is_unknown = word.lemma is None and word.text.isalpha() and word.text[1:].islower() and not word.glued
    return (
        is_unknown
        and word.text.lower() not in pair.source.text.lower()
        and bool(analyser_for(translation.language).morphology.dictionary)
    )


def _rest(source: Analysis, share: float) -> Span:
    """About the part of the source that the translation does not reach."""
    count = len(source.words)
    return source.span(min(int(count * share), count - 2), count)
