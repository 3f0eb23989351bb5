"""The `qelens` command: its subcommands, and how errors become exit statuses."""

import atexit
import io
import os
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

import click

from qelens.cli.console import note
from qelens.cli.parameters import Command
from qelens.errors import QelensError
from qelens.parallel import collect_garbage_seldom
from qelens.printable import printable_lines
from qelens.version import __version__

_INTERRUPTED, _CLOSED_PIPE = 130, 141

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


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # It may quote an argument.
            message = printable_lines(error.format_message())
            raise (
                error if message == error.format_message() else click.UsageError(message, error.ctx)
            ) from None
        # Click's own status for these two is 1, which here means that a gate failed.
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:
            # Python flushes both once more as it exits.
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            sys.exit(_CLOSED_PIPE)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Click would sort them, and cut each description short."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.help or "") for name, command in self.commands.items()])


def make_app(arguments: Sequence[str] = ()) -> click.Group:
    """With only the command that `arguments` start with, if they do: preparing the others takes time."""
    app = _Group(help="Estimate the quality of machine translation with no reference, and see why.")
    click.version_option(__version__, message="qelens %(version)s")(app)
    groups = {name: _Group(name, help=about) for name, about in _GROUPS.items()}
    for words in [words for words in _COMMANDS if words == tuple(arguments[: len(words)])] or _COMMANDS:
        module, function = _COMMANDS[words]
        command = Command(words[-1], getattr(import_module(f"qelens.cli.{module}"), function))
        groups.get(words[0], app).add_command(command)
    for group in groups.values():
        app.add_command(group)
    return app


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
        make_app(sys.argv[1:])(prog_name="qelens", max_content_width=120)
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


def run() -> None:
    """`main` as a process. It ends without freeing its caches object by object, which takes a while."""
    status: list[int] = []

    def leave() -> None:
        if status:
            with suppress(OSError, ValueError):
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(*status)

    # The first to be registered runs last, after every other handler.
    atexit.register(leave)
    try:
        main()
    except SystemExit as ending:
        status += [ending.code] if isinstance(ending.code, int) else []
        raise
