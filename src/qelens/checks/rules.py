"""The checks that need no graph and no model.

A rule is the module of its name, with `check(pair)`. If it has a struct `Options`, that is read from
`[rules.NAME]` in the settings, and it has `check(pair, options=...)`. `Options` may also be a dict of
structs, for tables that the user names.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, get_args, get_origin

import msgspec

from qelens.checks.pair import Pair
from qelens.errors import UsageError
from qelens.records import Finding, Kind

Check = Callable[[Pair], Iterable[Finding]]


class Rule(NamedTuple):
    kind: Kind
    # Packages whose data it reads, so that their versions are in the signature.
    packages: tuple[str, ...] = ()
    # It does nothing until the settings have its table.
    needs_options: bool = False
    # It guesses at what others can tell, so it runs last, where no alarm of its kind was raised.
    is_fallback: bool = False


RULES = {
    "number": Rule("number", ("babel", "unicode-rbnf")),
    "placeholder": Rule("placeholder"),
    "plural": Rule("plural", ("babel",)),
    "bare_variables": Rule("placeholder"),
    "markdown": Rule("placeholder"),
    "protected": Rule("placeholder"),
    "untranslated": Rule("untranslated"),
    "repetition": Rule("repetition"),
    "echo": Rule("repetition", ("babel",), is_fallback=True),
    "language": Rule("untranslated"),
    "length": Rule("length"),
    "spelling": Rule("spelling", needs_options=True),
    "custom": Rule("custom", needs_options=True),
    "script": Rule("untranslated", ("opencc",)),
    "measure": Rule("number"),
    "date": Rule("number"),
    "order": Rule("number"),
    "product_code": Rule("number"),
    "spacing": Rule("spacing"),
    "punctuation": Rule("punctuation"),
    "cut_off": Rule("omitted", is_fallback=True),
    "lost_sentence": Rule("omitted", is_fallback=True),
    "garbled": Rule("garbled", ("ftfy",)),
    "commentary": Rule("commentary"),
}


def load_rule(name: str, options: Mapping[str, Any] | None = None) -> Check:
    if name not in RULES:
        raise UsageError(f"[rules.{name}]: there is no such rule. Choose from: {', '.join(RULES)}.")
    module = import_module(f"qelens.checks.{name}")
    check: Check = module.check
    if not hasattr(module, "Options"):
        if options:
            raise UsageError(f"[rules.{name}]: this rule has no options. Remove the table.")
        return check
    if get_origin(module.Options) is not dict:
        return partial(module.check, options=_converted(f"rules.{name}", options or {}, module.Options))
    _, struct = get_args(module.Options)
    tables = {key: _converted(f"rules.{name}.{key}", table, struct) for key, table in (options or {}).items()}
    return partial(module.check, options=tables)


def _converted(table: str, options: object, struct: type[msgspec.Struct]) -> msgspec.Struct:
    try:
        return msgspec.convert(options, struct)
    except msgspec.ValidationError as error:
        choices = ", ".join(struct.__struct_fields__)
        raise UsageError(f"[{table}]: {error}. Its options are: {choices}.") from error
