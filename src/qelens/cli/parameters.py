"""A function's annotated parameters as a Click command.

Options that several commands share are declared once, as the fields of a NamedTuple.
"""

from collections import defaultdict
from collections.abc import Callable
from inspect import Parameter, signature
from math import isnan
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

import click

from qelens.errors import UsageError

# Whoever repeats one of these expects both files to count. Other options are repeated to override.
_ONE_FILE_OPTIONS = ("glossary", "graph", "sources")


class Option:
    """`panel` is its heading in the help. `details` go to Click."""

    def __init__(
        self,
        *names: str,
        help: str,
        panel: str = "Options",
        min: int | None = None,
        max: int | None = None,
        **details: Any,
    ) -> None:
        self.names, self.help, self.panel, self.limits, self.details = names, help, panel, (min, max), details


class Argument(Option):
    def __init__(self, *, help: str, **details: Any) -> None:
        super().__init__(help=help, panel="Arguments", **details)


class Command(click.Command):
    def __init__(self, name: str, function: Callable[..., None]) -> None:
        own = signature(function).parameters
        groups = {key: own[key].annotation for key in own if hasattr(own[key].annotation, "_fields")}
        spread = [
            parameter
            for key in own
            for parameter in (signature(groups[key]).parameters.values() if key in groups else [own[key]])
        ]
        self._declared: dict[str | None, Option] = {p.name: p.annotation.__metadata__[0] for p in spread}

        def run(**given: Any) -> None:
            values = {key: list(got) or None if isinstance(got, tuple) else got for key, got in given.items()}
            gathered = {key: group(*map(values.pop, group._fields)) for key, group in groups.items()}
            function(**values, **gathered)

        super().__init__(name, callback=run, params=list(map(_for_click, spread)), help=function.__doc__)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if option.name in _ONE_FILE_OPTIONS and given.count(option) > 1:
                raise UsageError(f"{option.opts[-1]} is given twice, but a run takes only one such file.")
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        panels: dict[str, list[tuple[str, str]]] = defaultdict(list, Arguments=[], Options=[])
        for parameter in self.get_params(ctx):
            declared = self._declared.get(parameter.name, Option(help=""))
            row = None if isinstance(declared, Argument) else parameter.get_help_record(ctx)
            panels[declared.panel].append(row or (parameter.make_metavar(ctx), declared.help))
        for panel, rows in panels.items():
            if rows:
                with formatter.section(panel):
                    formatter.write_dl(rows)


def _for_click(parameter: Parameter) -> click.Parameter:
    kind, declared = get_args(parameter.annotation)
    kind = get_args(kind)[0] if get_origin(kind) in (Union, UnionType) else kind
    is_list = get_origin(kind) is list
    details = {"type": _type_of(get_args(kind)[0] if is_list else kind, declared), **declared.details}
    details["required"] = parameter.default is Parameter.empty
    if parameter.default not in (Parameter.empty, None):
        details["default"] = parameter.default
    if kind is float:
        details["callback"] = _refuse_nan
    if isinstance(declared, Argument):
        return click.Argument([parameter.name], nargs=-1 if is_list else 1, **details)
    names = declared.names or [f"--{parameter.name.replace('_', '-')}"]
    details = {"show_default": True, "show_envvar": True, **details}
    return click.Option(
        [*names, parameter.name], help=declared.help, multiple=is_list, is_flag=kind is bool, **details
    )


def _type_of(kind: Any, declared: Option) -> Any:
    if get_origin(kind) is Literal:
        return click.Choice(get_args(kind), case_sensitive=False)
    if declared.limits != (None, None):
        return (click.IntRange if kind is int else click.FloatRange)(*declared.limits)
    return click.Path(path_type=Path) if kind is Path else kind


def _refuse_nan(_context: click.Context, _parameter: click.Parameter, number: float | None) -> float | None:
    """It is inside every range, and a gate would never fail by it."""
    if number is not None and isnan(number):
        raise click.BadParameter("nan is not a number.")
    return number
