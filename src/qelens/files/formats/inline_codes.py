"""The inline codes of TMX and XLIFF as text: `<g1>bold</g1>` and `<x2/>`, numbered alike on both sides."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

from qelens.files.formats.xml_edits import Code
from qelens.files.xml_stream import Element, name_of

_WRAPPING = ("g", "pc")
_OPENING = ("bpt", "bx", "sc")
_CLOSING = ("ept", "ex", "ec")
_STANDALONE = ("ph", "x", "it", "ut")
_ANGULAR_PAIR = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")

# The numbers given so far, under each way of recognising a code; None lists them all.
_Numbers = defaultdict[Hashable, list[int]]


def texts_with_codes(source: Element, target: Element) -> tuple[str, str]:
    if not len(source) and not len(target):
        return source.text or "", target.text or ""
    source_pieces, target_pieces = pieces_with_codes(source, target)
    return "".join(source_pieces), "".join(target_pieces)


def pieces_with_codes(source: Element, target: Element | None) -> tuple[list[str], list[str]]:
    """Runs of text, and a `Code` for each piece of markup."""
    numbers: _Numbers = defaultdict(list)
    source_pieces = list(_Side(numbers, is_source=True).pieces(source))
    return source_pieces, [] if target is None else list(_Side(numbers, is_source=False).pieces(target))


def has_text(element: Element) -> bool:
    """Whether there is anything to translate besides codes and space."""
    return bool((element.text or "").strip()) or any(
        (child.tail or "").strip()
        or (not is_code(child) and not _is_tracked_deletion(child) and has_text(child))
        for child in element
    )


def is_code(element: Element) -> bool:
    return name_of(element) in _OPENING + _CLOSING + _STANDALONE


class _Side:
    def __init__(self, numbers: _Numbers, *, is_source: bool) -> None:
        self._numbers = numbers
        self._is_source = is_source
        self._open: defaultdict[str | None, list[int]] = defaultdict(list)
        self._given: dict[Hashable, int] = {}
        self._used: set[int] = set()
        self._unnamed: Counter[str] = Counter()

    def pieces(self, element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            yield from self._child_pieces(child, name_of(child))
            yield child.tail or ""

    def _child_pieces(self, child: Element, name: str) -> Iterator[str]:
        if name in _WRAPPING:
            number = self._number("opening", child.get("id"), "")
            yield Code.of(f"<g{number}>", child, "start")
            yield from self.pieces(child)
            yield Code.of(f"</g{number}>", child, "end")
        elif is_code(child):
            tag = Code.of(self._tag(child, name), child)
            yield from self._with_subflows(tag) if len(child) else [tag]
        elif name == "cp":
            # Stands for a character that XML cannot hold.
            code = child.get("hex", "")
            yield Code.of(chr(int(code, 16)) if re.fullmatch("0*[0-9A-Fa-f]{1,3}", code) else "\ufffd", child)
        elif _is_tracked_deletion(child) or not (child.text or len(child)):
            yield Code.of("", child)
        else:
            yield Code.of("", child, "start")
            yield from self.pieces(child)
            yield Code.of("", child, "end")

    def _tag(self, code: Element, name: str) -> str:
        angular = _ANGULAR_PAIR.fullmatch(code.get("id", "")) if name == "x" else None
        opened = self._open[angular[2] if angular else _pairing(code)]
        if name in _OPENING or (angular and angular[1] == "START"):
            opened.append(self._number_of("opening", code))
            return f"<g{opened[-1]}>"
        if name in _CLOSING or angular:
            return f"</g{opened.pop() if opened else self._number_of('closing', code)}>"
        return f"<x{self._number_of('standalone', code)}/>"

    def _with_subflows(self, code: Code) -> Iterator[str]:
        """Text inside native code, such as an `alt`, is shown between the two parts of that code."""
        whole = code.element
        for sub in (inner for inner in whole if name_of(inner) == "sub" and has_text(inner)):
            code.until = sub
            yield code
            yield from self.pieces(sub)
            code = Code.of(f"<x{self._number('subflow', None, '')}/>", sub)
            code.until = whole
        yield code

    def _number_of(self, kind: str, code: Element) -> int:
        return self._number(kind, code.get("id") or code.get("x") or code.get("startRef"), code.text or "")

    def _number(self, kind: str, name: str | None, native: str) -> int:
        """Tools renumber codes and translators localise their content, so either may make the match."""
        # The branches of a plural repeat a code, each language as often as it needs.
        if name and (kind, name, native) in self._given:
            return self._given[kind, name, native]
        self._unnamed[kind] += name is None
        identity = name or self._unnamed[kind]
        keys = [(kind, identity, native), (kind, None, native or identity), (kind, identity)]
        candidates = (number for key in keys if not self._is_source for number in self._numbers[key])
        number = next((number for number in candidates if number not in self._used), None)
        if number is None:
            number = len(self._numbers[None]) + 1
            for key in None, *keys:
                self._numbers[key].append(number)
        self._used.add(number)
        self._given[kind, name, native] = number
        return number


def _pairing(code: Element) -> str | None:
    return code.get("i") or code.get("rid") or code.get("startRef") or code.get("id")


def _is_tracked_deletion(mark: Element) -> bool:
    return (
        mark.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
        or mark.get("{MQXliff}tctype") == "del"
    )
