"""The term check as a detector, with the graph, the glossary and the recogniser that it reads."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.detectors.base import Detector, Draft, Results
from qelens.errors import ModelError
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.records import Finding, Languages, Span, Term
from qelens.terms.acceptances import with_acceptances
from qelens.terms.check import TermCheck
from qelens.terms.findings import DETECTOR
from qelens.terms.reading import TermReading
from qelens.terms.unknown import unknown_terms, with_mentions
from qelens.text.languages import base_language

if TYPE_CHECKING:
    from qelens.files.glossaries import Glossary


class TermDetector(Detector):
    name = DETECTOR

    def __init__(
        self,
        graph: Graph | None,
        glossary: Path | list[Term] | None,
        ner: Path | None,
        encoding: str | None,
        *,
        any_pair: bool = False,
    ) -> None:
        self._any_pair = any_pair
        self._graph, self._glossary, self._ner, self._encoding = graph, glossary, ner, encoding
        # The glossary file as it was read for each pair, with its notes and the rows passed over.
        self.glossaries: dict[Languages, Glossary] = {}
        # For each pair that has been prepared, unless neither the graph nor the glossary has terms for it.
        self.checks: dict[Languages, TermCheck] = {}
        self._terminologies: dict[Languages, dict[str, Terminology]] = {}
        self._recogniser = None
        if ner:
            from qelens.term_models.recogniser import Recogniser

            self._recogniser = Recogniser(ner)

    def prepare(self, languages: Languages) -> None:
        if self._recogniser and base_language(self._recogniser.language) != base_language(languages[0]):
            raise ModelError(
                f"{self._ner}: finds terms in {self._recogniser.language}, but the source is {languages[0]}."
            )
        if self._graph and not self._any_pair:
            self._graph.require_pair(*languages)
        glossary = self._glossary_terms(languages)
        self._terminologies[languages] = {"glossary": glossary} if glossary else {}
        self._open_check(languages)

    def forget(self) -> None:
        """Drop what was read from the graph, after it has changed."""
        for languages in self._terminologies:
            self._open_check(languages)

    @property
    def notes(self) -> list[str]:
        """The pairs scored so far that the graph or the glossary lacks."""
        notes = []
        for name, path in ("graph", self._graph and self._graph.path), ("glossary", self._glossary):
            lacking = [" to ".join(pair) for pair, found in self._terminologies.items() if name not in found]
            if isinstance(path, Path) and lacking:
                notes.append(f"{path}: has no terms for {', '.join(lacking)}. The other checks were run.")
        return notes

    def fingerprint(self, pairs: Collection[Languages]) -> dict[str, str]:
        parts = {"graph": self._graph.stamp if self._graph else "none"} | self._glossary_file
        for pair in pairs:
            if glossary := self._terminologies[pair].get("glossary"):
                parts[f"glossary.{'>'.join(pair)}"] = glossary.graph.stamp
        return parts | ({"ner": self._recogniser.fingerprint} if self._recogniser else {})

    def terminologies(self, languages: Languages) -> list[Terminology]:
        return list(self._terminologies[languages].values())

    def known_terms(self, source_text: str, languages: Languages) -> list[Term]:
        """What the graph and the glossary hold for a source term, best translation first."""
        check = self.checks.get(languages)
        return list(check.known_terms(source_text)) if check else []

    def runs(self, drafts: Sequence[Draft]) -> Iterator[tuple[TermCheck | None, list[Draft]]]:
        """The drafts in order, with those of one language pair that follow each other together."""
        for languages, run in groupby(
            drafts, attrgetter("pair.source.language", "pair.translation.language")
        ):
            yield self.checks.get(languages), list(run)

    def detect(self, drafts: Sequence[Draft]) -> Results:
        results: list[list[Finding]] = []
        for check, run in self.runs(drafts):
            cases = [(draft.pair, draft.reading, draft.meaning) for draft in run if draft.reading]
            judged = check.judge(cases) if check else [[] for _ in run]
            results += map(partial(self._with_unknown_terms, check), run, judged)
        return results

    def _with_unknown_terms(
        self, check: TermCheck | None, draft: Draft, findings: list[Finding]
    ) -> list[Finding]:
        pair, reading, meaning = draft.pair, draft.reading, draft.meaning
        known = reading.known if reading else set()
        if self._recogniser:
            findings = with_mentions(findings, self._recogniser.find(pair.source), pair.source, known)
        elif check:
            findings += unknown_terms(pair.source, known, check.lexicon)
        if meaning:
            # A term that the graph lacks is shown with what the translation says for it.
            findings = [
                replace(finding, translation=meaning.links.project(finding.source))
                if finding.kind == "out_of_kg" and finding.source
                else finding
                for finding in findings
            ]
        return findings

    @cached_property
    def _glossary_file(self) -> dict[str, str]:
        """Stands for all its languages, also those not scored yet. A pipe cannot be read twice."""
        if isinstance(self._glossary, Path) and self._glossary.is_file():
            return {"glossary": hashlib.sha256(self._glossary.read_bytes()).hexdigest()[:12]}
        return {}

    def _open_check(self, languages: Languages) -> None:
        found = self._terminologies[languages]
        if self._graph and "graph" not in found and self._graph.find_pair(*languages):
            found["graph"] = Terminology(self._graph, languages)
        if found:
            self.checks[languages] = TermCheck(
                [found[name] for name in ("graph", "glossary") if name in found]
            )

    def _glossary_terms(self, languages: Languages) -> Terminology | None:
        terms = self._glossary
        if isinstance(terms, Path):
            from qelens.files.glossaries import glossary_for

            read = glossary_for(
                terms, languages, self._encoding, self.glossaries, required=not self._any_pair
            )
            if read:
                self.glossaries[languages] = read
            terms = read.terms if read else None
        if terms is None:
            return None
        terminology = Terminology(Graph(None), languages, create=True)
        terminology.import_terms(terms)
        return terminology


class TermReader(Detector):
    """Finds the terms in both texts, for later detectors. It has no findings of its own."""

    name = TermDetector.name

    def __init__(self, terms: TermDetector) -> None:
        self._terms = terms

    def detect(self, drafts: Sequence[Draft]) -> Results:
        for check, run in self._terms.runs(drafts):
            readings = check.read([draft.pair for draft in run]) if check else []
            for draft, reading in zip(run, readings, strict=False):
                draft.reading = reading
                draft.pair = replace(draft.pair, kept=_KeptSpans(draft.pair, reading))
        return [()] * len(drafts)


# It stands in for the alarm that a low score would get once its reasons are gone.
_EXCUSE = Finding(
    kind="doubtful", severity="info", message="The models doubt a translation that was accepted."
)


class AcceptedTerms(Detector):
    """Takes away the findings that accepted translations answer. No detector may follow it."""

    name = TermDetector.name

    def detect(self, drafts: Sequence[Draft]) -> Iterator[list[Finding]]:
        for draft in drafts:
            added: list[Finding] = []
            if draft.reading and draft.reading.with_acceptances:
                reasons = sum(map(_may_explain_a_score, draft.findings))
                draft.findings, added = with_acceptances(draft.pair, draft.reading, draft.findings)
                if draft.predictions and sum(map(_may_explain_a_score, draft.findings)) < reasons:
                    added.append(_EXCUSE)
            yield added


def _may_explain_a_score(finding: Finding) -> bool:
    return finding.is_alarm or finding.kind in ("mistranslated", "omitted", "added")


class _KeptSpans(Struct, gc=False):
    """The terms whose known translation is the term itself. Few segments need them worked out."""

    pair: Pair
    reading: TermReading

    def __iter__(self) -> Iterator[Span]:
        source, translation = self.pair.source, self.pair.translation
        for rendered in self.reading.aligned:
            if source.words[rendered.first].folded == translation.words[rendered.place[0]].folded:
                span = source.span(rendered.first, rendered.stop)
                if span.text.casefold() == translation.span(*rendered.place).text.casefold():
                    yield span
