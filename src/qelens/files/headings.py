"""The language that a heading names: `de`, `zh_CN`, `German (Germany)`, `Deutsch`, `Target (fr)`."""

from functools import cache, lru_cache

from msgspec import json

from qelens.cache import kept, version_of
from qelens.lazy import lazy_pattern
from qelens.records import digest
from qelens.text.languages import base_language, parse_tag
from qelens.text.locales import has_locale

# The codes of languages, and those of regions and scripts, by their names.
_Names = tuple[dict[str, str], dict[str, str]]

# The languages that headings are themselves written in.
_HEADING_LOCALES = ("en", "de", "es", "fr", "it", "ja", "ko", "nl", "pl", "pt", "ru", "zh", "zh_Hant")
_MORE_NAMES = {"英文": "en", "德文": "de", "日文": "ja", "farsi": "fa"}
_MORE_REGIONS = {"prc": "CN", "uk": "GB", "usa": "US", "hong kong": "HK"}
_ROLE_WORDS = lazy_pattern(
    r"^(?:source|target|translation|term|text)\b|\b(?:source|target|translation|term|text)$"
)
_CODE = lazy_pattern(r"[a-z]{2,3}(?:[- ](?:[a-z]{2}|han[st]|latn|cyrl|arab|\d{3})){0,2}")
_LONG_CODES = ("ceb", "ckb", "fil", "yue")
_WORDS_LIKE_CODES = ("cat", "ind", "lin", "per", "run", "src")
_QUALIFIED = lazy_pattern(r"(.+?)\s*[(（\[,]\s*(.+?)[)）\]]?")


@lru_cache(maxsize=1024)
def language_of(heading: str) -> str | None:
    if not 0 < len(heading) <= 60:
        return None
    text = _ROLE_WORDS.sub("", heading.casefold().replace("_", " ").strip()).strip(" :-")
    text = text[1:-1] if text[:1] in "([" and text[-1:] in ")]" else text
    if tag := _code(text):
        return tag
    languages, regions = _names()
    if text in languages:
        return parse_tag(languages[text])
    qualified = _QUALIFIED.fullmatch(text)
    name, qualifier = qualified.groups() if qualified else text.partition(" ")[::2]
    if name not in languages:
        return None
    if (tag := _code(qualifier)) and base_language(tag) == languages[name]:
        return tag
    parts = [regions[part.strip()] for part in qualifier.split(",") if part.strip() in regions]
    if not parts and not qualified:
        return None
    return parse_tag("-".join([languages[name], *parts])) or parse_tag(languages[name])


def _code(text: str) -> str | None:
    """Well-known languages only: nearly any three letters, such as `key`, are the code of one."""
    if not _CODE.fullmatch(text) or not (tag := parse_tag(text.replace(" ", "-"))):
        return None
    language = base_language(tag)
    well_known = (len(language) == 2 and has_locale(language)) or language in _LONG_CODES
    return tag if well_known and text not in _WORDS_LIKE_CODES else None


@cache
def _names() -> _Names:
    """Loading so many locales takes longer than a small job does."""
    recipe = digest(repr([_HEADING_LOCALES, _LONG_CODES, _MORE_NAMES, _MORE_REGIONS]))
    name = f"babel-{version_of('babel')}/headings-{recipe}.json"
    return kept(name, lambda: json.encode(_names_in_cldr()), json.Decoder(_Names).decode)


def _names_in_cldr() -> _Names:
    from babel import Locale

    languages, regions = dict(_MORE_NAMES), dict(_MORE_REGIONS)
    for locale in map(Locale.parse, _HEADING_LOCALES):
        for code, name in locale.languages.items():
            if len(code.partition("_")[0]) == 2 or code in _LONG_CODES:
                languages.setdefault(name.casefold(), code)
        for code, name in [*locale.territories.items(), *locale.scripts.items()]:
            regions.setdefault(name.casefold(), code)
            regions.setdefault(code.casefold(), code)
    return languages, regions
