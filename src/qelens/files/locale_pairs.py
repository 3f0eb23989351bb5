"""Each file of translations with its source file, and the files that a locale lacks altogether."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from qelens.files.formats import format_found
from qelens.files.formats.document import Message
from qelens.files.layouts import Member, locale_sets
from qelens.files.reading import InputFile, ReadOptions
from qelens.text.fit import is_other_language
from qelens.text.languages import base_language, closest_tags, normalise_tag, script_of
from qelens.text.tags import look_up

NO_SOURCE = "with no file in the source language, which --source-lang names"

_USUAL_SOURCE = "en"
_MESSAGES_SAMPLED = 200
# Most of an Android project's resource files hold colours, styles and sizes.
_ANDROID_STRINGS = re.compile(rb"<\0?(?:s\0?t\0?r\0?i\0?n\0?g|p\0?l\0?u\0?r\0?a\0?l)")


class LocalePair(NamedTuple):
    source: Path
    translation: Path
    source_lang: str
    target_lang: str
    # What it lacks comes from a wider locale, as `de-AT` takes from `de`.
    inherits: bool = False
    # False where the locale has no such file yet, or an empty one.
    exists: bool = True


class _Set(NamedTuple):
    source: Member
    source_lang: str
    translations: list[Member]


def pair_locales(paths: Iterable[Path], options: ReadOptions) -> tuple[list[LocalePair], list[Path]]:
    """The pairs, and the files of a locale for which there is no source."""
    asked = options.languages[0]
    usual = [normalise_tag(options.fallback_languages[0])] if options.fallback_languages else []
    wanted = [asked] if asked else [*usual, _USUAL_SOURCE]
    sets, unpaired = [], []
    for members in locale_sets(paths, wanted):
        if not _holds_messages(members):
            continue
        if found := _with_source(members, wanted, options):
            sets.append(found)
        else:
            unpaired += [member.path for member in members if member.tag and member.reading.locale.is_sure]
    # Sets that share their locales' folders, as `en/nav.json` and `en/cart.json` do.
    families: defaultdict[object, list[_Set]] = defaultdict(list)
    for found in sets:
        reading = found.source.reading
        family = (reading.above, reading.form, found.source.path.suffix) if reading.below else reading.pattern
        families[family].append(found)
    return [pair for family in families.values() for pair in _pairs(family)], unpaired


def _holds_messages(members: list[Member]) -> bool:
    files = (InputFile(member.path) for member in sorted(members, key=lambda member: bool(member.tag)))
    return any(
        file.suffix != ".xml" or (format_found(file) and _ANDROID_STRINGS.search(file.head)) for file in files
    )


def _with_source(members: list[Member], wanted: list[str], options: ReadOptions) -> _Set | None:
    default = next((member for member in members if member.tag is None), None)
    named = {member.tag: member for member in members if member.tag and not member.reading.locale.has_variant}
    for language in wanted:
        source = named.get(_nearest(language, list(named)) or "")
        if default and not (source and source.tag == language != _USUAL_SOURCE):
            # `values-en` beside `values` may hold only a few differences. Or `values` is not English at all.
            texts = (message.text for message in islice(_messages(default, options), _MESSAGES_SAMPLED))
            if (options.source_lang and not source) or not is_other_language(texts, language):
                source = default
        if source:
            language = source.tag or language
            others = [member for member in members if member.tag not in (None, language)]
            return _Set(source, language, list(_translations(source, language, others, options)))
    return None


def _translations(
    source: Member, language: str, others: list[Member], options: ReadOptions
) -> Iterator[Member]:
    source_keys = cache(lambda: {message.key for message in _messages(source, options)})
    for member in others:
        locale = member.reading.locale
        # Variants of the source language, such as `en_US_psaccent`, are for testing.
        if locale.has_variant and base_language(locale.tag or "") == base_language(language):
            continue
        if not locale.is_sure or locale.has_variant:
            # `app.json` beside `en.json` is not in Apma, unless it has the same keys.
            keys = {message.key for message in _messages(member, options)}
            if keys and not keys & source_keys():
                continue
        yield member


def _messages(member: Member, options: ReadOptions) -> Iterator[Message]:
    file = InputFile(member.path, options)
    found = format_found(file)
    return found.messages(file) if found and file.head else iter(())


def _nearest(language: str, offered: list[str]) -> str | None:
    """Of `en-GB` and `en-US`, `en` means the second."""
    fitting = closest_tags(language, offered)
    usual = look_up(language).likely_region
    fitting = [tag for tag in fitting if len(fitting) == 1 or look_up(tag).region == usual]
    return fitting[0] if fitting else None


def _pairs(family: list[_Set]) -> Iterator[LocalePair]:
    folders = {member.tag or "": member.locale_folder for found in family for member in found.translations}
    for source, source_lang, translations in family:
        paths = [(member.tag or "", member.path) for member in translations]
        # On Android and iOS, a file that no locale has holds keys and addresses, and is not for translation.
        if source.locale_folder and (translations or source.reading.form == "*"):
            below, present = source.path.relative_to(source.locale_folder), dict(paths)
            paths += [
                (tag, folder / below) for tag, folder in folders.items() if folder and tag not in present
            ]
        for tag, path in paths:
            parent = base_language(tag)
            has_parent = parent != tag and parent in folders and script_of(parent) == script_of(tag)
            inherits = has_parent or parent == base_language(source_lang)
            exists = path.is_file() and path.stat().st_size > 0
            yield LocalePair(source.path, path, source_lang, tag, inherits, exists)
