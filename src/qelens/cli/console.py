"""What commands print. Notes and progress go to standard error, so that results can be piped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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
    with _drawing_bars() if sys.stderr.isatty() else nullcontext(_Log().update) as progress:
        yield progress


@contextmanager
def _drawing_bars() -> Iterator[Progress]:
    from rich import progress as bars
    from rich.console import Console

    tasks: dict[str, bars.TaskID] = {}
    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:

        def update(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                for finished in tasks.values():
                    display.update(finished, visible=False)
                tasks[stage] = display.add_task(printable(stage))
            display.update(tasks[stage], completed=done, total=total, visible=True)

        yield update


class _Log:
    def __init__(self) -> None:
        self._last_line = monotonic()
        # When each stage was first heard of, and how far it had come by then.
        self._starts: dict[str, tuple[float, int]] = {}

    def update(self, stage: str, done: int, total: int | None) -> None:
        now = monotonic()
        started, done_before = self._starts.setdefault(stage, (now, done))
        if now - self._last_line > _SECONDS_BETWEEN_LOG_LINES:
            self._last_line = now
            line = f"{stage}: {done:,} of {total:,}" if total else f"{stage}: {done:,}"
            if total and done_before < done < total:
                line += f", about {(now - started) * (total - done) / (done - done_before):.0f} s left"
            note(line)
