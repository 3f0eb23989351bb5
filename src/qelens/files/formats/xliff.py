"""XLIFF and its dialects, read and written."""

from collections.abc import Iterator
from functools import partial

from qelens.files.formats.document import (
    CommentsOn,
    Document,
    Edit,
    Slot,
    Unwritable,
    refusing,
    text_document,
)
from qelens.files.formats.inline_codes import pieces_with_codes
from qelens.files.formats.xliff_comments import comment_edits
from qelens.files.formats.xliff_units import MEMOQ, PHRASE, SDL, Part, parts_of, prefix_for
from qelens.files.formats.xml_edits import XmlText, prefix_of, xml_encoding
from qelens.files.reading import NO_TRANSLATION, InputFile
from qelens.files.xml_stream import name_of
from qelens.records import Segment, State


def read(file: InputFile) -> Iterator[Segment]:
    for part in parts_of(file):
        if not part.left_out:
            yield part.segment
        elif part.left_out == NO_TRANSLATION:
            file.lacks(part.segment)
        else:
            file.passed_over[part.left_out] += 1


def open_document(file: InputFile) -> Document:
    encoding, parts = xml_encoding(file), list(parts_of(file, keep=True))
    if not parts:
        return text_document(file, encoding, lambda _: ())
    xml = XmlText(file.text(encoding), parts[0].unit)
    slots = [
        Slot(part.segment, refusing(part.left_out))
        if part.left_out and part.left_out != NO_TRANSLATION
        else Slot(part.segment, partial(_translate, xml, part), partial(_mark, xml, part))
        for part in parts
    ]

    def comment(comments_on: CommentsOn) -> list[Edit]:
        scored = (part for part in parts if not part.left_out)
        return comment_edits(xml, [(part, said) for part in scored if (said := comments_on(part.segment))])

    return text_document(file, encoding, lambda _: slots, is_xml=True)._replace(comment=comment)


def _translate(xml: XmlText, part: Part, new: str) -> list[Edit]:
    source_pieces, pieces = pieces_with_codes(part.source, part.target)
    if part.target is not None:
        return xml.retext(part.target, new, pieces, source_pieces)
    if name_of(part.source) != "source" or part.unit.find("{*}seg-source") is not None:
        raise Unwritable("its unit is segmented, and has no target for it yet")
    name = f"{prefix_of(part.source)}target"
    return xml.after(part.source, f"<{name}>{xml.spelt(new, pieces, source_pieces)}</{name}>")


def _mark(xml: XmlText, part: Part, state: State) -> list[Edit]:
    """In each dialect's own words for translated and for approved."""
    unit, target, approved = part.unit, part.target, state == "approved"
    if target is None:
        return []
    for definition in unit.iter(f"{SDL}seg"):
        if definition.get("id") == part.segment.id:
            return xml.set_attribute(definition, "conf", "ApprovedTranslation" if approved else "Translated")
    if unit.get(f"{MEMOQ}status"):
        status = "Reviewer1Confirmed" if approved else "ManuallyConfirmed"
        return xml.set_attribute(unit, f"{prefix_for(MEMOQ, unit)}status", status)
    if confirmed := unit.get(f"{PHRASE}confirmed"):
        return (
            xml.set_attribute(unit, f"{prefix_for(PHRASE, unit)}confirmed", "1") if confirmed == "0" else []
        )
    if name_of(unit) == "unit":
        segment = next(target.iterancestors())
        # A sub-state refines one state, so it goes with it.
        stale = xml.set_attribute(segment, "subState", None)
        return stale + xml.set_attribute(segment, "state", "reviewed" if approved else "translated")
    whole = next(target.iterancestors("{*}target"), target)
    return xml.set_attribute(whole, "state", "signed-off" if approved else "translated")
