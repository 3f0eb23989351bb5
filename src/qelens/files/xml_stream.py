"""XML read a unit at a time, within the limits on depth and entities."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from lxml import etree

from qelens.files.reading import InputFile

Element: TypeAlias = etree._Element
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_MAX_DEPTH = 256
_TOO_DEEP = f"is nested deeper than the limit of {_MAX_DEPTH} elements. Export it with less nesting."


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: Element) -> int | None:
    line: Any = element.sourceline
    return int(line) if line else None


def root_name(file: InputFile) -> str:
    with _parsing(file, events=("start",)) as events:
        _, root = next(events)
    declarations: Any = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise file.error("declares XML entities, which are never expanded. Write their text out in full.")
    return name_of(root)


def stream_units(file: InputFile, *names: str) -> Iterator[Element]:
    """Each element with one of these names, with its ancestors. It is dropped when the next is asked for."""
    with _parsing(file, tag=[f"{{*}}{name}" for name in names]) as events:
        for _, unit in events:
            yield unit
            _drop_before(unit)


def stream_all(file: InputFile, *names: str, keep: bool = False) -> Iterator[Element]:
    """As `stream_units`, for formats that embed whole documents.

    Lifting the parser's limit on the length of a text lifts its limit on depth too, so depth is counted here.
    """
    depth = 0
    with _parsing(file, events=("start", "end"), huge_tree=True) as events:
        for event, element in events:
            depth += 1 if event == "start" else -1
            if depth > _MAX_DEPTH:
                raise file.error(_TOO_DEEP, line_of(element))
            if event == "end" and name_of(element) in names:
                yield element
                if not keep:
                    _drop_before(element)


def plain_text(file: InputFile, element: Element) -> str:
    if not len(element):
        return element.text or ""
    refuse_entities(file, element)
    return "".join(map(str, element.itertext()))


def refuse_entities(file: InputFile, element: Element) -> None:
    for entity in element.iter(etree.Entity):
        problem = f"uses the entity {entity.text}, which XML does not define. Write the character itself."
        raise file.error(problem, line_of(element))


def _drop_before(unit: Element) -> None:
    element = unit
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


@contextmanager
def _parsing(file: InputFile, **how: Any) -> Iterator[Iterator[tuple[str, Element]]]:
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
            raise file.error(_TOO_DEEP if "depth" in cause else problem, line) from error
