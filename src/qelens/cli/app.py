"""The `qelens` command: its subcommands, and how errors become exit statuses."""

import importlib
import io
import sys

import typer

from qelens.cli.graph import graph
from qelens.cli.graph_build import graph_build
from qelens.errors import QelensError
from qelens.parallel import collect_garbage_seldom

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
train = typer.Typer(no_args_is_help=True, help="Train a model on your own data.")

for _name in (
    "score compare evaluate calibrate tag serve download demo "
    "train_features train_estimator train_ner train_aligner train_encoder"
).split():
    try:
        _command = getattr(importlib.import_module(f"qelens.cli.{_name}"), _name)
    except Exception as _error:
        if getattr(_error, "name", "") != f"qelens.cli.{_name}":
            print(f"[{_name} does not import: {_error!r}]", file=sys.stderr)
        continue
    (train if _name.startswith("train_") else app).command(_name.removeprefix("train_"))(_command)
graph.command("build")(graph_build)
app.add_typer(graph, name="graph")
app.add_typer(train, name="train")


@app.callback()
def _qelens() -> None:
    """Estimate the quality of machine translation with no reference, and see why."""


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise be in a code page that lacks most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (QelensError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
