"""What the term check says, in words."""

from collections.abc import Iterable
from functools import lru_cache

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry
from qelens.records import Finding, Severity, Span, Term
from qelens.terms.reading import Rendered

DETECTOR = "terms"


def aligned(pair: Pair, rendered: Rendered) -> Finding:
    """The translation that was used comes first in `expected`."""
    entry, term, (first, stop) = rendered.entry, rendered.edge.term, rendered.place
    used = term.target or term.source
    expected = [*entry.expected]
    if not expected or expected[0] != used:
        expected = [used, *[other for other in expected if other != used]]
    return Finding(
        kind="aligned",
        severity="none",
        source=pair.source.span(rendered.first, rendered.stop),
        translation=pair.translation.span(first, stop),
        expected=expected,
        type=entry.type,
        message=_translated_as(used),
        detector=DETECTOR,
    )


@lru_cache(maxsize=50_000)
def _translated_as(target: str) -> str:
    """One text for all the findings that are kept."""
    return f"Translated as “{target}”."


def misaligned(entry: Entry, source: Span, said: Span | None, severity: Severity) -> Finding:
    if not entry.expected:
        message = (
            f"“{source.text}” has no translation left that counts as right. Accept one, or stop checking it."
        )
    elif entry.rows[0].term.status == "do-not-translate":
        message = f"“{source.text}” must stay untranslated."
    elif entry.binding or not (record := _record(entry)):
        message = f"“{source.text}” should be {_choices(entry.expected)}."
    else:
        message = f"“{source.text}” is {record}, but not here."
    if said:
        message += f" The translation says “{said.text}”."
    return Finding(
        kind="misaligned",
        severity=severity,
        source=source,
        translation=said,
        expected=list(entry.expected),
        type=entry.type,
        message=message,
        detector=DETECTOR,
    )


def forbidden(pair: Pair, rendered: Rendered) -> Finding:
    entry, source = rendered.entry, pair.source.span(rendered.first, rendered.stop)
    advice = f" Use {_choices(entry.expected)}." if entry.expected else ""
    is_withdrawn = rendered.edge.term.status == "rejected"
    ruling = "was withdrawn" if is_withdrawn else "is forbidden"
    return Finding(
        kind="misaligned" if is_withdrawn else "forbidden",
        severity="major",
        source=source,
        translation=pair.translation.span(*rendered.place),
        expected=list(entry.expected),
        type=entry.type,
        message=f"“{rendered.edge.term.target}” {ruling} for “{source.text}”.{advice}",
    )


def forbidden_everywhere(term: Term, span: Span) -> Finding:
    message = f"The glossary forbids “{term.target}”."
    return Finding(kind="forbidden", severity="major", translation=span, type=term.type, message=message)


def added(term: Term, span: Span) -> Finding:
    message = f"“{span.text}” translates “{term.source}”, which the source does not have."
    return Finding(kind="added", severity="minor", translation=span, type=term.type, message=message)


@lru_cache(maxsize=50_000)
def _record(entry: Entry) -> str:
    """Only what the memory has and people have let stand, so that the counts of the evidence add up to it."""
    counted = [edge.term for edge in entry.accepted if edge.term.count]
    if not (uses := sum(term.count for term in counted)):
        return ""
    return f"{_choices(term.target for term in counted)} in {uses:,} of {entry.segments:,} memory segments"


def _choices(translations: Iterable[str]) -> str:
    return "“" + "” or “".join(translations) + "”"
