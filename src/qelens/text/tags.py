"""What langcodes and Babel know of a language tag. Loading them takes longer than a small job does."""

from functools import cache, lru_cache
from itertools import product
from string import ascii_lowercase

from msgspec import Struct, json

from qelens.cache import kept, version_of


class Tag(Struct, frozen=True, array_like=True):
    """Nothing is known of a text that is no tag."""

    # With any old code and any member of a macrolanguage replaced. None if the language is not valid.
    standard: str | None = None
    is_valid: bool = False
    # As it is written, and as it is most likely meant.
    region: str | None = None
    likely_region: str | None = None
    likely_script: str | None = None
    # Babel knows four times as many languages as langcodes, which takes one that it lacks for English.
    rare_script: str | None = None


@lru_cache(maxsize=1024)
def look_up(text: str) -> Tag:
    plain = text.replace("_", "-").lower()
    if not "a" <= plain[:1] <= "z":
        return Tag()
    return _usual_tags(plain[0]).get(plain) or _worked_out(text)


@cache
def _usual_tags(initial: str) -> dict[str, Tag]:
    """CLDR's locales, and every code of two or three letters, as which a path has many words."""

    def work_out() -> bytes:
        from babel.localedata import locale_identifiers

        codes = (initial + "".join(rest) for rest in product(ascii_lowercase, ["", *ascii_lowercase]))
        tags = [*codes, *(tag for tag in (*locale_identifiers(), "zh_CN", "zh_TW") if tag[0] == initial)]
        return json.encode({tag.replace("_", "-").lower(): _worked_out(tag) for tag in tags})

    name = f"langcodes-{version_of('langcodes')}/{initial}-1-babel-{version_of('babel')}.json"
    return kept(name, work_out, json.Decoder(dict[str, Tag]).decode)


def _worked_out(text: str) -> Tag:
    from babel.core import get_global
    from langcodes import Language, standardize_tag, tag_is_valid
    from langcodes.data_dicts import LIKELY_SUBTAGS

    try:
        written, standard = Language.get(text), Language.get(standardize_tag(text, macro=True))
    except ValueError:
        return Tag()
    is_rare = not written.script and written.language not in LIKELY_SUBTAGS
    rare = get_global("likely_subtags").get(written.language or "") if is_rare else None
    return Tag(
        standard.to_tag() if standard.language and tag_is_valid(standard.language) else None,
        tag_is_valid(text),
        written.territory,
        written.maximize().territory,
        written.maximize().script,
        rare and rare.split("_")[1],
    )
