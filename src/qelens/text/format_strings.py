"""Format strings, read as the runtime that a gettext flag names reads them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from qelens.records import Span

# When an apostrophe starts quoted text: in ICU before a special character, in Java always, in Flutter never.
Quoting = Literal["icu", "java", "none"]

QUOTING_BY_FLAG: dict[str, Quoting] = {
    "icu-message-format": "icu",
    "java-format": "java",
    "flutter-format": "none",
}


class Argument(NamedTuple):
    # Its name, or its position from 1.
    key: str | int
    # What the runtime takes it for, where the dialect says.
    type: str
    span: Span


class FormatError(Exception):
    """The runtime cannot read the text. The message is a sentence about `span`."""

    def __init__(self, span: Span, message: str) -> None:
        super().__init__(message)
        self.span = span


class Dialect(NamedTuple):
    # What its variables start with.
    sign: str
    read: Callable[[str], Iterator[Argument]]
    # Any value can be shown as a string.
    converts: bool = False
    # Readers put its flag on every string of a file, though only those with arguments are formatted.
    presumed: bool = False
    # Whether the runtime fails if it is not asked for this argument, given those that it is asked for.
    needs: Callable[[Argument, list[Argument]], bool] = lambda argument, used: False


_POSITION = r"(?:(?P<position>[1-9]\d{0,3})\$)?"
_NUMBER = r"(?:\*(?:[1-9]\d{0,3}\$)?|\d*+)"
_WIDTH = rf"(?P<width>{_NUMBER}(?:\.{_NUMBER})?)"
_DIGITS = r"\d*+(?:\.\d*+)?"
_C_SIZE = r"(?P<size>hh|ll|[hlLqjzZt])?"
_C = rf"{_POSITION}[-+ #0'I]*+{_WIDTH}{_C_SIZE}"
_C_TYPES = {"di": "integer", "ouxX": "unsigned integer", "eEfFgGaA": "decimal", "c": "character"}
_C_TYPES |= {"s": "string", "C": "wide character", "S": "wide string", "p": "pointer", "n": "counter"}
_C_SIZES = {"hh": "char", "h": "short", "l": "long", "j": "intmax_t", "t": "ptrdiff_t"}
_C_SIZES |= {"ll": "long long", "q": "long long", "L": "long long", "z": "size_t", "Z": "size_t"}
# Java refuses a flag or a precision that makes no sense for the conversion.
_JAVA = (
    rf"(?:(?P<again><)|{_POSITION})(?:[-+ 0,(]*+\d*+(?=d)|[-+ #0(]*+\d*+(?=[oxX])|-?\d*+(?=[cCtT%])"
    rf"|[-+ #0,(]*+\d*+(?:\.\d++)?(?=[eEfgGaA])|[-#]*+(?!0)\d*+(?:\.\d++)?(?=[sSbBhH])|(?=n))"
    r"(?P<conversion>[tT][A-Za-z]|[A-Za-z%])"
)


def _printf(
    pattern: str, types: dict[str, str], *, mixes: bool = False
) -> Callable[[str], Iterator[Argument]]:
    """`types` is by conversion, and empty if it takes no argument. `mixes` allows `%2$s` beside `%s`."""
    conversion = "" if "?P<conversion>" in pattern else "(?P<conversion>.)"
    by_letter = {letter: name for letters, name in types.items() for letter in letters} | {"%": ""}
    return partial(_read_printf, rf"(?a)%(?:{pattern}{conversion}| ?\S?)", by_letter, mixes)


def _read_printf(pattern: str, types: dict[str, str], mixes: bool, text: str) -> Iterator[Argument]:
    following = count(1)
    ways: set[str] = set()
    key: str | int = 0
    for match in re.finditer(pattern, text):
        parts, span = match.groupdict(""), _span(match)
        name = parts.get("name") or parts.get("braced")
        kind = "string" if parts.get("braced") else _type(parts, types)
        if kind is None or (not kind and len(span.text) > 2):
            raise FormatError(span, f"“{span.text}” is no valid placeholder. Write a percent sign as %%.")
        # A width of * takes an argument of its own.
        for position in re.findall(r"\*(\d*)", parts.get("width", "")):
            ways.add("numbered" if position else "unnumbered")
            yield Argument(int(position or next(following)), "integer", span)
        if kind:
            ways.add("named" if name else "numbered" if parts.get("position") else "unnumbered")
            if not parts.get("again"):
                key = name or int(parts.get("position") or next(following))
            yield Argument(key, kind, span)
        if len(ways) > 1 and not mixes:
            raise FormatError(span, f"At {span.text}, {' and '.join(sorted(ways))} placeholders are mixed.")


def _type(parts: dict[str, str], types: dict[str, str]) -> str | None:
    conversion, size = parts["conversion"], _C_SIZES.get(parts.get("size", ""))
    if conversion.startswith("<PRI"):
        return f"{types[conversion[4]]} ({conversion[5:-1].lower()})"
    kind = types.get(conversion[:1])
    if kind and size and "integer" in kind:
        return f"{kind} ({size})"
    if kind in ("string", "character") and size in ("long", "long long"):
        return f"wide {kind}"
    return "long decimal" if kind == "decimal" and size == "long long" else kind


def _read_braces(field: str, text: str) -> Iterator[Argument]:
    """Python's and .NET's: a brace that is no part of a field is doubled."""
    unnamed = count()
    ways = set()
    for match in re.finditer(rf"\{{\{{|\}}\}}|\{{{field}\}}|[{{}}]", text):
        span = _span(match)
        if match["name"] is not None:
            if not match["name"] or match["name"].isdecimal():
                ways.add(bool(match["name"]))
            if len(ways) > 1:
                raise FormatError(span, f"At {span.text}, numbered and unnumbered placeholders are mixed.")
            yield Argument(match["name"] or str(next(unnamed)), match["format"], span)
        elif len(span.text) == 1:
            raise FormatError(
                span, f"This {span.text} is no part of a valid placeholder. Remove or double it."
            )


def _read_plain(pattern: str, text: str) -> Iterator[Argument]:
    """Variables that have a name and no type. A match with no name is a fault."""
    for match in re.finditer(pattern, text, re.ASCII):
        if match.lastgroup is None:
            raise FormatError(_span(match), f"“{match[0]}” is no valid placeholder.")
        yield Argument(match[match.lastgroup], "", _span(match))


def _span(match: re.Match[str]) -> Span:
    return Span(*match.span(), match[0])


def _precedes_another(argument: Argument, used: list[Argument]) -> bool:
    """C finds an argument by stepping over those before it, so it must know their types."""
    return any(int(other.key) > int(argument.key) for other in used)


def _is_unnamed(argument: Argument, used: list[Argument]) -> bool:
    return isinstance(argument.key, int)


_INTEGER_MACRO = r"<PRI[diouxX](?:(?:LEAST|FAST)?(?:8|16|32|64)|MAX|PTR)>"
_SCRIPT_TYPES = {"eEfFgG": "decimal", "c": "character", "s": "string"}
_QT = Dialect("%", partial(_read_plain, r"%L?(?P<number>\d\d?|n)"), presumed=True)
_KDE = Dialect("%", partial(_read_plain, r"%(?P<number>[1-9]\d*+)"))

DIALECTS = {
    "c-format": Dialect(
        "%",
        _printf(rf"{_C}(?P<conversion>{_INTEGER_MACRO}|.)", _C_TYPES | {"m": ""}),
        needs=_precedes_another,
    ),
    "objc-format": Dialect(
        "%",
        _printf(
            rf"{_POSITION}(?:#@(?=(?P<name>\w++)@)\w++|[-+ #0']*+{_WIDTH}{_C_SIZE})",
            _C_TYPES | {"@": "object", "D": "integer", "UO": "unsigned integer"},
            mixes=True,
        ),
        presumed=True,
    ),
    "python-format": Dialect(
        "%",
        _printf(
            r"(?:\((?P<name>[^()]++)\))?[-+ #0]*+(?P<width>(?:\*|\d*+)(?:\.(?:\*|\d*+))?)[hlL]?",
            _SCRIPT_TYPES
            | {"diouxX": "integer", "r": "string", "a": "string (ASCII)", "F": "decimal (capitals)"},
        ),
        converts=True,
        needs=_is_unnamed,
    ),
    "java-printf-format": Dialect(
        "%",
        _printf(
            _JAVA,
            {
                "doxX": "integer",
                "eEfgGaA": "decimal",
                "cC": "character",
                "sSbBhH": "string",
                "tT": "date",
                "n": "",
            },
            mixes=True,
        ),
        converts=True,
        presumed=True,
    ),
    "javascript-format": Dialect(
        "%",
        _printf(
            rf"(?:\((?P<name>[^()]++)\)|{_POSITION})[-+ 0I]*+{_DIGITS}",
            {"bdoxX": "integer", "f": "decimal", "c": "character", "s": "string", "j": "JSON value"},
        ),
        converts=True,
    ),
    "php-format": Dialect(
        "%",
        _printf(rf"{_POSITION}(?:[-+ 0]|'.)*+{_DIGITS}l?", _SCRIPT_TYPES | {"bduoxX": "integer"}, mixes=True),
        converts=True,
    ),
    "ruby-format": Dialect(
        "%",
        _printf(
            rf"(?:<(?P<name>\w++)>|{_POSITION})[-+ #0]*+{_WIDTH}(?P<conversion>\{{(?P<braced>\w++)\}}|.)",
            _SCRIPT_TYPES | {"diuoxXbB": "integer", "aA": "decimal", "p": "inspected value"},
        ),
        converts=True,
    ),
    "perl-format": Dialect("%", _printf(_C, _C_TYPES | {"b": "unsigned integer"}, mixes=True), converts=True),
    "awk-format": Dialect("%", _printf(rf"{_POSITION}[-+ #0]*+{_WIDTH}", _C_TYPES), converts=True),
    "tcl-format": Dialect("%", _printf(_C, _C_TYPES), converts=True),
    "lua-format": Dialect(
        "%",
        _printf(rf"[-+ #0]*+{_DIGITS}", _C_TYPES | {"iouxX": "integer", "q": "quoted string"}),
        converts=True,
    ),
    "python-brace-format": Dialect(
        "{",
        partial(
            _read_braces, r"(?P<name>[\w.\[\]-]*+)(?P<format>(?:![rsa])?(?::(?:[^{}]|\{\w*+\}){0,40}+)?)"
        ),
    ),
    "csharp-format": Dialect(
        "{", partial(_read_braces, r"(?P<name>\d++)(?:, ?-?\d++)?(?::[^{}]*+)?(?P<format>)"), presumed=True
    ),
    "perl-brace-format": Dialect("{", partial(_read_plain, r"\{(?P<name>[A-Za-z_]\w*+)\}")),
    "sh-format": Dialect(
        "$", partial(_read_plain, r"\$(?:(?P<name>[A-Za-z_]\w*+)|\{(?P<braced>[A-Za-z_]\w*+)\}|\S?)")
    ),
    "qt-format": _QT,
    "qt-plural-format": _QT,
    "kde-format": _KDE,
    "kde-kuit-format": _KDE,
}
# Weblate's spelling.
DIALECTS["c-sharp-format"] = DIALECTS["csharp-format"]
