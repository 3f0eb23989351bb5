"""Options that several commands share are declared once, as the fields of a NamedTuple."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as typer needs it: with a parameter for each field of each NamedTuple that it takes."""
    own = signature(command).parameters
    groups = {name: own[name].annotation for name in own if hasattr(own[name].annotation, "_fields")}
    spread = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for name in own
        for parameter in (signature(groups[name]).parameters.values() if name in groups else [own[name]])
    ]

    def run(**values: Any) -> None:
        gathered = {name: group(*map(values.pop, group._fields)) for name, group in groups.items()}
        command(**values, **gathered)

    run.__doc__ = command.__doc__
    run.__signature__ = Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    return run
