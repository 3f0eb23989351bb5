"""What inline markup says besides where it stands: protected text, native code, and which tags may move."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from qelens.files.formats.xml_edits import Code
from qelens.files.xml_stream import Element, name_of
from qelens.records import Context, InlineCode

# An element's name, and the id that it has or refers to.
_Identity = tuple[str, str | None]


def with_code_facts(
    context: Context, unit: Element, source: list[str], target: list[str], in_unit: Collection[_Identity]
) -> Context:
    """Of XLIFF. `in_unit` is from `kept_codes`."""
    olds, news = (
        {str(code): code for code in side if code and isinstance(code, Code)} for side in (source, target)
    )
    codes, data = [], _original_data(unit)
    for tag, code in (olds | news).items():
        if tag in olds and tag in news:
            if (old := _native(olds[tag], data)) != (new := _native(code, data)):
                codes.append(InlineCode(tag, old, new))
        elif _identity(code.element) in in_unit or (tag in news and code.element.get("copyOf")):
            codes.append(InlineCode(tag, optional=True))
    protected = protected_text(source)
    return replace(context, protected=protected, codes=tuple(codes)) if protected or codes else context


def kept_codes(segments: list[tuple[Element, Element | None]]) -> set[_Identity]:
    """The codes that a unit's translation has as often as its source, in whichever of its segments."""
    olds, news = (
        Counter(_identity(code) for side in sides if side is not None for code in side.iterdescendants())
        for sides in zip(*segments, strict=True)
    )
    return {identity for identity, count in olds.items() if identity[1] and news[identity] == count}


def protected_text(pieces: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(piece.strip() for piece in _protected_runs(pieces) if piece.strip()))


def _protected_runs(pieces: Iterable[str]) -> Iterator[str]:
    # Whether each open mark protects its text. The innermost holds.
    marks: dict[object, bool] = {}
    for piece in pieces:
        if not isinstance(piece, Code):
            if next(reversed(marks.values()), False):
                yield piece
        elif not piece:
            element, name = piece.element, name_of(piece.element)
            if piece.part == "end" or name == "em":
                marks.pop(element.get("startRef", element), None)
            elif (piece.part == "start" or name == "sm") and (protects := _protects(element)) is not None:
                marks[element.get("id") if name == "sm" else element] = protects


def _protects(mark: Element) -> bool | None:
    """Android's `<xliff:g>` is the only `g` that is not shown."""
    if mark.get("mtype") == "protected" or name_of(mark) == "g":
        return True
    return {"no": True, "yes": False}.get(mark.get("translate", ""))


def _identity(code: Element) -> _Identity:
    return name_of(code), code.get("id") or code.get("startRef")


def _original_data(unit: Element) -> dict[str | None, str]:
    return {data.get("id"): data.text or "" for data in unit.iterfind("{*}originalData/{*}data")}


def _native(code: Code, data: dict[str | None, str]) -> str:
    """XLIFF 1.2 has it inside the code, and XLIFF 2 in the unit's `<originalData>`."""
    element = code.element
    if reference := element.get({"whole": "dataRef", "start": "dataRefStart"}.get(code.part, "dataRefEnd")):
        return data.get(reference, "")
    return (element.text or "") if code.part == "whole" else ""
