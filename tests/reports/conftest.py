import pytest

from qelens import Scorer, Segment, Term
from qelens.reports.overview import overview_of
from tests.browser import browser, new_page, page  # noqa: F401

GLOSSARY = [Term("valve", "Ventil"), Term("valve", "Armatur", "admitted"), Term("pump", "Pumpe")]


@pytest.fixture
def report_on():
    """Scores (source, translation) rows, and gives what a report is written from."""

    def make(rows, target_lang="de", glossary=GLOSSARY):
        scorer = Scorer("en", target_lang, glossary=glossary, fast=True)
        segments = [
            Segment(*row) if len(row) > 2 else Segment(*row, "job.po", line)
            for line, row in enumerate(rows, 1)
        ]
        job = list(scorer.score_all(segments))
        return (
            job,
            overview_of(job, scorer.terms.known_terms, {"locked": 3}, scorer.signature)._replace(
                with_terms=scorer.terms.checks
            ),
            scorer.terms.known_terms,
        )

    return make
