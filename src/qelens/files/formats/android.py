"""Android string resources."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape

from msgspec.structs import replace

from qelens.files.formats.code_facts import protected_text
from qelens.files.formats.document import Edit, Message, Unwritable, joined_surrogates, unicode_escapes
from qelens.files.formats.notes import noted
from qelens.files.formats.xml_edits import Code, XmlText, escape_text
from qelens.files.formats.xml_edits import xml_encoding as encoding
from qelens.files.reading import NOT_TRANSLATABLE, InputFile
from qelens.files.xml_stream import Element, line_of, name_of, stream_units
from qelens.records import NO_CONTEXT, Context

__all__ = ["encoding", "messages"]

_SPACE = " \t\r\n"
_PIECE = re.compile(r'\\u[0-9A-Fa-f]{4}|\\.|"|[ \t\r\n]+|[^\\" \t\r\n]+', re.DOTALL)
_SPECIAL = re.compile(r'[\\"\t\r\n]')
_REFERENCE = re.compile(r"\s*[@?][\w.:]+/\S+\s*")
# A noncharacter, put before what needs an escape only at an end of the whole text.
_AT_AN_END = "\ufdd0"
_TO_ESCAPE = re.compile(f"""[\\\\'"\0-\x1f\ufffe\uffff]|(?<= ) |{_AT_AN_END}.""")
_ESCAPES = {"\n": r"\n", "\t": r"\t", **{sign: f"\\{sign}" for sign in "\\'\"@?"}}
_TAG = re.compile(r"""(</?[A-Za-z][\w.-]*(?:\s+[\w.-]+="[^"<&]*")*\s*/?>)""")
# A comment on lines of its own, and the name of the resource below it.
_COMMENT = re.compile(
    r"""(?ms)^[ \t]*<!--((?:(?!-->).)*+)-->\s*+<(?:string|plurals)\b[^<>]*?\bname=["']([^"']+)"""
)
_PLAIN = Context(flags=("java-printf-format",))


def messages(file: InputFile, text: str) -> Iterator[Message]:
    units = list(stream_units(file, "string", "string-array", "plurals", keep=True))
    if not units:
        return
    xml = XmlText(text, units[0])
    notes = {name: comment for comment, name in _COMMENT.findall(text)} if "<!--" in text else {}
    for unit in units:
        name, product = unit.get("name", ""), unit.get("product")
        context = noted(notes.get(name), NO_CONTEXT if unit.get("formatted") == "false" else _PLAIN)
        name += f"/{product}" if product else ""
        if unit.tag.endswith("string"):
            items = [(name, unit)]
        else:
            items = [(f"{name}[{item.get('quantity', n)}]", item) for n, item in enumerate(unit)]
        for key, item in items:
            shown, known = item.text or "", context
            fixed = unit.get("translatable") == "false" or _REFERENCE.fullmatch(shown)
            translate, left_out = partial(_translate, xml, item), NOT_TRANSLATABLE if fixed else None
            if len(item):
                pieces = _pieces(item)
                shown, known = "".join(pieces), replace(context, protected=protected_text(pieces))
            else:
                shown, _ = _unescape(shown.strip(_SPACE), quoted=False)
            yield Message(key, shown, line_of(item), translate, known, left_out=left_out)


def _pieces(item: Element) -> list[str]:
    """The text as an app shows it, with a `Code` for each tag."""
    pieces = list(_with_tags(item))
    pieces[0] = pieces[0].lstrip(_SPACE)
    pieces[-1] = pieces[-1].rstrip(_SPACE)
    quoted = False
    for index, piece in enumerate(pieces):
        if not isinstance(piece, Code):
            pieces[index], quoted = _unescape(piece, quoted=quoted)
    return pieces


def _with_tags(element: Element) -> Iterator[str]:
    yield element.text or ""
    for inner in element:
        name = name_of(inner)
        # <xliff:g> only marks text for the translator. Other tags are styling.
        attributes = (f' {str(key).rpartition("}")[2]}="{escape(str(text))}"' for key, text in inner.items())
        yield Code.of("" if name == "g" else f"<{name}{''.join(attributes)}>", inner, "start")
        yield from _with_tags(inner)
        yield Code.of("" if name == "g" else f"</{name}>", inner, "end")
        yield inner.tail or ""


def _unescape(text: str, *, quoted: bool) -> tuple[str, bool]:
    """The text, and whether a quotation is still open at its end."""
    if "  " not in text and not _SPECIAL.search(text):
        return text, quoted
    pieces = []
    for piece in _PIECE.findall(text):
        if piece == '"':
            quoted = not quoted
        elif piece[0] == "\\":
            pieces.append(
                chr(int(piece[2:], 16)) if piece[2:] else {"n": "\n", "t": "\t"}.get(piece[1], piece[1])
            )
        else:
            pieces.append(" " if piece[0] in _SPACE and not quoted else piece)
    return joined_surrogates("".join(pieces)), quoted


def _translate(xml: XmlText, item: Element, new: str) -> list[Edit]:
    pieces, new = _pieces(item), re.sub(r"\A[@? ]| \Z", rf"{_AT_AN_END}\g<0>", new)
    # A string has its styling either as elements or as escaped text, and an app reads the two differently.
    has_escaped_tags = any("<" in piece for piece in pieces if not isinstance(piece, Code))
    try:
        return xml.retext(item, new, pieces, (), _escaped if has_escaped_tags else _escaped_but_for_tags)
    except Unwritable:
        return xml.retext(item, new, pieces, (), _escaped)


def _escaped_but_for_tags(text: str) -> str:
    return "".join(part if index % 2 else _escaped(part) for index, part in enumerate(_TAG.split(text)))


def _escaped(text: str) -> str:
    def escape(found: re.Match[str]) -> str:
        return _ESCAPES.get(found[0][-1]) or unicode_escapes(found[0][-1])

    return escape_text(_TO_ESCAPE.sub(escape, text))
