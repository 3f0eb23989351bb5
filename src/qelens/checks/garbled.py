"""What a pipeline leaves in a text: mojibake, escapes, and a model's control tokens."""

import re
from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.lazy import lazy_pattern
from qelens.records import Finding, Severity, Span

# What UTF-8's later bytes look like in Latin-1, Windows-1252, Windows-1251 and Windows-1250.
_LATER = "[\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™ЂЃѓЉЊЌЋЏђљњќћџЎўЈҐЁЄЇІіґё№єјЅѕїŚŤŹśťźˇ˘ŁĄŞŻ˛łąşĽ˝ľż]"
_MOJIBAKE = re.compile(
    rf"[Â-ôĂĹĐŃРСГВв√‚](?:(?<=[Â-ôĂĹĐŃ]){_LATER}|(?<=[РС]){_LATER}[РС]{_LATER}"
    r"|(?<=[ГВ])[\xa0-\xbf]|(?<=в)Ђ|(?<=√)[^\s\d(]|(?<=‚)Ä)\S{0,30}"
)
_STRAY: list[tuple[Severity, str, str]] = [
    (
        "major",
        "is a model's control token",
        r"<[|｜][\w▁ ]{1,30}[|｜]>|\[/?INST\]|<</?SYS>>|\[(?:UNK|PAD|SEP|CLS)\]",
    ),
    (
        "major",
        "is a model's control token",
        r"</?(?:unk|pad|[be]os|mask|(?:start|end)_of_turn|extra_id_\d+|think)>",
    ),
    ("major", "is a model's control token", r"</s>|<s>|<0x[0-9A-F]{2}>|__[a-z]{2,3}(?:_[A-Z]\w{1,3})?__"),
    (
        "major",
        "is a model's language token",
        r">>[a-z]{2,3}<<|_(?<=\b[a-z]{3}_)(?:Latn|Cyrl|Arab|Deva|Han[st]|Jpan|Hang)\b",
    ),
    ("major", "is a tokeniser's mark", r"▁(?=\w)|@@(?<=\w@@) |⁇"),
    ("major", "stands for characters that were lost", "\ufffd+"),
    ("minor", "is a control character", "[\x00-\x06\x08\x0e-\x1a\x7f-\x9f\ufeff]"),
    ("minor", "is escaped twice", r"&amp;(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|amp|[lg]t|quot|apos|nbsp);"),
    ("minor", "is a broken entity", r"& (?:#\d{2,5}|amp|[lg]t|quot|apos|nbsp) ?;|&(?:amp|[lg]t|quot|nbsp) ;"),
]
_STRAYS = [(severity, what, re.compile(pattern)) for severity, what, pattern in _STRAY]
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_ESCAPE = lazy_pattern(r"\\u[0-9a-fA-F]{4}|(?:\\x[89a-fA-F][0-9a-fA-F]){2,}|\\\"")
# "Gr??e", from an encoding that lacks the letters.
_QUESTION_MARKS = re.compile(r"\?(?<=[^\W\d_A-Z]\?)\??(?=[a-z]+(?![\w=]))|\?(?<![^ ]\?)\?{3,}+(?: \?{2,}+)*")
# Every stray has one of these, and few sound texts do.
_SIGN = re.compile(r"[\x00-\x08\x0e-\x1a\x7f-\x9f&\\▁⁇\ufffd\ufeff_@>\]]")


def check(pair: Pair) -> list[Finding]:
    text = pair.translation.text
    if not text.isascii() and (match := _MOJIBAKE.search(text)) and _is_mojibake(match, pair.source.text):
        return [_finding(pair, match, "major", "is text that was read in the wrong encoding")]
    findings = [*_strays(pair), *_escapes(pair)] if _SIGN.search(pair.translation.signs) else []
    if (
        "?" in text
        and "?" not in pair.source.text
        and (match := _QUESTION_MARKS.search(pair.translation.masked))
    ):
        findings.append(_finding(pair, match, "minor", "may stand for letters that were lost"))
    return findings


def _is_mojibake(match: re.Match[str], source: str) -> bool:
    import ftfy

    near = match.string[max(match.start() - 20, 0) : match.start() + 60]
    return match[0] not in source and ftfy.fix_encoding(near) != near


def _strays(pair: Pair) -> Iterator[Finding]:
    source, text = pair.source.text, pair.translation.text
    for severity, what, pattern in _STRAYS:
        if (match := pattern.search(text)) and not pattern.search(source):
            # With its partner, <s> is HTML for striking out.
            if not (match[0] == "<s>" and "</s>" in text.rstrip()[:-1]):
                yield _finding(pair, match, severity, what)
            return


def _escapes(pair: Pair) -> Iterator[Finding]:
    """A source with a tag or an entity of its own is HTML, where any entity is right."""
    source, text = pair.source.text, pair.translation.text
    entity = _ENTITY.search(text)
    if entity and not (_ENTITY.search(source) or any(kind == "tag" for _, _, kind in pair.source.markup)):
        yield _finding(pair, entity, "minor", "is an entity, and the source is plain text")
    if "\\" in text and "\\" not in source and (escape := _ESCAPE.search(text)):
        yield _finding(pair, escape, "minor", "is an escape, and the source has none")


def _finding(pair: Pair, match: re.Match[str], severity: Severity, what: str) -> Finding:
    span = Span.of(pair.translation.text, *match.span())
    shown = (
        f"“{span.text[:40]}”" if len(span.text) > 1 or span.text.isprintable() else f"U+{ord(span.text):04X}"
    )
    return Finding(kind="garbled", severity=severity, translation=span, message=f"{shown} {what}.")
