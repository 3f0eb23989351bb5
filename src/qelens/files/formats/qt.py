"""Qt Linguist's `.ts`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from qelens.files.formats.document import Document, Edit, Slot, refusing, text_document
from qelens.files.formats.notes import noted
from qelens.files.formats.xml_edits import XmlText, escape_text, xml_encoding
from qelens.files.layouts import language_in_path
from qelens.files.reading import InputFile
from qelens.files.xml_stream import Element, line_of, stream_units
from qelens.records import Context, Plural, Segment, State
from qelens.text.languages import parse_tag

_PLAIN = Context(flags=("qt-format",))
_COUNTED = Context(flags=("qt-format", "qt-plural-format"))


class _Text(NamedTuple):
    segment: Segment
    holder: Element
    translation: Element
    left_out: str | None


def read(file: InputFile) -> Iterator[Segment]:
    for segment, _, _, left_out in _texts(file):
        if left_out:
            file.passed_over[left_out] += 1
        elif segment.translation:
            yield segment
        else:
            file.lacks(segment)


def open_document(file: InputFile) -> Document:
    def slots(text: str) -> Iterator[Slot]:
        xml = None
        for segment, holder, translation, left_out in list(_texts(file, keep=True)):
            xml = xml or XmlText(text, holder)
            translate = refusing(left_out) if left_out else partial(_translate, xml, holder)
            yield Slot(segment, translate, partial(_finish, xml, translation))

    return text_document(file, xml_encoding(file), slots, is_xml=True)


def _texts(file: InputFile, *, keep: bool = False) -> Iterator[_Text]:
    name, number, languages = "", 0, None
    for message in stream_units(file, "name", "message", keep=keep):
        if message.tag == "name":
            name, number = message.text or "", 0
            continue
        number += 1
        languages = languages or _languages(file, message.getroottree().getroot())
        inside = {child.tag: child for child in message}
        if (translation := inside.get("translation")) is None:
            file.passed_over["with no <translation>"] += 1
            continue
        source, kind = _text_of(inside.get("source")), translation.get("type")
        left_out = (
            "obsolete" if kind in ("vanished", "obsolete") else None if source else "with no source text"
        )
        state: State = "fuzzy" if kind == "unfinished" else "translated"
        forms = translation.findall("numerusform") if message.get("numerus") == "yes" else []
        context = noted(_text_of(inside.get("extracomment")), _COUNTED if forms else _PLAIN)
        if "comment" in inside:
            context = replace(context, sense=_text_of(inside["comment"]))
        names = tuple(map(str, range(len(forms))))
        for index, form in enumerate(forms or [translation]):
            key = (message.get("id") or f"{name}/{number}") + (f"[{index}]" if forms else "")
            own = replace(context, plural=Plural(names[index], names, source)) if forms else context
            # Ever shorter wordings, of which a program shows the first that fits.
            for length, holder in enumerate(form.findall("lengthvariant") or [form], 1):
                where = file.name, line_of(holder), key if length == 1 else f"{key}~{length}"
                segment = Segment(source, _text_of(holder), *where, state, *languages, None, own)
                yield _Text(segment, holder, translation, left_out)


def _languages(file: InputFile, root: Element) -> tuple[str, str | None]:
    """A catalogue seldom names its source language: Qt takes it to be English."""
    source = parse_tag(root.get("sourcelanguage", "")) or file.options.languages[0] or "en"
    return source, parse_tag(root.get("language", "")) or language_in_path(file.path)


def _text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return (element.text or "") + "".join(_byte(inner) + (inner.tail or "") for inner in element)


def _byte(element: Element) -> str:
    """Stands for a character that XML cannot hold."""
    code = re.fullmatch(r"x0*([0-9A-Fa-f]{1,3})|(\d{1,4})", element.get("value", ""))
    return chr(int(code[1], 16) if code[1] else int(code[2])) if code else "\ufffd"


def _translate(xml: XmlText, holder: Element, new: str) -> list[Edit]:
    parts = re.split(r"([\0-\x08\x0b\x0c\x0e-\x1f])", new)
    spelt = (
        f'<byte value="x{ord(part):x}"/>' if n % 2 else escape_text(part) for n, part in enumerate(parts)
    )
    return xml.fill(holder, "".join(spelt))


def _finish(xml: XmlText, translation: Element, _: State) -> list[Edit]:
    return xml.set_attribute(translation, "type", None) if translation.get("type") == "unfinished" else []
