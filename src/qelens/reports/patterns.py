"""What only a whole job shows: the terms that keep failing, and what it translates in different ways."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal

from msgspec import Struct

from qelens.records import Estimate, Languages, Term

# What the graph and the glossary hold on a piece of source text.
TermLookup = Callable[[str, Languages], list[Term]]

MOST_LISTED = 1000


class FailingTerm(Struct):
    source: str
    expected: list[str]
    failures: int = 0
    occurrences: int = 0


class Inconsistency(Struct):
    """A term or a whole source, with each of its translations and how often it occurs, commonest first."""

    what: Literal["term", "segment"]
    source: str
    translations: list[tuple[str, int]]


class Patterns(Struct):
    failing_terms: list[FailingTerm] = []
    inconsistencies: list[Inconsistency] = []


class _Usage(Struct):
    renderings: Counter[str]
    expected: list[str] = []
    failures: int = 0


class PatternFinder:
    def __init__(self, known_terms: TermLookup) -> None:
        self._known_terms = known_terms
        # A database with no name is SQLite's own temporary file, so a job of any size takes little memory.
        self._pairs = sqlite3.connect("")
        self._pairs.execute("CREATE TABLE pairs (languages, source, translation)")
        self._terms: defaultdict[tuple[str, Languages], _Usage] = defaultdict(lambda: _Usage(Counter()))

    def add(self, estimate: Estimate) -> None:
        languages = estimate.languages
        if translation := estimate.translation.strip():
            row = (" ".join(languages), estimate.source.strip(), translation)
            self._pairs.execute("INSERT INTO pairs VALUES (?, ?, ?)", row)
        for finding in estimate.findings:
            if finding.source is None:
                continue
            if finding.kind == "aligned" and finding.expected:
                self._terms[finding.source.text, languages].renderings[finding.expected[0]] += 1
            elif finding.kind in ("misaligned", "forbidden") and finding.is_alarm:
                usage = self._terms[finding.source.text, languages]
                usage.failures += 1
                usage.expected = finding.expected

    def finish(self) -> Patterns:
        terms = self._by_headword()
        failing = [
            FailingTerm(source, usage.expected, usage.failures, usage.failures + usage.renderings.total())
            for (source, _), usage in terms.items()
            if usage.failures
        ]
        varied = [
            Inconsistency("term", source, usage.renderings.most_common())
            for (source, _), usage in terms.items()
            if len(usage.renderings) > 1
        ]
        failing.sort(key=lambda term: (-term.failures, term.occurrences))
        varied.sort(key=lambda term: -sum(count for _, count in term.translations[1:]))
        with closing(self._pairs):
            return Patterns(failing[:MOST_LISTED], [*varied[:MOST_LISTED], *self._varied_sources()])

    def _by_headword(self) -> dict[tuple[str, Languages], _Usage]:
        """The inflections of a term, counted together."""
        merged: dict[tuple[str, Languages], _Usage] = {}
        for (text, languages), usage in self._terms.items():
            known = self._known_terms(text, languages)
            whole = merged.setdefault((known[0].source if known else text, languages), _Usage(Counter()))
            whole.renderings += usage.renderings
            whole.failures += usage.failures
            whole.expected = whole.expected or usage.expected
        return merged

    def _varied_sources(self) -> Iterator[Inconsistency]:
        self._pairs.execute("CREATE INDEX by_source ON pairs (languages, source, translation)")
        varied = self._pairs.execute(
            "SELECT languages, source FROM pairs GROUP BY 1, 2 HAVING min(translation) < max(translation)"
            " ORDER BY count(*) DESC LIMIT ?",
            (MOST_LISTED,),
        )
        for languages, source in varied.fetchall():
            translations = self._pairs.execute(
                "SELECT translation, count(*) FROM pairs WHERE languages = ? AND source = ?"
                " GROUP BY 1 ORDER BY 2 DESC LIMIT 20",
                (languages, source),
            )
            yield Inconsistency("segment", source, translations.fetchall())
