"""Words in a script that neither language has, and the wrong form of the right one."""

from collections.abc import Iterator
from functools import cache

import regex

from qelens.checks.pair import Pair
from qelens.checks.untranslated import unquoted
from qelens.records import Finding, Severity, Span
from qelens.text import chinese
from qelens.text.languages import base_language, script_class, script_of, scripts_of
from qelens.text.locales import names_a_language

_HAN = regex.compile(r"\p{Han}+")
_GREEK = regex.compile(r"\p{Greek}+")
_LETTER = regex.compile(r"\p{L}")
# One that looks just like a Cyrillic letter, at the start of a word or inside it.
_LATIN_TWIN = regex.compile(
    r"[ABCEHKMOPTXaceopxy](?<![A-Za-z0-9\\&_].)[\p{Cyrillic}&&\p{Ll}]{3,30}", regex.V1
)
_MOST_WORDS = 3


def check(pair: Pair) -> list[Finding]:
    text, language = pair.translation.masked, pair.translation.language
    if text.isascii():
        return []
    findings = list(_third_script(pair)) if _foreign_letter(language).search(text) else []
    if language.startswith("zh"):
        findings += _other_chinese(pair)
    elif (
        script_of(language) == "Cyrl"
        and (word := _LATIN_TWIN.search(text))
        and word[0] not in pair.source.text
    ):
        findings.append(
            _finding(pair, *word.span(), "minor", f"“{word[0]}” has a Latin letter among Cyrillic ones.")
        )
    elif language.endswith(("de-CH", "de-LI")) and "ß" in text and "ß" not in pair.source.text:
        at = text.index("ß")
        findings.append(_finding(pair, at, at + 1, "minor", "Swiss German writes “ss” for “ß”."))
    return findings


@cache
def _foreign_letter(language: str) -> regex.Pattern[str]:
    """Latin letters turn up in every language. If Unicode lacks the language's script, none is foreign."""
    own = script_class(scripts_of(language)) or r"\p{L}"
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
        message = f"The translation is not in the script of the target language, {language}."
        yield _finding(pair, runs[0].start(), runs[-1].end(), "critical", message)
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


def _other_chinese(pair: Pair) -> Iterator[Finding]:
    """Many characters are the same in both forms, and a name may keep the form that its owner uses."""
    text, script = pair.translation.masked, script_of(pair.translation.language)
    wrong = chinese.characters_foreign_to(script or "", text)
    if not wrong:
        return
    if base_language(pair.source.language) != "zh":
        wrong -= set(pair.source.text)
    if not (places := [at for at, character in enumerate(unquoted(text)) if character in wrong]):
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
