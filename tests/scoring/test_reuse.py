import gc
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from qelens import Context, QelensError, Scorer, Segment, Settings, Term, open_terms
from qelens.mining.build import build_graph
from qelens.parallel import Workers
from qelens.scoring import assessment_cache
from qelens.scoring.assessment import Assessor
from tests.memories import pairs, segments, write_memory

JOB = [(source, translation.replace("Ventil", "Klappe")) for source, translation in dict.fromkeys(pairs(60))]
GLOSSARY = [Term("valve", "Ventil"), Term("pump", "Pumpe")]


@pytest.fixture
def assessed(monkeypatch):
    """Grows by each segment that reaches the detectors."""
    seen, assess = [], Assessor.assess
    monkeypatch.setattr(Assessor, "assess", lambda self, some: seen.extend(some) or assess(self, some))
    return seen


def score(job, **arguments):
    return list(Scorer("en", "de", **{"fast": True, "glossary": GLOSSARY} | arguments).score_all(job))


def file_in(folder):
    return folder / f"assessments-{assessment_cache.FORMAT_VERSION}.sqlite"


def test_a_repeat_is_assessed_once_and_keeps_its_own_place_and_notes(assessed):
    job = [
        Segment("Open 2 valves.", "3 Ventile öffnen.", id=n, context=Context(notes=(str(n),)))
        for n in range(300)
    ]
    estimates = score(job)
    assert len(assessed) == 1
    assert [(each.id, each.notes, each.verdict) for each in estimates] == [
        (n, (str(n),), "review") for n in range(300)
    ]


def test_the_same_texts_with_another_limit_or_language_are_no_repeat():
    job = [
        Segment("Close the valve now.", "Das Ventil jetzt schließen."),
        Segment("Close the valve now.", "Das Ventil jetzt schließen.", context=Context(max_length=9)),
        Segment("Close the valve now.", "Das Ventil jetzt schließen.", target_lang="de-CH"),
    ]
    assert [[alarm.kind for alarm in each.alarms] for each in score(job)] == [
        [],
        ["length"],
        ["untranslated"],
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.sampled_from(JOB[:6]), max_size=20), st.sampled_from([0, 2000, 10**6]), st.booleans())
def test_repeats_change_no_estimate_however_little_is_remembered(monkeypatch, job, most, has_workers):
    monkeypatch.setattr("qelens.scoring.reuse._MOST_BYTES_REMEMBERED", most)
    monkeypatch.setattr("qelens.scoring.segments._SEGMENTS_IN_A_BATCH", 3)
    monkeypatch.setattr("qelens.scoring.scorer._CHUNK_FOR_WORKER", 2)
    scorer = Scorer("en", "de", fast=True, glossary=GLOSSARY)
    job = [Segment(*pair, id=number) for number, pair in enumerate(job)]
    with ThreadPoolExecutor(1) as pool:
        together = list(scorer.score_all(job, Workers(pool if has_workers else None, 2)))
    assert together == [next(scorer.score_all([segment])) for segment in job]


@pytest.mark.parametrize("fast", [True, False])
def test_a_rerun_assesses_what_changed_and_gives_the_uncached_result(tmp_path, assessed, fast):
    score(JOB, cache=tmp_path, fast=fast)
    changed = [("Check the pump.", "Die Düse prüfen."), *reversed(JOB)]
    assessed.clear()
    again = score(changed, cache=tmp_path, fast=fast)
    assert [segment.source for segment in assessed] == ["Check the pump."]
    assert again == score(changed, fast=fast)


def test_a_run_that_the_cache_answers_opens_no_model(tmp_path, monkeypatch):
    first = score(JOB, cache=tmp_path, fast=False)
    for name in "load_encoder", "load_reader":
        monkeypatch.delattr(f"qelens.detectors.estimator.{name}")
    assert score(JOB, cache=tmp_path, fast=False) == first


@pytest.mark.parametrize(
    ("change", "is_reused"),
    [
        ({"settings": Settings(checks={"misaligned": "minor"}, pass_threshold=50)}, True),
        ({"settings": Settings(checks={"misaligned": "off"})}, False),
        ({"settings": Settings(rules={"length": {"limit": 20}})}, False),
        ({"glossary": [Term("valve", "Klappe")]}, False),
        ({"fast": False}, False),
    ],
)
def test_only_what_changes_no_measurement_keeps_the_cache(tmp_path, assessed, change, is_reused):
    before = score(JOB, cache=tmp_path)
    assessed.clear()
    after = score(JOB, cache=tmp_path, **change)
    assert len(assessed) == (0 if is_reused else len(JOB))
    assert before != after == score(JOB, **change)


