"""Which columns of a glossary describe which of its terms."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qelens.files.columns import DOUBTFUL_LANGUAGES, LANGUAGE_COLUMNS, TextColumns, fold_name
from qelens.files.headings import language_of
from qelens.files.rows import heading_of, repeats_of
from qelens.files.statuses import Field, field_named
from qelens.records import Term

_DETAILS = {
    **{fold_name(name): name for name in Term.__struct_fields__[2:] if name != "status"},
    **{fold_name(name): names[0] for names in LANGUAGE_COLUMNS for name in names},
    "matchcase": "case_sensitive",
}
_OWN_DETAILS = ("case_sensitive", "type", "source_lang", "target_lang")
_QUALIFIED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")


class TermColumns(NamedTuple):
    """A column of translations, with the columns that say more about them."""

    target: str
    statuses: dict[str, Field]
    # By the field of `Term` that each fills, or `source_lang` and `target_lang`.
    details: dict[str, str]


class _Detail(NamedTuple):
    column: str
    name: str
    # `source`, `target` or a language, where the heading says whose detail it is.
    owner: str | None


def term_columns(names: Sequence[str], texts: TextColumns) -> list[TermColumns]:
    """Termbase exports repeat a language's column for each synonym, and the details after each."""
    targets = repeats_of(texts.translation, names)
    sources = repeats_of(texts.source, names)
    blocks: dict[str | None, list[_Detail]] = {None: []}
    block = blocks[None]
    for name in names:
        if name not in sources + targets and (detail := _detail(name)):
            block.append(detail)
        elif name in sources + targets or language_of(heading_of(name)):
            block = blocks[name] = []
    details = [detail for block in blocks.values() for detail in block]
    headings = [heading_of(detail.column) for detail in details]
    # Of a heading that recurs, each column is about the term to its left.
    shared = [d for d, heading in zip(details, headings, strict=True) if headings.count(heading) == 1]
    is_export = any(detail.name == "origin" for detail in details)
    found = []
    for target in targets:
        own = [d for d in shared + blocks[target] if d.owner in (None, "target", texts.target_lang)]
        filled = {_DETAILS[d.name]: d.column for d in own if d.name in _DETAILS}
        found.append(
            TermColumns(
                target,
                {d.column: field for d in own if (field := field_named(d.name))},
                {name: column for name, column in filled.items() if is_export or name in _OWN_DETAILS},
            )
        )
    return found


def is_detail(heading: str) -> bool:
    return _detail(heading) is not None


def unread_columns(names: Sequence[str], texts: TextColumns, terms: Sequence[TermColumns]) -> list[str]:
    """Other languages' terms apart."""
    read = set(repeats_of(texts.source, names))
    for columns in terms:
        read |= {columns.target, *columns.statuses, *columns.details.values()}
    return [name for name in names if name not in read and (is_detail(name) or not _is_language(name))]


def _is_language(name: str) -> bool:
    return fold_name(name) not in DOUBTFUL_LANGUAGES and bool(language_of(heading_of(name)))


def _detail(column: str) -> _Detail | None:
    """As in `Status`, `Status (de)`, `German status` and `Target status`."""
    heading = heading_of(column)
    if fold_name(heading) in _DETAILS:
        return _Detail(column, fold_name(heading), None)
    qualified = _QUALIFIED.fullmatch(heading)
    cuts = [(heading[: gap.start()], heading[gap.end() :]) for gap in re.finditer(r"[\s_:-]+", heading)]
    readings = [*cuts[::-1], *(cut[::-1] for cut in cuts)]
    for qualifier, name in [(qualified[2], qualified[1])] if qualified else readings:
        is_side = fold_name(qualifier) in ("source", "target")
        owner = fold_name(qualifier) if is_side else language_of(qualifier)
        if owner and (field_named(name) or fold_name(name) in _DETAILS):
            return _Detail(column, fold_name(name), owner)
    name = fold_name(qualified[1] if qualified else heading)
    return _Detail(column, name, None) if field_named(name) or name in _DETAILS else None
