"""Where a path names its locale, and which paths are one file in several locales. No file is read here.

One path says little: `en/nav.json` could be English or Navajo. So each gives all its readings, and the
reading that the most other paths share is taken.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from qelens.files.headings import language_of
from qelens.lazy import lazy_pattern
from qelens.text.languages import base_language, parse_tag
from qelens.text.locales import has_locale
from qelens.text.tags import look_up

_LOCALE = lazy_pattern(
    r"(?i)([a-z]{2,3})((?:[-_][a-z]{4})?(?:[-_](?:[a-z]{2}|\d{3}))?)((?:[-_@][a-z\d]{2,8})*)"
)
# Notes for translators, pseudo-locales, and the codes for no language.
_NO_LOCALE = lazy_pattern(r"(?i)q[a-t][a-z]\b.*|.*[-_]X[ABC]|und|mul|mis|zxx")
_ANDROID = lazy_pattern(
    r"values((?:-m[cn]c\d+)*)(?:-b\+([\w+]+)|-(?!car\b)([a-z]{2,3})(?:-r([A-Z]{2}|\d{3}))?)?((?:-[a-z\d]+)*)"
)
# `tsconfig.es.json` and `application-it.yml` are no translations.
_TOOL_FILE = lazy_pattern(
    r"(?:package|[tj]sconfig|appsettings|(?:docker-)?compose|application|bootstrap|values|config)"
    r"[.-][\w-]+\.(?:json|ya?ml|properties)"
)
_SEPARATOR = lazy_pattern(r"[._-]")
_LONGEST_NAME = 12


class Locale(NamedTuple):
    # None for the file that a runtime falls back on, such as `values/strings.xml`.
    tag: str | None
    spelling: str = ""
    # `de` and `pt_BR` are sure. Nearly any three letters, such as `app`, are the code of some language.
    is_sure: bool = True
    # As `be-tarask` has. But in `de-errors.json`, that is no part of the locale.
    has_variant: bool = False


class Reading(NamedTuple):
    """A path as a locale and a pattern, which is the same for that file in every locale."""

    locale: Locale
    # The folders above the part that varies; how it varies; and what is below it.
    above: tuple[str, ...]
    form: str
    below: tuple[str, ...] = ()

    @property
    def pattern(self) -> object:
        return self[1:]


class Member(NamedTuple):
    path: Path
    reading: Reading

    @property
    def tag(self) -> str | None:
        return self.reading.locale.tag

    @property
    def locale_folder(self) -> Path | None:
        """Where each locale has a folder of its own."""
        return self.path.parents[len(self.reading.below) - 1] if self.reading.below else None


def readings(path: Path) -> Iterator[Reading]:
    *folders, name = path.parts
    stem, dot, suffix = name.removesuffix(".gz").rpartition(".")
    yield Reading(Locale(None), tuple(folders), f"{stem}{dot}{suffix}")
    for locale, rest in () if _TOOL_FILE.fullmatch(name) else _in_name(stem):
        yield Reading(locale, tuple(folders), f"{rest}{dot}{suffix}")
    for depth, folder in enumerate(folders):
        if found := _in_folder(folder):
            # As in `de/messages.de.json`.
            plain = next((f"{rest}.{suffix}" for own, rest in _in_name(stem) if own == found[0]), name)
            yield Reading(found[0], tuple(folders[:depth]), found[1], (*folders[depth + 1 :], plain))


def locale_sets(paths: Iterable[Path], source_langs: Iterable[str]) -> list[list[Member]]:
    """Each is one file in all its locales. One with a single member has a sure locale, or a sure layout."""
    sources = set(map(base_language, source_langs))
    by_pattern: defaultdict[object, list[Member]] = defaultdict(list)
    for path in paths:
        for reading in readings(path):
            by_pattern[reading.pattern].append(Member(path, reading))
    best: dict[Path, tuple[tuple[int, ...], Member]] = {}
    for members in by_pattern.values():
        plain = [member.reading.locale for member in members if not member.reading.locale.has_variant]
        has_source = any(locale.tag and base_language(locale.tag) in sources for locale in plain)
        sure = sum(locale.is_sure for locale in plain if locale.tag)
        is_set = len(members) > 1 and (has_source or sure > 0)
        for member in members:
            locale = member.reading.locale
            is_named = locale.is_sure and not locale.has_variant and bool(locale.tag or member.reading.below)
            is_member = is_set and (has_source or sure > 1 or (locale.is_sure and not locale.has_variant))
            rank = is_member, not locale.has_variant, has_source, len(members), len(locale.spelling)
            if (is_member or is_named) and (member.path not in best or rank > best[member.path][0]):
                best[member.path] = rank, member
    sets: defaultdict[object, list[Member]] = defaultdict(list)
    for _, member in best.values():
        sets[member.reading.pattern].append(member)
    return sorted(sorted(members, key=lambda member: member.path) for members in sets.values())


def relatives(paths: Iterable[Path]) -> set[Path]:
    """The files on disk that could be these in other locales, and these."""
    wanted = [reading for path in paths for reading in readings(path)]
    patterns = {reading.pattern for reading in wanted}
    beside = {path for above in {r.above for r in wanted if not r.below} for path in _listed(Path(*above))}
    for above, inner in {(reading.above, reading.below[:-1]) for reading in wanted if reading.below}:
        beside.update(path for folder in _listed(Path(*above)) for path in _listed(folder.joinpath(*inner)))
    return {path for path in beside if any(reading.pattern in patterns for reading in readings(path))}


def languages_of_pair(source: Path, translation: Path) -> tuple[str | None, str | None] | None:
    """By the one part in which the two paths differ, if that is a locale."""
    theirs = {reading.pattern: reading.locale for reading in readings(source.absolute())}
    shared = [
        (theirs[reading.pattern], reading.locale)
        for reading in readings(translation.absolute())
        if reading.locale.tag and reading.pattern in theirs
    ]
    sure = [pair for pair in shared if all(locale.is_sure and not locale.has_variant for locale in pair)]
    if not sure:
        return None
    first, second = max(sure, key=lambda pair: len(pair[1].spelling))
    return first.tag, second.tag


def language_in_path(path: Path) -> str | None:
    """As in `de.json`, `app_de.arb`, `test.de`, `values-pt-rBR/strings.xml` and `de/LC_MESSAGES/app.po`."""
    near = Path(*path.parts[-3 if path.parent.name == "LC_MESSAGES" else -2 :])
    ending = Path(path.name.removesuffix(".gz")).suffix[1:]
    # As an ending, these mean an identifier, machine translation, gettext and Qt.
    in_ending = _locale(ending) if len(ending) != 3 and ending not in ("id", "mt", "po", "ts") else None
    found = [reading.locale for reading in readings(near) if reading.below or reading.locale.spelling != "mt"]
    sure = [one for one in [*found, in_ending] if one and one.tag and one.is_sure and not one.has_variant]
    return max(sure, key=lambda locale: len(locale.spelling)).tag if sure else None


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


@lru_cache(maxsize=4096)
def _in_name(stem: str) -> list[tuple[Locale, str]]:
    """As in `de`, `app_de`, `Resources.de-AT` and `de.default`: each locale, with the rest of the name."""
    cuts = [cut.start() for cut in _SEPARATOR.finditer(stem)]
    parts = [
        (stem, ""),
        *((stem[at + 1 :], stem[:at]) for at in cuts),
        *((stem[:at], stem[at:]) for at in cuts),
    ]
    return [(locale, rest) for text, rest in parts if (locale := _locale(text))]


@lru_cache(maxsize=4096)
def _in_folder(name: str) -> tuple[Locale, str] | None:
    """The locale, and the form that its folder shares with the others."""
    if android := _ANDROID.fullmatch(name):
        network, tag, language, region, rest = android.groups("")
        spelling = tag.replace("+", "-") or "-".join(filter(None, [language, region]))
        locale, form = _locale(spelling) if spelling else Locale(None), f"values{network}-*{rest}"
    elif name.endswith(".lproj"):
        locale = Locale(None) if name == "Base.lproj" else _locale(name.removesuffix(".lproj"))
        form = "*.lproj"
    else:
        return (locale, "*") if (locale := _locale(name)) else None
    return (locale._replace(is_sure=True), form) if locale else None


@lru_cache(maxsize=4096)
def _locale(spelling: str) -> Locale | None:
    text = spelling.replace("@latin", "-Latn").replace("@cyrillic", "-Cyrl")
    if not (parts := _LOCALE.fullmatch(text)):
        named = text.isalpha() and len(text) <= _LONGEST_NAME and language_of(text)
        return Locale(named, spelling, is_sure=False) if named else None
    language, place, variant = parts.groups()
    if _NO_LOCALE.fullmatch(text) or not (base := parse_tag(language)):
        return None
    has_variant = bool(variant) or not look_up(language + place).is_valid
    tag = parse_tag(text.replace("@", "-")) or parse_tag(language + place) or base
    is_known = has_locale(base_language(base) if len(language) == 2 else language.lower())
    return Locale(tag, spelling, is_known, has_variant)
