"""The `qelens` command: its subcommands, and how errors become exit statuses."""

import io
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from qelens.cli.console import note, show
from qelens.cli.groups import with_groups_spread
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


_GROUPS = {
    "graph": "Build a term graph, and read or change what it holds.",
    "train": "Train a model on your own data.",
}
# Each command's words, with its module in this package and its function there.
_COMMANDS: dict[tuple[str, ...], tuple[str, str]] = {
    **{
        (name,): (name, name)
        for name in "score apply compare evaluate calibrate tag serve download demo".split()
    },
    ("graph", "build"): ("graph_build", "graph_build"),
    ("graph", "import"): ("graph", "graph_import"),
    **{
        ("graph", name): ("graph", name)
        for name in "export lookup add reject resume decisions undo pending stats".split()
    },
    **{("train", name): (f"train_{name}",) * 2 for name in "features estimator ner aligner encoder".split()},
}


def make_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """With only the command that `arguments` start with, if they do: preparing the others takes time."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_qelens)
    groups = {name: typer.Typer(no_args_is_help=True, help=about) for name, about in _GROUPS.items()}
    for words in [words for words in _COMMANDS if words == tuple(arguments[: len(words)])] or _COMMANDS:
        module, function = _COMMANDS[words]
        command = getattr(import_module(f"qelens.cli.{module}"), function)
        groups.get(words[0], app).command(words[-1], cls=_Command)(with_groups_spread(command))
    for name, group in groups.items():
        app.add_typer(group, name=name)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        show(f"qelens {__version__}")
        raise typer.Exit


def _qelens(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Estimate the quality of machine translation with no reference, and see why."""


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finaliser, as one does that comes during a garbage collection."""
    if lost.exc_type is KeyboardInterrupt:
        # Late enough that it cannot land in this hook too, even on a busy machine.
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    else:
        sys.__unraisablehook__(lost)


def main() -> None:
    collect_garbage_seldom()
    sys.unraisablehook = _repeat_lost_interrupt
    for stream in (sys.stdout, sys.stderr):
        # Redirected output on Windows would otherwise be in a code page that lacks most scripts.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        make_app(sys.argv[1:])(prog_name="qelens")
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
