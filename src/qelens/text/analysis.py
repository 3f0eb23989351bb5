"""Cutting a text into words, and working out each word's forms."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from operator import itemgetter
from string import ascii_letters
from sys import intern
from typing import TYPE_CHECKING

import regex
from msgspec.structs import replace

from qelens.lazy import lazy
from qelens.text import chinese, unspaced
from qelens.text.compounds import COMPOUNDING_LANGUAGES, CompoundSplitter
from qelens.text.derivation import Derivation
from qelens.text.function_words import function_words
from qelens.text.languages import base_language
from qelens.text.markup import MASK, find_markup, mask_markup, with_protected
from qelens.text.morphology import Morphology, is_korean_particle, plain
from qelens.text.number_words import number_words
from qelens.text.vocabulary import vocabulary_dict
from qelens.text.words import LONG_WORD, Analysis, Role, Word

if TYPE_CHECKING:
    from qelens.text.word_cutter import WordCutter


# Raise this whenever a change here gives any word another key: graphs then make their keys again.
_KEYS_VERSION = 4
_MOST_CACHED_PIECES = 200_000

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_KATAKANA = r"\p{Katakana}ーｰﾞﾟ"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}{_KATAKANA}\p{{Hangul}}]]"
_TOKEN = regex.compile(
    rf"(?P<markup>{MASK}+)"
    rf"|(?P<number>\d++(?!{_LETTER})(?:[.,]\d++(?!{_LETTER}))*+)"
    rf"|(?P<word>[&_~]?{_LETTER}++(?:(?:[&~\u00ad\u200c\u200d\u2060]|_+|(?<=\p{{Cyrillic}})['’]){_LETTER}++)*+"
    rf"(?:(?:\+\+|#)(?!{_LETTER}))?|[{_KATAKANA}]+|\p{{Hangul}}+)"
    rf"|(?P<unspaced>(?:[[{_UNSPACED}]&&[\p{{L}}\p{{M}}\p{{Nl}}]]++(?:{unspaced.ACCELERATOR})?)++)"
    # A hyphen that touches a word is no token: load-balancing is load balancing.
    r"|(?<=\w)[-‐‑]|[-‐‑](?=\p{L})"
    r"|(?P<punctuation>[^\s\p{Cf}・])",
    regex.V1,
)
# These never join the tokens around them. A stretch is one of them, a last stop, or what stands between.
_MARKS = r"""()\[\]{}<>"«»„“”:;!?=/|*\n ，。、：；！？（）「」"""
_STRETCH = re.compile(rf"[{_MARKS}]|[.,]\Z|[^{_MARKS}]++(?!(?<=[^.,][.,])\Z)|[^{_MARKS}]+(?=.\Z)")
_DIGIT = re.compile(r"\d")
_PLAIN = f"{ascii_letters} ".encode()
_CHARACTER = regex.compile(r"\X[&_~]?")
_HIRAGANA = regex.compile(r"\p{Hiragana}")
_HAN = regex.compile(r"\p{Han}")
_ONE_LETTER_WORD = regex.compile(r"[\p{Han}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")
_HYPHEN = re.compile("[-‐‑]")
_HYPHENATED = regex.compile(r"\p{L}++(?:[-‐‑]\p{L}++)++")
# These join a pronoun to its verb with a hyphen.
_CLITIC_LANGUAGES = ("ca", "fr", "pt", "ro")
_DOER_NOUN = {"de": regex.compile(r"\p{Lu}.{3,}er"), "fr": regex.compile(r".{4,}eur")}
_NOT_NOUN_ENDINGS = {
    "en": ("ed", "ly", "ous", "ful", "ize", "ify"),
    "fr": ("ez", "ir"),
    "ru": ("ать", "ить", "ться", "тся", "ите", "йте", "ый", "ая", "ые", "ых"),
}


_Token = tuple[Word, int, int]
# What stands between two spaces. Most are one whole word, which needs no offsets.
_Piece = Word | tuple[_Token, ...]


