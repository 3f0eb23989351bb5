"""Reading and writing glossaries, whatever their format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from qelens.errors import InputError, MissingLanguageError, UsageError
from qelens.files.delimited import writing_table
from qelens.files.directions import is_reversed, other_languages
from qelens.files.glossary_tables import ONE_WAY, Entry, read_table_glossary
from qelens.files.jobs import existing_file, read_segments, why_nothing
from qelens.files.output import replacing
from qelens.files.reading import DEFAULT_OPTIONS, InputFile, ReadOptions
from qelens.files.syntax import syntax_of
from qelens.files.termbases import TERMBASE_ROOTS, read_termbase, write_tbx
from qelens.files.workbooks import write_sheet
from qelens.files.xml_stream import root_name
from qelens.records import Languages, Term
from qelens.text.languages import base_language

__all__ = ["Glossary", "ReadOptions", "glossary_for", "read_glossary", "write_glossary"]

_FIRST_COLUMNS = ("source", "target", "rank", "count", "status", "origin")
_COLUMNS = (*dict.fromkeys(_FIRST_COLUMNS + Term.__struct_fields__), "source_lang", "target_lang")

_ByPair = dict[tuple[str | None, str | None], list[Term]]


class Glossary(NamedTuple):
    terms: list[Term]
    # None where neither the options nor the file name both.
    languages: Languages | None
    passed_over: Counter[str]
    notes: list[str]
    # Whether the file itself names the language of its sources, and of its translations.
    names_languages: tuple[bool, bool]


def read_glossary(path: Path | str, options: ReadOptions = DEFAULT_OPTIONS) -> Glossary:
    file = existing_file(path, options)
    by_pair: _ByPair = {}
    has_languages = False
    for term, source_lang, target_lang in _entries(file):
        has_languages = has_languages or bool(target_lang)
        if term.status == "do-not-translate" and not term.source:
            term = replace(term, source=term.target, target="")
        # An export may hold a ban on a word whatever it translates. Elsewhere a blank source is a slip.
        has_source = term.source or (term.status, term.origin) == ("forbidden", "added")
        if has_source and (term.target or term.status in ("do-not-translate", "rejected")):
            by_pair.setdefault((source_lang, target_lang), []).append(term)
        else:
            file.passed_over["with no source or no target"] += 1
    bound = [pair for pair, terms in by_pair.items() if any(term.target for term in terms)]
    named = all(pair[0] for pair in bound), all(pair[1] for pair in bound)
    by_pair = _as_asked(file, by_pair)
    if len(by_pair) > 1:
        pairs = ", ".join(f"{source} to {target}" for source, target in by_pair)
        raise file.error(f"has terms for {pairs}. Choose with --source-lang and --target-lang.")
    if not by_pair:
        # A language's column may be there, and not filled in yet.
        error = MissingLanguageError if file.passed_over and has_languages else InputError
        raise error(f"{file.name}: has no term to read. {why_nothing(file.passed_over)}")
    (source_lang, target_lang), terms = by_pair.popitem()
    languages = (source_lang, target_lang) if source_lang and target_lang else None
    return Glossary(terms, languages, file.passed_over, file.notes, named)


def glossary_for(
    path: Path,
    languages: Languages,
    encoding: str | None,
    other_pairs: Iterable[Languages],
    *,
    required: bool,
) -> Glossary | None:
    """The terms for one of a job's pairs, or None if the file has only other languages."""
    options = ReadOptions(source_lang=languages[0], target_lang=languages[1], encoding=encoding)
    try:
        read = read_glossary(path, options)
    except MissingLanguageError:
        if required:
            raise
        return None
    for other in other_pairs:
        for first, second, is_named in zip(other, languages, read.names_languages, strict=True):
            if not is_named and base_language(first) != base_language(second):
                raise UsageError(
                    f"{path}: does not name its languages, and the job has both {first} and {second}. "
                    "Head its columns by language (en, de), or choose one pair with --source-lang and "
                    "--target-lang."
                )
    return read


def _entries(file: InputFile) -> Iterator[Entry]:
    if syntax_of(file) in ("json", "delimited", "workbook", "parquet"):
        return read_table_glossary(file)
    if syntax_of(file) == "xml" and root_name(file) in TERMBASE_ROOTS:
        return read_termbase(file)
    # Term lists are also exchanged as small memories.
    segments = read_segments(file)
    return ((Term(s.source.strip(), s.translation.strip()), s.source_lang, s.target_lang) for s in segments)


def _as_asked(file: InputFile, by_pair: _ByPair) -> _ByPair:
    """The terms of the pairs that fit the options, in the direction that they ask for."""
    asked: _ByPair = {}
    source_lang, target_lang = file.options.languages
    for pair, terms in by_pair.items():
        backwards = is_reversed(file, *pair)
        if backwards is None and len(by_pair) == 1:
            # A glossary for de-DE serves a job in de-AT.
            backwards = is_reversed(file, *pair, any_variety=True)
        if backwards is None:
            file.passed_over[other_languages(*pair)] += len(terms)
            continue
        if backwards:
            pair, terms = (pair[1], pair[0]), list(_turned_round(file, terms))
        if terms:
            asked.setdefault((source_lang or pair[0], target_lang or pair[1]), []).extend(terms)
    return asked


def _turned_round(file: InputFile, terms: list[Term]) -> Iterator[Term]:
    file.note("read the other way round, as the language options ask.")
    for term in terms:
        if term.status == "do-not-translate":
            yield term
        elif term.status in ("forbidden", "rejected") or term.origin == "mined":
            file.passed_over[ONE_WAY] += 1
        else:
            yield replace(term, source=term.target, target=term.source, rank=0)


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
        case ".xlsx":
            write_sheet(path, _COLUMNS, rows)
        case ".tbx":
            write_tbx(path, terms, languages)
        case _:
            raise UsageError(f"{path}: the name must end in .jsonl, .csv, .tsv, .xlsx or .tbx.")
