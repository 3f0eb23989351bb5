"""Spreadsheets, as rows of text."""

import io
import re
import traceback
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from qelens.errors import InputError
from qelens.files.delimited import Cells
from qelens.files.output import replacing
from qelens.files.reading import InputFile

# A sheet is held as a full grid, at 32 bytes a cell.
_MAX_GRID = 20_000_000
_FILLED_CELL = re.compile(rb"""c (?:[^<>]{0,200} )?r=["']([A-Z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")


def read_sheets(file: InputFile) -> Iterator[tuple[str, Iterator[Cells]]]:
    """The name and the rows of each visible sheet."""
    file.refuse_if_too_big()
    try:
        with file.open() as stream:
            _check_size(file, stream)
            stream.seek(0)
            workbook = CalamineWorkbook.from_filelike(stream)
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                file.passed_over[f"hidden sheet ({about.name})"] += 1
            elif about.typ == SheetTypeEnum.WorkSheet:
                yield about.name, _rows(file, workbook.get_sheet_by_name(about.name, load_merged_cells=True))
    except (CalamineError, zipfile.BadZipFile, RuntimeError, ValueError, OverflowError) as error:
        raise file.error(f"cannot be read as a workbook ({error}). Save it again as .xlsx.") from error


@contextmanager
def writing_workbook(path: Path, **options: object) -> Iterator[Any]:
    """Yield an XlsxWriter workbook. Left to itself, it litters and hides the cause when a disk is full."""
    import xlsxwriter

    with (
        replacing(path) as scratch,
        TemporaryDirectory(prefix=".qelens-", dir=scratch.parent, ignore_cleanup_errors=True) as parts,
    ):
        packed = io.BytesIO()
        workbook = xlsxwriter.Workbook(packed, {"tmpdir": parts, "use_zip64": True, **options})
        yield workbook
        try:
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            (cause,) = error.args
            # Lets its half-made archive close now. Later, that would print a traceback.
            traceback.clear_frames(cause.__traceback__)
            raise cause from None
        scratch.write_bytes(packed.getbuffer())


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Text is stored as text, so no cell can run as a formula."""
    with writing_workbook(path) as workbook:
        sheet = workbook.add_worksheet("Terms")
        sheet.write_row(0, 0, header, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 1, 36)
        number = 0
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell):
                    raise InputError(
                        f"{path}: row {number + 1:,} does not fit in a sheet. Write .csv or .jsonl."
                    )
        sheet.autofilter(0, 0, number, len(header) - 1)


def _rows(file: InputFile, sheet: CalamineSheet) -> Iterator[Cells]:
    """A cell that is merged down over several rows belongs to each of them."""
    rows, merged = sheet.to_python(skip_empty_area=False), sorted(sheet.merged_cell_ranges)
    filled = {top: sum(cell != "" for cell in rows[top]) for (top, _), _ in merged if top < len(rows)}
    for (top, left), (bottom, right) in merged:
        if top >= len(rows) or left >= len(rows[top]) or rows[top][left] == "":
            continue
        if right > left and filled[top] == 1:
            rows[top][left] = ""
            file.passed_over["headings merged across columns"] += 1
        for row in rows[top + 1 : bottom + 1]:
            if any(cell != "" for cell in row):
                row[left] = rows[top][left]
    return ((number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))


def _check_size(file: InputFile, stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream) as archive:
        file.refuse_if_too_big(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            rows = columns = 0
            with archive.open(name) as member:
                while chunk := member.read(1 << 22):
                    cells = _FILLED_CELL.findall(chunk) or [(b"A", b"1")]
                    rows = max(rows, *(int(row) for _, row in cells))
                    columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
            if rows * columns > _MAX_GRID:
                raise file.error(
                    f"has a sheet of {rows:,} rows by {columns:,} columns, over the limit of {_MAX_GRID:,} "
                    "cells. Delete any stray cell far from the table, or save it as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