class Analyser:
    """Analyses texts of one language. Each distinct piece of text is worked out once."""

    def __init__(self, tag: str) -> None:
        self.language = tag
        self._base = base_language(tag)
        self.morphology = Morphology(self._base)
        self._derivation = Derivation(self._base)
        self._function_words = frozenset(map(self.morphology.fold, function_words(self._base)))
        self.splitter = CompoundSplitter(self.morphology) if self._base in COMPOUNDING_LANGUAGES else None
        self._lemma = self.splitter.lemma if self.splitter else self.morphology.lemma_of_plain
        self._part = cache(self._word)
        self._cutter = None
        self._split_pieces = chinese.split_pieces if self._base == "zh" else None
        if self._base in unspaced.LANGUAGES:
            # Imported here, since no other language needs ICU for its words.
            from qelens.text.word_cutter import WordCutter

            self._cutter = WordCutter(self._base, self._function_words)
            self._split_pieces = self._cutter.split_pieces
        self.gap = 0 if self._split_pieces else 1
        self._pieces: dict[str, _Piece] = vocabulary_dict()

    @property
    def signature(self) -> str:
        return f"{_KEYS_VERSION}+{self.morphology.signature}"

    @property
    def spells_keys(self) -> bool:
        """Whether a word's key has a space between its letters."""
        return self._split_pieces is not None

    @lazy
    def quantity_words(self) -> frozenset[str]:
        """Multipliers and the words for numbers above 1, folded."""
        words = number_words(self.language)
        numbers = (word for word in words.first_words if words.values.get(word, 0) > 1)
        return frozenset(map(self.morphology.fold, [*words.scales, *numbers]))

    def analyse(self, text: str, protected: tuple[str, ...] = ()) -> Analysis:
        signs = text.encode("utf-8", "surrogatepass").translate(None, _PLAIN).decode("utf-8", "surrogatepass")
        markup = find_markup(text, signs) if signs else []
        markup = with_protected(text, markup, protected) if protected else markup
        masked = mask_markup(text, markup) if markup else text
        words, keys, starts, unusual = [], [], [], []
        pieces = self.pieces_of(masked)
        position, gap, known = 0, self.gap, self._pieces.get
        for piece in pieces:
            if (tokens := known(piece)) is None:
                tokens = self._tokenise(piece)
            if type(tokens) is Word:
                words.append(tokens)
                keys.append(tokens.key)
                starts.append(position)
                if tokens.is_unusual:
                    unusual.append(tokens)
            else:
                for word, start, _ in tokens:
                    words.append(word)
                    keys.append(word.key)
                    starts.append(position + start)
                    if word.is_unusual:
                        unusual.append(word)
            position += len(piece) + gap
        has_digit = bool(signs and _DIGIT.search(signs) and (not markup or _DIGIT.search(masked)))
        return Analysis(text, self.language, masked, markup, words, keys, starts, unusual, signs, has_digit)

    def pieces_of(self, masked: str) -> list[str]:
        """No token crosses from one into the next. Between each two lie `gap` characters."""
        # Only between texts, so that a word which one text has twice is one object.
        if len(self._pieces) > _MOST_CACHED_PIECES:
            self._forget()
        return self._split_pieces(masked) if self._split_pieces else masked.split(" ")

    def tokens_of(self, piece: str) -> Sequence[_Token]:
        tokens = self._pieces.get(piece) or self._tokenise(piece)
        return [(tokens, 0, len(piece))] if isinstance(tokens, Word) else tokens

    def key(self, phrase: str) -> str:
        return " ".join(self.analyse(phrase).keys)

    def _forget(self) -> None:
        self._pieces = vocabulary_dict()
        self._part.cache_clear()
        if self.splitter:
            self.splitter.forget()

    def _tokenise(self, piece: str) -> _Piece:
        """Most new pieces are words, or known ones with hyphens, brackets or stops around them."""
        if _is_one_word(piece):
            tokens = self._token(piece, "word")
        elif piece >= "\u4e00" and min(piece) >= "\u4e00" and max(piece) <= "\u9fff":
            tokens = self._token(piece, "unspaced")
        elif "-" in piece and all(map(_is_one_word, words := piece.split("-"))):
            tokens = tuple(self._hyphenated(self._in_a_row(words, gap=1)))
        elif not piece.isalpha() and len(stretches := _STRETCH.findall(piece)) > 1:
            tokens = tuple(self._in_a_row(stretches, gap=0))
        else:
            tokens = self._matched(piece)
        return self._remember(piece, tokens)

    def _in_a_row(self, pieces: list[str], gap: int) -> list[_Token]:
        tokens: list[_Token] = []
        start = 0
        for piece in pieces:
            end = start + len(piece)
            known = self._pieces.get(piece)
            _add(tokens, self._tokenise(piece) if known is None else known, start, end)
            start = end + gap
        return tokens

    def _matched(self, piece: str) -> _Piece:
        tokens: list[_Token] = []
        position = 0
        while match := _TOKEN.search(piece, position):
            start, position = match.span()
            if kind := match.lastgroup:
                text = piece[start:position]
                parts = self._pieces.get(text) or self._remember(text, self._token(text, kind))
                if len(text) == len(piece):
                    return parts
                _add(tokens, parts, start, position)
        if len(tokens) > 1 and _HYPHEN.search(piece):
            for match in _HYPHENATED.finditer(piece):
                first, stop = (bisect_left(tokens, end, key=itemgetter(1)) for end in match.span())
                tokens[first:stop] = self._hyphenated(tokens[first:stop])
        return tuple(tokens)

    def _token(self, text: str, kind: str) -> _Piece:
        words = self._read_word(text) if kind == "word" else self._read(text, kind)
        if len(words) == 1:
            return words[0]
        tokens = []
        end = 0
        for word in words:
            tokens.append((word, end, end := end + len(word.text)))
        return tuple(tokens)

    def _remember(self, piece: str, tokens: _Piece) -> _Piece:
        if len(piece) < 100:
            self._pieces[piece] = tokens
        return tokens

    def _hyphenated(self, parts: list[_Token]) -> list[_Token]:
        """A `plug-in` is no plug, while what is `battery-powered` does have a battery."""
        texts = [word.text for word, _, _ in parts]
        is_listed = self.morphology.lemma("-".join(texts)) or self.morphology.lemma("".join(texts))
        follows_prefix = False
        tokens: list[_Token] = []
        for word, start, end in parts:
            is_particle = word.role == "function" and len(word.text) > 1
            # A function word bound into a longer one is part of its content.
            if word.role == "function":
                word = replace(word, role="content")
            if tokens and (
                is_listed or follows_prefix or (is_particle and self._base not in _CLITIC_LANGUAGES)
            ):
                word = replace(word, glued=True, in_listed_compound=True)
            follows_prefix = is_particle and not tokens
            tokens.append((word, start, end))
        return tokens

    def _read(self, text: str, kind: str) -> list[Word]:
        """The words that a token is made of. Their texts add up to it."""
        if kind == "markup":
            return [Word(text, MASK, MASK, "markup")]
        if kind == "unspaced":
            if self._cutter and self._cutter.run.fullmatch(text):
                return self._cut_words(text, self._cutter)
            is_chinese = self._base == "zh" and _HAN.match(text)
            return self._chinese_words(text) if is_chinese else self._characters(text)
        folded = self.morphology.fold(text).replace(" ", "") or text
        return [Word(text, folded, folded, "number" if kind == "number" else "punctuation")]

    def _read_word(self, text: str) -> list[Word]:
        spelling = plain(text)
        parts = self.splitter.parts(spelling) if self.splitter else ()
        if len(parts) < 2:
            return [self._word(text, spelling)]
        is_listed = self._lemma(spelling) is not None
        words = []
        start = letters = 0
        for length, form in parts:
            letters += length
            end = len(text) if letters == len(spelling) else _offset_in(text, letters)
            words.append(
                replace(self._part(text[start:end], form), glued=start > 0, in_listed_compound=is_listed)
            )
            start = end
        return words

    def _word(self, text: str, form: str) -> Word:
        morphology = self.morphology
        if form[-1] == "s" and 2 < len(form) < 7 and form[:-1].isupper():
            # IDs, in any language.
            singular = self._word(form[:-1], form[:-1])
            return replace(singular, text=text, folded=morphology.fold(text), lemma=None, is_unusual=True)
        folded = morphology.fold(text)
        is_acronym = 1 < len(form) <= 3 and form.isupper()
        is_letter = len(folded) == 1 and not _ONE_LETTER_WORD.match(folded)
        is_listed = folded in self._function_words and not is_acronym
        if is_letter or is_listed or (self._base == "ko" and is_korean_particle(folded)):
            return Word(text, folded, folded, "function", folded, is_unusual=folded in self.quantity_words)
        lemma = None if is_acronym else self._lemma(form)
        base = folded if (lemma or form) == text else morphology.fold(lemma or form)
        key, stem = self._key_and_stem(base, lemma)
        other_keys: tuple[str, ...] = ()
        if readings := morphology.other_readings(plain(text)):
            other_keys = tuple(sorted(set(map(self._key_of, readings)) - {key}))
        nominal = self._may_be_noun(folded, lemma)
        # Equal strings that are one object are compared at once.
        folded, key, stem, listed = intern(folded), intern(key), intern(stem), intern(base) if lemma else None
        is_unusual = bool(not lemma or other_keys or len(text) > LONG_WORD or folded in self.quantity_words)
        return Word(text, folded, key, "content", listed, False, nominal, False, stem, other_keys, is_unusual)

    def _key_of(self, form: str) -> str:
        lemma = self.morphology.lemma(form)
        return self._key_and_stem(self.morphology.fold(lemma or form), lemma)[0]

    def _key_and_stem(self, base: str, lemma: str | None) -> tuple[str, str]:
        # Stemmers would take a printer for printing, and a user for use.
        if lemma and self._base in _DOER_NOUN and _DOER_NOUN[self._base].fullmatch(lemma):
            return base, base
        stem = self.morphology.stem(base)
        return self._derivation.restored(base, stem), stem

    def _may_be_noun(self, folded: str, lemma: str | None) -> bool:
        if lemma and self._base == "de":
            return lemma[0].isupper()
        return not (lemma and folded.endswith(_NOT_NOUN_ENDINGS.get(self._base, ())))

    def _chinese_words(self, text: str) -> list[Word]:
        is_plain = plain(text) == text
        folded = chinese.simplify(text) if is_plain else "".join(map(self.morphology.fold, text))
        tag = chinese.part_of_speech(folded)
        # A key is spelt character by character, so it is the same however a sentence was cut.
        if folded in self._function_words or chinese.is_function_word(folded, tag):
            return [Word(text, folded, " ".join(folded), "function", folded)]
        nominal = len(folded) == 1 or tag not in "adfmqtv"
        cuts = chinese.compound_cuts(folded)
        words = []
        for start, end in pairwise([0, *cuts, len(text)]):
            part = folded[start:end]
            words.append(
                Word(text[start:end], part, " ".join(part), "content", part, start > 0, nominal, bool(cuts))
            )
        return words

    def _cut_words(self, text: str, cutter: "WordCutter") -> list[Word]:
        role: Role = "function" if self.morphology.fold(text) in self._function_words else "content"
        cuts = cutter.compound_cuts(text) if role == "content" else []
        words = []
        for start, end in pairwise([0, *cuts, len(text)]):
            part = self.morphology.fold(text[start:end])
            word = Word(text[start:end], part, cutter.spell(part), role, part, start > 0, True, bool(cuts))
            is_unusual = len(word.text) > LONG_WORD or part in self.quantity_words
            words.append(replace(word, is_unusual=is_unusual))
        return words

    def _characters(self, text: str) -> list[Word]:
        """With no dictionary to cut by, each character is a word; a run of kanji is a compound of them."""
        words: list[Word] = []
        for character in _CHARACTER.findall(text):
            folded = self.morphology.fold(character)
            role: Role = "function" if _HIRAGANA.match(character) else "content"
            glued = bool(words and _HAN.match(character) and _HAN.match(words[-1].text))
            words.append(Word(character, folded, folded, role, None, glued, is_unusual=True))
        return words


def _is_one_word(piece: str) -> bool:
    """Letters below Thai make one, which is quicker to test than to match."""
    return piece.isalpha() and (piece.isascii() or max(piece) < "\u0e00")


def _add(tokens: list[_Token], piece: _Piece, start: int, end: int) -> None:
    if type(piece) is Word:
        tokens.append((piece, start, end))
    else:
        for word, first, last in piece:
            tokens.append((word, start + first, start + last))


def _offset_in(text: str, plain_offset: int) -> int:
    """Where the first `plain_offset` letters end in `text`, which may have marks among them."""
    if text.isalpha():
        return plain_offset
    return max(end for end in range(len(text) + 1) if len(plain(text[:end])) <= plain_offset)


def cut_into_letters(signature: str, tag: str) -> bool:
    """Whether keys of that signature took each letter for a word, in a language that now has words."""
    return signature.startswith("1+") and base_language(tag) in unspaced.LANGUAGES


@cache
def analyser_for(tag: str) -> Analyser:
    return Analyser(tag)
