"""The `qelens` command: its subcommands, and how errors become exit statuses."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from qelens.cli.apply import apply
from qelens.cli.calibrate import calibrate
from qelens.cli.compare import compare
from qelens.cli.console import note, show
from qelens.cli.demo import demo
from qelens.cli.download import download
from qelens.cli.evaluate import evaluate
from qelens.cli.graph import (
    add,
    decisions,
    export,
    graph_import,
    lookup,
    pending,
    reject,
    resume,
    stats,
    undo,
)
from qelens.cli.graph_build import graph_build
from qelens.cli.groups import with_groups_spread
from qelens.cli.score import score
from qelens.cli.serve import serve
from qelens.cli.tag import tag
from qelens.cli.train_aligner import train_aligner
from qelens.cli.train_encoder import train_encoder
from qelens.cli.train_estimator import train_estimator
from qelens.cli.train_features import train_features
from qelens.cli.train_ner import train_ner
from qelens.errors import QelensError, UsageError
from qelens.parallel import collect_garbage_seldom
from qelens.version import __version__

_CLOSED_PIPE = 141
# Whoever repeats one of these expects both files to count. Other options are repeated to override.
_ONE_FILE_OPTIONS = ("glossary", "graph", "sources")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if option.name in _ONE_FILE_OPTIONS and given.count(option) > 1:
                raise UsageError(f"{option.opts[-1]} is given twice, but a run takes only one such file.")
        return super().parse_args(ctx, args)


app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_graph = typer.Typer(no_args_is_help=True, help="Build a term graph, and read or change what it holds.")
_train = typer.Typer(no_args_is_help=True, help="Train a model on your own data.")
_COMMANDS: dict[typer.Typer, list[Callable[..., None]]] = {
    app: [score, apply, compare, evaluate, calibrate, tag, serve, download, demo],
    _graph: [graph_build, graph_import, export, lookup, add, reject, resume, decisions, undo, pending, stats],
    _train: [train_features, train_estimator, train_ner, train_aligner, train_encoder],
}
for _group, _commands in _COMMANDS.items():
    for _command in _commands:
        _group.command(_command.__name__.rpartition("_")[2], cls=_Command)(with_groups_spread(_command))
app.add_typer(_graph, name="graph")
app.add_typer(_train, name="train")


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"qelens {__version__}")
        raise typer.Exit


@app.callback()
def _qelens(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Estimate the quality of machine translation with no reference, and see why."""


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise be in a code page that lacks most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="qelens")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            # Typer's own status for a closed pipe is 1, which here means that a gate failed.
            sys.exit(_CLOSED_PIPE)
        raise
    except QelensError as error:
        note(f"error: {error}")
        sys.exit(2)
    except OSError as error:
        note(
            f"error: {error.filename}: {error.strerror}."
            if error.filename
            else f"error: {error.strerror or error}."
        )
        sys.exit(2)
