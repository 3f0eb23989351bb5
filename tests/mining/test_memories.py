from unittest.mock import Mock

import pytest

from qelens import open_terms
from qelens.parallel import Workers
from qelens.runs import memories
from tests.memories import segments, write_memory


@pytest.mark.parametrize(("size", "started"), [(0, 0), (5, 0), (6, 2), (20, 2)])
def test_workers_start_ahead_only_for_a_large_memory(monkeypatch, size, started):
    monkeypatch.setattr(memories, "_SEGMENTS_WORTH_WORKERS", 5)
    workers = Workers(Mock(), 2)
    assert list(memories.starting_workers(segments(size), workers)) == segments(size)
    assert workers.executor.submit.call_count == started


def test_a_file_that_is_mined_as_it_is_read_gives_the_same_graph(qelens, tmp_path):
    memory = write_memory(tmp_path / "memory.tsv")
    qelens("graph", "build", memory, "--fast", "-o", "whole.db")
    qelens("graph", "build", memory, "--fast", "-o", "named.db", "--source-lang", "en", "--target-lang", "de")
    with open_terms("whole.db") as whole, open_terms("named.db") as named:
        assert whole.lookup("valve")
        assert (list(named.terms()), named.build) == (list(whole.terms()), whole.build)


def test_a_fault_at_the_end_of_such_a_file_leaves_no_graph(qelens, tmp_path, monkeypatch):
    monkeypatch.setattr(memories, "_SEGMENTS_WORTH_WORKERS", 5)
    memory = write_memory(tmp_path / "memory.tsv", 3000)
    memory.write_text(memory.read_text(encoding="utf-8") + "one\ttwo\tthree\n", encoding="utf-8")
    run = qelens(
        "graph", "build", memory, "--fast", "-o", "terms.db", "--source-lang", "en", "--target-lang", "de"
    )
    assert run.returncode == 2
    assert "3002: has 3 cells" in run.stderr
    assert not (tmp_path / "terms.db").exists()
