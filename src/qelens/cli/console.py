"""What commands print. Notes and progress go to standard error, so that results can be piped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from qelens.printable import printable, printable_lines
from qelens.progress import Progress

_SECONDS_BETWEEN_LOG_LINES = 15


def show(result: str) -> None:
    print(printable_lines(result), flush=True)


def note(message: str) -> None:
    print(printable_lines(message), file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar with the time left on a terminal; an occasional plain line in a log."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    tasks: dict[str, bars.TaskID] = {}
    last_logged = monotonic()
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as display:

        def update(stage: str, done: int, total: int | None) -> None:
            nonlocal last_logged
            if stage not in tasks:
                for finished in tasks.values():
                    display.update(finished, visible=False)
                tasks[stage] = display.add_task(printable(stage))
            display.update(tasks[stage], completed=done, total=total, visible=True)
            if display.disable and monotonic() - last_logged > _SECONDS_BETWEEN_LOG_LINES:
                last_logged = monotonic()
                left = display.tasks[tasks[stage]].time_remaining
                count = f"{done:,} of {total:,}" if total else f"{done:,}"
                note(f"{stage}: {count}" + (f", about {left:.0f} s left" if left else ""))

        yield update
