"""Terms as the workbench shows them: each with the version that a decision on it must name."""

from qelens.graph.terminology import Terminology
from qelens.records import Languages, Term, digest
from qelens.reports.marks import Side
from qelens.reports.views import DescribeTerm, TermView
from qelens.scoring.scorer import Scorer


def term_version(terminology: Terminology, source: str) -> str:
    """Changes with each decision on the term, and with each undo. Empty while there is none."""
    numbers = [
        line.number for line in terminology.decisions("source", terminology.source_analyser.key(source))
    ]
    return digest(repr(numbers)) if numbers else ""


def term_view(terminology: Terminology, source: str, terms: list[Term] | None = None) -> TermView:
    """`terms` are its rows, if they are at hand."""
    terms, version = terms or terminology.lookup(source), term_version(terminology, source)
    return (
        TermView.of(terms, terminology.languages, version) if terms else TermView(source, [], version=version)
    )


def describe_term(scorer: Scorer) -> DescribeTerm:
    def describe(side: Side, words: str, languages: Languages) -> TermView | None:
        for terminology in scorer.terms.terminologies(languages):
            if side == "source":
                return term_view(terminology, words, scorer.terms.known_terms(words, languages))
            views = (term_view(terminology, term.source) for term in terminology.lookup_translation(words))
            return next((view for view in views if not view.stopped), None)
        return None

    return describe
