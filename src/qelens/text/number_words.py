"""The words that a language has for numbers, from the Unicode CLDR."""

import re
import unicodedata
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from qelens.text.languages import base_language, script_of

# `\w` would cut Indic words at their vowel signs.
LETTER = r"[^\s\d\x00-@\[-`{-\xbf×\u060c\u061b\u061f\u0964\u0965\u2000-\u2bff\u3000-\u9fff\uff00-\uffff]"
WORD = re.compile(f"{LETTER}+")

_ALPHABETS = ("Latn", "Cyrl", "Grek")
_READ_VALUES = [*range(101), *range(200, 1000, 100)]
_LONGEST_SPELLED = 10**15

# What the CLDR lacks: starts of words that imply a number. A final space asks for the whole word.
_IMPLIED: dict[str, dict[float, str]] = {
    "en": {
        0: "no |non|null|nil |nought|midnight",
        0.5: "half|halv",
        1: "a |an |once|single|each|every|per |top |unit|mono|annual",
        2: "twice|twofold|doubl|both|pair|couple|dual|duo|twin|bi|square|half",
        3: "thrice|tri|treble|cub",
        4: "quad|quart",
        6: "sixfold|half|semi|hex",
        10: "decade|decimal|tenfold",
        12: "dozen|noon|midday|midnight",
        14: "fortnight",
        30: "half",
        50: "half|halv",
        100: "centur|centen|full|complete|entire|whole|wholly",
    },
    "de": {
        0: "kein|mitternacht",
        0.5: "halb|hälfte",
        2: "beide|doppel|verdoppel|paar|quadrat|halb|hälfte",
        4: "quart",
        12: "dutzend|mittag|mitternacht",
        30: "halb",
        50: "halb|hälfte",
    },
    "fr": {
        0: "aucun|nul|minuit",
        0.5: "demi|moitie",
        2: "doubl|second|paire",
        3: "tiers|tripl",
        4: "quart",
        10: "dizaine|decennie",
        12: "midi|minuit",
    },
    "es": {
        0: "ningun",
        0.5: "medi|mitad",
        2: "ambos|ambas|dobl|par |duplic",
        3: "tercio|tripl",
        10: "decada|decena",
        12: "docena|mediodia",
    },
    "it": {
        2: "entramb|doppi|raddoppi|paio|coppia",
        3: "tripl",
        10: "decenni|decin",
        12: "dozzin|mezzogiorno",
    },
    "pt": {2: "ambos|ambas|dobr|dupl|par ", 3: "terco|tripl", 10: "decada|dezena", 12: "duzia"},
    "ru": {
        0.5: "пол",
        1.5: "полтор|полутор",
        2: "оба |обе|обо|дв|вдво|удво|пар",
        3: "тро|втро|трет|трех|трижды",
        4: "четв",
    },
    "pl": {
        1: "pierw",
        2: "ob|dw|drug|podw",
        3: "trz|troj",
        4: "czw",
        5: "piat",
        6: "szos",
        7: "siod",
        8: "osm",
        9: "dziewiat",
        10: "dziesiat",
    },
    "cs": {
        1: "prv",
        2: "ob|dv|druh",
        3: "tri|tre|troj",
        4: "ctvr|ctyr",
        5: "pet|pat",
        6: "sest",
        7: "sedm",
        8: "osm",
        9: "devat|devit",
        10: "desat|desit",
    },
    "zh": {
        0: "无|無|没|沒|空",
        0.5: "半",
        1: "首|单|單|每|元|头|頭",
        2: "双|雙|俩|倆|对|對|次|半|平方|翻|倍",
        3: "立方",
        4: "季",
        6: "半",
        12: "打|午",
        30: "半",
        50: "半",
        100: "全",
    },
    "ja": {
        0: "ゼロ",
        0.5: "半",
        1: "初|ひと|単|元",
        2: "両|ふた|双|倍|半",
        6: "半",
        12: "ダース|正午",
        30: "半",
        50: "半",
    },
    "hi": {0.5: "आध", 1.5: "डेढ", 2: "दोनों|दुग|दोगु", 2.5: "ढाई", 6: "छः|छठ", 12: "दर्जन"},
}
# Multipliers that are usual in writing and that the CLDR lacks.
_MORE_SCALES = {
    "en": {
        "lakh": 10**5,
        "lakhs": 10**5,
        "crore": 10**7,
        "crores": 10**7,
        "mn": 10**6,
        "mln": 10**6,
        "bn": 10**9,
        "bln": 10**9,
        "tn": 10**12,
        "trn": 10**12,
    },
    "de": {"tsd": 10**3, "mill": 10**6},
    "fr": {"mds": 10**9},
    "nl": {"mio": 10**6},
}


def plain(text: str) -> str:
    """Lower case, without the accents and dots that writers add or leave out."""
    text = text.lower()
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f\u093c\u064b-\u0655\xad]", "", unicodedata.normalize("NFD", text)).replace(
        "\u0901", "\u0902"
    )


