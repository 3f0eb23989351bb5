"""Changes to an XML document, as edits to its text. A parser would write the whole of it another way."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from typing import Literal, Self
from xml.sax.saxutils import escape, unescape

from lxml import etree

from qelens.files.formats.document import Edit, Unwritable
from qelens.files.reading import NOT_XML, InputFile
from qelens.files.xml_stream import Element, name_of

_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?P<kind>[/!]?)(?:[^<>"']++|"[^"]*+"|'[^']*+')*+>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_ONLY_CDATA = re.compile(r"<!\[CDATA\[(?:(?!\]\]>).)*+\]\]>", re.DOTALL)
_TOKEN = re.compile(r"<[^<>]*>|\w+|.", re.DOTALL)


class Code(str):
    """What an element inside a text, or one of its tags, is shown as. Empty for a mark that is not shown."""

    element: Element
    part: Literal["start", "end", "whole"]
    # Where native code is cut by a `<sub>`: the next sub, or the code itself after the last one.
    until: Element | None = None

    @classmethod
    def of(cls, shown: str, element: Element, part: Literal["start", "end", "whole"] = "whole") -> Self:
        code = cls(shown)
        code.element, code.part = element, part
        return code


def xml_encoding(file: InputFile) -> str:
    if unmarked := {b"<\0": "utf-16-le", b"\0<": "utf-16-be"}.get(file.head[:2]):
        return unmarked
    declared = re.match(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", file.head)
    return declared[1].decode() if declared else "utf-8"


def escape_text(text: str) -> str:
    if control := NOT_XML.search(text):
        raise Unwritable(f"XML cannot hold the character U+{ord(control[0]):04X}")
    return escape(text, {"\r": "&#13;"})


def prefix_of(element: Element) -> str:
    return f"{element.prefix}:" if element.prefix else ""


class XmlText:
    """Ties each element of a whole tree to the place of its tags in the text."""

    def __init__(self, text: str, any_element: Element) -> None:
        self.text = text
        self.root = any_element.getroottree().getroot()
        self._unicode = not re.match(r"""<\?xml[^>]*encoding\s*=\s*["'](?!(?i:utf))""", text)

    def before(self, element: Element, new: str) -> list[Edit]:
        start = self._tags[element][0].start()
        return [Edit(start, start, new)]

    def after(self, element: Element, new: str) -> list[Edit]:
        end = self._tags[element][-1].end()
        return [Edit(end, end, new)]

    def inside(self, element: Element, *, first: str = "", last: str = "") -> list[Edit]:
        opening, *closing = self._tags[element]
        if not closing:
            return self.fill(element, first + last)
        return [Edit(opening.end(), opening.end(), first), Edit(closing[0].start(), closing[0].start(), last)]

    def fill(self, element: Element, content: str) -> list[Edit]:
        """Replace what is between its tags."""
        opening, *closing = self._tags[element]
        if closing:
            return [Edit(opening.end(), closing[0].start(), content)]
        return [Edit(opening.end() - 2, opening.end(), f">{content}</{_written_name(element)}>")]

    def remove(self, element: Element) -> list[Edit]:
        tags = self._tags[element]
        return [Edit(tags[0].start(), tags[-1].end(), "")]

    def unwrap(self, element: Element) -> list[Edit]:
        return [Edit(*tag.span(), "") for tag in self._tags[element]]

    def set_attribute(self, element: Element, name: str, value: str | None) -> list[Edit]:
        """`name` is as it is written, with any prefix. None takes the attribute away."""
        opening = self._tags[element][0]
        for found in _ATTRIBUTE.finditer(self.text, *opening.span()):
            if found[1] == name:
                span = found.span() if value is None else found.span(found.lastindex or 0)
                return [Edit(*span, value or "")]
        end = opening.start() + len(opening[0].rstrip("/> \t\r\n"))
        return [] if value is None else [Edit(end, end, f' {name}="{value}"')]

    def retext(
        self,
        element: Element,
        new: str,
        pieces: Sequence[str] = (),
        spare: Sequence[str] = (),
        spell: Callable[[str], str] = escape_text,
    ) -> list[Edit]:
        """`pieces` are the element's present text, and `spare` has codes that it may gain."""
        content = self.spelt(new, pieces, spare, spell)
        # In CDATA a carriage return, or a character that the encoding lacks, has no spelling.
        plain = unescape(content)
        if (
            self._is_cdata(element)
            and not re.search(r"<|&#", content)
            and "]]>" not in plain
            and self._unicode
        ):
            content = f"<![CDATA[{plain}]]>"
        return self.fill(element, content)

    def spelt(
        self, new: str, pieces: Sequence[str], spare: Iterable[str], spell: Callable[[str], str] = escape_text
    ) -> str:
        """As XML. Codes are written as they were, and marks that are not shown stay by their words."""
        unused: dict[str, list[Code]] = {}
        for code in (piece for piece in [*pieces, *spare] if piece and isinstance(piece, Code)):
            unused.setdefault(code, []).append(code)
        tokens = _TOKEN.findall(new)
        marks = _moved_marks(pieces, tokens)
        written: list[str] = []
        run: list[str] = []
        for index, token in enumerate([*tokens, ""]):
            codes = marks.get(index, [])
            if is_code := token in unused:
                codes.append(unused[token].pop(0) if len(unused[token]) > 1 else unused[token][0])
            if codes or not token:
                written += [spell("".join(run)), *map(self._written, codes)]
                run = []
            run += [] if is_code else [token]
        return _well_formed("".join(written))

    def _is_cdata(self, element: Element) -> bool:
        opening, closing = self._tags[element][0], self._tags[element][-1]
        return bool(_ONLY_CDATA.fullmatch(self.text[opening.end() : closing.start()].strip()))

    def _written(self, code: Code) -> str:
        opening, *closing = self._tags[code.element]
        if code.until is not None:
            first, last = closing[0] if name_of(code.element) == "sub" else opening, self._tags[code.until]
            return self.text[first.start() : last[0 if name_of(code.until) == "sub" else -1].end()]
        if code.part == "whole":
            return self.text[opening.start() : (closing or [opening])[0].end()]
        if code.part == "start":
            return opening[0] if closing else opening[0][:-2] + ">"
        return f"</{_written_name(code.element)}>"

    @cached_property
    def _tags(self) -> dict[Element, list[re.Match[str]]]:
        found: dict[Element, list[re.Match[str]]] = {}
        elements, open_tags = self.root.iter(etree.Element), []
        for tag in _MARKUP.finditer(self.text):
            if tag["kind"] == "":
                tags = found[next(elements)] = [tag]
                if not tag[0].endswith("/>"):
                    open_tags.append(tags)
            elif tag["kind"] == "/":
                open_tags.pop().append(tag)
        return found


