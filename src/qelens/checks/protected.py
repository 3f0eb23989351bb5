"""Text that the file marks as not to be translated, and the native code behind its inline tags."""

from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.checks.variables.faults import MOST_FAULTS, Fault
from qelens.checks.variables.guessed import guessed_faults
from qelens.records import Finding, InlineCode, Span
from qelens.text.analysis import analyser_for


def check(pair: Pair) -> list[Finding]:
    context = pair.context
    if not context.protected and not context.codes:
        return []
    changed = [code for code in context.codes if code.source and code.translation not in ("", code.source)]
    faults = [
        *_lost_text(pair),
        *(fault for code in changed[:MOST_FAULTS] for fault in _changed_code(code, pair)),
    ]
    return [fault.finding() for fault in faults]


def _lost_text(pair: Pair) -> Iterator[Fault]:
    source, translation = pair.source, pair.translation
    spans = (Span.of(source.text, start, end) for start, end, kind in source.markup if kind == "protected")
    text = " ".join(translation.text.split())
    for span in list({span.text: span for span in spans}.values())[:MOST_FAULTS]:
        if " ".join(span.text.split()) not in text:
            yield Fault(
                "major", f"The file marks “{span.text}” as not to be translated, and it has changed.", span
            )


def _changed_code(code: InlineCode, pair: Pair) -> Iterator[Fault]:
    """Native code may hold text to translate, such as an `alt`. Only its own markup must stay."""
    places = [text.text.find(code.tag) for text in (pair.source, pair.translation)]
    if min(places) < 0:
        return
    old = analyser_for(pair.source.language).analyse(code.source)
    new = analyser_for(pair.translation.language).analyse(code.translation)
    if alarms := [fault for fault in guessed_faults(old, new) if fault.severity in ("major", "critical")]:
        message = (
            f"The tag {code.tag} stands for {code.source} in the source, and for {code.translation} here."
        )
        in_source, in_translation = (Span(at, at + len(code.tag), code.tag) for at in places)
        yield Fault(alarms[0].severity, message, in_source, in_translation)
