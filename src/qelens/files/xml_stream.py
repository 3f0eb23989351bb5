"""XML read a unit at a time, within the limits on depth and entities."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias, cast

from lxml import etree

from qelens.files.reading import MAX_DEPTH, InputFile

Element: TypeAlias = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_UNITS_HELD = 500
_ENTITIES = "declares XML entities, which are never expanded. Write their text out in full."
_TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} elements. Export it with less nesting."


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int | None:
    return cast("int | None", element.sourceline)


def root_name(file: InputFile) -> str:
    with _parsing(file, events=("start",)) as events:
        _, root = next(events)
    declarations: Any = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise file.error(_ENTITIES)
    return name_of(root)


def stream_units(
    file: InputFile, *names: str, long_texts: bool = False, keep: bool = False
) -> Iterator[Element]:
    """Each element with one of these names. Unless `keep`, those before it are dropped from the tree.

    `long_texts` is for formats that embed whole documents. It lifts the parser's own limit on depth too.
    """
    has_dtd = False
    with _parsing(file, tag=[f"{{*}}{name}" for name in names], huge_tree=long_texts) as events:
        for number, (_, unit) in enumerate(events):
            if number == 0:
                has_dtd = unit.getroottree().docinfo.internalDTD is not None
            # Only with a DTD, which is never read, does the parser let an unknown entity through.
            if has_dtd:
                _refuse_entities(file, unit)
            if number % _UNITS_HELD == 0 and not keep:
                if long_texts:
                    _refuse_depth(file, unit)
                _drop_before(unit)
            yield unit
        _refuse_depth(file, events.root)


def _refuse_entities(file: InputFile, element: Element) -> None:
    for entity in element.iter(etree.Entity):
        problem = f"uses the entity {entity.text}, which XML does not define. Write the character itself."
        raise file.error(problem, line_of(next(entity.iterancestors())))


def _refuse_depth(file: InputFile, element: Element) -> None:
    too_deep: Any = element.xpath("/*" * (MAX_DEPTH + 1))
    if too_deep:
        raise file.error(_TOO_DEEP, line_of(too_deep[0]))


def _drop_before(unit: Element) -> None:
    element = unit
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent


@contextmanager
def _parsing(file: InputFile, **how: Any) -> Iterator[Any]:
    with file.open() as stream:
        events: Any = etree.iterparse(
            stream, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, **how
        )
        try:
            yield events
        except etree.XMLSyntaxError as error:
            # The exception tells of the last fault, which may only follow from the first.
            faults = [(fault.message, fault.line) for fault in events.error_log.filter_from_errors()]
            cause, line = faults[0] if faults else (error.msg, error.lineno)
            problem = f"is not well-formed XML ({cause.strip()}). Export it again, or repair that line."
            problem = _TOO_DEEP if "depth" in cause else _ENTITIES if "amplification" in cause else problem
            raise file.error(problem, line) from error
