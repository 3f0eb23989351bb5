"""Words in a script that neither language has, and the wrong form of the right one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice

import regex

from qelens.checks.pair import Pair
from qelens.checks.untranslated import unquoted
from qelens.lazy import lazy_pattern
from qelens.records import Finding, Severity, Span
from qelens.text import chinese
from qelens.text.languages import base_language, script_class, script_of, scripts_of
from qelens.text.locales import locale_of, names_a_language

_HAN = regex.compile(r"\p{Han}+")
_GREEK = regex.compile(r"\p{Greek}+")
_NOT_LATIN = regex.compile(r"[^\P{L}\p{Latin}]")
_LETTER = regex.compile(r"\p{L}")
# One that looks just like a Cyrillic letter, at the start of a word or inside it.
_LATIN_TWIN = lazy_pattern(r"[ABCEHKMOPTXaceopxy](?<![A-Za-z0-9\\&_].)[а-џ]{3,30}")
# The end of a word in Latin letters, straight after a letter of another script.
_LATIN_END = re.compile(r"[a-z](?<=[^\0-\u036f\u1e00-\u303f\uff00-\uffff].)[a-z]{2,30}(?![A-Za-z])")
_HAN_SCRIPTS = ("Hans", "Hant", "Jpan")
_SWISS = ("de-CH", "de-LI")
# For each language, the characters seen so far that are right in it. Most texts have no others.
_NATIVE: dict[str, set[str]] = defaultdict(set)
_MOST_WORDS, _MOST_ENDS = 3, 20


def check(pair: Pair) -> list[Finding]:
    text, language = pair.translation.masked, pair.translation.language
    if _must_not_be_latin(language) and not _NOT_LATIN.search(text):
        return list(_in_latin(pair))
    if text.isascii():
        return []
    findings = list(_latin_twin(pair)) if script_of(language) == "Cyrl" else []
    if script_of(language) != "Latn" and _LATIN_END.search(text):
        findings += _half_transcribed(pair)
    native, signs = _NATIVE[language], pair.translation.signs
    if not native.issuperset(signs):
        new = set(signs) - native
        native.update([character for character in new if _is_native(character, language)])
        if not native.issuperset(new):
            findings += [*_third_script(pair), *_other_variety(pair)]
    return findings


def _is_native(character: str, language: str) -> bool:
    script = script_of(language) or ""
    if script in _HAN_SCRIPTS and chinese.characters_foreign_to(script, character):
        return False
    return not (_foreign_letter(language).match(character) or (character == "ß" and language in _SWISS))


def _latin_twin(pair: Pair) -> Iterator[Finding]:
    if (word := _LATIN_TWIN.search(pair.translation.masked)) and word[0] not in pair.source.text:
        yield _finding(pair, *word.span(), "minor", f"“{word[0]}” has a Latin letter among Cyrillic ones.")


def _half_transcribed(pair: Pair) -> Iterator[Finding]:
    """Language models may start a word in the target's script and end it in the source's: "सimple"."""
    for end in islice(_LATIN_END.finditer(pair.translation.masked), _MOST_ENDS):
        source = pair.source.masked
        if (word := re.search(rf"\b[A-Za-z]{{1,4}}{end[0]}\b", source)) and not re.search(
            rf"\b{end[0]}", source
        ):
            message = f"“{end[0]}” is the end of “{word[0]}”, which is only half translated."
            yield _finding(pair, *end.span(), "major", message)


def _other_variety(pair: Pair) -> Iterator[Finding]:
    text, language = pair.translation.masked, pair.translation.language
    script = script_of(language)
    if script == "Jpan":
        yield from _chinese_in_japanese(pair)
    # Hokkien, Hakka and Literary Chinese are written in either form, unless the tag says.
    elif script in _HAN_SCRIPTS and (base_language(language) in ("zh", "yue") or script in language):
        yield from _other_chinese(pair)
    elif language in _SWISS and (at := text.find("ß")) >= 0 and "ß" not in pair.source.text:
        yield _finding(pair, at, at + 1, "minor", "Swiss German writes “ss” for “ß”.")


@cache
def _foreign_letter(language: str) -> regex.Pattern[str]:
    """Latin letters turn up in every language. Where a language's script is a guess, none is foreign."""
    own = (locale_of(language) and script_class(scripts_of(language))) or r"\p{L}"
    return regex.compile(rf"[^\P{{L}}\p{{Latin}}\p{{Common}}\p{{Inherited}}{own}]")


