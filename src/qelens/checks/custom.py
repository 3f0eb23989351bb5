"""The user's own checks, as regular expressions. Each is a table, `[rules.custom.NAME]`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import prod
from typing import Literal

import regex
from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.errors import UsageError
from qelens.records import Finding, Span

_MOST_MATCHES = 50
# A sound pattern takes a thousandth of this on the longest segment.
_SECONDS_ALLOWED = 1.0
# Compiling writes out each repeat, and a group's may multiply the others.
_MOST_REPEATS = 100_000
_REPEAT = regex.compile(r"(\))?\{(\d+)(?:,\d*)?\}")
_REFERENCE = regex.compile(r"\\(?:([1-9])|.)", regex.DOTALL)


class Custom(Struct, frozen=True, forbid_unknown_fields=True):
    # Only segments whose source matches are checked. With no other pattern, each match must be copied.
    source: str = ""
    forbid: str = ""
    require: str = ""
    message: str = ""
    severity: Literal["off", "info", "minor", "major", "critical"] = "major"

    def __post_init__(self) -> None:
        if not (self.source or self.forbid or self.require):
            raise ValueError("it needs a pattern")
        groups = _compiled(self.source).groups
        for pattern in self.forbid, self.require:
            _compiled(_filled(pattern, ("x",) * groups))


Options = dict[str, Custom]


def check(pair: Pair, options: Options) -> list[Finding]:
    findings = []
    for name, custom in options.items():
        if custom.severity == "off":
            continue
        try:
            faults = list(
                islice(dict.fromkeys(_faults(custom, pair.source.text, pair.translation.text)), _MOST_MATCHES)
            )
        except TimeoutError as error:
            raise UsageError(
                f"[rules.custom.{name}]: a pattern took over {_SECONDS_ALLOWED:g} s on the segment "
                f"“{pair.source.text[:60]}”. Simplify it: a repeat inside a repeat is the usual cause."
            ) from error
        findings += [
            Finding(
                kind="custom",
                severity=custom.severity,
                source=source,
                translation=translation,
                type=name,
                message=custom.message or f"The check “{name}” {what}.",
            )
            for source, translation, what in faults
        ]
    return findings


def _faults(custom: Custom, source: str, translation: str) -> Iterator[tuple[Span | None, Span | None, str]]:
    cases: dict[object, tuple[Span | None, tuple[str, ...]]] = {} if custom.source else {"": (None, ())}
    is_copy = not (custom.forbid or custom.require)
    for match in _matches(custom.source, source) if custom.source else ():
        groups = match.groups("")
        cases.setdefault(match[0] if is_copy else groups, (_span(match), groups))
    for span, groups in cases.values():
        if is_copy and span and span.text not in translation:
            yield span, None, f"wants “{span.text}” in the translation"
        for match in _matches(_filled(custom.forbid, groups), translation) if custom.forbid else ():
            yield span, _span(match), f"forbids “{match[0]}”"
        if custom.require and not _matches(_filled(custom.require, groups), translation):
            yield (
                span,
                None if span else Span(0, len(translation), translation),
                f"wants a match for {custom.require}",
            )


def _matches(pattern: str, text: str) -> list[regex.Match[str]]:
    return list(islice(_compiled(pattern).finditer(text, timeout=_SECONDS_ALLOWED), _MOST_MATCHES))


def _span(match: regex.Match[str]) -> Span | None:
    return Span(*match.span(), match[0]) if match[0] else None


def _filled(pattern: str, groups: tuple[str, ...]) -> str:
    r"""`\1` stands for what the source's first group matched, if it has one."""

    def literal(reference: regex.Match[str]) -> str:
        number = int(reference[1] or 0)
        return f"(?:{regex.escape(groups[number - 1])})" if 0 < number <= len(groups) else reference[0]

    return _REFERENCE.sub(literal, pattern) if groups else pattern


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> regex.Pattern[str]:
    repeats = list(_REPEAT.finditer(pattern))
    of_groups = prod(int(each[2]) or 1 for each in repeats if each[1])
    if of_groups * max((int(each[2]) for each in repeats if not each[1]), default=1) > _MOST_REPEATS:
        raise ValueError(f"{pattern!r} asks for too many repeats")
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        raise ValueError(f"{pattern!r} is no valid regular expression: {error}") from error
