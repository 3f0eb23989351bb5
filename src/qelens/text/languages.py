"""Language tags: one spelling for each, and which of those on offer a user means."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from qelens.errors import UsageError
from qelens.text.tags import look_up

# ISO 15924's names for sets of Unicode's scripts.
_UNICODE_SCRIPTS = {
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang",),
    "Aran": ("Arab",),
}
# Languages that are commonly written in any of several scripts.
_SEVERAL_SCRIPTS = {
    **dict.fromkeys(("az", "bs", "cnr", "crh", "kaa", "kk", "sr", "tk", "tt", "uz"), ("Latn", "Cyrl")),
    **dict.fromkeys(("ks", "sd"), ("Arab", "Deva")),
    **dict.fromkeys(("ha", "ku"), ("Latn", "Arab")),
    **dict.fromkeys(("ber", "kab", "shi", "tzm", "zgh"), ("Latn", "Tfng")),
    "iu": ("Cans", "Latn"),
    "kok": ("Deva", "Latn"),
    "mn": ("Cyrl", "Mong"),
    "mni": ("Beng", "Mtei"),
    "pa": ("Guru", "Arab"),
    "sat": ("Olck", "Deva"),
}
# The usual length of a translation from English.
_EXPANSION = dict.fromkeys("bg ca de el es fr gl hu it nl pl pt ro ru uk".split(), 1.15)
_EXPANSION |= dict.fromkeys("ar he ko zh".split(), 0.85)
# A Han character says about as much as three letters, and a kana or a Hangul syllable as two.
_DENSE = regex.compile(r"(\p{Han}+)|[\p{Hiragana}\p{Katakana}\p{Hangul}]+")


@lru_cache(maxsize=1024)
def parse_tag(text: str) -> str | None:
    """The standard form of a BCP 47 tag, or None if `text` is not one."""
    tag = look_up(text.strip()).standard
    return "zh" if tag in ("zh-CN", "zh-Hans", "zh-Hans-CN") else tag


def normalise_tag(text: str) -> str:
    tag = parse_tag(text)
    if tag is None:
        raise UsageError(f"{text!r} is not a language tag. Give a BCP 47 tag such as en, de, zh-CN or pt-BR.")
    return tag


@lru_cache(maxsize=1024)
def base_language(tag: str) -> str:
    return tag.partition("-")[0]


@lru_cache(maxsize=1024)
def script_of(tag: str) -> str | None:
    """The ISO 15924 script that a language is written in, such as Latn or Hant."""
    return look_up(tag).rare_script or look_up(tag).likely_script


@lru_cache(maxsize=1024)
def scripts_of(tag: str) -> tuple[str, ...]:
    """Unicode's names for the scripts that a text with this tag may be in."""
    script = script_of(tag) or "Latn"
    several = () if script in tag.split("-") else _SEVERAL_SCRIPTS.get(base_language(tag), ())
    scripts = several if script in several else _UNICODE_SCRIPTS.get(script, (script,))
    # Many a small language is written in Latin letters as well.
    return (*scripts, "Latn") if look_up(tag).rare_script and "Latn" not in scripts else scripts


def script_class(scripts: Iterable[str]) -> str:
    """What stands between the brackets of a `regex` class. Scripts that Unicode lacks are left out."""
    return "".join(rf"\p{{Script={name}}}" for name in scripts if _is_in_unicode(name))


def _is_in_unicode(script: str) -> bool:
    try:
        return bool(regex.compile(rf"\p{{Script={script}}}"))
    except regex.error:
        return False


def size(text: str, tag: str) -> float:
    """About how many letters English would need to say as much."""
    dense = () if text.isascii() else _DENSE.finditer(text)
    letters = len(text) + sum(len(run[0]) * (2 if run[1] else 1) for run in dense)
    return letters / _EXPANSION.get(base_language(tag), 1)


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
    covering = (each for each in alike if look_up(each).region in (None, look_up(tag).region))
    return sorted(covering, key=lambda each: (look_up(each).region is not None, len(each)))
