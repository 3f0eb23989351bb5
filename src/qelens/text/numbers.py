"""Reading the quantities in a text, in digits or words, as the text's language writes them."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from qelens.text.number_words import LETTER, WORD, NumberWords

_HAN_DIGITS = "〇零一二两兩三四五六七八九"
_TO_ASCII = str.maketrans(_HAN_DIGITS + "点點．٫٬", "0012223456789....'")
_CJK_SCALES = {
    **dict.fromkeys("十십", 10),
    **dict.fromkeys("百백", 100),
    **dict.fromkeys("千천", 1000),
    **dict.fromkeys("万萬만", 10**4),
    **dict.fromkeys("亿億억", 10**8),
    **dict.fromkeys("兆조", 10**12),
}
_GROUP_MARKS = "'’٬ \xa0\u2009\u202f"

DIGITS = re.compile(rf"\d+(?:[.,．٫]\d+|[{_GROUP_MARKS}，](?<!\d{{4}}.)\d{{3}}(?!\d))*")
CJK_NUMERAL = re.compile("[二两兩三四五六七八九十百千万萬亿億兆만억조천]")
_TOKEN = re.compile(
    rf"(?P<digits>{DIGITS.pattern})"
    r"|(?P<idiom>[百千]分[之比点點]?|十分(?![钟鐘之])|(?:星期|[周週]|[礼禮]拜)[一二三四五六](?![个個次天])|[万萬]一)"
    rf"|(?P<han>[{_HAN_DIGITS}]+(?:[点點][{_HAN_DIGITS}]+(?![十刻]))?)"
    r"|(?P<scale>[十百千万萬亿億兆]|(?:(?<=[\d십백천만])|(?<=\d ))[십백천만억조])"
    r"|(?P<symbol>[¼-¾⅐-⅞①-⒛Ⅰ-Ⅻ])"
    rf"|(?P<word>{LETTER}+)"
)
_LONGEST_PHRASE = 4
_SPACING = re.compile(r"[\s\-‐‑]{0,2}|[多余餘]")
_CONJUNCTIONS = frozenset(("and", "y", "e", "et", "und", "de"))


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal
    # The digits as written, which another text may have copied whatever they mean: "1.10", "10.0.2".
    digits: str | None
    # What the digits were multiplied by: 10,000 in "3.5万".
    scale: int = 1
    # False for words that are often no quantity: "one", "second", "thousands".
    firm: bool = True


class _Token(NamedTuple):
    start: int
    end: int
    kind: str
    value: Decimal
    text: str


def read_numbers(text: str, words: NumberWords) -> list[Number]:
    """In order. `text` should have its markup masked."""
    tokens = list(_number_tokens(text, words))
    numbers = []
    first = 0
    for index in range(1, len(tokens) + 1):
        if index == len(tokens) or not _continues(text, tokens, index):
            numbers.append(_number(tokens[first:index], words))
            first = index
    return numbers


def has_number_words(text: str, words: NumberWords) -> bool:
    """A quick test for anything beyond digits and the words for 0 and 1."""
    if words.language in ("zh", "ja", "ko", "yue"):
        return bool(CJK_NUMERAL.search(text))
    return not words.telling.isdisjoint(WORD.findall(text.lower()))


def digit_groups(digits: str) -> list[Decimal]:
    return [Decimal(group) for group in re.findall(r"\d+", digits)]


def _value(digits: str, decimal_mark: str) -> Decimal:
    """The value of digits with marks in them; for a version or a date, that of its first group."""
    if digits.isdecimal():
        return Decimal(digits)
    groups, marks = re.findall(r"\d+", digits), re.findall(r"\D", digits)
    fraction = "0"
    last = marks[-1]
    may_group = len(groups[-1]) == 3 and len(groups[0]) <= 3 and Decimal(groups[0]) != 0
    if last in ".," and marks.count(last) == 1 and (len(marks) > 1 or last == decimal_mark or not may_group):
        fraction = groups.pop()
    # Indian grouping has pairs before the last three digits.
    if len(groups) > 1 and (len(groups[-1]) != 3 or any(len(group) not in (2, 3) for group in groups[1:])):
        return Decimal(groups[0])
    return Decimal(f"{''.join(groups)}.{fraction}")


def _number_tokens(text: str, words: NumberWords) -> Iterator[_Token]:
    matches = list(_TOKEN.finditer(text))
    resume = 0
    for index, match in enumerate(matches):
        kind, token = match.lastgroup, match[0].lower()
        if index < resume:
            continue
        if kind == "word":
            if token in words.scales:
                yield _Token(*match.span(), "scale", Decimal(words.scales[token]), token)
            elif token in words.first_words and (
                phrase := _phrase(matches[index : index + _LONGEST_PHRASE], words)
            ):
                resume = index + phrase[0]
                yield phrase[1]
        elif kind in ("digits", "han"):
            digits = token.translate(_TO_ASCII)
            if not digits.isascii():
                digits = "".join(str(unicodedata.decimal(char, char)) for char in digits)  # type: ignore[arg-type]
            yield _Token(*match.span(), kind, _value(digits, words.decimal_mark), digits)
        elif kind == "scale":
            yield _Token(*match.span(), kind, Decimal(_CJK_SCALES[token]), token)
        elif kind == "symbol":
            yield _Token(*match.span(), kind, Decimal(unicodedata.numeric(token)), token)


def _phrase(matches: list[re.Match[str]], words: NumberWords) -> tuple[int, _Token] | None:
    """The longest number that these words start with, such as "vingt et un", and how many it takes."""
    longest = None
    joined = ""
    for count, match in enumerate(matches, 1):
        if count > 1 and not _SPACING.fullmatch(match.string, matches[count - 2].end(), match.start()):
            break
        joined += match[0].lower()
        if joined in words.values and match[0].lower() not in words.scales:
            longest = (
                count,
                _Token(matches[0].start(), match.end(), "word", Decimal(words.values[joined]), joined),
            )
    return longest


def _continues(text: str, tokens: list[_Token], index: int) -> bool:
    """Whether a token belongs to the same number as the one before it."""
    before, token = tokens[index - 1], tokens[index]
    gap = text[before.end : token.start]
    if not _SPACING.fullmatch(gap):
        joins = before.kind == "scale" and before.value <= 1000 and token.kind == "word"
        joins |= token.kind == "scale" and gap.strip() == "de"
        if not joins or gap.strip() not in _CONJUNCTIONS:
            return False
    if token.kind == "scale":
        return before.kind != "scale" or before.value < token.value
    if token.kind == "symbol":
        return before.kind == "digits" and token.value < 1
    if token.value >= before.value or not (
        before.kind == "scale" or (before.kind == "word" and before.value >= 100)
    ):
        return False
    # "3万5千" and "2 Millionen 300 Tausend" are one number each; "5 million 20 years ago" holds two.
    following = tokens[index + 1] if index + 1 < len(tokens) else None
    scaled = following is not None and following.kind == "scale" and following.start - token.end <= 1
    return token.kind != "digits" or not gap or scaled


def _number(tokens: list[_Token], words: NumberWords) -> Number:
    first, last = tokens[0], tokens[-1]
    terms: list[Decimal] = []
    scale = 1
    for token in tokens:
        if token.kind != "scale":
            terms.append(token.value)
            continue
        multiplied = []
        while terms and (terms[-1] < token.value or len(terms) == 1 and not multiplied and scale == 1):
            multiplied.append(terms.pop())
        terms.append((sum(multiplied) if multiplied else 1) * token.value)
        scale = min(scale * int(token.value), 10**20)
    value = terms[0] if len(terms) == 1 else sum(terms, Decimal())
    if any(token.kind == "digits" for token in tokens):
        simple = first.kind == "digits" and all(token.kind == "scale" for token in tokens[1:])
        return Number(
            first.start, last.end, value, first.text if simple else str(value), scale if simple else 1
        )
    vague = first.kind == "scale" and first.value > 10
    second = value == 2 and first.kind == "word" and words.is_ordinal(first.text)
    return Number(first.start, last.end, value, None, scale, value > 1 and not vague and not second)
