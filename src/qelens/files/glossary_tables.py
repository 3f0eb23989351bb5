"""Glossaries as JSON Lines, CSV, TSV and workbooks."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, get_args
from unicodedata import normalize

import msgspec

from qelens.files.columns import TextColumns, header_rank, is_heading, listed, text_columns
from qelens.files.glossary_columns import TermColumns, is_detail, term_columns, unread_columns
from qelens.files.headings import language_of
from qelens.files.reading import InputFile
from qelens.files.rows import Row, Table, read_tables, repeats_of
from qelens.files.statuses import Field, is_understood, status_from, status_named, yes_or_no
from qelens.files.table_jobs import row_language, text_field, usable_tables
from qelens.records import Origin, Status, Term

# A term with its source and target language, where the file names them.
Entry = tuple[Term, str | None, str | None]

ONE_WAY = "that hold in the other direction only"

# The semicolon of `&amp;` separates nothing.
_SYNONYM = re.compile(r"(?:&#?\w+;|[^;；|\n])+")
_SEPARATOR = re.compile(r"[;；|\n]")
_is_list = re.compile(r"[/，、]|, ").search


def read_table_glossary(file: InputFile) -> Iterator[Entry]:
    named = file.options.source_column or file.options.translation_column
    tables = list(read_tables(file, partial(header_rank, file), header_optional=not named))
    if any(table.header_line for table in tables):
        for table, columns in usable_tables(file, map(_with_second_header, tables)):
            yield from _Reader(file, columns, is_grid=table.is_grid).entries(table.rows)
    else:
        for table in tables:
            yield from _headerless(file, table)


def note_unknown_statuses(file: InputFile, values: Iterable[str]) -> None:
    if unknown := list(dict.fromkeys(values)):
        file.note(f"these statuses are not understood, so their terms are not banned: {listed(unknown, 5)}.")


def _with_second_header(table: Table) -> Table:
    """Under a heading for each language, a second row may say `Term` and `Status`."""
    rows = list(table.rows)
    below = {name: str(cell).strip() for name, cell in rows[0][1].items()} if rows and table.is_grid else {}
    if sum(map(is_heading, below.values())) < 2 or not any(map(is_detail, below.values())):
        return table._replace(rows=iter(rows))
    names = {
        name: name if is_heading(cell := below.get(name, "")) or not cell else f"{cell} (column {number})"
        for number, name in enumerate(table.columns, 1)
    }
    renamed = ((line, {names[name]: cell for name, cell in fields.items()}) for line, fields in rows[1:])
    return table._replace(columns=list(names.values()), rows=renamed)


def _headerless(file: InputFile, table: Table) -> Iterator[Entry]:
    if len(table.columns) < 2:
        raise file.error("has one column. A glossary needs two: source and target.")
    rows = list(table.rows)
    first = list(rows[0][1].values())
    if any(map(is_heading, first)) or (any(map(language_of, first)) and any(map(is_detail, first))):
        # A header after all, which lacks a column: this raises the error that says so.
        text_columns(file, first, rows[0][0])
    filled = [name for name in table.columns if any(fields.get(name) for _, fields in rows)]
    source, target, *others = filled if len(filled) > 1 else table.columns
    statuses = [name for name in others if any(status_named(fields.get(name, "")) for _, fields in rows)]
    for _, fields in rows if statuses else ():
        fields["status"] = fields.pop(statuses[0], "")
    file.note("has no header, so its first two columns are read as source and target.")
    return _Reader(file, TextColumns(source, target), is_grid=True).entries(rows)


class _Reader:
    def __init__(self, file: InputFile, texts: TextColumns, *, is_grid: bool) -> None:
        self._file, self._texts, self._is_grid = file, texts, is_grid
        self._columns = cache(self._columns_among)
        self._status = lru_cache(self._status_of)
        self._usages: list[str] = []
        self._split: list[str] = []
        self._lists: list[str] = []

    def entries(self, rows: Iterable[Row]) -> Iterator[Entry]:
        unread: dict[str, None] = {}
        for line, fields in rows:
            text_field(self._file, fields, self._texts.source, line)
            sources, targets, others = self._columns(tuple(fields))
            for name in others:
                if fields[name] not in ("", None):
                    unread[name] = None
            if len(targets) > 1:
                targets = [one for one in targets if fields.get(one.target) not in ("", None)] or targets[:1]
            for columns in targets:
                yield from self._row_entries(fields, line, sources, columns)
        if unread:
            self._file.note(f"these columns are not read: {listed(list(unread))}.")
        note_unknown_statuses(self._file, self._usages)
        if self._split:
            self._file.note(f"these cells are read as several terms: {listed(self._split, 5)}.")
        if self._lists:
            self._file.note(
                f"these cells are each read as one term: {listed(self._lists, 5)}. "
                "Put a semicolon between alternatives."
            )

    def _columns_among(self, names: tuple[str, ...]) -> tuple[list[str], list[TermColumns], list[str]]:
        """A short row lacks its last cells, and each row of JSON has its own fields."""
        whole = list(dict.fromkeys([*names, self._texts.translation]))
        targets = term_columns(whole, self._texts)
        return repeats_of(self._texts.source, names), targets, unread_columns(names, self._texts, targets)

    def _row_entries(
        self, fields: dict[str, Any], line: int, source_columns: list[str], columns: TermColumns
    ) -> Iterator[Entry]:
        file, (_, _, source_lang, target_lang) = self._file, self._texts
        details = {name: fields[column] for name, column in columns.details.items()}
        if details:
            details = {
                name: value for name, value in details.items() if value is not None and str(value).strip()
            }
            source_lang = row_language(file, details.pop("source_lang", None), line) or source_lang
            target_lang = row_language(file, details.pop("target_lang", None), line) or target_lang
            details = _understood(file, details, line)
        try:
            said = tuple(
                [
                    (name, field, str(fields[name]))
                    for name, field in columns.statuses.items()
                    if fields[name] is not None
                ]
            )
            status, banned = self._status(said)
        except ValueError as error:
            raise file.error(str(error), line) from error
        is_exact = "origin" in details or not self._is_grid
        sources = [term for name in source_columns for term in self._terms(fields, name, line, is_exact)]
        targets = self._terms(fields, columns.target, line, is_exact) if columns.target in fields else []
        if not is_exact and len(targets) == 1 and _is_list(targets[0]) and not any(map(_is_list, sources)):
            self._lists += targets
        for source in sources or [""]:
            for target in [*(targets or [""]), *banned]:
                values = {**details, "source": source, "target": target}
                values["status"] = "forbidden" if target in banned else status
                try:
                    yield msgspec.convert(values, Term, strict=False), source_lang, target_lang
                except msgspec.ValidationError as error:
                    raise file.error(f"{error}. Correct the value, or leave it blank.", line) from error

    def _terms(self, fields: dict[str, Any], column: str, line: int, is_exact: bool) -> list[str]:
        cell = (text_field(self._file, fields, column, line) or "").strip()
        if is_exact or not _SEPARATOR.search(cell):
            return [cell] if cell else []
        terms = _synonyms(cell)
        self._split += [cell] * (len(terms) > 1)
        return terms

    def _status_of(self, cells: tuple[tuple[str, Field, str], ...]) -> tuple[Status, list[str]]:
        """A row's status, and the terms that a column such as `Do not use` lists."""
        said, banned = [], []
        for column, field, cell in cells:
            if not (value := cell.strip()):
                continue
            if is_understood(field, value):
                said.append((field, value))
            elif status_named(value) == field:
                said.append((field, "yes"))
            elif field == "usage":
                self._usages.append(value)
            elif field == "forbidden" and any(map(str.isalpha, value)):
                banned += _synonyms(value)
            elif field == "status":
                raise ValueError(f"{value!r} is not a status. Choose from: {', '.join(get_args(Status))}.")
            else:
                raise ValueError(f"{column} is {value!r}. Write yes or no.")
        return status_from(said) or "preferred", banned


def _synonyms(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, _SYNONYM.findall(cell))))


def _understood(file: InputFile, details: dict[str, Any], line: int) -> dict[str, Any]:
    values = dict(details)
    if "case_sensitive" in details:
        answer = str(details["case_sensitive"]).strip()
        values["case_sensitive"] = yes_or_no(answer)
        if values["case_sensitive"] is None:
            raise file.error(f"case_sensitive is {answer!r}. Write yes or no.", line)
    if "type" in details:
        values["type"] = normalize("NFC", str(details["type"]).strip())
    if "reliability" in details:
        values["reliability"] = str(details["reliability"]).replace(",", ".")
    if details.get("origin") in get_args(Origin):
        return values
    # Not an export of a graph, so a column such as `count` means something else.
    return {name: values[name] for name in ("case_sensitive", "type") if name in values}
