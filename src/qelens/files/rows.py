"""JSON Lines, CSV, TSV and workbooks as rows of named fields."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from qelens.files.delimited import Cells, HeaderTest, is_corpus, read_delimited, unguard_formula
from qelens.files.reading import TOO_DEEP, InputFile
from qelens.files.syntax import ascii_start, syntax_of
from qelens.lazy import lazy_pattern

Row = tuple[int, dict[str, Any]]

_TITLE_ROWS = 20
_JSON_TOKEN = lazy_pattern(r'"(?:[^"\\]++|\\.)*+"|[{}\n]')
_ESCAPED_SURROGATE = lazy_pattern(r"\\u[dD][89a-fA-F]")
_MOST_TOTALS = 4
_BLOCK = 32
_TOTAL = lazy_pattern(
    r"(?:(?:grand )?totals?|sum|summe|gesamt|average|avg|mean|median|mittelwert|durchschnitt|"
    r"moyenne|合计|总计|平均)\W*",
    re.IGNORECASE,
)
_FIGURE = lazy_pattern(r"[-−+]?\d[\d.,'\s]*%?")
# Tables that qelens wrote. In any other, an apostrophe before a sign is the user's own text.
_GUARDED_TABLES = ({"rank", "origin"}, {"term_score", "verdict"})


class Table(NamedTuple):
    """Rows that share their columns. A row shorter than the header lacks the last fields."""

    sheet: str | None
    columns: list[str]
    header_line: int | None
    rows: Iterator[Row]
    # False for JSON, where every row is meant and none is a total or a remark.
    is_grid: bool = True


def read_tables(
    file: InputFile, is_header: HeaderTest = lambda _: False, *, header_optional: bool = False
) -> Iterator[Table]:
    """One table, or one for each sheet.

    The header is the first row that `is_header` ranks highest. Where it accepts none,
    the table starts at the first row with two cells. That row is the
    header, unless `header_optional`: then the columns are numbered.
    """
    sheets: Iterable[tuple[str | None, Iterator[Cells]]]
    match syntax_of(file):
        case "json" | "parquet" as syntax:
            rows = _json_rows(file) if syntax == "json" else _parquet_rows(file)
            if first := next(rows, None):
                yield Table(None, list(first[1]), first[0], chain([first], rows), is_grid=False)
            return
        case "delimited":
            sheets = [(None, read_delimited(file, is_header))]
        case "workbook":
            from qelens.files.workbooks import read_sheets

            sheets = read_sheets(file)
        case _:
            raise file.error("has no rows and columns. Give JSON Lines, CSV, TSV, xlsx or Parquet.")
    for sheet, cells in sheets:
        top = list(islice((row for row in cells if any(map(str.strip, row[1]))), _TITLE_ROWS))
        if not top:
            continue
        ranks = list(map(is_header, _without_constants([row for _, row in top])))
        accepted = ranks.index(max(ranks)) if any(ranks) else None
        wide = (index for index, (_, row) in enumerate(top) if sum(map(bool, row)) > 1)
        if start := next(wide, 0) if accepted is None else accepted:
            file.passed_over["rows above the table"] += start
        if accepted is None and header_optional:
            columns = _unique_names([""] * max(len(row) for _, row in top))
            yield Table(sheet, columns, None, _named(file, columns, chain(top[start:], cells)))
        else:
            columns = _unique_names(top[start][1])
            is_ours = any(marks.issubset(columns) for marks in _GUARDED_TABLES)
            guarded = is_ours and not sheet and not is_corpus(file)
            named = _named(file, columns, chain(top[start + 1 :], cells), guarded=guarded)
            yield Table(sheet, columns, top[start][0], chain.from_iterable(_without_totals(file, named)))


def _without_constants(rows: list[list[str]]) -> Iterator[list[str]]:
    """What fills its column, as `en` does under `source_lang`, is a value and no heading."""
    counts = Counter(cell for row in rows for cell in enumerate(row))
    for row in rows:
        yield [cell for at, cell in enumerate(row) if counts[at, cell] < max(2, len(rows) - 1)]


def parse_json(file: InputFile, text: str, line: int = 1, pairs: Callable[[Any], Any] | None = None) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=pairs)
        if "\\" in text and _ESCAPED_SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode("utf-8")
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON ({error.msg}, column {error.colno}). Repair or remove it."
        raise file.error(problem, line + error.lineno - 1) from error
    except RecursionError as error:
        raise file.error(TOO_DEEP, line) from error
    except ValueError as error:
        raise file.error(f"holds JSON that cannot be used ({error}). Repair or remove it.", line) from error
    return value


def json_tokens(text: str) -> Iterator[tuple[int, str]]:
    """Each string and brace with its line, which the parser does not keep."""
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        if match[0] == "\n":
            line += 1
        else:
            yield line, match[0]


def is_json_array(file: InputFile) -> bool:
    return bool(re.match(r"\[\s*\{", ascii_start(file)))


def _json_rows(file: InputFile) -> Iterator[Row]:
    values: Iterator[tuple[int, Any]]
    if is_json_array(file):
        file.refuse_if_too_big()
        text = "".join(file.lines())
        values = zip(chain(_object_lines(text), repeat(1)), parse_json(file, text), strict=False)
    else:
        lines = ((number, line.rstrip()) for number, line in enumerate(file.lines(), 1))
        values = ((number, parse_json(file, line, number)) for number, line in lines if line)
    for number, value in values:
        if not isinstance(value, dict):
            raise file.error(
                'each row must be an object, such as {"source": ..., "translation": ...}.', number
            )
        yield number, value


def _parquet_rows(file: InputFile) -> Iterator[Row]:
    from qelens.files.parquet import parquet_rows

    return parquet_rows(file)


def _object_lines(text: str) -> Iterator[int]:
    """The line on which each object of an array starts."""
    depth = 0
    for line, token in json_tokens(text):
        depth += (token == "{") - (token == "}")
        if token == "{" and depth == 1:
            yield line


def repeats_of(column: str, columns: Iterable[str]) -> list[str]:
    """The column, and those that had the same heading."""
    return [name for name in columns if name == column or name.startswith(f"{column} (column ")]


def heading_of(column: str) -> str:
    """As the file has it, without the number that tells repeated headings apart."""
    return re.sub(r" \(column \d+\)$", "", column)


def _without_totals(file: InputFile, rows: Iterator[Row]) -> Iterator[list[Row]]:
    """In blocks. A table may end in rows that hold a word such as `Total` and otherwise only figures."""
    last: list[Row] = []
    while block := list(islice(rows, _BLOCK)):
        last += block
        yield last[:-_MOST_TOTALS]
        del last[:-_MOST_TOTALS]
    while last:
        label, *figures = filter(None, map(str.strip, last[-1][1].values()))
        if not (figures and _TOTAL.fullmatch(label) and all(map(_FIGURE.fullmatch, figures))):
            break
        last.pop()
        file.passed_over["rows of totals"] += 1
    yield last


def _unique_names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column {number}"
        names[f"{name} (column {number})" if name in names else name] = None
    return list(names)


def _named(
    file: InputFile, columns: list[str], rows: Iterator[Cells], *, guarded: bool = False
) -> Iterator[Row]:
    width = len(columns)
    for line, cells in rows:
        if not (cells and cells[0].strip()) and not any(map(str.strip, cells)):
            continue
        if len(cells) > width and any(map(str.strip, cells[width:])):
            problem = (
                f"has {len(cells)} cells, but the header has {width}. Quote a cell that holds the separator."
            )
            raise file.error(problem, line)
        yield line, dict(zip(columns, map(unguard_formula, cells) if guarded else cells, strict=False))
