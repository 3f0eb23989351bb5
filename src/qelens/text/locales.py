"""A language tag's data in the Unicode CLDR.

Babel takes longer to load a locale than a hundred segments take to check, so the parts in use are kept.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

from msgspec import Struct, json

from qelens.cache import kept, version_of
from qelens.records import digest
from qelens.text.languages import base_language, scripts_of

# By use (`format` or `stand-alone`), then by width.
_ByUse = dict[str, dict[str, dict[int, str]]]


class Locale(Struct, frozen=True, eq=False):
    """Under Babel's names, with patterns as text."""

    name: str
    languages: dict[str, str]
    territories: dict[str, str]
    scripts: dict[str, str]
    months: _ByUse
    days: _ByUse
    # By width, as they stand in a time.
    day_periods: dict[str, dict[str, str]]
    day_period_rules: dict[str, list[dict[str, int]]]
    short_date: str
    short_time: str
    list_patterns: dict[str, dict[str, str]]
    decimal_symbol: str
    percent_format: str
    # By width, plural form and size.
    compact_decimal_formats: dict[str, dict[str, dict[str, str]]]
    # By unit, width and plural form.
    unit_patterns: dict[str, dict[str, dict[str, str]]]
    currency_names: dict[str, str]
    currency_names_plural: dict[str, dict[str, str]]
    currency_symbols: dict[str, str]


@cache
def locale_of(tag: str) -> Locale | None:
    return _locale(tag) or _locale(base_language(tag))


@cache
def locales_of(tag: str) -> list[Locale]:
    """The tag's own locale first, then one for each other script that its texts may be in."""
    scripts = scripts_of(tag)
    others = [_locale(f"{base_language(tag)}-{script}") for script in scripts] if len(scripts) > 1 else []
    return list({locale.name: locale for locale in (locale_of(tag), *others) if locale}.values())


def has_locale(name: str) -> bool:
    """Whether CLDR has one of this very name, such as `pt_PT`."""
    return name.lower() in _locale_names()


def names_a_language(text: str, tag: str) -> bool:
    """Whether it is a label such as "Traditional Chinese", which a menu may give in that language."""
    words, locale = text.lower().split(), locale_of(tag)
    return 0 < len(words) <= 3 and locale is not None and not _language_names(locale).isdisjoint(words)


@cache
def _language_names(locale: Locale) -> frozenset[str]:
    return frozenset(name.lower() for name in locale.languages.values())


@cache
def _locale_names() -> set[str]:
    def listed() -> bytes:
        from babel.localedata import locale_identifiers

        return json.encode(list(map(str.lower, locale_identifiers())))

    return kept(f"babel-{version_of('babel')}/locales.json", listed, json.Decoder(set[str]).decode)


def _locale(tag: str) -> Locale | None:
    if has_locale(name := tag.replace("-", "_")):
        return _named(name)
    import babel

    try:
        return _named(str(babel.Locale.parse(tag, sep="-")))
    except (babel.UnknownLocaleError, ValueError):
        return None


@cache
def _named(name: str) -> Locale:
    file = f"babel-{version_of('babel')}/{name}-{digest(repr(Locale.__annotations__))}.json"
    return kept(file, partial(_from_babel, name), json.Decoder(Locale).decode)


def _from_babel(name: str) -> bytes:
    import babel
    from babel.numbers import get_decimal_symbol

    locale = babel.Locale.parse(name)
    # Its functions format a unit or a currency, and give no list of the forms.
    tables = locale._data
    parts = {
        "name": str(locale),
        "day_periods": locale.day_periods["format"],
        "day_period_rules": locale.day_period_rules.get(None, {}),
        "short_date": locale.date_formats["short"],
        "short_time": locale.time_formats["short"],
        "decimal_symbol": get_decimal_symbol(locale),
        "percent_format": locale.percent_formats[None],
    }
    parts |= {part: tables[part] for part in Locale.__struct_fields__ if part not in parts}
    return json.encode(parts, enc_hook=_plain)


def _plain(value: Any) -> object:
    return dict(value) if isinstance(value, Mapping) else value.pattern
