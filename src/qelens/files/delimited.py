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
from qelens.files.reading import MAX_LINE, InputFile
from qelens.lazy import lazy_pattern

Cells = tuple[int, list[str]]
# How well a row would serve as the header. 0 is not at all.
HeaderTest = Callable[[Sequence[str]], int]

_TOP_LINES = 50
_SAMPLE_LINES = 2000
# Counting apostrophes in makes the guard reversible.
_FORMULA = lazy_pattern(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")
_QUOTED_CELL = lazy_pattern(r'"(?:[^"]++|"")*+"')

_BREAKS = lazy_pattern(r"\r\n|[\t-\r\x1c-\x1e\x85\u2028\u2029]")
# With no byte order mark, which every other table of qelens has.
_CORPUS_START = b"source\ttranslation\tsource_lang\ttarget_lang\tfile\t"

# The default of 131,072 characters would refuse a whole file for one long cell.
csv.field_size_limit(MAX_LINE)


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


@contextmanager
def writing_corpus(path: Path, header: Sequence[str]) -> Iterator[Callable[[Iterable[object]], None]]:
    """As `writing_table`, for `cut` and for trainers: a row is a line, and nothing is added to a text."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:

        def write_row(cells: Iterable[object]) -> None:
            file.write(
                "\t".join(["" if cell is None else _BREAKS.sub(" ", str(cell)) for cell in cells]) + "\n"
            )

        write_row(header)
        yield write_row


def is_corpus(file: InputFile) -> bool:
    return file.head.startswith(_CORPUS_START)


def table_encoding(file: InputFile) -> str:
    return file.encoding(() if all(file.options.languages) else _header_languages(file.head))


def read_delimited(file: InputFile, is_header: HeaderTest) -> Iterator[Cells]:
    """Each row with the line that it starts on."""
    lines = file.lines(table_encoding(file), any_line_end=True)
    top = list(islice(lines, _TOP_LINES))
    if top and (hint := re.fullmatch(r'"?sep=(.)"?\s*', top[0], re.IGNORECASE)):
        separator, top[0] = hint[1], "\n"
    else:
        separator = _separator(top, "," if file.suffix == ".csv" else "\t", is_header)
    spaced = all(f"{separator} " in line for line in top if separator in line) and separator != "\t"
    lines = chain(top, lines)
    above = ""
    # Whether quote marks are quoting or text is decided where the first one appears.
    for number, line in enumerate(lines, 1):
        if '"' in line or spaced:
            sample = [line, *islice(lines, _SAMPLE_LINES)]
            lines = chain(sample, lines)
            if not is_corpus(file) and _uses_quoting(sample, separator, above):
                yield from _quoted_rows(file, lines, separator, number, spaced=spaced)
            else:
                yield from enumerate((line.removesuffix("\n").split(separator) for line in lines), number)
            return
        above = line if separator in line else above
        yield number, line.removesuffix("\n").split(separator)


def _header_languages(head: bytes) -> list[str]:
    top = head[:1000].decode("ascii", "replace").splitlines()[:5]
    named = ({language_of(cell) for cell in re.split(r'[\t,;|"]', line)} - {None} for line in top)
    return next((sorted(filter(None, tags)) for tags in named if len(tags) > 1), [])


def _separator(top: list[str], usual: str, is_header: HeaderTest) -> str:
    """The one that yields a header, else the one that cuts the most lines into the same number of cells."""
    rows = {separator: list(csv.reader(top, delimiter=separator)) for separator in ",;|"}
    # Tab-separated text is often unquoted, and one stray quote mark would swallow the other lines.
    rows["\t"] = [[cell.strip('"\n') for cell in line.split("\t")] for line in top]

    def regularity(separator: str) -> tuple[int, bool]:
        widths = Counter(len(row) for row in rows[separator] if len(row) > 1)
        return max(widths.values(), default=0), separator == usual

    ranked = sorted(rows, key=regularity, reverse=True)
    return next((separator for separator in ranked if any(map(is_header, rows[separator][:5]))), ranked[0])


def _uses_quoting(sample: list[str], separator: str, above: str) -> bool:
    """`above` is the last row before the sample, if there is one."""
    widths = {line.count(separator) + 1 for line in [above, *sample] if line.strip()}
    if len(widths) > 1 and separator != "\t":
        return True
    try:
        rows = list(csv.reader(sample, delimiter=separator, strict=True))
    except csv.Error as error:
        # A quote that is never closed means a file cut short, unless the rows are whole without quoting.
        return "end of data" in str(error) and (separator != "\t" or len(widths) > 1)
    if separator != "\t" or len(widths) > 1 or not above:
        return True
    if len(rows) < len(sample) or {len(row) for row in rows if any(row)} != widths:
        return False
    # A program that quotes does so for a reason, and leaves no bare quote mark in another cell.
    cells = [cell for line in sample for cell in line.rstrip("\n").split("\t") if '"' in cell]
    return all(_QUOTED_CELL.fullmatch(cell) and re.search(r'[",;]', cell[1:-1]) for cell in cells)


def _quoted_rows(
    file: InputFile, lines: Iterator[str], separator: str, first: int, *, spaced: bool
) -> Iterator[Cells]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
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
