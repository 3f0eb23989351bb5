"""Reading the quantities in a text, in digits or words, as the text's language writes them."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from qelens.text.number_words import LETTER, SCALE_LINKS, NumberWords, number_words

_HAN_DIGITS = "〇零一二两兩三四五六七八九"
_TO_ASCII = str.maketrans(_HAN_DIGITS + "点點．٫", "0012223456789....")
CJK_SCALES = {
    character: 10**power
    for characters, power in {"十십": 1, "百백": 2, "千천": 3, "万萬만": 4, "亿億억": 8, "兆조": 12}.items()
    for character in characters
}
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = {
    "X" * (value // 10) + _ROMAN_UNITS[value % 10] + ending: value
    for value in range(1, 40)
    for ending in ("", "e", "ème", "th")
}

_GROUP = r"(?:['’٬， \xa0\u2009\u202f]|, (?=000|\d{3} ?[多万亿]))\d{3}(?!\d)"
_TOKEN = re.compile(
    rf"(?P<digits>(?:\d{{1,3}}(?:{_GROUP})+|\d+)(?:[.,．٫]\d+)*)"
    r"|(?P<idiom>[百千]分[之比点點]?|十分(?![钟鐘之])|(?:星期|[周週]|[礼禮]拜)[一二三四五六](?![个個次天])|[万萬]一)"
    # Two digits in a row are two numbers: 三四天 is three or four days.
    rf"|(?P<han>[{_HAN_DIGITS}]{{3,}}|[〇零]?[{_HAN_DIGITS}](?:[点點][{_HAN_DIGITS}]+(?![十刻]))?)"
    r"|(?P<scale>[十百千万萬亿億兆]|(?:(?<=[\d십백천만])|(?<=\d ))[십백천만억조])"
    r"|(?P<symbol>[²³¹⁴-⁹₀-₉¼-¾⅐-⅞①-⒛Ⅰ-Ⅻ])"
    rf"|(?P<word>{LETTER}+)"
)
_LONGEST_PHRASE = 4
_LONGEST_NUMBER = 24
_SPACING = re.compile(r"\s?[\s\-‐‑多余餘]?\s?")
_CONJUNCTIONS = ("and", "y", "e", "et", "und")


class Number(NamedTuple):
    start: int
    end: int
    # None for digits that are no quantity: a version, a date with dots, a list without spaces.
    value: Decimal | None
    # The groups of digits as written: ("1", "250", "5") for 1,250.5. None for words.
    groups: tuple[str, ...] | None
    # What the digits are multiplied by: 10,000 in 3.5万.
    scale: int = 1
    # False for what is often no quantity: "one", "second", "thousands", "X".
    firm: bool = True


class _Token(NamedTuple):
    start: int
    end: int
    kind: Literal["digits", "word", "scale", "symbol"]
    value: Decimal
    # Digits in ASCII, or a word in lower case.
    text: str = ""


@lru_cache(maxsize=1024)
def numbers_in(text: str, tag: str) -> list[Number]:
    """For the rules, several of which read each text of a batch."""
    return read_numbers(text, number_words(tag))


def read_numbers(text: str, words: NumberWords) -> list[Number]:
    """In order. `text` should have its markup masked."""
    tokens = list(_tokens(text, words))
    if words.scale_first:
        _put_scales_last(text, tokens)
    numbers = []
    first = 0
    for index in range(1, len(tokens) + 1):
        if index == len(tokens) or index - first == _LONGEST_NUMBER or not _continues(text, tokens, index):
            numbers.append(_number(text, tokens[first:index], words))
            first = index
    return numbers


def _put_scales_last(text: str, tokens: list[_Token]) -> None:
    """Where digits follow their multiplier, the two change places and keep their offsets."""
    for at in reversed(range(len(tokens) - 1)):
        scale, digits = tokens[at : at + 2]
        if (scale.kind, digits.kind) == ("scale", "digits") and text[scale.end : digits.start].isspace():
            tokens[at] = digits._replace(start=scale.start, end=scale.end)
            tokens[at + 1] = scale._replace(start=digits.start, end=digits.end)


def _tokens(text: str, words: NumberWords) -> Iterator[_Token]:
    matches = list(_TOKEN.finditer(text))
    resume = 0
    telling = words.telling
    for index, match in enumerate(matches):
        kind, token = match.lastgroup, match[0].lower()
        if kind == "word" and token not in telling and match[0] not in _ROMAN:
            continue
        start, end = match.span()
        if start < resume:
            continue
        if token in words.scales or kind == "scale":
            yield _Token(start, end, "scale", Decimal(words.scales.get(token) or CJK_SCALES[token]))
        elif match[0] in _ROMAN:
            yield _Token(start, end, "symbol", Decimal(_ROMAN[match[0]]))
        elif kind == "symbol":
            yield _Token(start, end, "symbol", Decimal(unicodedata.numeric(match[0])))
        elif kind in ("digits", "han"):
            digits = (
                token
                if token.isascii()
                else re.sub(r"\d", lambda digit: str(int(digit[0])), token.translate(_TO_ASCII))
            )
            value = _value(digits, words.decimal_mark)
            yield _Token(start, end, "digits" if kind == "digits" else "word", value, digits)
        elif token in words.first_words and (
            phrase := _phrase(matches[index : index + _LONGEST_PHRASE], words)
        ):
            resume = phrase.end
            yield phrase


def _value(digits: str, decimal_mark: str) -> Decimal:
    """NaN where the marks make no one number. Only "1,250" and its like depend on the language."""
    if digits.isdecimal():
        return Decimal(digits)
    groups, marks = re.findall(r"\d+", digits), re.findall(r"\D+", digits)
    last = marks[-1]
    may_group = len(groups[-1]) == 3 and len(groups[0]) <= 3 and not groups[0].startswith("0")
    is_decimal = (
        last in ".," and marks.count(last) == 1 and (len(marks) > 1 or last == decimal_mark or not may_group)
    )
    fraction = groups.pop() if is_decimal else "0"
    # Indian grouping has pairs before the last three digits.
    if len(groups) > 1 and not re.fullmatch(r"\d{1,3}(?:(?:,\d\d)+,\d{3}|(?:,\d{3})+)", ",".join(groups)):
        return Decimal("NaN")
    return Decimal(f"{''.join(groups)}.{fraction}")


def _phrase(matches: list[re.Match[str]], words: NumberWords) -> _Token | None:
    """The longest number that these words start with, such as "vingt et un"."""
    longest = None
    joined = ""
    start = end = matches[0].start()
    for match in matches:
        if not _SPACING.fullmatch(match.string, end, match.start()):
            break
        word, end = match[0].lower(), match.end()
        joined += word
        if joined in words.values and word not in words.scales:
            longest = _Token(start, end, "word", Decimal(words.values[joined]), joined)
    return longest


def _continues(text: str, tokens: list[_Token], index: int) -> bool:
    """Whether a token belongs to the same number as the one before it."""
    before, token = tokens[index - 1], tokens[index]
    gap = text[before.end : token.start]
    if (
        before.value.is_nan()
        or token.value.is_nan()
        or not (_SPACING.fullmatch(gap) or _links(before, gap, token))
    ):
        return False
    if token.kind == "scale" and before.kind == "digits":
        # Nobody writes eighty as 8十, so "8 十六进制字节" is eight hexadecimal bytes.
        return token.value > 10
    if token.kind == "scale":
        return before.kind != "scale" or before.value < token.value
    if token.kind == "symbol":
        return before.kind == "digits" and 0 < token.value < 1
    leaves_room = before.kind == "scale" or (before.kind == "word" and before.value >= 100)
    if not leaves_room or token.value >= before.value:
        return False
    # "3万5000" and "2 Millionen 300 Tausend" are one number each; "5 million 20 years ago" holds two.
    scaled = any(
        after.kind == "scale" and after.start - token.end <= 1 for after in tokens[index + 1 : index + 2]
    )
    return token.kind == "word" or not gap or scaled


def _links(before: _Token, gap: str, token: _Token) -> bool:
    """As in "two hundred and five", and the Romanian "20 de milioane"."""
    if token.kind == "scale":
        return gap.strip() in SCALE_LINKS
    return (
        before.kind == "scale"
        and before.value <= 1000
        and token.kind == "word"
        and gap.strip() in _CONJUNCTIONS
    )


def _number(text: str, tokens: list[_Token], words: NumberWords) -> Number:
    first, start, end = tokens[0], tokens[0].start, tokens[-1].end
    value = _total(tokens)
    if first.kind == "digits" and all(token.kind == "scale" for token in tokens[1:]):
        on_the_hour = first.text == "00" and start > 0 and text[start - 1] in ":：∶h "
        groups = tuple(re.findall(r"\d+", first.text))
        scale = int(_total(tokens[1:])) if tokens[1:] else 1
        return Number(start, end, None if value.is_nan() else value, groups, scale, not on_the_hour)
    if any(token.kind == "digits" for token in tokens):
        return Number(start, end, value, (f"{value:f}",))
    vague = first.kind == "symbol" or (first.kind == "scale" and first.value > 10)
    firm = value > 1 and not vague and first.text not in words.second
    return Number(start, end, value, None, int(tokens[-1].value) if tokens[-1].kind == "scale" else 1, firm)


def _total(tokens: list[_Token]) -> Decimal:
    """A multiplier applies to what stands before it, back to a larger one: 3亿5千万 is 3e8 + 5e3 * 1e4."""
    terms: list[tuple[Decimal, Decimal]] = []
    for token in tokens:
        if token.kind != "scale":
            terms.append((token.value, Decimal(0)))
            continue
        multiplied = []
        while terms and terms[-1][1] < token.value:
            multiplied.append(terms.pop()[0])
        terms.append(((sum(multiplied) if multiplied else 1) * token.value, token.value))
    # Adding would round a long serial number to 28 digits.
    return terms[0][0] if len(terms) == 1 else sum((value for value, _ in terms), Decimal(0))
