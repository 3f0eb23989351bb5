"""What the reports of evaluate, calibrate and compare share: intervals as text, tables, and JSON."""

import math
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from rich.cells import cell_len

from qelens.files.output import replacing
from qelens.printable import printable, printable_json
from qelens.reports.outputs import STANDARD_OUTPUT
from qelens.stats.bootstrap import Interval


def with_interval(interval: Interval | None, form: str = ".3f") -> str:
    if interval is None or math.isnan(interval.value):
        return "-"
    return f"{interval.value:{form}} [{interval.low:{form}}, {interval.high:{form}}]"


def table_lines(rows: Iterable[Sequence[str]], text_columns: int = 1) -> list[str]:
    """Columns lined up with spaces, so that no figure is ever cut or wrapped. Numbers go to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column < text_columns else gap + cell

    return ["   ".join(padded(*entry) for entry in enumerate(row)).rstrip() for row in cells]


def write_json(path: Path, result: msgspec.Struct) -> None:
    content = msgspec.json.format(msgspec.json.encode(result)) + b"\n"
    if path == STANDARD_OUTPUT:
        sys.stdout.buffer.write(printable_json(content))
    else:
        with replacing(path) as scratch:
            scratch.write_bytes(content)
