"""Tables and JSON Lines. A segment's address is its row, in the column of its translation."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from qelens.files.columns import header_rank
from qelens.files.delimited import guard_formula, table_encoding
from qelens.files.formats.document import Document, Edit, Lines, Slot, Unwritable, text_document
from qelens.files.formats.json_text import json_strings, replace_string
from qelens.files.reading import InputFile
from qelens.files.rows import Table, is_json_array, read_tables
from qelens.files.syntax import syntax_of
from qelens.files.table_jobs import read_table_job as read
from qelens.files.table_jobs import segments_of, usable_tables
from qelens.records import Segment

__all__ = ["open_document", "read"]

_QUOTED = re.compile(r' *"((?:[^"]++|"")*+)"')


class _Cell(NamedTuple):
    segment: Segment
    table: Table
    column: str
    # Among the rows of its table, from 0.
    row: int

    @property
    def line(self) -> int:
        return self.segment.line or 1


def open_document(file: InputFile) -> Document:
    cells = list(_cells(file))
    match syntax_of(file):
        case "json":
            return text_document(file, file.encoding(), partial(_json_slots, file, cells))
        case "delimited":
            return text_document(file, table_encoding(file), partial(_delimited_slots, cells))
        case "workbook":
            from qelens.files.formats.workbook_cells import WorkbookCells

            book = WorkbookCells(file)
            places = [
                (cell.table.sheet or "", cell.line, cell.table.columns.index(cell.column)) for cell in cells
            ]
            slots = [
                Slot(cell.segment, partial(book.set, *at)) for cell, at in zip(cells, places, strict=True)
            ]
            return Document(slots, book.write)
        case _:
            return _parquet_document(file, cells)


def _cells(file: InputFile) -> Iterator[_Cell]:
    for index, (table, columns) in enumerate(
        usable_tables(file, read_tables(file, partial(header_rank, file)))
    ):
        rows = list(table.rows)
        numbers = {id(fields): number for number, (_, fields) in enumerate(rows)}
        for segment in segments_of(file, table._replace(rows=iter(rows)), columns, index):
            yield _Cell(segment, table, columns.translation, numbers[id(segment.fields)])


def _parquet_document(file: InputFile, cells: list[_Cell]) -> Document:
    from qelens.files.parquet import with_cells

    def translate(cell: _Cell, new: str) -> list[Edit]:
        return [Edit(cell.line, cell.line + 1, new, cell.column)]

    def write(edits: Iterable[Edit]) -> bytes:
        return with_cells(file, ((edit.start, edit.part, edit.text) for edit in edits))

    return Document([Slot(cell.segment, partial(translate, cell)) for cell in cells], write)


def _json_slots(file: InputFile, cells: list[_Cell], text: str) -> Iterator[Slot]:
    starts = [*Lines(text).starts, len(text)]
    in_array = {route: token for route, _, token in json_strings(file, text)} if is_json_array(file) else None

    def translate(cell: _Cell, new: str) -> list[Edit]:
        if in_array is not None:
            start, token = 0, in_array.get((cell.row, cell.column))
        else:
            start, end = starts[cell.line - 1 : cell.line + 1]
            token = {route: token for route, _, token in json_strings(file, text[start:end])}.get(
                (cell.column,)
            )
        if token is None:
            raise Unwritable("its row has a number there, and no text")
        return replace_string(token, new, start)

    return (Slot(cell.segment, partial(translate, cell)) for cell in cells)


def _delimited_slots(cells: list[_Cell], text: str) -> Iterator[Slot]:
    starts = Lines(text).starts

    def spans(cell: _Cell) -> list[tuple[int, int, bool]]:
        return list(_spans(text, starts[cell.line - 1], (cell.segment.fields or {}).values()))

    @cache
    def has_quoting() -> bool:
        return any(quoted for cell in cells for _, _, quoted in spans(cell))

    def translate(cell: _Cell, new: str) -> list[Edit]:
        segment, row = cell.segment, spans(cell)
        if guard_formula(new) != new and new[0] not in segment.source[:1] + segment.translation[:1]:
            raise Unwritable("a spreadsheet would run it as a formula")
        if len(row) <= max(1, index := cell.table.columns.index(cell.column)):
            raise Unwritable("its cell cannot be found in its row")
        (start, end, quoted), separator = row[index], text[row[0][1]]
        breaks_the_row = bool(re.search(rf"[\r\n{re.escape(separator)}]", new))
        # In most tab-separated files a quote mark is text, and a tab or a line break cannot be written.
        if separator == "\t" and not has_quoting():
            if breaks_the_row:
                raise Unwritable("the file has no quoted cells, so a cell cannot hold a tab or a line break")
        elif quoted or breaks_the_row or '"' in new or new.startswith(" "):
            new = '"' + new.replace('"', '""') + '"'
        return [Edit(start, end, new)]

    return (Slot(cell.segment, partial(translate, cell)) for cell in cells)


def _spans(text: str, position: int, values: Iterable[str]) -> Iterator[tuple[int, int, bool]]:
    """Where each value of a row is written, and whether in quotes. The values tell how the row was cut."""
    for value in values:
        quoted = _QUOTED.match(text, position)
        if quoted and re.sub(r"\r\n?", "\n", quoted[1]).replace('""', '"') in (value, guard_formula(value)):
            start, end = quoted.start(1) - 1, quoted.end()
        elif (start := text.find(value, position, position + len(value) + 80)) >= 0:
            quoted, end = None, start + len(value)
        else:
            return
        yield start, end, bool(quoted)
        position = end + 1
