"""Translation Memory eXchange, versions 1.1 to 1.4b."""

import re
from collections.abc import Iterator
from functools import partial

from qelens.files.directions import as_asked, choose_languages
from qelens.files.formats.document import Document, Edit, Slot, text_document
from qelens.files.formats.inline_codes import pieces_with_codes, texts_with_codes
from qelens.files.formats.xml_edits import XmlText, xml_encoding
from qelens.files.reading import InputFile
from qelens.files.xml_stream import XML_LANG, Element, line_of, name_of, stream_units
from qelens.records import Languages, Segment
from qelens.text.languages import parse_tag

_VARIANT_LANGUAGE = re.compile(rb"""tuv\s[^<>]*?lang\s*=\s*["']([\w -]+)["']""")
_CHUNK = 1 << 22


def read(file: InputFile) -> Iterator[Segment]:
    return (segment for segment, _, _ in _units(file))


def open_document(file: InputFile) -> Document:
    def slots(text: str) -> Iterator[Slot]:
        units = list(_units(file, keep=True))
        xml = XmlText(text, units[0][1]) if units else None
        return (
            Slot(segment, partial(_translate, xml, source, target))
            for segment, source, target in units
            if xml
        )

    return text_document(file, xml_encoding(file), slots, is_xml=True)


def _translate(xml: XmlText, source: Element, target: Element, new: str) -> list[Edit]:
    source_pieces, pieces = pieces_with_codes(source, target)
    return xml.retext(target, new, pieces, source_pieces)


def _units(file: InputFile, *, keep: bool = False) -> Iterator[tuple[Segment, Element, Element]]:
    declared_source: str | None = None
    languages: Languages | None = None
    number = 0
    for unit in stream_units(file, "header", "tu", keep=keep):
        if not number and name_of(unit) == "header":
            declared_source = parse_tag(unit.get("srclang", ""))
            continue
        if languages is None:
            languages = choose_languages(file, _languages_in(file), declared_source)
            source_lang, target_lang = as_asked(file, languages)
        number += 1
        variants = _variants(file, unit, languages)
        if len(variants) < 2:
            file.passed_over[f"without both {languages[0]} and {languages[1]}"] += 1
            continue
        source, target = variants[languages[0]], variants[languages[1]]
        texts = texts_with_codes(source, target)
        key = unit.get("tuid") or number
        segment = Segment(*texts, file.name, line_of(target), key, "translated", source_lang, target_lang)
        yield segment, source, target


def _variants(file: InputFile, unit: Element, languages: Languages) -> dict[str, Element]:
    found: dict[str, Element] = {}
    # Faster than asking lxml for a name in any namespace.
    texts = [(variant, seg) for variant in unit for seg in variant if seg.tag.endswith("seg")]
    for variant, seg in texts:
        tag = parse_tag(variant.get(XML_LANG) or variant.get("lang", ""))
        if tag is None or tag not in languages:
            file.passed_over["texts in other languages"] += 1
        elif tag in found:
            file.passed_over["further texts in one language of a unit"] += 1
        else:
            found[tag] = seg
    return found


def _languages_in(file: InputFile) -> list[str]:
    """A language may first appear in the last unit. Scanning the bytes for it costs far less than parsing."""
    tags: dict[bytes, None] = {}
    chunk = b""
    with file.open() as stream:
        while more := stream.read(_CHUNK):
            # Without its zero bytes, the markup of UTF-16 is ASCII.
            chunk = chunk[-1000:] + more.replace(b"\0", b"")
            tags |= dict.fromkeys(_VARIANT_LANGUAGE.findall(chunk))
    return list(filter(None, (parse_tag(tag.decode()) for tag in tags)))
