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
        self._open: dict[str | None, int] = {}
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
        elif name in _OPENING:
            number = self._open[_pairing(child)] = self._number_of("opening", child)
            yield Code.of(f"<g{number}>", child)
        elif name in _CLOSING:
            number = self._open.pop(_pairing(child), 0) or self._number_of("closing", child)
            yield Code.of(f"</g{number}>", child)
        elif name in _STANDALONE:
            yield Code.of(f"<x{self._number_of('standalone', child)}/>", child)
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

    def _number_of(self, kind: str, code: Element) -> int:
        return self._number(kind, code.get("id") or code.get("x") or code.get("startRef"), code.text or "")

    def _number(self, kind: str, name: str | None, native: str) -> int:
        """Tools renumber codes and translators localise their content, so either may make the match."""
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
        return number


def _pairing(code: Element) -> str | None:
    return code.get("i") or code.get("rid") or code.get("startRef") or code.get("id")


def _is_tracked_deletion(mark: Element) -> bool:
    return (
        mark.get("mtype") in ("x-sdl-deleted", "x-sdl-feedback-deleted")
        or mark.get("{MQXliff}tctype") == "del"
    )
