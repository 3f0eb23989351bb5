"""A translation into a third language. To a multilingual encoder it looks as good as the right one."""

from functools import cache

import regex

from qelens.checks import untranslated
from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.analysis import Word, analyser_for
from qelens.text.function_words import function_words
from qelens.text.languages import base_language, script_of

_SCRIPTS = {"Hans": ["Hani"], "Hant": ["Hani"], "Jpan": ["Hani", "Hira", "Kana"], "Kore": ["Hang", "Hani"]}
# Languages that are commonly written in either, unless the tag names one.
_LATIN_OR_CYRILLIC = ("az", "bs", "kk", "sr", "tk", "uz")
_KANA = regex.compile(r"[\p{Script=Hira}\p{Script=Kana}]")
_COMMON_LANGUAGES = "cs da de en es fi fr it nl pl pt ro ru sv tr uk".split()
_FEWEST_WORDS = 4


def check(pair: Pair) -> list[Finding]:
    """Only words that the source lacks are evidence: names and code stay as they are in any language."""
    translation = pair.translation
    copied = {word.folded for word in pair.source.words}
    own = [w for w in translation.words if w.role in ("content", "function") and w.folded not in copied]
    if not (_in_other_script(own, translation.language) or _in_other_words(own, translation.language)):
        return []
    # The source's own words, left as they were, are the other rule's to report.
    if any(finding.is_alarm for finding in untranslated.check(pair)):
        return []
    whole = Span.of(translation.text, 0, len(translation.text))
    message = f"The translation is not in the target language, {translation.language}."
    return [Finding(kind="untranslated", severity="critical", translation=whole, message=message)]


def _in_other_script(words: list[Word], language: str) -> bool:
    letters = "".join([word.text for word in words])
    if base_language(language) == "zh" and len(_KANA.findall(letters)) > max(3, len(letters) / 4):
        return True
    script = _script(language)
    if script is None or script.search(letters):
        return False
    # Latin letters turn up in every language, in short strings most of all.
    fewest = _FEWEST_WORDS if letters.isascii() else 2
    return len(words) >= fewest and sum(not word.text[0].isupper() for word in words) >= fewest / 2


def _in_other_words(words: list[Word], language: str) -> bool:
    """The script is right, but the dictionary lacks the words, and the grammar is missing or another's."""
    unlisted = [word for word in words if word.lemma is None and word.text.islower()]
    if len(unlisted) < 2:
        return False
    unknown = {word.folded for word in unlisted if _is_prose(word)}
    if len(unknown) < 2 or not (own := function_words(base_language(language))):
        return False
    if not analyser_for(language).morphology.dictionary or script_of(language) != script_of(
        base_language(language)
    ):
        return False
    forms = {word.folded for word in words if _is_prose(word)}
    if len(unknown) >= max(_FEWEST_WORDS, 0.6 * len(forms)) and len(forms & own) <= 0.1 * len(forms):
        return True
    foreign, native = forms - own, forms & own
    rivals = map(function_words, _COMMON_LANGUAGES)
    return any(len(foreign & rival) >= 2 + 3 * len(native - rival) for rival in rivals)


def _is_prose(word: Word) -> bool:
    return word.text.isalpha() and len(word.text) > 1 and not word.text.isupper()


@cache
def _script(language: str) -> regex.Pattern[str] | None:
    script = script_of(language) or ""
    takes_either = base_language(language) in _LATIN_OR_CYRILLIC and script not in language.split("-")
    scripts = ["Latn", "Cyrl"] if takes_either else _SCRIPTS.get(script, [script])
    try:
        return regex.compile("|".join(rf"\p{{Script={name}}}" for name in scripts))
    except regex.error:
        return None
