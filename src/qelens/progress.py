"""How long work tells its caller how far it is. The library itself never prints."""

from collections.abc import Callable

# Called with the name of the stage, the steps done, and the steps in all if that is known.
Progress = Callable[[str, int, int | None], None]


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default: tell nobody."""
