"""The corrections in a sheet, in JSON Lines, or in the XLIFF that `score -o` wrote."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qelens.errors import place
from qelens.files.columns import find_column
from qelens.files.reading import InputFile
from qelens.files.rows import read_tables
from qelens.files.syntax import syntax_of
from qelens.files.table_jobs import row_language, text_field
from qelens.records import Segment

_NEEDED = ("file", "id", "source", "translation")
_OTHERS = ("postedit", "line", "source_lang", "target_lang")


class Correction(NamedTuple):
    # As it was scored.
    segment: Segment
    # Blank where nobody has corrected it.
    postedit: str
    # Where the correction was read, for messages.
    origin: str = ""


def read_corrections(file: InputFile) -> list[Correction]:
    if syntax_of(file) == "xml":
        from qelens.files.review_xliff import read_review_xliff

        return [Correction(s, new, place(file.name, line)) for s, new, line in read_review_xliff(file)]
    if not (corrections := list(_rows(file))):
        raise file.error(
            f"has no rows with {', '.join(_NEEDED)}. Give a sheet or JSON Lines from `score -o`."
        )
    return corrections


def _rows(file: InputFile) -> Iterator[Correction]:
    for table in read_tables(file, _is_header):
        if not _is_header(table.columns):
            continue
        # In JSON, a field may be absent from the first row.
        columns = {name: find_column(table.columns, name) or name for name in _NEEDED + _OTHERS}
        if table.is_grid and columns["postedit"] not in table.columns:
            raise file.error("has no `postedit` column. Add one, with the corrections.", table.header_line)
        for line, fields in table.rows:
            row = {name: fields.get(column) for name, column in columns.items()}
            cell = {name: text_field(file, row, name, line) or "" for name in columns}
            segment = Segment(
                cell["source"],
                cell["translation"],
                cell["file"],
                int(cell["line"]) if cell["line"].isdecimal() and len(cell["line"]) < 12 else None,
                cell["id"],
                source_lang=row_language(file, cell["source_lang"], line),
                target_lang=row_language(file, cell["target_lang"], line),
            )
            yield Correction(segment, cell["postedit"], place(file.name, line))


def _is_header(cells: Sequence[str]) -> bool:
    return all(find_column(cells, name) for name in _NEEDED)
