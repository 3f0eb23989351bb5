"""The terms under one key, such as `connect` and `connection`, and which decisions are about which."""

from collections.abc import Sequence

from qelens.graph.decisions import Decision, wording
from qelens.graph.entries import Entry, fold
from qelens.graph.renderings import same_letter_case, words_of
from qelens.graph.rows import Edge
from qelens.records import Languages, Term
from qelens.text.kinship import is_inflection
from qelens.text.words import Word


class Family:
    def __init__(self, languages: Languages, mined: list[Edge], decisions: list[Decision]) -> None:
        self.languages = languages
        self.mined = mined
        self.decisions = decisions
        self._entries: dict[tuple[object, ...], Entry | None] = {}
        self._by_spelling: dict[tuple[str, ...], Entry | None] = {}

    def entry(self, source: str | None = None) -> Entry | None:
        """What holds for the term that is written as `source`, or else for the family's first."""
        if not self.decisions:
            return fold(self.mined, (), self._same_word)
        if source is None:
            source = (self.mined[0] if self.mined else self.decisions[0].edge).term.source
        return self.entry_at(words_of(self.languages[0], source), may_be_mined=True)

    def entry_at(self, words: Sequence[Word], *, may_be_mined: bool) -> Entry | None:
        """Spellings to which the same decisions apply share one entry."""
        spelling = (str(may_be_mined), *[word.text for word in words])
        if spelling not in self._by_spelling:
            places = self._applying(words, may_be_mined)
            choice = (may_be_mined, *places)
            if choice not in self._entries:
                decisions = [self.decisions[place] for place in places]
                self._entries[choice] = fold(self.mined if may_be_mined else (), decisions, self._same_word)
            self._by_spelling[spelling] = self._entries[choice]
        return self._by_spelling[spelling]

    def rows(self) -> list[Edge]:
        """Every row that stands for the term that it names."""
        if not self.decisions:
            entry = self.entry()
            return entry.rows if entry else []
        edges = [*(decision.edge for decision in self.decisions), *self.mined]
        entries = {source: self.entry(source) for source in dict.fromkeys(edge.term.source for edge in edges)}
        return [
            edge
            for entry in dict.fromkeys(filter(None, entries.values()))
            for edge in entry.rows
            if entries[edge.term.source] is entry
        ]

    def _applying(self, words: Sequence[Word], may_be_mined: bool) -> list[int]:
        """A prescribed term is only its own inflections: `connection` says nothing about `connect`.

        A mined term is every form that was counted under its key, and so are people's words on it.
        """
        named = [self._names(decision.edge.term, words) for decision in self.decisions]
        is_prescribed = any(
            is_named and decision.action == "prescribe"
            for decision, is_named in zip(self.decisions, named, strict=True)
        )

        def applies(decision: Decision, is_named: bool) -> bool:
            term = decision.edge.term
            if term.origin == "mined":
                return may_be_mined
            if decision.is_imported or decision.action == "prescribe" or term.case_sensitive:
                return is_named
            return is_named or (may_be_mined and not is_prescribed)

        return [place for place, pair in enumerate(zip(self.decisions, named, strict=True)) if applies(*pair)]

    def _names(self, term: Term, words: Sequence[Word]) -> bool:
        return _is_form_of(words, words_of(self.languages[0], term.source), term.case_sensitive)

    def _same_word(self, later: Term, earlier: Term) -> bool:
        """A ban on `Web-Seite` is one on `Web-Seiten`, but none on `Webseite`."""
        texts = [wording(term).strip("-") for term in (earlier, later)]
        if len({(text.count("-"), len(text.split())) for text in texts}) > 1:
            return False
        first, second = (words_of(self.languages[1], text) for text in texts)
        return _is_form_of(first, second, later.case_sensitive)


def _is_form_of(words: Sequence[Word], wanted: Sequence[Word], case_sensitive: bool) -> bool:
    """For two phrases with one key."""
    if case_sensitive and not same_letter_case(words, wanted):
        return False
    # Chinese may be cut otherwise in a sentence than alone, and has no inflections to compare.
    return len(words) != len(wanted) or all(map(is_inflection, words, wanted))
