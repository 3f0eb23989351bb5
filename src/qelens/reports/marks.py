"""Cutting a text into runs, each marked by the one finding that matters most there."""

from collections.abc import Iterator, Sequence
from typing import Literal

from qelens.records import SEVERITIES, Finding, Span
from qelens.text.languages import script_of

Side = Literal["source", "translation"]


def marked_runs(text: str, findings: Sequence[Finding], side: Side) -> Iterator[tuple[str, int | None]]:
    """Each run of `text`, with the index of its finding or None. The runs join to give `text`."""
    spans: list[tuple[Span, int]] = [
        (span, index) for index, finding in enumerate(findings) if (span := getattr(finding, side))
    ]
    # Painted in this order, so the graver finding ends on top, and the shorter of two equals.
    spans.sort(key=lambda entry: (_weight(findings[entry[1]]), entry[0].start - entry[0].end))
    cuts = sorted({0, len(text), *(edge for span, _ in spans for edge in (span.start, span.end))})
    position = {cut: place for place, cut in enumerate(cuts)}
    owners: list[int | None] = [None] * (len(cuts) - 1)
    for span, index in spans:
        first, last = position[span.start], position[span.end]
        owners[first:last] = [index] * (last - first)
    start = 0
    for place, owner in enumerate(owners):
        if place + 1 == len(owners) or owners[place + 1] != owner:
            yield text[start : cuts[place + 1]], owner
            start = cuts[place + 1]


def gravest_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -SEVERITIES.index(finding.severity))


def describe(finding: Finding) -> str:
    return f"{finding.severity} {finding.kind}: {finding.message}"


def is_right_to_left(tag: str) -> bool:
    return script_of(tag) in ("Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa")


def _weight(finding: Finding) -> int:
    # A term that is right shows through a mere remark about the words around it.
    return -1 if finding.severity == "info" else SEVERITIES.index(finding.severity)
