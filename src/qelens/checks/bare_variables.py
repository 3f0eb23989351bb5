"""Variables that could be prose, and so are no markup: Laravel's `:name`, `$1`, and vue-i18n's `@:key`."""

import re
from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.checks.variables.faults import MOST_FAULTS, Fault, differences
from qelens.records import Finding, Span

_ANY = re.compile(r":[A-Za-z({]|\$[1-9]")
# Not an emoji's name, which ends in a colon too, and not a short command of vi.
_NAMED = re.compile(
    r""":(?<![^\s("'“„«]:)(?:[a-z][a-zA-Z0-9_]{2,40}+|[A-Z][A-Za-z_]{2,40}+|id|to)(?![:\w]|[./-]\w)"""
)
_ANY_NAME = re.compile(r":(?<![\w:]:) ?\w++")
_LINK = re.compile(
    r"@(?:\.[a-z]{1,20})?:(?:[\w|/-]++(?:\.[\w|/-]++)*+|\([\w.|/-]++\)|\{'[\w.|/ -]++'\})", re.ASCII
)
_NUMBERED = re.compile(r"\$(?<![A-Z]\$)[1-9](?![\dA-Za-z]|[.,:]\d)")
_PRICE = re.compile(
    r"(?i)\b(?:cost|pric|pa(?:y|id)|fee|spen[dt]|buy|bought|sell|sold|charg|donat|worth|cheap|tax|earn|dollar|cent)"
    r"|\b(?:only|just|under|over|than|about|least|every|each|extra)\s\$\d|\$\d\s?(?:/|(?:per|an?|off|each|\w+illion)\b)"
)
_DOLLAR = re.compile(
    r"(?i)d[oó]ll?[aá]r|долл?ар|δολ[αά]ρ|دولار|دلار|דולר|डॉलर|ดอลลาร์|đô|ドル|달러|美[元金]|USD|\d\s?(?:US)?\$(?!\d)"
)


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source.masked, pair.translation.masked
    if (":" not in source and "$" not in source) or not _ANY.search(source):
        return []
    faults = [*_named(source, translation), *_compared(_LINK, source, translation)]
    if _has_numbered(source, translation):
        faults += _compared(_NUMBERED, source, translation)
    return [fault.finding() for fault in faults]


def _named(source: str, translation: str) -> Iterator[Fault]:
    """Laravel fills in `:Name` and `:NAME` too, with the value in that case, and minds no ending after it."""
    wanted = _spans(_NAMED, source)[:MOST_FAULTS]
    spellings = {
        span: (span.text, span.text.lower(), span.text.title(), span.text.upper()) for span in wanted
    }
    # "Note :Save first" is a slip of spacing, and so a name in capitals needs one in small letters beside it.
    if not any(span.text[1].islower() or span.start == 0 for span in wanted):
        return
    lost = [span for span in wanted if not any(each in translation for each in spellings[span])]
    known = tuple(each for some in spellings.values() for each in some)
    added = [span for span in _spans(_ANY_NAME, translation) if not span.text.startswith(known)]
    yield from differences(
        lost, [span for span in added if " " not in span.text], if_lost="major", if_added=None
    )


def _has_numbered(source: str, translation: str) -> bool:
    """They count up from 1, as prices seldom do."""
    numbers = {int(span.text[1]) for span in _spans(_NUMBERED, source)}
    if not numbers or max(numbers) > len(numbers):
        return False
    return not _PRICE.search(source) and not _DOLLAR.search(translation)


def _compared(pattern: re.Pattern[str], source: str, translation: str) -> Iterator[Fault]:
    wanted = _spans(pattern, source)[:MOST_FAULTS]
    texts = {span.text for span in wanted}
    lost = [span for span in wanted if span.text not in translation]
    added = [span for span in _spans(pattern, translation) if span.text not in texts]
    return differences(lost, added if wanted else [])


def _spans(pattern: re.Pattern[str], text: str) -> list[Span]:
    return list({match[0]: Span(*match.span(), match[0]) for match in pattern.finditer(text)}.values())