def test_a_decision_in_the_graph_holds_for_cached_segments(tmp_path):
    with open_terms(tmp_path / "terms.db", "en", "de", create=True) as terms:
        terms.add(Term("valve", "Ventil"))
        scorer = Scorer(graph=tmp_path / "terms.db", fast=True, cache=tmp_path / "cache")
        assert scorer.score("the valve", "die Klappe").verdict == "review"
        terms.add(Term("valve", "Klappe", "admitted"))
        assert scorer.score("the valve", "die Klappe").verdict == "pass"


def test_other_code_under_the_same_version_shares_nothing(tmp_path, assessed, monkeypatch):
    score(JOB, cache=tmp_path)
    monkeypatch.setattr(assessment_cache, "_installation", lambda: b"another commit")
    score(JOB, cache=tmp_path)
    assert len(assessed) == 2 * len(JOB)


def test_it_stays_within_its_limit_and_keeps_what_is_in_use(tmp_path, assessed):
    scorer = Scorer("en", "de", fast=True, glossary=GLOSSARY, cache=tmp_path, cache_megabytes=0.3)
    for seed in range(1, 40):
        list(scorer.score_all([*JOB, *pairs(40, seed)]))
        assert file_in(tmp_path).stat().st_size <= 300_000
    assert sum((segment.source, segment.translation) in JOB for segment in assessed) == len(JOB)
    assessed.clear()
    list(scorer.score_all(pairs(40, 1)))
    assert len(assessed) > 30


def test_a_damaged_row_is_assessed_again(tmp_path, assessed):
    expected = score(JOB, cache=tmp_path)
    with closing(sqlite3.connect(file_in(tmp_path))) as database, database:
        database.execute("UPDATE assessments SET body = CAST(substr(body, 2) AS BLOB) WHERE rowid = 1")
        database.execute("UPDATE assessments SET body = NULL WHERE rowid = 2")
    assert score(JOB, cache=tmp_path) == expected == score(JOB, cache=tmp_path)
    assert len(assessed) == len(JOB) + 2


def test_a_damaged_or_locked_file_costs_one_warning(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(assessment_cache, "_SECONDS_TO_WAIT_FOR_LOCK", 0.01)
    expected = score(JOB, cache=tmp_path)
    with closing(sqlite3.connect(file_in(tmp_path))) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert score(JOB, cache=tmp_path) == expected
    file_in(tmp_path).write_bytes(b"no database" * 500)
    assert score(JOB, cache=tmp_path) == expected
    assert [str(file_in(tmp_path)) in record.getMessage() for record in caplog.records] == [True, True]


def test_half_a_surrogate_pair_is_scored_but_not_kept(tmp_path):
    job = [("Bad \ud83d", "")]
    assert score(job, cache=tmp_path) == score(job, cache=tmp_path) == score(job)


def test_a_new_folder_is_private_and_ignored_by_git(tmp_path):
    folder = tmp_path / "new" / "cache"
    score(JOB, cache=folder)
    assert (folder / ".gitignore").read_text() == "*\n"
    if os.name == "posix":
        assert [path.stat().st_mode & 0o777 for path in (folder, file_in(folder))] == [0o700, 0o600]
    score(JOB, cache=tmp_path)
    assert not (tmp_path / ".gitignore").exists()
    with pytest.raises(QelensError, match="cannot hold a cache"):
        score(JOB, cache=folder / ".gitignore")


def test_two_runs_fill_one_cache_at_once(qelens, tmp_path, assessed):
    job = write_memory(tmp_path / "job.tsv", 1500)
    command = [sys.executable, "-m", "qelens", "score", job, "--fast", "--cache", "cache", "-o"]
    runs = [subprocess.Popen([*command, f"{n}.jsonl"], stderr=subprocess.PIPE, text=True) for n in "ab"]
    assert not any("without it" in run.communicate()[1] or run.returncode for run in runs)
    (tmp_path / "qelens.toml").write_text('[project]\ncache = "cache"')
    qelens("score", job, "--fast", "-o", "c.jsonl")
    assert not assessed
    assert len({(tmp_path / f"{n}.jsonl").read_bytes() for n in "abc"}) == 1


def test_scoring_leaves_no_cycles_for_the_collector(tmp_path):
    build_graph(segments(), tmp_path / "terms.db", ("en", "de"), fast=True)
    scorer = Scorer(graph=tmp_path / "terms.db", fast=True)
    job = [(source, translation.replace(" in ", " in 1")) for source, translation in JOB]
    assert {"misaligned", "number"} <= {alarm.kind for each in scorer.score_all(job) for alarm in each.alarms}
    gc.collect()
    list(scorer.score_all(job))
    assert gc.collect() < len(job) / 2


@pytest.mark.parametrize("is_on", [True, False])
def test_scoring_leaves_the_collector_as_the_caller_set_it(is_on):
    gc.enable() if is_on else gc.disable()
    try:
        for _ in Scorer("en", "de", fast=True).score_all(JOB):
            assert gc.isenabled() == is_on
    finally:
        gc.enable()
