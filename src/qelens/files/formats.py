"""Which format a file is in: by its name where that says, else by how it starts."""

import re
from typing import Literal

from qelens.files.reading import InputFile

Format = Literal["json", "delimited", "workbook", "xml", "po"]

_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json", ".arb"], "json"),
    **dict.fromkeys([".csv", ".tsv", ".tab"], "delimited"),
    **dict.fromkeys([".xlsx", ".xlsm"], "workbook"),
    **dict.fromkeys([".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".tbx", ".xml"], "xml"),
    **dict.fromkeys([".po", ".pot"], "po"),
}
# What a folder is searched for. Files named .json or .xml are seldom jobs.
JOB_SUFFIXES = frozenset(_BY_SUFFIX) - {".json", ".arb", ".xml", ".tbx", ".pot"}


def format_of(file: InputFile) -> Format:
    if file.head.startswith(b"PK\x03\x04"):
        return "workbook"
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise file.error("is an old .xls workbook, or has a password. Save it as .xlsx, without one.")
    if file.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[file.suffix]
    start = ascii_start(file)
    if re.match(r"<[?!]|<(?:tmx|xliff|martif|tbx|mtf|resources)\b", start):
        return "xml"
    if re.match(r'\{\s*"|\[\s*\{', start):
        return "json"
    return "po" if re.search(r'^msgid\s+"', start, re.MULTILINE) else "delimited"


def ascii_start(file: InputFile) -> str:
    """Enough of the start to recognise a format by, whatever the encoding."""
    return file.head[:16384].decode("ascii", "ignore").replace("\0", "").lstrip()
