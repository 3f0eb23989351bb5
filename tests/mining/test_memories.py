from unittest.mock import Mock

import pytest

from qelens.parallel import Workers
from qelens.runs import memories
from tests.memories import segments


@pytest.mark.parametrize(("size", "started"), [(0, 0), (5, 0), (6, 2), (20, 2)])
def test_workers_start_ahead_only_for_a_large_memory(monkeypatch, size, started):
    monkeypatch.setattr(memories, "_SEGMENTS_WORTH_WORKERS", 5)
    workers = Workers(Mock(), 2)
    assert list(memories.starting_workers(segments(size), workers)) == segments(size)
    assert workers.executor.submit.call_count == started
