"""The spelling rule, told of the words that the graph and the glossary know."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from qelens.checks import spelling
from qelens.checks.pair import Pair
from qelens.checks.rules import Check
from qelens.detectors.base import Draft, Results
from qelens.detectors.rules import RuleDetector
from qelens.detectors.terms import TermDetector
from qelens.graph.terminology import Terminology
from qelens.records import Languages
from qelens.settings import Settings
from qelens.terms.check import TermCheck
from qelens.text.analysis import analyser_for

# A memory has slips of its own, but seldom the same one so often.
_USES_THAT_MAKE_A_WORD = 5


class SpellingDetector(RuleDetector):
    def __init__(self, settings: Settings, terms: TermDetector) -> None:
        super().__init__("spelling", settings)
        self._terms = terms
        # By the term check that they were read for, which is made anew when the graph changes.
        self._known: dict[Languages, tuple[TermCheck, Callable[[str], bool]]] = {}

    def detect(self, drafts: Sequence[Draft]) -> Results:
        return [self._check_of(draft.pair)(draft.pair) for draft in drafts]

    def _check_of(self, pair: Pair) -> Check:
        check, languages = self._check_for(pair.translation.language), pair.languages
        terms = self._terms.checks.get(languages)
        if not terms or not isinstance(check, partial):
            return check
        if languages not in self._known or self._known[languages][0] is not terms:
            self._known[languages] = terms, _known_words(self._terms.terminologies(languages), languages[1])
        return partial(check, is_term=self._known[languages][1])

    def _shown_options(self, language: str) -> dict[str, str]:
        """A dictionary is the same wherever it lies."""
        shown = super()._shown_options(language)
        if language and (path := spelling.dictionary_for(shown.pop("dictionary", ""), language)):
            return shown | {path.stem: spelling.digest_of(path)}
        return {name: value for name, value in shown.items() if name != "dictionary"}


def _known_words(terminologies: list[Terminology], language: str) -> Callable[[str], bool]:
    analyser = analyser_for(language)

    @cache
    def in_terms() -> set[str]:
        terms = (
            term
            for each in terminologies
            for term in each.terms()
            if term.status not in ("forbidden", "rejected")
        )
        return {word.key for term in terms for word in analyser.analyse(term.target or term.source).words}

    def is_known(key: str) -> bool:
        uses = (each.word("target", key) for each in terminologies)
        return key in in_terms() or any(word and word.count >= _USES_THAT_MAKE_A_WORD for word in uses)

    @lru_cache(maxsize=100_000)
    def is_term(word: str) -> bool:
        return all(is_known(part.key) for part in analyser.analyse(word).words)

    return is_term
