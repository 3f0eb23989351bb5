"""CSV and TSV: finding the separator and the quoting, and writing cells that cannot run as formulas."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

from qelens.files.headings import language_of
from qelens.files.output import replacing
from qelens.files.reading import InputFile

Cells = tuple[int, list[str]]

_SEPARATORS = "\t,;|"
_SAMPLE_LINES = 2000
_MAX_CELL = 20_000_000
# Counting apostrophes in makes the guard reversible.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_QUOTED_CELL = re.compile(r'"(?:[^"]++|"")*+"')


def guard_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


@contextmanager
def writing_table(path: Path, header: Sequence[str]) -> Iterator[Callable[[Iterable[object]], None]]:
    """Yield a function that writes one row: tab-separated if `path` ends in .tsv, else comma-separated."""
    # Excel reads a file with no BOM in the local code page.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, "excel-tab" if path.suffix.lower() == ".tsv" else "excel")

        def write_row(cells: Iterable[object]) -> None:
            writer.writerow([guard_formula(cell) if isinstance(cell, str) else cell for cell in cells])

        write_row(header)
        yield write_row


def read_delimited(file: InputFile) -> Iterator[Cells]:
    """Each row with the line that it starts on."""
    lines = file.lines(file.encoding(_header_languages(file.head)), any_line_end=True)
    sample = list(islice(lines, 50))
    if sample and (hint := re.fullmatch(r'"?sep=(.)"?\s*', sample[0], re.IGNORECASE)):
        separator, sample[0] = hint[1], "\n"
    else:
        separator = _separator(sample, "," if file.suffix == ".csv" else "\t")
    lines = chain(sample, lines)
    number = 0
    # Whether quote marks are quoting or text is decided where the first one appears.
    for number, line in enumerate(lines, 1):
        if '"' in line:
            sample = [line, *islice(lines, _SAMPLE_LINES)]
            break
        yield number, line.removesuffix("\n").split(separator)
    else:
        return
    if _uses_quoting(sample, separator, at_top=number == 1):
        yield from _quoted_rows(file, chain(sample, lines), separator, number)
    else:
        for later, line in enumerate(chain(sample, lines), number):
            yield later, line.removesuffix("\n").split(separator)


def _header_languages(head: bytes) -> list[str]:
    top = head[:1000].decode("ascii", "replace").splitlines()[:5]
    named = ({language_of(cell) for cell in re.split(r'[\t,;|"]', line)} - {None} for line in top)
    return next((sorted(filter(None, tags)) for tags in named if len(tags) > 1), [])


def _separator(sample: list[str], usual: str) -> str:
    """The one that cuts the most lines into the same number of cells."""

    def regularity(separator: str) -> tuple[int, bool]:
        rows = csv.reader(sample, delimiter=separator, quoting=csv.QUOTE_NONE if separator == "\t" else 0)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0), separator == usual

    csv.field_size_limit(_MAX_CELL)
    return max(_SEPARATORS, key=regularity)


def _uses_quoting(sample: list[str], separator: str, *, at_top: bool) -> bool:
    widths = {line.count(separator) for line in sample if line.strip()}
    try:
        rows = list(csv.reader(sample, delimiter=separator, strict=True))
    except csv.Error as error:
        if "end of data" in str(error):
            return separator != "\t" or len(widths) > 1
        return separator != "\t" and len(widths) > 1
    if separator != "\t" or len(widths) > 1 or at_top:
        return True
    if len(rows) < len(sample) or {len(row) - 1 for row in rows if row} != widths:
        return False
    # A program that quotes does so for a reason, and leaves no bare quote mark in another cell.
    cells = [cell for line in sample for cell in line.rstrip("\n").split("\t") if '"' in cell]
    return all(_QUOTED_CELL.fullmatch(cell) and re.search(r'[",;]', cell[1:-1]) for cell in cells)


def _quoted_rows(file: InputFile, lines: Iterator[str], separator: str, first: int) -> Iterator[Cells]:
    reader = csv.reader(lines, delimiter=separator, strict=True)
    number = first
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        problem = (
            f"a quoted cell is not closed properly ({error}). Close it, and double any quote mark in it."
        )
        raise file.error(problem, number) from error
