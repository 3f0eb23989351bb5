"""New text for cells of a workbook, with every other cell and part as it was."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache

from xlsxwriter.utility import xl_rowcol_to_cell

from qelens.files.archives import members_of, repacked
from qelens.files.formats.document import Edit, Unwritable, text_document
from qelens.files.formats.xml_edits import XmlText, escape_text, prefix_of, xml_encoding
from qelens.files.reading import InputFile
from qelens.files.xml_stream import Element, stream_units

_LONGEST_CELL = 32_767
_TO_ESCAPE = re.compile(r"[\0-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")


class WorkbookCells:
    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._sheet = cache(self._open_sheet)

    def set(self, sheet: str, line: int, column: int, new: str) -> list[Edit]:
        """The text goes into the cell itself: the old one may be shared with other cells."""
        part, xml, cells = self._sheet(sheet)
        if len(new.encode("utf-16-le")) > 2 * _LONGEST_CELL:
            raise Unwritable(f"a cell holds {_LONGEST_CELL:,} characters at most")
        name, own = xl_rowcol_to_cell(line - 1, column), prefix_of(xml.root)
        text = escape_text(_TO_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", new))
        content = f'<{own}is><{own}t xml:space="preserve">{text}</{own}t></{own}is>'
        if (cell := cells.get(name)) is None:
            edits = _inserted(
                xml, cells, line, column, f'<{own}c r="{name}" t="inlineStr">{content}</{own}c>'
            )
        elif cell.find("{*}f") is not None:
            raise Unwritable("its cell holds a formula")
        else:
            edits = xml.set_attribute(cell, "t", "inlineStr") + xml.fill(cell, content)
        return [edit._replace(part=part) for edit in edits]

    def write(self, edits: Iterable[Edit]) -> bytes:
        def rewrite(part: str, own: list[Edit]) -> bytes:
            member = self._member(part)
            return text_document(member, xml_encoding(member), lambda _: ()).write(own)

        return repacked(self._file, edits, rewrite)

    def _open_sheet(self, name: str) -> tuple[str, XmlText, dict[str | None, Element]]:
        sheets = stream_units(self._member("xl/workbook.xml"), "sheet")
        ids = [
            value
            for sheet in sheets
            if sheet.get("name") == name
            for key, value in sheet.items()
            if "}" in key
        ]
        links = stream_units(self._member("xl/_rels/workbook.xml.rels"), "Relationship")
        target = next((link.get("Target", "") for link in links if link.get("Id") in ids), "")
        part = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        member = self._member(part)
        cells = list(stream_units(member, "c", keep=True))
        return (
            part,
            XmlText(member.text(xml_encoding(member)), cells[0]),
            {cell.get("r"): cell for cell in cells},
        )

    def _member(self, name: str) -> InputFile:
        for _, member in members_of(self._file, name.__eq__):
            return member
        raise Unwritable("only workbooks saved as .xlsx can be written to")


def _inserted(
    xml: XmlText, cells: dict[str | None, Element], line: int, column: int, cell: str
) -> list[Edit]:
    """A cell that is empty is not in the file."""
    for other in reversed(range(column)):
        if (before := cells.get(xl_rowcol_to_cell(line - 1, other))) is not None:
            return xml.after(before, cell)
    for other in range(column + 1, 16_384):
        if (after := cells.get(xl_rowcol_to_cell(line - 1, other))) is not None:
            return xml.before(after, cell)
    raise Unwritable("its cell cannot be found. Save the workbook again in a spreadsheet program")
