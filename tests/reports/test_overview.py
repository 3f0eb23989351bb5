import pytest

from qelens.reports.patterns import FailingTerm, Inconsistency
from qelens.reports.summary import Workload, count_words


@pytest.mark.parametrize(
    ("text", "words"),
    [("Don't stop - it's well-known.", 4), ("请重启5G基站。", 6), ('<a href="x y">Open</a> it', 2), ("", 0)],
)
def test_words_are_counted_as_cat_tools_count_them(text, words):
    assert count_words(text) == words


def test_work_is_counted_by_file_and_verdict(report_on):
    _, overview, _ = report_on(
        [
            ("Open the valve", "Ventil öffnen", "a.po"),
            ("Wait 15 s", "Warte 50 s", "a.po"),
            ("Go", "Los", "b.po"),
        ]
    )
    assert overview.summary.files == {"a.po": Workload(2, 6, 1, 3), "b.po": Workload(1, 1, 0, 0)}
    assert overview.summary.total == Workload(3, 7, 1, 3)
    assert overview.summary.histogram["pass"][-1] == 2
    assert overview.summary.mean_term_score == 100


def test_inflections_are_one_term_and_one_way_to_translate_it(report_on):
    _, overview, _ = report_on(
        [("A pump", "Eine Pumpe"), ("Pumps", "Pumpen"), ("The pumps", "Die Dinger"), ("The pump", "Das Ding")]
    )
    assert overview.patterns.failing_terms == [FailingTerm("pump", ["Pumpe"], 2, 4)]
    assert overview.patterns.inconsistencies == []


def test_different_translations_are_listed_within_a_language_pair_only(report_on):
    rows = [("Open", "Öffnen"), ("Open ", "Offen"), ("Open", "Offen "), ("Open", ""), ("Close", "Zu")]
    french = ("Close", "Fermer", "fr.po", 1, 1, "translated", "en", "fr")
    _, overview, _ = report_on([*rows, french])
    assert overview.patterns.inconsistencies == [
        Inconsistency("segment", "Open", [("Offen", 2), ("Öffnen", 1)])
    ]
