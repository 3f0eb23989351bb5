"""A model or part number whose letters have changed. Its digits are the number rule's to compare."""

import re

from qelens.checks.pair import Pair
from qelens.records import Finding, Severity, Span

# It starts with a capital, and has a digit: HX-200B, A320neo, SM-G991U. "5MB" and "2FA" are none.
_CODE = re.compile(
    r"[A-Z](?<![A-Za-z0-9_].)[A-Z]{0,7}+(?:[-‐‑]?[A-Z]{1,8}+)?[-‐‑]?\d[A-Za-z0-9]{0,20}+(?:[-‐‑][A-Z0-9]{1,12}+(?![a-zß-ÿ])){0,4}"
)
_JOINT = re.compile(r"[-‐‑\s]")
_NOT_DIGITS = re.compile(r"\D+")
# Q1 is T1 in French, and B2B is no product.
_SHORTEST = 4
# FILE1 and DAYS360 are words that may be translated.
_CODE_LIKE = re.compile(r"[-‐‑]|^(?![A-Z]{4}).*\d\d")
_MOST_CODES = 100


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.masked, pair.translation.masked
    if not pair.source.has_digit or not (lost := _lacking(source, text)):
        return []
    added = {_NOT_DIGITS.sub("", code[0]): code for code in _lacking(text, source)}
    findings = []
    for old in lost:
        was, digits = Span.of(pair.source.text, *old.span()), _NOT_DIGITS.sub("", old[0])
        if (new := added.get(digits)) and not _is_inflected(old[0], new[0]):
            message = f"The source has the code “{old[0]}” where the translation has “{new[0]}”."
            findings.append(_finding("major", was, Span.of(pair.translation.text, *new.span()), message))
        elif len(digits) > 2 and not pair.translation.has_digit:
            findings.append(
                _finding("minor", was, None, f"The code “{old[0]}” is missing from the translation.")
            )
    return findings


def _finding(severity: Severity, old: Span, new: Span | None, message: str) -> Finding:
    return Finding(
        kind="number", severity=severity, source=old, translation=new, expected=[old.text], message=message
    )


def _lacking(text: str, other: str) -> list[re.Match[str]]:
    """The codes of `text` that `other` does not have, whatever its hyphens, spaces and case."""
    codes = [
        code for code in _CODE.finditer(text) if len(code[0]) >= _SHORTEST and _CODE_LIKE.search(code[0])
    ][:_MOST_CODES]
    if not codes:
        return []
    others = {_plain(code[0]) for code in _CODE.finditer(other)}
    return [code for code in codes if _plain(code[0]) not in others]


def _plain(code: str) -> str:
    return _JOINT.sub("", code).upper()


def _is_inflected(old: str, new: str) -> bool:
    """A plural or a case ending, or a neighbouring word that one side joins to it by a hyphen."""
    short, long = sorted((old, new), key=len)
    rest = long.replace(short, "", 1)
    return short in long and (rest.islower() or (len(rest) > 2 and bool(_JOINT.search(rest))))
