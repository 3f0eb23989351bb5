import pytest

from qelens import Scorer, Segment, Term
from qelens.reports.overview import overview_of
from qelens.reports.run import score_job
from tests.browser import browser, page  # noqa: F401

GLOSSARY = [Term("valve", "Ventil"), Term("valve", "Armatur", "admitted"), Term("pump", "Pumpe")]


@pytest.fixture
def report_on():
    """Scores (source, translation) rows, and gives what a report is written from."""

    def make(rows, target_lang="de"):
        scorer = Scorer("en", target_lang, glossary=GLOSSARY, fast=True)
        segments = [
            Segment(*row) if len(row) > 2 else Segment(*row, "job.po", line)
            for line, row in enumerate(rows, 1)
        ]
        job = list(score_job(scorer, segments))
        return job, overview_of(job, scorer.evidence, {"locked": 3}, scorer.signature), scorer.evidence

    return make
