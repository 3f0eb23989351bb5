"""Reading and writing glossaries, whatever their format."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from qelens.errors import UsageError
from qelens.files.delimited import writing_table
from qelens.files.glossary_tables import read_table_glossary
from qelens.files.jobs import describe_passed_over
from qelens.files.output import replacing
from qelens.files.reading import DEFAULT_OPTIONS, InputFile, ReadOptions
from qelens.records import Languages, Term

_FIRST_COLUMNS = ("source", "target", "rank", "count", "status", "origin")
_COLUMNS = (*dict.fromkeys(_FIRST_COLUMNS + Term.__struct_fields__), "source_lang", "target_lang")


class Glossary(NamedTuple):
    terms: list[Term]
    # None where neither the options nor the file name both.
    languages: Languages | None
    passed_over: Counter[str]
    notes: list[str]


def read_glossary(path: Path | str, options: ReadOptions = DEFAULT_OPTIONS) -> Glossary:
    file = InputFile(path, options)
    terms, languages = [], options.languages
    for term, source_lang, target_lang in read_table_glossary(file):
        languages = (languages[0] or source_lang, languages[1] or target_lang)
        if not term.source or not (term.target or term.status in ("do-not-translate", "rejected")):
            file.passed_over["with no source or no target"] += 1
        else:
            terms.append(term)
    if not terms:
        raise file.error(f"has no term to read. {describe_passed_over(file.passed_over)}")
    both = (languages[0], languages[1]) if languages[0] and languages[1] else None
    return Glossary(terms, both, file.passed_over, file.notes)


def write_glossary(path: Path, terms: Iterable[Term], languages: Languages) -> None:
    """In the format that the name of `path` ends with. `read_glossary` gives the same terms back."""
    rows = ([*(getattr(term, name) for name in _COLUMNS[:-2]), *languages] for term in terms)
    match path.suffix.lower():
        case ".jsonl":
            with replacing(path) as scratch, scratch.open("wb") as file:
                file.writelines(
                    msgspec.json.encode(dict(zip(_COLUMNS, row, strict=True))) + b"\n" for row in rows
                )
        case ".csv" | ".tsv":
            with writing_table(path, _COLUMNS) as write_row:
                for row in rows:
                    write_row(row)
        case _:
            raise UsageError(f"{path}: the name must end in .jsonl, .csv, .tsv, .xlsx or .tbx.")
