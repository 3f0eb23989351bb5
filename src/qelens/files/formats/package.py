"""Hand-offs that are zipped XLIFF: Trados's packages and memoQ's `.mqxlz`. An id starts with its member."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from qelens.files.archives import members_of, repacked
from qelens.files.formats import XLIFF, format_named, format_of
from qelens.files.formats.document import CommentsOn, Document, Edit, Slot
from qelens.files.reading import InputFile
from qelens.records import Segment


def read(file: InputFile) -> Iterator[Segment]:
    for name, member in _members(file):
        yield from map(partial(_in_package, file, name), XLIFF.read(member))
        file.passed_over += member.passed_over
        file.missing += map(partial(_in_package, file, name), member.missing)


def open_document(file: InputFile) -> Document:
    documents = {name: XLIFF.open(member) for name, member in _members(file)}

    def slot_of(name: str, slot: Slot) -> Slot:
        return Slot(
            _in_package(file, name, slot.segment),
            lambda new: _in_member(name, slot.translate(new)),
            lambda state: _in_member(name, slot.mark(state)),
        )

    def comment(comments_on: CommentsOn) -> Iterator[Edit]:
        def in_member(name: str, segment: Segment) -> list[str]:
            return comments_on(_in_package(file, name, segment))

        for name, document in documents.items():
            yield from _in_member(name, document.comment(partial(in_member, name)))

    def write(edits: Iterable[Edit]) -> bytes:
        return repacked(file, edits, lambda name, own: documents[name].write(own))

    slots = [slot_of(name, slot) for name, document in documents.items() for slot in document.slots]
    return Document(slots, write, comment)


def _members(file: InputFile) -> Iterator[tuple[str, InputFile]]:
    found = False
    for name, member in members_of(file, lambda name: format_named(Path(name)) is XLIFF):
        found = True
        # Trados keeps a copy of each file in the source language's folder, with nothing translated.
        if member.suffix == ".sdlxliff" and b"target-language" not in member.content().replace(b"\0", b""):
            continue
        if format_of(member) is not XLIFF:
            raise member.error("is not XLIFF. Make the package again.")
        yield name, member
    if not found:
        raise file.error("is a package with no XLIFF file in it. Make it again, with the bilingual files.")


def _in_package(file: InputFile, name: str, segment: Segment) -> Segment:
    return replace(segment, file=file.name, id=f"{name}!{segment.id}")


def _in_member(name: str, edits: Iterable[Edit]) -> list[Edit]:
    return [edit._replace(part=name) for edit in edits]
