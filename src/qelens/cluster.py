"""Workers on a Dask cluster, behind the same interface as those on this machine."""

import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any

from qelens.errors import QelensError, UsageError, needs_extra
from qelens.parallel import Workers, collect_garbage_seldom
from qelens.version import __version__

with needs_extra("cluster"):
    import distributed

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise UsageError(
            f"--cluster {address}: no Dask scheduler answers there ({error}). Run `dask scheduler`."
        ) from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        _check_workers(client, address)
        client.run(collect_garbage_seldom)

        def share(value: object) -> Any:
            # A task and not scattered data, so that the scheduler can make it again after a worker is lost.
            return client.submit(pickle.loads, pickle.dumps(value), pure=False)

        try:
            yield Workers(
                _OpaqueExecutor(client.get_executor(pure=False)), sum(client.nthreads().values()), share
            )
        except (CancelledError, distributed.KilledWorker) as error:
            raise QelensError(f"--cluster {address}: the cluster gave up on the work: {error}") from error


def _check_workers(client: "distributed.Client", address: str) -> None:
    try:
        client.wait_for_workers(1, _SECONDS_FOR_A_WORKER)
    except TimeoutError as error:
        raise UsageError(
            f"--cluster {address}: has no worker. Start one with `dask worker {address}`."
        ) from error

    # Defined here so that it travels by value, and a worker without qelens can answer too.
    def installed_version() -> str | None:
        from importlib import import_module, util

        return import_module("qelens").__version__ if util.find_spec("qelens") else None

    for worker, version in client.run(installed_version).items():
        if version != __version__:
            raise UsageError(
                f"--cluster {address}: the worker at {worker} has qelens {version or 'missing'}, and this is "
                f"{__version__}. Install the same version on every machine."
            )


class _OpaqueExecutor(Executor):
    """Hands Dask each task as bytes, since it would walk every segment of a chunk looking for other tasks."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        *shared, item = arguments
        return self._executor.submit(_call, pickle.dumps((function, item)), *shared)


def _call(task: bytes, *shared: object) -> Any:
    function, item = pickle.loads(task)
    return function(*shared, item)
