"""Spreadsheets, as rows of text."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook

from qelens.files.delimited import Cells
from qelens.files.reading import InputFile


def read_sheets(file: InputFile) -> Iterator[tuple[str, Iterator[Cells]]]:
    """The name and the rows of each sheet."""
    content = io.BytesIO(file.read_whole())
    try:
        with zipfile.ZipFile(content) as archive:
            file.refuse_past_limit(sum(member.file_size for member in archive.infolist()))
        content.seek(0)
        workbook = CalamineWorkbook.from_filelike(content)
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield name, ((number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise file.error(f"cannot be read as a workbook ({error}). Save it again as .xlsx.") from error


def _text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
