"""Users' text made safe for a terminal: what it would obey is shown as an escape."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# JSON escapes the controls below the space by itself.
_CONTROL_IN_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


def printable(text: str) -> str:
    """`text` on one line."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable_json(encoded: bytes) -> bytes:
    """It decodes to the same value."""
    return _CONTROL_IN_JSON.sub(lambda match: rb"\u%04x" % match[0][-1], encoded)
