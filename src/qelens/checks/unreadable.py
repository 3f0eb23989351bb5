"""Segments with one blank side, and those too long to check. Both stand in for every other check."""

import re

from qelens.records import MAX_SEGMENT_LENGTH, Finding, Severity, Span

# Programs have them as messages of their own, and many languages have nothing to put there.
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
# Zero-width characters and direction marks show nothing either.
_VISIBLE = re.compile(r"[^\s\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def blank(source: str, translation: str) -> list[Finding]:
    has_source = source[:1].isalnum() or bool(_VISIBLE.search(source))
    has_translation = translation[:1].isalnum() or bool(_VISIBLE.search(translation))
    if has_source == has_translation:
        return []
    if has_source:
        whole = Span.of(source, 0, len(source))
        severity: Severity = "info" if source in _ORDINAL_ENDINGS else "critical"
        return [Finding(kind="empty", severity=severity, source=whole, message="The translation is blank.")]
    whole, message = (
        Span.of(translation, 0, len(translation)),
        "The source is blank, but the translation is not.",
    )
    return [Finding(kind="added", severity="critical", translation=whole, message=message)]


def missing(source: str) -> list[Finding]:
    whole = Span.of(source, 0, len(source))
    return [Finding(kind="missing", severity="major", source=whole, message="There is no translation yet.")]


def too_long(source: str, translation: str) -> list[Finding]:
    if len(source) <= MAX_SEGMENT_LENGTH >= len(translation):
        return []
    side, text = ("source", source) if len(source) > MAX_SEGMENT_LENGTH else ("translation", translation)
    message = (
        f"The {side} has {len(text):,} characters and the limit is {MAX_SEGMENT_LENGTH:,}, "
        "so the segment was not checked. Split it into paragraphs or sentences."
    )
    return [
        Finding(
            kind="too_long",
            severity="major",
            message=message,
            source=_excess(source),
            translation=_excess(translation),
        )
    ]


def _excess(text: str) -> Span | None:
    """The start of what lies past the limit; all of it could be megabytes."""
    if len(text) <= MAX_SEGMENT_LENGTH:
        return None
    return Span.of(text, MAX_SEGMENT_LENGTH, min(len(text), MAX_SEGMENT_LENGTH + 100))
