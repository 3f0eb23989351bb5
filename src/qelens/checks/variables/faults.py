"""What each way of reading variables reports, before plural forms are taken into account."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from qelens.lazy import lazy_pattern
from qelens.records import Finding, Kind, Severity, Span

# Of one segment, so that the work on a huge one stays in step with its length.
MOST_FAULTS = 50

_COUNT_NAME = lazy_pattern(
    r"(?i:(?<!ac)(?<!dis)count(?!r?y)|num|total|amount|quantity|qty|cnt)|(?<![\w$])n\b"
)
_MEASURE_NAME = lazy_pattern(r"(?i)value|size|length|limit|max|min\b")
_WHOLE_NUMBER = lazy_pattern(r"%.*(?:[diu]|<PRI\w+>)|%L?n")
_NAMED = lazy_pattern(r"[^\W\d]{2}")
_BEFORE_PLURAL_NOUN = lazy_pattern(r"(?:</\w+>)?\s(?!(?:has|is|was)\b)(?:[\w-]{1,30} ){0,2}\w{1,30}s\b")


class Fault(NamedTuple):
    severity: Severity
    message: str
    source: Span | None = None
    translation: Span | None = None
    kind: Kind = "placeholder"
    # A variable is missing, and the runtime does not mind.
    is_omission: bool = False
    # The plural forms that are missing.
    forms: tuple[str, ...] = ()

    def finding(self) -> Finding:
        return Finding(
            kind=self.kind,
            severity=self.severity,
            source=self.source,
            translation=self.translation,
            expected=[self.source.text] if self.source and self.kind == "placeholder" else list(self.forms),
            message=self.message,
        )


def differences(
    lost: Sequence[Span],
    added: Sequence[Span],
    name: str = "placeholder",
    if_lost: Severity = "critical",
    if_added: Severity | None = "critical",
) -> Iterator[Fault]:
    for old, new in zip_longest(lost[:MOST_FAULTS], added[:MOST_FAULTS]):
        if old and new:
            yield Fault(if_lost, f"The {name} {old.text} has become {new.text}.", old, new)
        elif old:
            message = f"The {name} {old.text} is missing from the translation."
            yield Fault(if_lost, message, old, is_omission=name == "placeholder")
        elif if_added:
            yield Fault(if_added, f"The {name} {new.text} is not in the source.", None, new)


def may_be_count(variable: Span, text: str, others: Sequence[str]) -> bool:
    """No format but ICU says which variable chooses the form. `others` are all the variables of `text`."""
    if any(map(is_number, others)):
        return is_number(variable.text)
    is_unnamed = not _NAMED.search(variable.text)
    return is_unnamed or bool(
        _MEASURE_NAME.search(variable.text) or _BEFORE_PLURAL_NOUN.match(text, variable.end)
    )


def is_number(variable: str) -> bool:
    return bool(_COUNT_NAME.search(variable) or _WHOLE_NUMBER.fullmatch(variable))


def count_needed(form: str, numbers: str, variable: str) -> str:
    return f"The plural form “{form}” is used for {numbers}, so it must show the count, {variable}."
