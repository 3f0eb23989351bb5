"""Glossaries as JSON Lines, CSV, TSV and workbooks."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, get_args

import msgspec

from qelens.files.columns import TextColumns, find_column, fold_name, names_text_columns
from qelens.files.reading import InputFile
from qelens.files.rows import Table, read_tables
from qelens.files.table_jobs import row_language, text_field, usable_tables
from qelens.records import Origin, Status, Term

# A term with its source and target language, where the file names them.
Entry = tuple[Term, str | None, str | None]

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
_DETAILS = Term.__struct_fields__[2:]


def status_named(name: str) -> Status | None:
    """The status that a spreadsheet or a termbase means by `Deprecated` or `preferredTerm-admn-sts`."""
    return _STATUSES.get(fold_name(name).removesuffix(" admn sts").removesuffix("term").strip())


def read_table_glossary(file: InputFile) -> Iterator[Entry]:
    tables = list(read_tables(file, partial(names_text_columns, file)))
    named = file.options.source_column or file.options.translation_column
    if named or any(table.header_line is None or names_text_columns(file, table.columns) for table in tables):
        for table, columns in usable_tables(file, iter(tables)):
            yield from _entries(file, table, columns)
    elif tables:
        yield from _headerless(file, tables[0])


def _headerless(file: InputFile, table: Table) -> Iterator[Entry]:
    if len(table.columns) < 2:
        raise file.error("has one column. A glossary needs 'source' and 'target'.", table.header_line)
    file.note("has no header, so its first two columns are read as source and target.")
    first = (table.header_line or 1, {name: name for name in table.columns})
    columns = TextColumns(*table.columns[:2])
    yield from _entries(file, table._replace(rows=chain([first], table.rows)), columns)


def _entries(file: InputFile, table: Table, columns: TextColumns) -> Iterator[Entry]:
    names: Sequence[str] = ()
    found: dict[str, str | None] = {}
    for line, fields in table.rows:
        if list(fields) != names:
            names = list(fields)
            found = {name: find_column(names, name) for name in (*_DETAILS, "source_lang", "target_lang")}
        values = {name: fields[column] for name, column in found.items() if column}
        source_lang = row_language(file, values.pop("source_lang", None), line) or columns.source_lang
        target_lang = row_language(file, values.pop("target_lang", None), line) or columns.target_lang
        source = text_field(file, fields, columns.source, line) or ""
        target = text_field(file, {columns.translation: ""} | fields, columns.translation, line) or ""
        yield make_term(file, source, target, values, line), source_lang, target_lang


def make_term(file: InputFile, source: str, target: str, details: dict[str, Any], line: int | None) -> Term:
    """A term from its fields as text. A blank one takes its default."""
    values = {name: value for name, value in details.items() if value is not None and str(value).strip()}
    if "status" in values and not (status := status_named(str(values["status"]))):
        choices = ", ".join(get_args(Status))
        raise file.error(f"{values['status']!r} is not a status. Choose from: {choices}.", line)
    if "status" in values:
        values["status"] = status
    if "case_sensitive" in values:
        answer = str(values["case_sensitive"]).strip().lower()
        if answer not in _YES + _NO:
            raise file.error(f"case_sensitive is {answer!r}. Write yes or no.", line)
        values["case_sensitive"] = answer in _YES
    if "type" in values:
        values["type"] = str(values["type"]).strip()
    if values.get("origin") not in get_args(Origin):
        # Not an export of a graph, so columns with these names mean something else.
        values = {name: values[name] for name in ("status", "case_sensitive", "type") if name in values}
    if isinstance(values.get("reliability"), str):
        values["reliability"] = values["reliability"].replace(",", ".")
    try:
        return msgspec.convert(
            values | {"source": source.strip(), "target": target.strip()}, Term, strict=False
        )
    except msgspec.ValidationError as error:
        raise file.error(f"{error}. Correct the value, or leave it blank.", line) from error