def _well_formed(content: str) -> str:
    if "<" in content:
        # Prefixes are declared further out.
        without_prefixes = re.sub(r"(?<=\w):(?=\w)", "_", content)
        try:
            etree.fromstring(f"<text>{without_prefixes}</text>")
        except etree.XMLSyntaxError as error:
            raise Unwritable("its tags would not be in pairs, one inside another") from error
    return content


def _written_name(element: Element) -> str:
    return prefix_of(element) + name_of(element)


def _moved_marks(pieces: Sequence[str], tokens: list[str]) -> dict[int, list[Code]]:
    """The marks that are not shown, by the token of the new text that each stands before."""
    split = [_TOKEN.findall(piece) for piece in pieces]
    places = zip(accumulate(map(len, split)), pieces, strict=True)
    marks = [(place, piece) for place, piece in places if not piece and isinstance(piece, Code)]
    if not marks:
        return {}
    old = [token for piece in split for token in piece]
    # Where each boundary between old tokens went. Words put in at a boundary give it two places.
    earliest, latest = {0: 0}, {len(old): len(tokens)}
    for first, last, new_first, new_last in _steps(old, tokens):
        earliest.setdefault(last, new_last)
        latest[first] = max(new_first, latest.get(first, 0))
    moved: dict[int, list[Code]] = {}
    index = 0
    for place, mark in marks:
        # Words put in beside a marked stretch stay outside it.
        index = max(index, (earliest if mark.part == "end" else latest)[place])
        moved.setdefault(index, []).append(mark)
    return moved


def _steps(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    for change, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes():
        for index in range(first, last):
            if change == "equal":
                yield index, index + 1, new_first + index - first, new_first + index - first + 1
            else:
                yield index, index + 1, new_first if index == first else new_last, new_last
