"""From a graph file to its terms, for the command line and for Python."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from os import PathLike
from pathlib import Path

from qelens.errors import UsageError
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.text.languages import normalise_tag


@contextmanager
def open_terms(
    path: str | PathLike[str],
    source_lang: str | None = None,
    target_lang: str | None = None,
    *,
    create: bool = False,
    atomic: bool = False,
) -> Iterator[Terminology]:
    """One pair of a graph file. With `create` and both languages, what is missing is made.

    With `atomic`, all that the block does is stored at its end, or none of it.
    """
    new = (
        (normalise_tag(source_lang), normalise_tag(target_lang))
        if create and source_lang and target_lang
        else None
    )
    if create and not new and not Path(path).exists():
        raise UsageError(f"{path}: a new graph needs its languages. Give --source-lang and --target-lang.")
    with Graph(Path(path), create=bool(new)) as graph, graph.writing() if atomic else nullcontext():
        yield Terminology(graph, new or graph.require_pair(source_lang, target_lang), create=bool(new))


def undo(graph: Graph, decision: int) -> bool:
    """Take back a decision on any of the graph's pairs."""
    return any(Terminology(graph, pair).undo(decision) for pair in graph.pairs)
