"""The options that say where the work runs."""

from contextlib import AbstractContextManager
from typing import Annotated

from qelens.cli.parameters import Option
from qelens.errors import UsageError
from qelens.parallel import Workers, available_cores, start_workers

Jobs = Annotated[int | None, Option(min=1, help="Worker processes.", show_default="as many as gain time")]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler to run on, such as tcp://host:8786.")
]


def open_workers(
    jobs: int | None, cluster: str | None, gains: bool = True
) -> AbstractContextManager[Workers]:
    """With neither option given, there is a worker on each core if the work `gains` by it."""
    if cluster is None:
        return start_workers(jobs or (available_cores() if gains else 1))
    if jobs:
        raise UsageError("Give --jobs or --cluster, not both.")
    from qelens.cluster import connect

    return connect(cluster)
