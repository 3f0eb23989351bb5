"""Which columns of a table hold the source and the translation."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from qelens.files.directions import as_asked, choose_languages
from qelens.files.headings import language_of
from qelens.files.reading import InputFile
from qelens.text.languages import closest_tags

# Earlier names win, so a table with both a `translation` and a `reference` is about its translation.
_SOURCE_NAMES = ("source", "src", "source text", "source term", "source segment", "original", "原文", "term")
_TARGET_NAMES = (
    *("translation", "target", "mt", "hypothesis", "tgt", "trg", "machine translation", "translated text"),
    *("target text", "target term", "target segment", "译文", "reference", "ref", "postedit"),
)
# Far more often an identifier or a row number than Indonesian or Norwegian.
_DOUBTFUL_LANGUAGES = ("id", "no")


class TextColumns(NamedTuple):
    source: str
    translation: str
    source_lang: str | None = None
    target_lang: str | None = None


def fold_name(name: str) -> str:
    return " ".join(re.split(r"[\s_-]+", normalize("NFKC", name).casefold())).strip(" .:*#")


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The column with the first of `names`, whatever its letter case and spacing."""
    columns = list(columns)
    folded = {fold_name(column): column for column in reversed(columns)}
    found = (name if name in columns else folded.get(fold_name(name)) for name in names)
    return next(filter(None, found), None)


def names_text_columns(file: InputFile, cells: Sequence[str]) -> bool:
    """Whether a row can be the header."""
    source, translation = _named_columns(file, cells)
    others = [cell for cell in cells if cell not in (source, translation)]
    return bool(source and translation) or bool(source or translation) + len(_languages(file, others)) > 1


def is_heading(cell: str) -> bool:
    return fold_name(cell) in _SOURCE_NAMES + _TARGET_NAMES


def text_columns(file: InputFile, columns: Sequence[str], line: int | None) -> TextColumns:
    source, translation = _named_columns(file, columns)
    for asked, found in (file.options.source_column, source), (file.options.translation_column, translation):
        if asked and not found:
            raise file.error(f"has no column {asked!r}. Its columns are: {_listed(columns)}.", line)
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
    if len(by_language) > 1 and not file.options.source_column and not file.options.translation_column:
        languages = choose_languages(file, list(by_language))
        return TextColumns(by_language[languages[0]], by_language[languages[1]], *as_asked(file, languages))
    if by_language and (named := source or translation):
        return _beside_named_column(file, named, by_language, named_is_source=bool(source))
    raise file.error(
        f"has no source and translation among its columns: {_listed(columns)}. Name them 'source' and "
        "'translation', or by language (en, de), or give --source-column and --translation-column.",
        line,
    )


def _beside_named_column(
    file: InputFile, named: str, by_language: dict[str, str], *, named_is_source: bool
) -> TextColumns:
    """One column is known by its name, and the other by its language."""
    wanted = file.options.languages[named_is_source]
    fitting = closest_tags(wanted, by_language) if wanted else list(by_language)
    if len(fitting) != 1:
        option = "--target-lang" if named_is_source else "--source-lang"
        raise file.error(f"has columns for: {', '.join(by_language)}. Give {option} one of them.")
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
    return {
        tag: name
        for tag, name in found.items()
        if tag in wanted or fold_name(name) not in _DOUBTFUL_LANGUAGES
    }


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(repr(column[:40]) for column in columns[:30])