class NumberWords:
    """One language's number words, multipliers and month names. A language without data has none."""

    def __init__(self, tag: str) -> None:
        self.language = base_language(tag)
        self._alphabetic = script_of(tag) in _ALPHABETS
        self._locale = _locale(tag)
        self._engine = _engine(self.language)
        self.decimal_mark = get_decimal_symbol(self._locale) if self._locale else "."
        # Keys are lower case and run together: "twentyone".
        self.values: dict[str, int] = {}
        self.first_words: set[str] = set()
        self.scales = self._scales()
        for value in _READ_VALUES:
            for words in filter(None, map(WORD.findall, self._spellings(value))):
                self.values.setdefault("".join(words), value)
                self.first_words.add(words[0])
        self.scales |= {word: 100 for word in self._hundreds()}
        # Words for 1 are often articles, so a text with no other number word needs no closer look.
        self.telling = {word for word in self.first_words if self.values.get(word, 0) > 1} | set(self.scales)

    @property
    def known(self) -> bool:
        return self._engine is not None

    def mentions(self, text: str, value: Decimal) -> bool:
        """Whether `text`, made `plain`, may hold `value` in any form: inflected, in a compound, or as a month."""
        pattern = self._mention(value)
        return bool(pattern and pattern.search(text))

    @lru_cache(maxsize=4096)  # noqa: B019 (there is one instance a language, and it lives for good)
    def _mention(self, value: Decimal) -> re.Pattern[str] | None:
        starts = plain(_IMPLIED.get(self.language, {}).get(float(value), "")).split("|")
        patterns = [start.replace(" ", r"\b") for start in starts if start]
        if value < _LONGEST_SPELLED and value == int(value):
            names = [*self._spellings(int(value)), *self._months(int(value))]
            patterns += filter(None, {self._stem(plain(name)) for name in names})
        boundary = r"\b" if self._alphabetic else ""
        return re.compile(f"{boundary}(?:{'|'.join(patterns)})") if patterns else None

    def _stem(self, name: str) -> str:
        """A pattern for a name, whatever its ending."""
        words = WORD.findall(name)
        if not words:
            return ""
        last = words.pop()
        if self._alphabetic and len(last) <= 3:
            last += r"\b"
        elif len(last) > 4:
            last = last[: -1 if len(last) < 8 else -2]
        return r"[\s-]*(?:\w{1,3} )?".join([*words, last])

    def _spellings(self, value: int, kind: str = "") -> set[str]:
        if self._engine is None:
            return set()
        names = [
            name
            for name, rules in self._engine.rulesets.items()
            if name.startswith(f"spellout-{kind}") and not rules.is_private and "year" not in name
        ]
        try:
            spelled = self._engine.format_number(value, ruleset_names=names).text_by_ruleset
        except (RbnfError, ValueError, RecursionError):
            return set()
        return {text.lower() for text in spelled.values()}

    def is_ordinal(self, word: str) -> bool:
        return word not in self._cardinals(self.values[word])

    @lru_cache(maxsize=4096)  # noqa: B019
    def _cardinals(self, value: int) -> set[str]:
        spellings = self._spellings(value, "cardinal") | self._spellings(value, "numbering")
        return {"".join(WORD.findall(spelling)) for spelling in spellings}

    def _hundreds(self) -> set[str]:
        """The word that multiplies by 100, where it stands apart: "hundred" in "two hundred"."""
        spelled = [WORD.findall(text) for text in self._spellings(300, "cardinal")]
        return {words[1] for words in spelled if len(words) == 2}

    def _months(self, value: int) -> set[str]:
        if self._locale is None or not 1 <= value <= 12:
            return set()
        months = self._locale.months
        names = {
            months[use][width][value]
            for use in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
        }
        return {name for name in names if not any(map(str.isdigit, name))}

    def _scales(self) -> dict[str, int]:
        scales = dict(_MORE_SCALES.get(self.language, {}))
        for by_plural in self._locale.compact_decimal_formats.values() if self._locale else ():
            for patterns in by_plural.values():
                for size, pattern in patterns.items():
                    words = WORD.findall(pattern.pattern.lower())
                    if pattern.pattern.count("0") == 1 and len(words) == 1 and len(words[0]) > 1:
                        scales[words[0]] = int(size)
        for size in (10**3, 10**6, 10**9):
            # The cases of "thousand" and "million", which the patterns above give only in the nominative.
            for count in (2, 5):
                for words in map(WORD.findall, self._spellings(count * size, "cardinal")):
                    if (
                        len(words) == 2
                        and scales
                        and any(scales[known] == size and known[:3] == words[1][:3] for known in scales)
                    ):
                        scales.setdefault(words[1], size)
        return scales


@cache
def number_words(tag: str) -> NumberWords:
    return NumberWords(tag)


def _locale(tag: str) -> Locale | None:
    for name in (tag, base_language(tag)):
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def _engine(language: str) -> RbnfEngine | None:
    name = {"nb": "no", "tl": "fil"}.get(language, language)
    return RbnfEngine.for_language(name) if name in RbnfEngine.get_supported_languages() else None
