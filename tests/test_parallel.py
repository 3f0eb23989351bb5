import sys

from qelens.parallel import start_workers


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    with start_workers(62) as workers:
        assert workers.size == (61 if sys.platform == "win32" else 62)
    monkeypatch.setattr(sys, "platform", "win32")
    with start_workers(62) as workers:
        assert workers.size == 61
