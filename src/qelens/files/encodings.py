"""The legacy code pages that each language is saved in."""

from collections.abc import Collection

from qelens.text.languages import base_language, script_of

_CODE_PAGES = {
    "cp1250": ("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq", "sr"),
    "cp1254": ("az", "tr"),
    "cp1257": ("et", "lt", "lv"),
    "cp1258": ("vi",),
}
_SCRIPT_PAGES = {
    "Latn": "cp1252",
    "Cyrl": "cp1251",
    "Grek": "cp1253",
    "Hebr": "cp1255",
    "Arab": "cp1256",
    "Thai": "cp874",
    "Jpan": "cp932",
    "Kore": "cp949",
    "Hant": "cp950",
    "Hans": "gb18030",
}


def detect_encoding(sample: bytes, languages: Collection[str]) -> str | None:
    # Imported here, since many files name their encoding.
    from charset_normalizer import from_bytes

    # Every code page holds English, so it only counts when alone.
    pages = {_code_page(tag) for tag in [tag for tag in languages if base_language(tag) != "en"] or languages}
    others = ["utf_16_le", "utf_16_be"] if b"\0" in sample else [*(pages or _SCRIPT_PAGES.values())]
    matches = from_bytes(
        sample, cp_isolation=["utf_8", "utf_16", "utf_32", *others], threshold=100, preemptive_behaviour=False
    )
    # However odd it looks, text that is valid UTF-8 is not so by chance.
    best = min(matches, key=lambda match: match.encoding != "utf_8" or b"\0" in sample, default=None)
    return best.encoding if best else None


def _code_page(tag: str) -> str:
    script = script_of(tag) or ""
    own = (page for page, users in _CODE_PAGES.items() if script == "Latn" and base_language(tag) in users)
    return next(own, _SCRIPT_PAGES.get(script, "utf_8"))
