"""The legacy code pages that each language is saved in."""

from collections.abc import Iterable

from charset_normalizer import from_bytes

from qelens.text.languages import base_language, script_of

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WESTERN = "cp1252"
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "Cyrl",
    "cp1253": "Grek",
    "cp1254": "az tr",
    "cp1255": "Hebr",
    "cp1256": "Arab",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "Thai",
    "cp932": "Jpan",
    "cp949": "Kore",
    "cp950": "Hant",
    "gb18030": "Hans",
}


def detect_encoding(head: bytes, languages: Iterable[str]) -> str | None:
    marks = {mark for tag in languages for mark in (base_language(tag), script_of(tag))}
    pages = [page for page, users in _CODE_PAGES.items() if not marks or marks & set(users.split())]
    if not marks or not pages:
        pages.insert(0, _WESTERN)
    try:
        head.decode("utf-8")
        return "utf_8"
    except UnicodeDecodeError as error:
        if error.start > len(head) - 4 > 1e6:
            return "utf_8"
    match = from_bytes(head, cp_isolation=_UNICODE + pages).best()
    return match.encoding if match else None
