from pathlib import Path

import pytest

from qelens.scoring.scorer import Scorer
from tests.memories import write_memory


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr("qelens.scoring.segments._SEGMENTS_IN_A_BATCH", 32)


@pytest.fixture
def stopped(qelens, tmp_path, monkeypatch):
    """The arguments of a run that Ctrl-C stopped, and a list that grows by each segment scored."""
    arguments = (
        "score",
        write_memory(tmp_path / "job.tsv", 200),
        "--fast",
        "-o",
        tmp_path / "out.jsonl",
        "--resume",
    )
    scored = []
    assess = Scorer._assess

    def counting(scorer, segments):
        if len(scored) == 96:
            scored.append(None)
            raise KeyboardInterrupt
        scored.extend(segments)
        return assess(scorer, segments)

    monkeypatch.setattr(Scorer, "_assess", counting)
    assert qelens(*arguments).returncode == 130
    assert sorted(path.name for path in tmp_path.iterdir()) == ["job.tsv", "out.jsonl.resume"]
    return arguments, scored


def test_a_stopped_run_goes_on_to_the_same_output(qelens, stopped, tmp_path):
    arguments, scored = stopped
    journal = tmp_path / "out.jsonl.resume"
    journal.write_bytes(journal.read_bytes()[:-7])
    assert qelens(*arguments).returncode == 0
    assert len(scored) - 97 == 200 - 95
    assert not journal.exists()
    qelens("score", tmp_path / "job.tsv", "--fast", "-o", tmp_path / "whole.jsonl")
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_a_journal_of_other_settings_or_text_is_refused(qelens, stopped, tmp_path):
    arguments, _ = stopped
    assert "settings differ" in qelens(*arguments, "--check", "number=off").stderr
    job = tmp_path / "job.tsv"
    job.write_text(job.read_text(encoding="utf-8").replace("Sie", "du"), encoding="utf-8")
    assert "segment 1 has other text" in qelens(*arguments).stderr
    assert not (tmp_path / "out.jsonl").exists()


@pytest.fixture
def project(qelens, monkeypatch):
    """Two catalogues and a glossary of both languages, in a run that stopped after 64 segments."""
    Path("locales").mkdir()
    for language, valve in ("de", "Ventil"), ("fr", "vanne"):
        entries = "".join(f'\nmsgid "Valve {n}"\nmsgstr "{valve} {n + 500}"\n' for n in range(20, 60))
        Path(f"locales/{language}.po").write_text(f'msgid ""\nmsgstr "Language: {language}\\n"\n{entries}')
    Path("terms.csv").write_text("en,de,fr\nvalve,Ventil,vanne\n")
    options = "--fast", "--glossary", "terms.csv", "-o", "out.jsonl", "--annotate", "copies", "--resume"
    assess = Scorer._assess

    def stopping(scorer, segments):
        if len(segments) < 32:
            raise KeyboardInterrupt
        return assess(scorer, segments)

    with monkeypatch.context() as patch:
        patch.setattr(Scorer, "_assess", stopping)
        assert qelens("score", "locales", *options).returncode == 130
    return options


def test_the_path_may_be_spelt_another_way(qelens, project, tmp_path):
    assert qelens("score", tmp_path / "locales", *project).returncode == 0
    assert [path.read_text().count("# qelens: number") for path in Path("copies").glob("*.po")] == [40, 40]


def test_a_change_to_any_language_of_the_glossary_is_refused(qelens, project):
    Path("terms.csv").write_text("en,de,fr\nvalve,Ventil,soupape\n")
    result = qelens("score", "locales", *project)
    assert (result.returncode, "glossary" in result.stderr) == (2, True)


def test_replayed_segments_are_judged_by_the_new_settings(qelens, project):
    assert (
        qelens("score", "locales", *project, "--check", "number=info", "--fail-on", "review").returncode == 0
    )


def test_a_file_that_is_no_journal_is_left_alone(qelens, project):
    Path("out.jsonl.resume").write_text("mine\n")
    assert qelens("score", "locales", *project).returncode == 2
    assert Path("out.jsonl.resume").read_text() == "mine\n"
