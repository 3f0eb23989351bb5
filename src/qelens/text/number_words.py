"""The words that a language has for numbers, from the Unicode CLDR."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import TYPE_CHECKING

from msgspec import json

from qelens.cache import kept, version_of
from qelens.text.languages import base_language, script_of
from qelens.text.locales import locale_of, locales_of
from qelens.text.number_hints import EXTRA_SCALES, implying_words

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# `\w` would cut Indic words at their vowels. Chinese and Japanese numerals are read by the character.
LETTER = r"[^\s\d\x00-@\[-`{-\xbf×\u060c\u061b\u061f\u0964\u0965\u2000-\u2bff\u3000-\u9fff\uff00-\uffff]"
WORD = re.compile(f"{LETTER}+")

# As in the Romanian "20 de milioane".
SCALE_LINKS = ("de", "ka", "n")

_ACCENT = re.compile("[\u0300-\u036f\u0901\u0902\u093c\u064b-\u0655\xad]")
_VOCABULARY = [*range(101), *range(200, 1000, 100)]
# Values, and the kinds of spelling that are asked for; "" is every kind.
_USUAL = {*product(_VOCABULARY, [""]), *product((2, 3, 300), ("cardinal", "numbering"))}
_LARGEST_SPELLED = 10**15
_SCALE_STEM = 5


def unaccented(text: str) -> str:
    """Lower case, without the accents and dots that writers add or leave out."""
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text.lower()))


class NumberWords:
    """One language's number words, multipliers and month names. A language without data has none."""

    def __init__(self, tag: str) -> None:
        self.language = base_language(tag)
        self._alphabetic = script_of(tag) in ("Latn", "Cyrl", "Grek")
        self.cjk = self.language in ("zh", "yue", "ja", "ko")
        self._locale = locale_of(tag)
        self._locales = locales_of(tag)
        self._spells = _rule_set(self.language) in _languages_with_rules()
        self._implying = implying_words(self.language)
        self._mention = lru_cache(4096)(self._mention_pattern)
        # Whether its small numbers are known in all their forms, and its multipliers.
        self.small_known = self._spells and bool(self._implying)
        self.scales_known = self._spells and (self._alphabetic or self.cjk)
        self.decimal_mark = self._locale.decimal_symbol if self._locale else "."
        self.percent_first = bool(self._locale and self._locale.percent_format[0] == "%")
        self.large_scales = dict(self._large_scales())
        long = self._locale.compact_decimal_formats.get("long", {}).get("other", {}) if self._locale else {}
        # As in the Swahili "milioni 3".
        self.scale_first = "1000000" in long and not long["1000000"].startswith("0")

    @cached_property
    def _vocabulary(self) -> list[tuple[list[str], int]]:
        # Korean numerals are single syllables, each of them a common word as well.
        spelled = ((name, value) for value in _VOCABULARY if not self.cjk for name in self._spellings(value))
        return [(words, value) for name, value in spelled if (words := WORD.findall(name))]

    @cached_property
    def values(self) -> dict[str, int]:
        """Keys are in lower case and run together: "twentyone"."""
        return {"".join(words): value for words, value in reversed(self._vocabulary)}

    @cached_property
    def first_words(self) -> set[str]:
        return {words[0] for words, _ in self._vocabulary}

    @cached_property
    def telling(self) -> set[str]:
        """The words with which a number may start."""
        return self.first_words | self.scales.keys()

    @cached_property
    def second(self) -> set[str]:
        """In many languages this ordinal is a unit of time too."""
        return self._spellings(2) - self._spellings(2, "cardinal") - self._spellings(2, "numbering")

    def mentions(self, text: str, value: Decimal) -> bool:
        """Whether an `unaccented` text may hold `value`: inflected, in a compound, implied, or as a month."""
        pattern = self._mention(value)
        return bool(pattern and pattern.search(text))

    def months_in(self, text: str) -> set[int]:
        return {month for month, pattern in self._month_patterns.items() if pattern.search(text)}

    @cached_property
    def _month_patterns(self) -> dict[int, re.Pattern[str]]:
        patterns = {month: self._any_of(self._months(month)) for month in range(1, 13)}
        return {month: pattern for month, pattern in patterns.items() if pattern}

    def mentions_year(self, text: str) -> bool:
        from babel.units import format_unit

        name = format_unit("", "duration-year", locale=self._locale.name) if self._locale else ""
        return unaccented(name).strip()[:4] in text

    def inflected_scales(self, word: str) -> set[int]:
        """The multipliers that `word` may be a form of."""
        stem = word.lower()[:_SCALE_STEM]
        related = {name: size for name, size in self.scales.items() if name[:_SCALE_STEM] == stem}
        # "Million" and "Milliarde" start alike.
        return {size for name, size in related.items() if word.lower().startswith(name[:-1])}

    def _mention_pattern(self, value: Decimal) -> re.Pattern[str] | None:
        names = {name for name, size in self.scales.items() if size == value}
        if value == -1:
            ones = self._spellings(1)
            names = {
                name.removesuffix(one) for name in self._spellings(-1) for one in ones if name.endswith(one)
            }
        elif value < _LARGEST_SPELLED and value == int(value):
            names |= self._spellings(int(value)) | self._months(int(value))
        return self._any_of(names, self._implying.get(value, ()))

    def _any_of(self, names: set[str], starts: Iterable[str] = ()) -> re.Pattern[str] | None:
        patterns = [self._stem(unaccented(name)) for name in names if re.search(r"[^\W\d]", name)]
        patterns += map(unaccented, starts)
        boundary = r"\b" if self._alphabetic else ""
        return re.compile(f"{boundary}(?:{'|'.join(patterns)})") if patterns else None

    def _stem(self, name: str) -> str:
        """A pattern for a name, whatever its ending, and with or without an "and" between its words."""
        *words, last = map(re.escape, WORD.findall(name) or [name.strip()])
        if self._alphabetic and len(last) <= 3:
            last += r"\b"
        elif len(last) > 4 and last.isalpha():
            last = last[: -1 if len(last) < 8 else -2]
        return r"[\s-]*(?:\w{1,3} )?".join([*words, last])

    def _spellings(self, value: int, kind: str = "") -> set[str]:
        if not self._spells:
            return set()
        spelled = self._usual_spellings.get(f"{kind}{value}") if (value, kind) in _USUAL else None
        spellings = {text.lower() for text in (self._spell(value, kind) if spelled is None else spelled)}
        # Romanian is typed with a cedilla or a comma below.
        return spellings | {text.replace("ş", "ș") for text in spellings}

    @cached_property
    def _usual_spellings(self) -> dict[str, list[str]]:
        """Every job needs these, and reading a language's rules takes longer than a hundred segments do."""

        def spell_all() -> bytes:
            return json.encode({f"{kind}{value}": self._spell(value, kind) for value, kind in _USUAL})

        name = f"unicode-rbnf-{version_of('unicode-rbnf')}/{_rule_set(self.language)}.json"
        return kept(name, spell_all, json.Decoder(dict[str, list[str]]).decode)

    def _spell(self, value: int, kind: str) -> list[str]:
        from unicode_rbnf.engine import RbnfError

        names = [
            name
            for name, rules in self._engine.rulesets.items()
            if name.startswith(f"spellout-{kind}") and not rules.is_private and "year" not in name
        ]
        try:
            return list(self._engine.format_number(value, ruleset_names=names).text_by_ruleset.values())
        except (RbnfError, ValueError, RecursionError):
            return []

    def _months(self, value: int) -> set[str]:
        if not 1 <= value <= 12:
            return set()
        names = {
            locale.months[use][width][value]
            for locale in self._locales
            for use in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
        }
        return {name for name in names if not any(map(str.isdigit, name))}

    def _large_scales(self) -> Iterator[tuple[str, int]]:
        if self.cjk or self._locale is None:
            return
        for word, power in EXTRA_SCALES.get(self.language, {}).items():
            yield word, 10**power
        for by_plural in (
            each for locale in self._locales for each in locale.compact_decimal_formats.values()
        ):
            for size, pattern in (item for by_size in by_plural.values() for item in by_size.items()):
                words = [
                    word
                    for word in WORD.findall(pattern.lower().partition(";")[0])
                    if word not in SCALE_LINKS
                ]
                if pattern.partition(";")[0].count("0") == 1 and len(words) == 1 and len(words[0]) > 1:
                    yield words[0], int(size)

    @cached_property
    def scales(self) -> dict[str, int]:
        """With "hundred", which is what "three hundred" has after "three"."""
        pairs = () if self.cjk else product(self._spellings(3, "cardinal"), self._spellings(300, "cardinal"))
        hundreds = (name[len(three) :].strip() for three, name in pairs if name.startswith(three))
        return self.large_scales | {word: 100 for word in hundreds if len(word) > 2}

    @cached_property
    def _engine(self) -> "RbnfEngine":
        from unicode_rbnf import RbnfEngine

        return RbnfEngine.for_language(_rule_set(self.language))


@cache
def number_words(tag: str) -> NumberWords:
    return NumberWords(tag)


def _rule_set(language: str) -> str:
    return {"nb": "no", "tl": "fil"}.get(language, language)


@cache
def _languages_with_rules() -> list[str]:
    def listed() -> bytes:
        from unicode_rbnf import RbnfEngine

        return json.encode(RbnfEngine.get_supported_languages())

    return kept(
        f"unicode-rbnf-{version_of('unicode-rbnf')}/languages.json", listed, json.Decoder(list[str]).decode
    )
