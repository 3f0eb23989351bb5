"""Glossaries as JSON Lines, CSV, TSV and workbooks."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import Any, get_args
from unicodedata import normalize

import msgspec

from qelens.files.columns import (
    TextColumns,
    find_column,
    fold_name,
    is_heading,
    names_text_columns,
    text_columns,
)
from qelens.files.headings import language_of
from qelens.files.reading import InputFile
from qelens.files.rows import Row, Table, read_tables, repeats_of
from qelens.files.table_jobs import row_language, text_field, usable_tables
from qelens.records import Origin, Status, Term

# A term with its source and target language, where the file names them.
Entry = tuple[Term, str | None, str | None]

ONE_WAY = "that hold in the other direction only"

_STATUS_NAMES: dict[Status, str] = {
    "preferred": "approved|recommended|standard|standardized|legal|regulated|confirmed",
    "admitted": "allowed|accepted|alternative|synonym|permitted",
    "forbidden": "deprecated|superseded|obsolete|banned|prohibited|do not use|not recommended|notrecommended",
    "do-not-translate": "dnt|donottranslate|untranslatable|non translatable|not translatable",
    "rejected": "",
}
_STATUSES = {
    name: status
    for status, names in _STATUS_NAMES.items()
    for name in [fold_name(status), *names.split("|")]
    if name
}
_YES = ("true", "yes", "y", "1", "x", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "是")
_NO = ("false", "no", "n", "0", "falsch", "nein", "faux", "non", "falso", "否")
_DETAILS = (*Term.__struct_fields__[2:], "source_lang", "target_lang")
_OTHER_NAMES = {"status": ("term status", "usage status"), "case_sensitive": ("casesensitive", "match case")}


def status_named(name: str) -> Status | None:
    """The status that a spreadsheet or a termbase means by `Deprecated` or `preferredTerm-admn-sts`."""
    return _STATUSES.get(fold_name(name).removesuffix(" admn sts").removesuffix("term").strip())


def read_table_glossary(file: InputFile) -> Iterator[Entry]:
    named = file.options.source_column or file.options.translation_column
    tables = list(read_tables(file, partial(names_text_columns, file), header_optional=not named))
    if any(table.header_line for table in tables):
        for table, columns in usable_tables(file, iter(tables)):
            yield from _entries(file, table.rows, columns)
    else:
        for table in tables:
            yield from _headerless(file, table)


def _headerless(file: InputFile, table: Table) -> Iterator[Entry]:
    if len(table.columns) < 2:
        raise file.error("has one column. A glossary needs two: source and target.")
    rows = list(table.rows)
    first = list(rows[0][1].values())
    if any(map(is_heading, first)) or (any(map(language_of, first)) and _detail_columns(tuple(first))):
        # A header after all, which lacks a column: this raises the error that says so.
        text_columns(file, first, rows[0][0])
    filled = [name for name in table.columns if any(fields.get(name) for _, fields in rows)]
    source, target, *others = filled if len(filled) > 1 else table.columns
    statuses = [name for name in others if any(status_named(fields.get(name, "")) for _, fields in rows)]
    if statuses:
        rows = [(line, fields | {"status": fields.get(statuses[0])}) for line, fields in rows]
    file.note("has no header, so its first two columns are read as source and target.")
    return _entries(file, rows, TextColumns(source, target))


def _entries(file: InputFile, rows: Iterable[Row], columns: TextColumns) -> Iterator[Entry]:
    for line, fields in rows:
        details = {name: fields[column] for name, column in _detail_columns(tuple(fields)).items()}
        details = {name: value for name, value in details.items() if value is not None and str(value).strip()}
        source_lang = row_language(file, details.pop("source_lang", None), line) or columns.source_lang
        target_lang = row_language(file, details.pop("target_lang", None), line) or columns.target_lang
        details = _understood(file, details, line)
        text_field(file, fields, columns.source, line)
        synonyms = (_synonyms(file, fields, column, line) for column in columns[:2])
        for source, target in product(*synonyms):
            try:
                term = msgspec.convert(details | {"source": source, "target": target}, Term, strict=False)
            except msgspec.ValidationError as error:
                raise file.error(f"{error}. Correct the value, or leave it blank.", line) from error
            yield term, source_lang, target_lang


@lru_cache
def _detail_columns(columns: tuple[str, ...]) -> dict[str, str]:
    found = {name: find_column(columns, name, *_OTHER_NAMES.get(name, ())) for name in _DETAILS}
    return {name: column for name, column in found.items() if column}


def _synonyms(file: InputFile, fields: dict[str, Any], column: str, line: int) -> list[str]:
    """Termbase exports repeat a language's column for each synonym."""
    texts = (text_field(file, fields, name, line) or "" for name in repeats_of(column, fields))
    return list(filter(None, map(str.strip, texts))) or [""]


def _understood(file: InputFile, details: dict[str, Any], line: int) -> dict[str, Any]:
    values = dict(details)
    if "status" in details:
        values["status"] = status_named(str(details["status"]))
        if not values["status"]:
            choices = ", ".join(get_args(Status))
            raise file.error(f"{details['status']!r} is not a status. Choose from: {choices}.", line)
    if "case_sensitive" in details:
        answer = str(details["case_sensitive"]).strip().lower()
        if answer not in _YES + _NO:
            raise file.error(f"case_sensitive is {answer!r}. Write yes or no.", line)
        values["case_sensitive"] = answer in _YES
    if "type" in details:
        values["type"] = normalize("NFC", str(details["type"]).strip())
    if "reliability" in details:
        values["reliability"] = str(details["reliability"]).replace(",", ".")
    if details.get("origin") in get_args(Origin):
        return values
    # Not an export of a graph, so a column such as `count` means something else.
    return {name: values[name] for name in ("status", "case_sensitive", "type") if name in values}
