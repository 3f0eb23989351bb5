"""A translation into a third language. To a multilingual encoder it looks as good as the right one."""

import re
from functools import cache

import regex

from qelens.checks import untranslated
from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.analysis import analyser_for
from qelens.text.function_words import COMMON_LANGUAGES, function_words
from qelens.text.languages import base_language, script_class, script_of, scripts_of
from qelens.text.locales import locale_of
from qelens.text.neighbours import likelier_neighbour
from qelens.text.number_words import unaccented
from qelens.text.words import Analysis, Word

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_FEWEST_WORDS = 4
_USUAL_UNLISTED = 0.15


def check(pair: Pair) -> list[Finding]:
    """Only words that the source lacks are evidence: names and code stay as they are in any language."""
    translation, language = pair.translation, pair.translation.language
    if not _is_in_doubt(translation):
        return []
    copied = set(pair.source.folded)
    own = [w for w in translation.words if w.role in ("content", "function") and w.folded not in copied]
    neighbour = likelier_neighbour(own, language)
    if not (neighbour or _in_other_script(own, language) or _in_other_words(own, language)):
        return []
    # The source's own words, left as they were, are the other rule's to report.
    if any(finding.is_alarm for finding in untranslated.check(pair)):
        return []
    message = f"The translation is not in the target language, {language}."
    if neighbour and (english := locale_of("en")):
        message += f" It reads as {english.languages[neighbour]}."
    whole = Span.of(translation.text, 0, len(translation.text))
    return [Finding(kind="untranslated", severity="critical", translation=whole, message=message)]


def _is_in_doubt(translation: Analysis) -> bool:
    """A quick test. The dictionary lacks many of the words, or there is none to ask."""
    language, unusual = translation.language, translation.unusual
    if _has_dictionary(language):
        unlisted = len([word for word in unusual if word.lemma is None and word.role == "content"])
        return unlisted > 1 and unlisted > _USUAL_UNLISTED * len(translation.words)
    if base_language(language) not in ("zh", "ja"):
        return True
    # These have no neighbour but each other.
    has_kana = base_language(language) == "zh" and _KANA.search(translation.masked)
    return bool(has_kana) or not _other_than_latin(language).search(translation.masked)


@cache
def _has_dictionary(language: str) -> bool:
    return bool(analyser_for(language).morphology.dictionary)


def _in_other_script(words: list[Word], language: str) -> bool:
    """In Latin letters, or Japanese for Chinese. The rule on scripts reports the others."""
    letters = "".join([word.text for word in words])
    if base_language(language) == "zh" and len(_KANA.findall(letters)) > max(3, len(letters) / 4):
        return True
    if len(words) < _FEWEST_WORDS or _other_than_latin(language).search(letters):
        return False
    # Latin letters turn up in every language, in short strings most of all.
    return sum(not word.text[0].isupper() for word in words) >= _FEWEST_WORDS / 2


def _in_other_words(words: list[Word], language: str) -> bool:
    """The script is right, but the dictionary lacks the words, and the grammar is missing or another's."""
    unlisted = [word for word in words if word.lemma is None and word.text.islower()]
    if len(unlisted) < 2:
        return False
    unknown = {word.folded for word in unlisted if _is_prose(word)}
    if len(unknown) < 2 or not (own := _grammar(base_language(language))):
        return False
    if not _has_dictionary(language) or script_of(language) != script_of(base_language(language)):
        return False
    forms = {word.folded for word in words if _is_prose(word)}
    # The branches of a plural have one word in several forms.
    is_varied = len({form[:5] for form in unknown}) >= _FEWEST_WORDS
    if is_varied and len(unknown) >= 0.6 * len(forms) and len(forms & own) <= 0.1 * len(forms):
        return True
    foreign, native = forms - own, forms & own
    rivals = map(function_words, COMMON_LANGUAGES)
    return any(len(foreign & rival) >= 2 + 3 * len(native - rival) for rival in rivals)


@cache
def _grammar(language: str) -> frozenset[str]:
    """Many type without accents."""
    return function_words(language).union(map(unaccented, function_words(language)))


def _is_prose(word: Word) -> bool:
    return word.text.isalpha() and len(word.text) > 1 and not word.text.isupper()


@cache
def _other_than_latin(language: str) -> regex.Pattern[str]:
    """Any letter at all, for a language that may be in Latin ones or whose script Unicode lacks."""
    scripts = scripts_of(language)
    return regex.compile(r"[^\P{L}\p{Latin}]" if script_class(scripts) and "Latn" not in scripts else ".")
