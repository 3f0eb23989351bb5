"""Language tags: one spelling for each, and which of those on offer a user means."""

from collections.abc import Iterable
from functools import lru_cache

import langcodes

from qelens.errors import UsageError


@lru_cache(maxsize=1024)
def parse_tag(text: str) -> str | None:
    """The standard form of a BCP 47 tag, or None if `text` is not one."""
    try:
        language = langcodes.Language.get(langcodes.standardize_tag(text.strip(), macro=True))
    except ValueError:
        return None
    if not language.language or not langcodes.tag_is_valid(language.language):
        return None
    tag = language.to_tag()
    return "zh" if tag in ("zh-CN", "zh-Hans", "zh-Hans-CN") else tag


def normalise_tag(text: str) -> str:
    tag = parse_tag(text)
    if tag is None:
        raise UsageError(f"{text!r} is not a language tag. Give a BCP 47 tag such as en, de, zh-CN or pt-BR.")
    return tag


def base_language(tag: str) -> str:
    return tag.partition("-")[0]


@lru_cache(maxsize=1024)
def script_of(tag: str) -> str | None:
    """The ISO 15924 script that a language is written in, such as Latn or Hant."""
    return langcodes.Language.get(tag).maximize().script


def narrower_tag(first: str, second: str) -> str | None:
    """The more exact of two tags that can mean the same, as `en` and `en-GB` can; None if they cannot."""
    vague, exact = sorted((first, second), key=len)
    is_same = vague == exact or (vague == base_language(exact) and script_of(vague) == script_of(exact))
    return exact if is_same else None


def closest_tags(wanted: str, offered: Iterable[str]) -> list[str]:
    """The normalised tags that fit `wanted` best. More than one means that the choice is ambiguous."""
    related = sorted({tag for tag in offered if base_language(tag) == base_language(wanted)})
    same_script = [tag for tag in related if script_of(tag) == script_of(wanted)]
    return (
        [tag for tag in related if tag == wanted]
        or [tag for tag in same_script if tag == base_language(wanted)]
        or same_script
        or related
    )


def covering_tags(tag: str, offered: Iterable[str]) -> list[str]:
    """Those of its language and script that name its region or none, from the widest to the narrowest."""
    alike = (
        each
        for each in offered
        if base_language(each) == base_language(tag) and script_of(each) == script_of(tag)
    )
    regions = {each: langcodes.Language.get(each).territory for each in alike}
    covering = (
        each for each, region in regions.items() if region in (None, langcodes.Language.get(tag).territory)
    )
    return sorted(covering, key=lambda each: (regions[each] is not None, len(each)))
