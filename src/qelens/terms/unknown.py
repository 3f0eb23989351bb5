"""Out-of-KG terms: what looks like a term in the source, though the graph does not know it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qelens.records import Finding, Span
from qelens.terms.findings import DETECTOR
from qelens.terms.leftovers import Lexicon
from qelens.text.candidates import noun_runs
from qelens.text.words import Analysis, Word

if TYPE_CHECKING:
    from qelens.term_models.recogniser import Mention

# A word that the memory has this often, and that mining still passed over, is no term.
_FAMILIAR = 5


def unknown_terms(source: Analysis, known: set[int], lexicon: Lexicon) -> list[Finding]:
    found = []
    for run in noun_runs(source, known):
        words = source.words[run.start : run.stop]
        # Chinese that no dictionary lists falls apart into characters, each familiar by itself.
        is_new_word = len(run) > 1 and all(len(word.text) == 1 for word in words)
        if is_new_word or not all(_is_familiar(word, lexicon) for word in words):
            found.append(out_of_kg(source.span(run.start, run.stop)))
    return found


def _is_familiar(word: Word, lexicon: Lexicon) -> bool:
    entry = lexicon("source", word.key)
    return entry is not None and entry.count >= _FAMILIAR


def out_of_kg(span: Span, term_type: str | None = None) -> Finding:
    message = f"“{span.text}” is not in the graph."
    return Finding(
        kind="out_of_kg", severity="info", source=span, type=term_type, message=message, detector=DETECTOR
    )


def with_mentions(
    findings: list[Finding], mentions: "Sequence[Mention]", source: Analysis, known: set[int]
) -> list[Finding]:
    """A recogniser gives its types to the terms that have none, and names the terms that the graph lacks."""
    types = {mention.span: mention.type for mention in mentions}
    findings = [
        replace(finding, type=types[finding.source])
        if finding.source in types and not finding.type
        else finding
        for finding in findings
    ]
    reported_to = 0
    for span in sorted(types, key=lambda span: (span.start, -span.end)):
        if span.start >= reported_to and not known.issuperset(source.words_in(span)):
            findings.append(out_of_kg(span, types[span]))
            reported_to = span.end
    return findings
