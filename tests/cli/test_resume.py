import pytest

from qelens.scoring.scorer import Scorer
from tests.memories import write_memory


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
    score_chunk = Scorer._score_chunk

    def counting(scorer, segments):
        if len(scored) == 96:
            scored.append(None)
            raise KeyboardInterrupt
        scored.extend(segments)
        return score_chunk(scorer, segments)

    monkeypatch.setattr(Scorer, "_score_chunk", counting)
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
