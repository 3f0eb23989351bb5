"""Mapping a pure function over chunks, in this process or on any `concurrent.futures.Executor`."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from qelens.errors import QelensError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# `ProcessPoolExecutor` refuses more there.
_MOST_WORKERS_ON_WINDOWS = 61
_OBJECTS_BETWEEN_SWEEPS = 100_000


class Workers(NamedTuple):
    """Where chunks are worked on. With no executor, that is this process."""

    executor: "Executor | None" = None
    size: int = 1
    # On a cluster: sends a value once, and gives back what stands for it in each task.
    share: Callable[[Any], Any] | None = None

    @property
    def is_remote(self) -> bool:
        return self.share is not None

    def map(
        self, function: Callable[..., Result], items: Iterable[Item], *shared: object
    ) -> Iterator[Result]:
        """`function(*shared, item)` for each item, in order. Few are in flight, so any input streams."""
        if self.executor is None:
            yield from (function(*shared, item) for item in items)
            return
        shared = tuple(map(self.share, shared)) if self.share else shared
        in_flight: deque[Future[Result]] = deque()
        for item in items:
            in_flight.append(self.executor.submit(function, *shared, item))
            if len(in_flight) > 2 * self.size:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()

    def start_ahead(self, module: str) -> None:
        """Have the processes start and import `module` now, while this one has other work."""
        if self.executor and not self.is_remote:
            for _ in range(self.size):
                self.executor.submit(_import, module)


def _import(module: str) -> None:
    import_module(module)


IN_PROCESS = Workers()


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def start_workers(jobs: int) -> Iterator[Workers]:
    """Processes start as they are needed, spawned as on Windows so that every platform runs the same code."""
    if jobs <= 1:
        yield IN_PROCESS
        return
    # Imported here, since small jobs have no workers.
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    has_models = gc.get_threshold()[0] <= _OBJECTS_BETWEEN_SWEEPS
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker, (has_models,))
    try:
        yield Workers(pool, jobs)
    except BrokenProcessPool as error:
        raise QelensError(
            "A worker process was killed, perhaps for lack of memory. Try fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def collect_garbage_seldom(*, has_models: bool = True) -> None:
    """For processes of qelens's own: their caches are large and hold no cycles, so sweeps are waste.

    Libraries for models may leave large arrays in a cycle, which cannot wait as long.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS * (1 if has_models else 20), 50, 100)
    # So is the interpreter's own sweep as it exits.
    atexit.register(gc.freeze)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a short burst of objects with no cycles, which would set off sweeps of a caller's whole heap."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_garbage_if_due() -> None:
    """For where cycles are known to hold much memory, as a parser's do."""
    if gc.isenabled() and gc.get_count()[0] > _OBJECTS_BETWEEN_SWEEPS:
        gc.collect(0)


def chunked(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def _prepare_worker(has_models: bool) -> None:
    # The parent knows whether there are models.
    collect_garbage_seldom(has_models=has_models)
    # Ctrl-C is the parent's to handle, and a killed parent must not leave workers behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
