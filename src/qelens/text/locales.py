"""A language tag's data in the Unicode CLDR."""

from contextlib import suppress
from functools import cache

from babel import Locale, UnknownLocaleError

from qelens.text.languages import base_language, scripts_of


@cache
def locale_of(tag: str) -> Locale | None:
    return _parsed(tag) or _parsed(base_language(tag))


@cache
def locales_of(tag: str) -> list[Locale]:
    """The tag's own locale first, then one for each other script that its texts may be in."""
    scripts = scripts_of(tag)
    others = [_parsed(f"{base_language(tag)}-{script}") for script in scripts] if len(scripts) > 1 else []
    return list(dict.fromkeys(filter(None, [locale_of(tag), *others])))


def names_a_language(text: str, tag: str) -> bool:
    """Whether it is a label such as "Traditional Chinese", which a menu may give in that language."""
    words, locale = text.lower().split(), locale_of(tag)
    return 0 < len(words) <= 3 and locale is not None and not _language_names(locale).isdisjoint(words)


@cache
def _language_names(locale: Locale) -> frozenset[str]:
    return frozenset(name.lower() for name in locale.languages.values())


def _parsed(tag: str) -> Locale | None:
    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(tag, sep="-")
    return None
