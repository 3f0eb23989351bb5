"""The rows of JSON Lines and tables as segments."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from qelens.files.columns import LANGUAGE_COLUMNS, TextColumns, find_column, header_rank, text_columns
from qelens.files.headings import language_of
from qelens.files.reading import InputFile
from qelens.files.rows import Table, read_tables, repeats_of
from qelens.records import Segment, State
from qelens.text.languages import parse_tag

_OPTIONAL_COLUMNS = (("id", "key", "segment id"), ("state", "status"), *LANGUAGE_COLUMNS)
_STATES: dict[str, State] = {"fuzzy": "fuzzy", "approved": "approved", "final": "approved"}


def usable_tables(file: InputFile, tables: Iterator[Table]) -> Iterator[tuple[Table, TextColumns]]:
    """Each table with its text columns. A workbook may have other sheets too, such as a summary."""
    unusable, found = [], False
    for table in tables:
        if table.sheet is None or header_rank(file, table.columns):
            found = True
            top = list(islice(table.rows, 1))
            # Scores of direct assessment go by the code of Danish.
            scored = any(re.fullmatch(r"[\d.,-]+", str(fields.get("da"))) for _, fields in top)
            columns = [name for name in table.columns if not (scored and name == "da")]
            yield table._replace(rows=chain(top, table.rows)), text_columns(file, columns, table.header_line)
        else:
            unusable.append(table)
            file.passed_over["sheets with no source and translation columns"] += 1
    if unusable and not found:
        text_columns(file, unusable[0].columns, unusable[0].header_line)


def read_table_job(file: InputFile) -> Iterator[Segment]:
    tables = read_tables(file, partial(header_rank, file))
    for index, (table, columns) in enumerate(usable_tables(file, tables)):
        yield from segments_of(file, table, columns, index)


def text_field(file: InputFile, fields: dict[str, Any], column: str, line: int) -> str | None:
    if column not in fields:
        raise file.error(f"has no {column!r}. Complete the row or remove it.", line)
    value = fields[column]
    if isinstance(value, list | dict | bool):
        raise file.error(f"{column!r} must be text, but is {str(value)[:40]}.", line)
    return None if value is None else str(value)


def row_language(file: InputFile, value: object, line: int) -> str | None:
    if not value:
        return None
    if tag := parse_tag(str(value)) or language_of(str(value)):
        return tag
    raise file.error(f"{value!r} is not a language tag. Use one such as en, de or zh-CN.", line)


def segments_of(file: InputFile, table: Table, columns: TextColumns, index: int) -> Iterator[Segment]:
    """`index` is the table's place among those of its file."""
    id_prefix = f"{table.sheet}!" if index else ""
    for column in columns[:2]:
        if len(repeats_of(column, table.columns)) > 1:
            raise file.error(f"has two columns named {column!r}. Rename or remove one.", table.header_line)
    others = [name for name in table.columns if name not in columns[:2]]
    # In JSON, a field may be absent from the first row only.
    id_column, state_column, source_lang_column, target_lang_column = (
        find_column(others, *names) or (None if table.is_grid or names[0] in columns[:2] else names[0])
        for names in _OPTIONAL_COLUMNS
    )
    source_column, translation_column, source_lang, target_lang = columns
    for number, (line, fields) in enumerate(table.rows, 1):
        source, translation = fields.get(source_column), fields.get(translation_column)
        if type(source) is not str or type(translation) is not str:
            source = text_field(file, fields, source_column, line) or ""
            translation = text_field(file, fields, translation_column, line)
        if not source and translation == "" and table.is_grid:
            file.passed_over["rows with no text"] += 1
            continue
        key = fields.get(id_column) if id_column else None
        if key == "" or not isinstance(key, int | str):
            key = f"{id_prefix}{number}" if id_prefix else number
        state = _STATES.get(str(fields.get(state_column)).strip().lower()) if state_column else None
        if source_lang_column:
            source_lang = row_language(file, fields.get(source_lang_column), line) or columns.source_lang
        if target_lang_column:
            target_lang = row_language(file, fields.get(target_lang_column), line) or columns.target_lang
        where = file.name, line, key, state or "translated"
        segment = Segment(source, translation or "", *where, source_lang, target_lang, fields)
        if translation is None:
            file.lacks(segment)
        else:
            yield segment
