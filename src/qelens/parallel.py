"""Mapping a pure function over chunks, in this process or on any `concurrent.futures.Executor`."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers(NamedTuple):
    """Where chunks are worked on. With no executor, that is this process."""

    executor: Executor | None = None
    size: int = 1

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in order. Only a few items are in flight, so input of any size streams."""
        if self.executor is None:
            yield from map(function, items)
            return
        in_flight: deque[Future[Result]] = deque()
        for item in items:
            in_flight.append(self.executor.submit(function, item))
            if len(in_flight) > 2 * self.size:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()


IN_PROCESS = Workers()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(jobs: int) -> Iterator[Workers]:
    if jobs <= 1:
        yield IN_PROCESS
        return
    # Spawned as on Windows, so every platform runs the same code.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield Workers(pool, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def collect_garbage_seldom() -> None:
    """For processes of qelens's own. Their caches are large and hold no cycles, so frequent sweeps are waste."""
    gc.set_threshold(100_000, 50, 100)


def _prepare_worker() -> None:
    collect_garbage_seldom()
    # Ctrl-C is the parent's to handle, and a killed parent must not leave workers behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk
