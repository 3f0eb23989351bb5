"""Errors planted in sound translations. Human scores alone hardly teach that one wrong word matters."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from qelens.alignment.encoder_links import EncoderLinks
from qelens.alignment.piece_matches import Floats, unit
from qelens.records import Languages
from qelens.text.words import Analysis
from qelens.training.estimator.rows import Offsets, Row

_UNSPACED = ("zh", "ja")
# What to remove, else where to insert what.
_NEGATIONS = {
    "en": (
        r" not\b|n't\b| never\b",
        r"\b(?:is|are|was|were|can|could|will|would|has|have|had|should)\b",
        " not",
    ),
    "de": (r" nicht\b| nie\b", r"\b(?:ist|sind|war|waren|wird|werden|wurde|kann|hat|haben|sich)\b", " nicht"),
    "zh": (r"不(?=[是会能要])|没(?=有)", r"(?=[是会能])", "不"),
}
_RELATED_WORD_CANDIDATES = 100
_FRAGMENT_QUALITY = 0.92


class _Phrase(NamedTuple):
    text: str
    key: str
    vector: Floats


class Spoiler:
    """Spoils rows. Wrong words come from the translations that it has been shown before."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self._words: dict[str, list[_Phrase]] = defaultdict(list)
        self._translations: dict[Languages, list[Analysis]] = defaultdict(list)
        self._kinds: dict[Callable[[Row, EncoderLinks], Row | None], float] = {
            self._drop: 7,
            self._add: 4,
            self._swap: 2.5,
            self._swap_for_related: 3.5,
            self._negate: 2,
            self._change_number: 1.5,
            self._repeat: 1.2,
            self._shuffle: 0.7,
            self._mix_languages: 1.2,
            self._replace_whole: 0.8,
        }

    def spoil(self, row: Row, links: EncoderLinks, count: int) -> Row:
        """`row` with up to `count` spoiled copies, each of another kind."""
        sound = Row(
            source=row.source, translation=row.translation, languages=row.languages, omitted=[], added=[]
        )
        # A lone word that is wrong looks just like a rare or loose translation of it.
        if len(_content(links.translation.analysis)) < 2:
            return row
        kinds = sorted(self._kinds, key=lambda kind: self._random.expovariate(self._kinds[kind]))
        copies: list[Row] = []
        for kind in kinds:
            if len(copies) < count and (copy := kind(sound, links)) and copy.translation != row.translation:
                copies.append(copy)
        self._learn(row, links)
        return replace(row, spoiled=copies)

    def fragment(self, row: Row, links: EncoderLinks) -> Row | None:
        """A few words of a sound row with their translation: the public data has no short strings."""
        source, translation = links.source.analysis, links.translation.analysis
        for _ in range(6 if links.links else 0):
            first = self._random.choice(links.links)[1]
            stop = first + self._random.choice([1, 2, 2, 3, 3, 4, 5, 6, 8])
            inside = [(i, j) for i, j in links.links if first <= j < stop]
            rows, columns = (range(min(side), max(side) + 1) for side in zip(*inside, strict=True))
            leaks = any(i in rows and j not in columns for i, j in links.links)
            if leaks or not _is_phrase(source, rows) or not _is_phrase(translation, columns):
                continue
            styles: list[Callable[[str], str]] = [str, _capitalised, _capitalised, _titled]
            style = self._random.choice(styles)
            return Row(
                source=style(source.span(rows.start, rows.stop).text),
                translation=style(translation.span(columns.start, columns.stop).text),
                languages=row.languages,
                quality=_FRAGMENT_QUALITY,
                effort=0.0,
                edited=[],
                wrong=[],
                omitted=[],
                added=[],
            )
        return None

    def _learn(self, row: Row, links: EncoderLinks) -> None:
        translation = links.translation.analysis
        self._translations[row.languages].append(translation)
        for word in _content(translation)[:: self._random.randint(3, 5)]:
            self._words[row.languages[1]].append(_phrase(links, word))

    def _drop(self, row: Row, links: EncoderLinks) -> Row | None:
        translation = links.translation.analysis
        words = self._some_words(translation, [1, 1, 1, 1, 2, 2, 3, 5, 9])
        omitted = sources_only_of(links, words)
        if not omitted or 2 * len(words) > len(translation.words):
            return None
        start, end = _offsets(translation, words)
        before, after = row.translation[:start], row.translation[end:]
        spoiled = before.rstrip() + after if before and not after[:1].isalnum() else before + after.lstrip()
        spoiled = _capitalised(spoiled) if row.translation[0].isupper() else spoiled
        return replace(row, translation=spoiled, omitted=omitted)

    def _add(self, row: Row, links: EncoderLinks) -> Row | None:
        if not (others := self._translations[row.languages]):
            return None
        other, translation = self._random.choice(others), links.translation.analysis
        words = self._some_words(other, [1, 1, 1, 1, 2, 2, 3, 5, 9])
        if {other.words[word].key for word in words} & {
            translation.words[word].key for word in _content(translation)
        }:
            return None
        # Half the time the word before comes too, such as the "and" or "of" that makes an addition read well.
        joined = (
            words.start > 0
            and other.words[words.start - 1].role == "function"
            and self._random.random() < 0.5
        )
        text = other.span(words.start - joined, words.stop).text
        start, end = _offsets(translation, self._some_words(translation, [1]))
        gap = "" if row.languages[1] in _UNSPACED else " "
        place, text = (end, gap + text) if joined or self._random.random() < 0.4 else (start, text + gap)
        copy = edit(row, place, place, text)
        return replace(copy, added=copy.wrong)

    def _swap(self, row: Row, links: EncoderLinks, candidates: int = 1) -> Row | None:
        translation, pool = links.translation.analysis, self._words[row.languages[1]]
        words = self._some_words(translation, [1])
        old, keys = _phrase(links, words.start), {word.key for word in translation.words}
        choices = [
            new for new in self._random.sample(pool, min(candidates, len(pool))) if new.key not in keys
        ]
        omitted = sources_only_of(links, words)
        if not choices or not omitted:
            return None
        new = max(choices, key=lambda choice: float(choice.vector @ old.vector)).text
        new = _capitalised(new) if old.text[0].isupper() and self._random.random() < 0.7 else new
        copy = edit(row, *_offsets(translation, words), new)
        return replace(copy, omitted=omitted, added=copy.wrong)

    def _swap_for_related(self, row: Row, links: EncoderLinks) -> Row | None:
        # The nearest of many words may be close to a synonym, so it is not taught as an omission.
        copy = self._swap(row, links, _RELATED_WORD_CANDIDATES)
        return copy and replace(copy, omitted=None, added=None)

    def _negate(self, row: Row, links: EncoderLinks) -> Row | None:
        if row.languages[1] not in _NEGATIONS:
            return None
        negation, verb, word = _NEGATIONS[row.languages[1]]
        if found := re.search(negation, row.translation):
            return replace(edit(row, *found.span(), ""), omitted=None, wrong=None)
        if found := re.search(verb, row.translation):
            copy = edit(row, found.end(), found.end(), word)
            return replace(copy, added=copy.wrong)
        return None

    def _change_number(self, row: Row, links: EncoderLinks) -> Row | None:
        if not (digits := list(re.finditer("[0-9]{1,2}(?![0-9])", row.translation))):
            return None
        found = self._random.choice(digits)
        number = "".join(self._random.choices("123456789", k=len(found[0])))
        return replace(edit(row, *found.span(), number), omitted=None, added=None)

    def _repeat(self, row: Row, links: EncoderLinks) -> Row | None:
        start, end = _offsets(
            links.translation.analysis, self._some_words(links.translation.analysis, [1, 1, 3])
        )
        again = ("" if row.languages[1] in _UNSPACED else " ") + row.translation[start:end]
        return replace(edit(row, end, end, again * self._random.choice([1, 1, 3])), added=None)

    def _shuffle(self, row: Row, links: EncoderLinks) -> Row | None:
        words = row.translation.split()
        if len(words) < 7:
            return None
        shuffled = " ".join(self._random.sample(words, len(words)))
        return replace(row, translation=shuffled, quality=0.15, effort=0.7, omitted=None, added=None)

    def _mix_languages(self, row: Row, links: EncoderLinks) -> Row | None:
        words = self._some_words(links.translation.analysis, [1])
        if not (sources := sources_only_of(links, words)):
            return None
        copy = edit(row, *_offsets(links.translation.analysis, words), row.source[slice(*sources[0])])
        return replace(copy, omitted=None, added=None)

    def _replace_whole(self, row: Row, links: EncoderLinks) -> Row | None:
        others = self._translations[row.languages]
        if not others or self._random.random() < 0.2:
            copy = replace(row, translation=row.source, quality=0.05, effort=1.0, omitted=None, added=None)
            return copy if len(row.source) > 30 else None
        rivals = self._random.choices(others, k=5)
        other = min(rivals, key=lambda rival: abs(len(rival.text) - len(row.translation)))
        whole = [(0, len(other.text))]
        copy = replace(row, translation=other.text, quality=0.02, effort=1.0, edited=whole, wrong=whole)
        return replace(copy, omitted=[(0, len(row.source))], added=whole)

    def _some_words(self, text: Analysis, lengths: list[int]) -> range:
        """Whole words that start at a content word."""
        first = self._random.choice(_content(text))
        stop = min(first + self._random.choice(lengths), len(text.words))
        while text.words[stop - 1].role == "punctuation":
            stop -= 1
        while stop < len(text.words) and text.words[stop].glued:
            stop += 1
        return range(first, stop)


def turned_round(row: Row) -> Iterator[Row]:
    """A sound row read the other way, where a drop is an addition that reads well. It needs no encoding."""
    source, target = row.languages
    turned = Row(
        source=row.translation, translation=row.source, languages=(target, source), omitted=[], added=[]
    )
    spoiled = [
        replace(turned, source=copy.translation, omitted=copy.added, added=copy.omitted, wrong=copy.omitted)
        for copy in row.spoiled
        if copy.quality is None and (copy.omitted or copy.added)
    ]
    if spoiled:
        yield replace(turned, quality=row.quality, spoiled=spoiled)


def edit(row: Row, start: int, end: int, text: str) -> Row:
    translation = row.translation[:start] + text + row.translation[end:]
    return replace(row, translation=translation, wrong=[(start, start + len(text))])


def _content(text: Analysis) -> list[int]:
    return [place for place, word in enumerate(text.words) if word.role == "content" and not word.glued]


def _offsets(text: Analysis, words: range) -> Offsets:
    return text.starts[words.start], text.ends[words.stop - 1]


def _phrase(links: EncoderLinks, place: int) -> _Phrase:
    text = links.translation
    word, pieces = (
        text.analysis.words[place],
        text.pieces_in(*_offsets(text.analysis, range(place, place + 1))),
    )
    return _Phrase(word.text, word.key, unit(np.sum(text.encoding.states[pieces], 0)))


def sources_only_of(links: EncoderLinks, words: range) -> list[Offsets]:
    """The source's content words that these words of the translation, and no others, stand for."""
    source = links.source.analysis
    only = {i for i, j in links.links if j in words} - {i for i, j in links.links if j not in words}
    return [(source.starts[i], source.ends[i]) for i in sorted(only) if source.words[i].role == "content"]


def _is_phrase(text: Analysis, words: range) -> bool:
    ends_well = text.words[words.stop - 1].role == "content" and text.words[words.start].role != "punctuation"
    return ends_well and len(words) <= 10 and not text.is_inside_word(words.start, words.stop)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _titled(text: str) -> str:
    return " ".join(_capitalised(word) if len(word) > 3 else word for word in text.split(" "))