@cache
def _foreign_words(language: str) -> regex.Pattern[str]:
    letter = _foreign_letter(language).pattern
    return regex.compile(rf"{letter}(?:[\p{{M}}ー]|[ ,，、-]{{0,2}}{letter})*")


def _third_script(pair: Pair) -> Iterator[Finding]:
    """What the source has too is for the rule on untranslated text, and a citation may be in any script."""
    source, language = pair.source.text, pair.translation.language
    text = unquoted(pair.translation.masked)
    runs = [run for run in _foreign_words(language).finditer(text) if not _may_stand(run, source, language)]
    if not runs or names_a_language(source, pair.source.language):
        return
    if 2 * sum(len(run[0]) for run in runs) > len(_LETTER.findall(text)):
        yield _not_in_script(pair, runs[0].start(), runs[-1].end())
        return
    for run in runs[:_MOST_WORDS]:
        severity: Severity = "major" if len(run[0]) > 1 or _HAN.match(run[0]) else "minor"
        yield _finding(
            pair, *run.span(), severity, f"“{run[0][:40]}” is in a script that {language} does not use."
        )


def _may_stand(run: regex.Match[str], source: str, language: str) -> bool:
    letters = run[0]
    if letters[0] in source:
        return True
    if _GREEK.fullmatch(letters):
        # Symbols, as in μm and ΔT.
        return len(letters) <= 2
    # Korean headlines shorten a country's name to one character.
    return base_language(language) == "ko" and len(letters) == 1 and bool(_HAN.match(letters))


@cache
def _must_not_be_latin(language: str) -> bool:
    """Whether the tag rules out Latin letters for a language that has them, as sr-Cyrl does."""
    return "Latn" in scripts_of(base_language(language)) and "Latn" not in scripts_of(language)


def _in_latin(pair: Pair) -> Iterator[Finding]:
    copied = set(pair.source.folded)
    own = (word for word in pair.translation.words if word.role == "content" and word.folded not in copied)
    if any(word.text[1:].islower() and word.text.isalpha() for word in own):
        yield _not_in_script(pair, 0, len(pair.translation.text))


def _not_in_script(pair: Pair, start: int, end: int) -> Finding:
    message = f"The translation is not in the script of the target language, {pair.translation.language}."
    return _finding(pair, start, end, "critical", message)


def _places_foreign_to(script: str, pair: Pair) -> list[int]:
    """A name may keep the characters that its owner uses."""
    text = pair.translation.masked
    wrong = chinese.characters_foreign_to(script, text)
    if wrong and not (script != "Jpan" and base_language(pair.source.language) == "zh"):
        wrong -= set(pair.source.text)
    return [at for at, character in enumerate(unquoted(text)) if character in wrong] if wrong else []


def _chinese_in_japanese(pair: Pair) -> Iterator[Finding]:
    if places := _places_foreign_to("Jpan", pair):
        shown = "".join(dict.fromkeys(pair.translation.text[at] for at in places[:8]))
        yield _finding(pair, places[0], places[-1] + 1, "major", f"“{shown}” is Chinese, and not Japanese.")


def _other_chinese(pair: Pair) -> Iterator[Finding]:
    """Many characters are the same in both forms."""
    text, script = pair.translation.masked, script_of(pair.translation.language) or ""
    if not (places := _places_foreign_to(script, pair)):
        return
    wanted, used, other = (
        ("Traditional", "Simplified", "Hans") if script == "Hant" else ("Simplified", "Traditional", "Hant")
    )
    is_whole = len(places) > 1 and len(places) > len(chinese.characters_foreign_to(other, text))
    shown = "".join(dict.fromkeys(text[at] for at in places[:8]))
    message = f"{pair.translation.language} is written in {wanted} characters, and “{shown}” is {used}."
    end = places[-1 if is_whole else 0] + 1
    yield _finding(pair, places[0], end, "major" if is_whole else "minor", message)


def _finding(pair: Pair, start: int, end: int, severity: Severity, message: str) -> Finding:
    span = Span.of(pair.translation.text, start, end)
    return Finding(kind="untranslated", severity=severity, translation=span, message=message)
