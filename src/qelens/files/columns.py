"""Which columns of a table hold the source and the translation."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from qelens.errors import SeveralLanguagesError
from qelens.files.directions import as_asked, choose_languages, lacking
from qelens.files.headings import language_of
from qelens.files.reading import InputFile
from qelens.text.languages import closest_tags

# Earlier names win, so a table with both a `translation` and a `reference` is about its translation.
_SOURCE_NAMES = (
    *("source", "src", "source text", "source term", "source segment", "source string", "original", "原文"),
    *("ausgangstext", "quelltext", "term", "begriff"),
)
_REFERENCE_NAMES = ("reference", "ref")
_TARGET_NAMES = (
    *("translation", "target", "mt", "hypothesis", "tgt", "trg", "machine translation", "translated text"),
    *("target text", "target term", "target segment", "译文", "zieltext", "übersetzung"),
    *(*_REFERENCE_NAMES, "postedit"),
)
LANGUAGE_COLUMNS = (
    ("source_lang", "source language", "src_lang", "source locale"),
    ("target_lang", "target language", "tgt_lang", "target locale"),
)
# Far more often an identifier or a row number than Indonesian or Norwegian.
DOUBTFUL_LANGUAGES = ("id", "no")


class TextColumns(NamedTuple):
    source: str
    translation: str
    source_lang: str | None = None
    target_lang: str | None = None


def fold_name(name: str) -> str:
    """The same for `Source term`, `source_term` and `SourceTerm`."""
    return re.sub(r"[\s_-]+", "", normalize("NFKC", name).casefold()).strip(".:*#?")


_HEADINGS = frozenset(map(fold_name, _SOURCE_NAMES + _TARGET_NAMES))


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The column with the first of `names`, whatever its letter case and spacing."""
    columns = list(columns)
    folded = {fold_name(column): column for column in reversed(columns)}
    found = (name if name in columns else folded.get(fold_name(name)) for name in names)
    return next(filter(None, found), None)


def header_rank(file: InputFile, cells: Sequence[str]) -> int:
    """0 if a row cannot be the header. A title such as `Source | English` ranks below a real header."""
    source, translation = _named_columns(file, cells)
    languages = len(_languages(file, [cell for cell in cells if cell not in (source, translation)]))
    if source and translation:
        return 3
    return 2 if languages > 1 else int(bool(languages and (source or translation)))


def is_heading(cell: str) -> bool:
    return fold_name(cell) in _HEADINGS


def is_text_column(name: str) -> bool:
    return is_heading(name) or (_may_be_text(name) and bool(language_of(name)))


def text_columns(file: InputFile, columns: Sequence[str], line: int | None) -> TextColumns:
    columns = _without_citations(file, columns)
    source, translation = _named_columns(file, columns)
    for asked, found in (file.options.source_column, source), (file.options.translation_column, translation):
        if asked and not found:
            raise file.error(f"has no column {asked!r}. Its columns are: {listed(columns)}.", line)
    if source and translation:
        # Who names both a column and its language is not to be contradicted by the heading.
        source_lang, target_lang = file.options.languages
        return TextColumns(
            source,
            translation,
            (file.options.source_column and source_lang) or _language(source),
            (file.options.translation_column and target_lang) or _language(translation),
        )
    by_language = _languages(file, [column for column in columns if column not in (source, translation)])
    is_named = file.options.source_column or file.options.translation_column
    if (
        len(by_language) > 1
        and not is_named
        and not (source and _is_third_language(file, source, by_language))
    ):
        languages = choose_languages(file, list(by_language))
        return TextColumns(by_language[languages[0]], by_language[languages[1]], *as_asked(file, languages))
    if by_language and (named := source or translation):
        return _beside_named_column(file, named, by_language, named_is_source=bool(source))
    raise file.error(
        f"has no source and translation among its columns: {listed(columns)}. Name them 'source' and "
        "'translation', or by language (en, de), or give --source-column and --translation-column.",
        line,
    )


def _without_citations(file: InputFile, columns: Sequence[str]) -> list[str]:
    """`Source` after both texts, or `Reference` beside them, says where they come from."""
    kept = list(columns)
    source = None if file.options.source_column else find_column(kept, "source")
    if source and header_rank(file, [name for name in kept[: kept.index(source)] if _may_be_text(name)]):
        kept.remove(source)
        file.note(f"{source!r} is taken for a citation. If it holds the text, give --source-column.")
    rest = [name for name in kept if fold_name(name) not in _REFERENCE_NAMES]
    is_enough = not file.options.translation_column and header_rank(file, list(filter(_may_be_text, rest)))
    return rest if is_enough else kept


def _may_be_text(name: str) -> bool:
    return fold_name(name) not in DOUBTFUL_LANGUAGES


def _is_third_language(file: InputFile, source: str, by_language: dict[str, str]) -> bool:
    """Whether in `Source, German, French` the first is the text that the others translate."""
    wanted = file.options.languages[0] or (file.options.fallback_languages or [None])[0]
    return not (is_heading(source) and wanted and closest_tags(wanted, by_language))


def _beside_named_column(
    file: InputFile, named: str, by_language: dict[str, str], *, named_is_source: bool
) -> TextColumns:
    """One column is known by its name, and the other by its language."""
    wanted = file.options.languages[named_is_source]
    fitting = closest_tags(wanted, by_language) if wanted else list(by_language)
    if len(fitting) != 1:
        option = "--target-lang" if named_is_source else "--source-lang"
        if wanted and not fitting:
            raise lacking(file, wanted, list(by_language), option)
        problem = f"has columns for: {', '.join(by_language)}. Give {option} one of them."
        targets = list(by_language) if named_is_source else []
        raise SeveralLanguagesError(f"{file.name}: {problem}", _language(named), targets)
    if named_is_source:
        return TextColumns(named, by_language[fitting[0]], _language(named), fitting[0])
    return TextColumns(by_language[fitting[0]], named, fitting[0], _language(named))


def _named_columns(file: InputFile, columns: Sequence[str]) -> tuple[str | None, str | None]:
    source_name, translation_name = file.options.source_column, file.options.translation_column
    source = find_column(columns, source_name) if source_name else _by_role(columns, _SOURCE_NAMES)
    others = [column for column in columns if column != source]
    return source, find_column(others, translation_name) if translation_name else _by_role(
        others, _TARGET_NAMES
    )


def _by_role(columns: Sequence[str], names: tuple[str, ...]) -> str | None:
    """The column called `Source`, else the only one called something like `Source (English)`."""
    if column := find_column(columns, *names):
        return column
    tagged = [name for name in columns if fold_name(name).startswith(names[:2]) and language_of(name)]
    return tagged[0] if len(tagged) == 1 else None


def _language(column: str) -> str | None:
    return None if is_heading(column) else language_of(column)


def _languages(file: InputFile, columns: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for column in columns:
        if tag := language_of(column):
            found.setdefault(tag, column)
    if len(found) == len(columns) == 2:
        return found
    wanted = {*file.options.languages, *(file.options.fallback_languages or ())}
    return {tag: name for tag, name in found.items() if tag in wanted or _may_be_text(name)}


def listed(names: Sequence[str], most: int = 30) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(repr(name[:40]) for name in names[:most]) + more
