"""Words that the user's Hunspell dictionary lacks."""

import hashlib
import logging
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import regex
from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.errors import UsageError, needs_extra
from qelens.records import Finding, Span
from qelens.text.languages import base_language, covering_tags, parse_tag
from qelens.text.tags import look_up

_MOST_LISTED = 200
_LETTERS = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]++"
# A menu's accelerator may stand inside a word.
_WORD = regex.compile(rf"{_LETTERS}(?:[-'’·&_~\u00ad\u200c]{_LETTERS})*+", regex.V1)
_JOINT = regex.compile("[-'’]")
_UNSPELT = str.maketrans("", "", "&_~\u00ad")
# What makes a word part of a file name, an option or a code, or an ending on a variable.
_JOINED_BEFORE = regex.compile(r"(?<=[\d\ufffc@#\\]|\w[./]|--|[\d\ufffc][-'’:]|^-|\s[-./])")
_JOINED_AFTER = regex.compile(r"[\d\ufffc@\\]|\.\p{Ll}|_")
_INNER_CAPITAL = regex.compile(r"\p{L}\p{Lu}")


class Options(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    # A `.dic` file with its `.aff` beside it, or a folder of them.
    dictionary: str = ""
    words: list[str] = []

    def __post_init__(self) -> None:
        if self.dictionary and not Path(self.dictionary).exists():
            raise ValueError(f"there is no file or folder {self.dictionary}")

    @cached_property
    def folded_words(self) -> set[str]:
        return {word.casefold() for entry in self.words for word in _WORD.findall(entry)}


def check(pair: Pair, options: Options, is_term: Callable[[str], bool] = lambda word: False) -> list[Finding]:
    """`is_term` says whether the graph or the glossary has a word."""
    if not (path := dictionary_for(options.dictionary, pair.translation.language)):
        return []
    unlisted = list(islice(_unlisted(pair.translation.masked, _speller(path)), _MOST_LISTED))
    source = pair.source.text.casefold() if unlisted else ""
    in_source = _WORD.findall(f"{source.translate(_UNSPELT)} {source.replace('_', ' ')}")
    copied = {part for word in in_source for part in _JOINT.split(word)}

    def is_known(word: str) -> bool:
        return word.casefold() in copied or word.casefold() in options.folded_words or is_term(word)

    def is_made_of_known(word: str) -> bool:
        """A part of one or two letters is an elision or an ending, as in "d'Acme" and "Acme's"."""
        parts = _JOINT.split(word)
        return len(parts) > 1 and all(
            len(part) < 3 or _speller(path)(part) or is_known(part) for part in parts
        )

    return [
        Finding(
            kind="spelling", severity="minor", translation=span, message=f"“{word}” is not in {path.name}."
        )
        for word, span in unlisted
        if not is_made_of_known(word) and not is_known(word)
    ]


def _unlisted(text: str, is_listed: Callable[[str], bool]) -> Iterator[tuple[str, Span]]:
    seen = set()
    for match in _WORD.finditer(text):
        word, (start, end) = unicodedata.normalize("NFC", match[0].translate(_UNSPELT)), match.span()
        if len(word) < 2 or is_listed(word) or word in seen or _INNER_CAPITAL.search(word):
            continue
        # An abbreviation is listed with its full stop, and the first half of a compound with its hyphen.
        if text[end : end + 1] in (".", "-", "'", "’") and is_listed(word + text[end]):
            continue
        if not _JOINED_BEFORE.match(text, start) and not _JOINED_AFTER.match(text, end):
            seen.add(word)
            yield word, Span(start, end, match[0])


@cache
def dictionary_for(setting: str, language: str) -> Path | None:
    """A file that is named for another language is not used."""
    if not setting:
        return None
    if (given := Path(setting)).is_file():
        named = _language_of(given)
        found = given if not named or base_language(named) == base_language(language) else None
    else:
        files = {
            tag: file for file in sorted(given.glob("*.dic"), reverse=True) if (tag := _language_of(file))
        }
        # Another region spells otherwise. With none named, `pt` is Portugal's, and `en` is the commonest.
        homes = language.upper(), look_up(language).likely_region
        tags = covering_tags(language, files) or [f"{language}-{home}" for home in reversed(homes)]
        found = next((files[tag] for tag in reversed(tags) if tag in files), None)
    if not found:
        logging.getLogger("qelens").warning(
            "%s has no dictionary for '%s': its spelling is not checked.", setting, language
        )
    elif not found.with_suffix(".aff").is_file() or found.suffix != ".dic":
        raise UsageError(f"[rules.spelling]: {found} must be a .dic file, with a .aff file of the same name.")
    return found


@cache
def digest_of(dictionary: Path) -> str:
    return hashlib.sha256(dictionary.read_bytes() + dictionary.with_suffix(".aff").read_bytes()).hexdigest()[
        :12
    ]


def _language_of(file: Path) -> str | None:
    """As in `de_DE.dic` and `de_DE_frami.dic`."""
    name = regex.match(r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z]{2})?(?![A-Za-z])", file.stem)
    return parse_tag(name[0]) if name else None


@cache
def _speller(dictionary: Path) -> Callable[[str], bool]:
    with needs_extra("spelling"):
        from hunspell import Hunspell
    speller: Any = Hunspell(dictionary.stem, str(dictionary.parent))

    @lru_cache(maxsize=100_000)
    def is_listed(word: str) -> bool:
        try:
            return bool(speller.spell(word.replace("’", "'")))
        except UnicodeEncodeError:
            return False

    return is_listed
