"""What a file is written in: by its name where that says, else by how it starts."""

import re
from typing import Literal

from qelens.files.reading import InputFile

Syntax = Literal["json", "delimited", "workbook", "parquet", "xml", "po"]

_BY_SUFFIX: dict[str, Syntax] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json", ".arb"], "json"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "delimited"),
    **dict.fromkeys([".xlsx", ".xlsm"], "workbook"),
    **dict.fromkeys([".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".tbx", ".xml"], "xml"),
    ".parquet": "parquet",
    **dict.fromkeys([".po", ".pot"], "po"),
}
# In the header of the XLIFF that qelens exports.
OWN_XLIFF = 'tool-id="qelens"'
_EXPORT = "It has no segments: export XLIFF from the tool that it was translated in."
_NOT_TEXT = "It holds no text that qelens can read."
# By their first bytes.
_FOREIGN = {
    rb"\xd0\xcf\x11\xe0": "is an old .xls or .doc file, or has a password. Save it as .xlsx, without one.",
    rb"%PDF-\d": f"is a PDF document. {_EXPORT}",
    rb"\{\\rtf1": f"is an RTF document. {_EXPORT}",
    rb"\x89PNG\r\n": f"is a PNG image. {_NOT_TEXT}",
    rb"\xff\xd8\xff": f"is a JPEG image. {_NOT_TEXT}",
    rb"GIF8[79]a": f"is a GIF image. {_NOT_TEXT}",
    rb"\xde\x12\x04\x95|\x95\x04\x12\xde": "is a compiled gettext catalogue. Give its .po file.",
    rb"\x3c\xb8\x64\x18": "is a compiled Qt catalogue. Give its .ts file.",
    rb"bplist0": "is a binary property list. Give its source, or convert it with `plutil -convert xml1`.",
    rb"SQLite format 3\0": "is a database, such as a graph or a Trados memory. Export it as TMX or a table.",
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY&SY|\x28\xb5\x2f\xfd|(?s:.{257})ustar[\0 ]": (
        "is an archive. Unpack it, and give the files in it."
    ),
}
_ANY_FOREIGN = re.compile(b"|".join(b"(%b)" % start for start in _FOREIGN))
# By a member that each has.
_ZIPPED_DOCUMENTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "designmap.xml": "an InDesign document",
    "META-INF/container.xml": "an EPUB book",
}


def syntax_of(file: InputFile) -> Syntax:
    refuse_foreign(file)
    if is_zip(file):
        return "workbook"
    if file.head.startswith(b"PAR1"):
        return "parquet"
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    start = ascii_start(file)
    if re.match(r"<[?!]|<(?:tmx|xliff|martif|tbx|mtf|resources)\b", start):
        return "xml"
    if re.match(r'\{\s*"|\[\s*\{', start):
        return "json"
    return "po" if re.search(r'^msgid\s+"', start, re.MULTILINE) else "delimited"


def refuse_foreign(file: InputFile) -> None:
    """Say what a file really is, whatever its name, if nothing here reads its kind."""
    if foreign := _ANY_FOREIGN.match(file.head):
        raise file.error(list(_FOREIGN.values())[(foreign.lastindex or 1) - 1])
    if not is_zip(file):
        return
    import zipfile

    try:
        with file.open() as stream, zipfile.ZipFile(stream) as archive:
            members = set(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise file.error(
            f"is a zip archive or a workbook that is damaged or cut short ({error}). Copy it again."
        ) from error
    if document := next((what for member, what in _ZIPPED_DOCUMENTS.items() if member in members), None):
        raise file.error(f"is {document}. {_EXPORT}")
    if not any(member.startswith(("xl/", "content.xml")) for member in members):
        raise file.error("is a zip archive. Unpack it, and give the files in it or their folder.")


def is_zip(file: InputFile) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def ascii_start(file: InputFile) -> str:
    """Enough of the start to recognise a format by, whatever the encoding."""
    return file.head[:16384].decode("ascii", "ignore").replace("\0", "").lstrip()
