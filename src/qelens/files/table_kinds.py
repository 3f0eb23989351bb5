"""Whether a table that was found in a folder is part of the job."""

from functools import partial
from itertools import islice

from qelens.files.columns import fold_name, header_rank, is_text_column
from qelens.files.reading import InputFile
from qelens.files.rows import Row, Table, read_tables
from qelens.files.statuses import field_named, status_named
from qelens.lazy import lazy_pattern

GLOSSARIES = "glossaries"
OWN_OUTPUTS = "written by qelens"

# Results, a graph's exports, and baselines, which are never a grid.
_OWN_COLUMNS = ({"term_score", "verdict"}, {"rank", "origin"}, {"source", "translation", "findings"})
_GLOSSARY_NAME = lazy_pattern(
    r"(?i)glos+a|termbase|terminolog|(?<![a-z])(?:terms|termlist|dnt)(?![a-z])|术语|用語"
)
_GLOSSARY_COLUMNS = {"sourceterm", "targetterm", "casesensitive", "partofspeech"}
_ROWS_SAMPLED = 50
_MOST_WORDS_IN_A_TERM = 3
_LONGEST_TERM = 40


def why_not_a_job(file: InputFile) -> str | None:
    """In words that read well before a list of files."""
    is_named = any(_GLOSSARY_NAME.search(name) for name in file.path.parts[-2:])
    for table in read_tables(file, partial(header_rank, file)):
        if any(marks.issubset(table.columns) for marks in _OWN_COLUMNS[: 2 if table.is_grid else 3]):
            return OWN_OUTPUTS
        if header_rank(file, table.columns):
            return GLOSSARIES if _is_glossary(table, is_named=is_named) else None
    return GLOSSARIES if is_named else "tables with no source and translation columns"


def _is_glossary(table: Table, *, is_named: bool) -> bool:
    """Short texts alone do not tell: a program's buttons are as short."""
    from statistics import median

    rows = list(islice(table.rows, _ROWS_SAMPLED))
    source = next((name for name in table.columns if is_text_column(name)), table.columns[0])
    texts = [str(fields.get(source) or "") for _, fields in rows] or [""]
    if median(len(text.split()) for text in texts) > _MOST_WORDS_IN_A_TERM:
        return False
    if median(map(len, texts)) > _LONGEST_TERM or 2 * sum(
        text.endswith(tuple(".。!?")) for text in texts
    ) > len(texts):
        return False
    has_columns = fold_name(source).startswith("term") or _GLOSSARY_COLUMNS & set(
        map(fold_name, table.columns)
    )
    return bool(is_named or has_columns or _bans_terms(table.columns, rows))


def _bans_terms(columns: list[str], rows: list[Row]) -> bool:
    statuses = (
        status_named(str(fields.get(name))) for name in filter(field_named, columns) for _, fields in rows
    )
    return "forbidden" in map(field_named, columns) or bool({"forbidden", "admitted"}.intersection(statuses))
