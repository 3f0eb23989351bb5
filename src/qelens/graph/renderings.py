"""Finding where a translation uses a given rendering of a term, in any inflection."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, wraps
from itertools import accumulate
from typing import TypeVar, cast

from qelens.graph.entries import Entry, is_mined
from qelens.graph.rows import Edge
from qelens.text.analysis import Analysis, Word, analyser_for
from qelens.text.compounds import COMPOUNDING_LANGUAGES
from qelens.text.languages import base_language
from qelens.text.morphology import has_attached_prefix, plain, shared_length

Place = tuple[int, int]
Use = tuple[Edge, Place]
Found = TypeVar("Found")

_SEPARABLE_PARTICLES = {
    "de": """zusammen herunter zurück hinzu weiter bereit durch fest fort frei heraus hoch nach auf aus dar
        ein mit vor weg ab an um zu""".split(),
    "nl": "samen terug door vast aan toe uit weg af in na om op".split(),
}
# These make a verb perfective and leave its meaning alone.
_ASPECT_PREFIXES = {
    "ru": ("с", "от", "по", "на", "за", "про"),
    "uk": ("з", "с", "від"),
    "pl": ("z", "s", "za"),
}
_LONGEST_ENDING = 4
_NEGATIONS = frozenset("no non not without nicht ohne sans sin не без 不 非 无 未".split())


def is_inflection(word: Word, term_word: Word) -> bool:
    """For two words that share a key: whether they are the same word, and not merely related."""
    if word.key != term_word.key:
        return True
    if word.role != term_word.role and word.role == "function":
        return False
    if word.lemma is None or term_word.lemma is None:
        return True
    return not {word.folded, word.lemma}.isdisjoint((term_word.folded, term_word.lemma))


def same_letter_case(words: Sequence[Word], term_words: Sequence[Word]) -> bool:
    """Whether the letters that two phrases share, word by word, are in the same case."""
    for word, term_word in zip(words, term_words, strict=False):
        found, wanted = plain(word.text), plain(term_word.text)
        shared = shared_length(found.lower(), wanted.lower())
        if found[:shared] != wanted[:shared]:
            return False
    return True


class _Joined:
    """One string for all the words, so that a search runs at the speed of `str.find`."""

    def __init__(self, pieces: list[str], separator: str) -> None:
        self._pieces = pieces
        self._separator = separator
        self.text = separator + separator.join(pieces) + separator

    @cached_property
    def _starts(self) -> list[int]:
        gap = len(self._separator)
        return list(accumulate((len(piece) + gap for piece in self._pieces), initial=gap))

    def find(self, needle: str) -> Iterator[tuple[int, int, int, int]]:
        """The words that each occurrence touches, and how many characters it leaves over at either end."""
        gap = len(self._separator)
        padded = self._separator + needle + self._separator
        position = self.text.find(padded)
        while position >= 0:
            start, end = position + gap, position + gap + len(needle)
            first, stop = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)
            yield first, stop, start - self._starts[first], self._starts[stop] - gap - end
            position = self.text.find(padded, end)


def _once_an_edge(
    search: Callable[["RenderingFinder", Edge], Found],
) -> Callable[["RenderingFinder", Edge], Found]:
    """A long text may have one term a thousand times, and each search reads all of it."""

    @wraps(search)
    def remembered(finder: "RenderingFinder", edge: Edge) -> Found:
        if (search, edge) not in finder.searched:
            finder.searched[search, edge] = search(finder, edge)
        return cast(Found, finder.searched[search, edge])

    return remembered


class RenderingFinder:
    """Searches one translation."""

    def __init__(self, translation: Analysis) -> None:
        self._words = translation.words
        self._language = translation.language
        self._base = base_language(translation.language)
        self._spells_keys = analyser_for(translation.language).spells_keys
        self._keys = _Joined([word.key for word in translation.words], " ")
        self._accepted: dict[Entry, list[Use]] = {}
        self.searched: dict[tuple[object, Edge], object] = {}

    def accepted(self, entry: Entry) -> list[Use]:
        """Where each of a term's accepted renderings is. Mined ones are found as they were counted."""
        uses = self._accepted.get(entry)
        if uses is None:
            uses = self._accepted[entry] = []
            for edge in entry.accepted:
                is_counted = not edge.decided or is_mined(edge)
                for place in self.by_key(edge.target_key) if is_counted else self.leniently(edge):
                    uses.append((edge, place))
        return uses

    def banned(self, entry: Entry) -> list[Use]:
        return [(edge, place) for edge in entry.forbidden for place in self.strictly(edge)]

    def by_key(self, key: str) -> list[Place]:
        padded = f" {key} "
        position = self._keys.text.find(padded)
        if position < 0:
            return []
        if not self._spells_keys and self._keys.text.find(padded, position + 1) < 0:
            first = self._keys.text.count(" ", 0, position)
            return [(first, first + key.count(" ") + 1)]
        # Such keys run letter by letter. A match with both ends inside words straddles them.
        return [
            (first, stop) for first, stop, before, after in self._keys.find(key) if not (before and after)
        ]

    @_once_an_edge
    def strictly(self, edge: Edge) -> list[Place]:
        """Only this very word or phrase, as a ban needs."""
        wanted = words_of(self._language, edge.term.target)
        return [
            (first, stop)
            for first, stop, before, after in self._keys.find(edge.target_key)
            if not (before or after)
            and (stop - first != len(wanted) or all(map(is_inflection, self._words[first:stop], wanted)))
            and (not edge.term.case_sensitive or same_letter_case(self._words[first:stop], wanted))
        ]

    @_once_an_edge
    def leniently(self, edge: Edge) -> list[Place]:
        """Every place that a reader would accept as this rendering."""
        wanted = words_of(self._language, edge.term.target or edge.term.source)
        if not wanted:
            return []
        places = (
            self.by_key(edge.target_key)
            or self._word_by_word(wanted)
            or self._spaced_otherwise(wanted)
            or self._separated_verb(wanted)
        )
        if edge.term.case_sensitive:
            return [
                (first, stop) for first, stop in places if same_letter_case(self._words[first:stop], wanted)
            ]
        return places

    @_once_an_edge
    def scattered(self, edge: Edge) -> bool:
        """Whether a longer rendering's words all stand close together, though not as the term has them."""
        wanted = _essential(words_of(self._language, edge.term.target))
        if len(wanted) < 2:
            return False
        reach = len(wanted) + 2
        return any(
            all(
                any(
                    self._same(near, other) for near in self._words[max(index - reach, 0) : index + reach + 1]
                )
                for other in wanted[1:]
            )
            for index, word in enumerate(self._words)
            if self._same(word, wanted[0])
        )

    @cached_property
    def _letters(self) -> _Joined:
        return _Joined([word.folded for word in self._words], "")

    def _word_by_word(self, wanted: Sequence[Word]) -> list[Place]:
        """Where a term has articles or prepositions, they may change with its inflection."""
        essential = _essential(wanted)
        may_skip = len(essential) < len(wanted)
        places = []
        for first, word in enumerate(self._words):
            if not self._same(word, essential[0]):
                continue
            stop = first + 1
            for term_word in essential[1:]:
                while may_skip and stop < len(self._words) and _is_filler(self._words[stop]):
                    stop += 1
                if stop == len(self._words) or not self._same(self._words[stop], term_word):
                    break
                stop += 1
            else:
                places.append((first, stop))
        return places

    def _spaced_otherwise(self, wanted: Sequence[Word]) -> list[Place]:
        """`filename` for `file name`, and a term inside a compound that no dictionary could divide."""
        letters = "".join(word.folded for word in wanted)
        longest_ending = 2 if self._base in COMPOUNDING_LANGUAGES else 0
        shortest_part = {"ja": 4, "ko": 2}.get(self._base, 5)
        places = []
        for first, stop, before, after in self._letters.find(letters):
            respaced = (
                stop - first != len(wanted)
                and not before
                and (not after or (after <= 2 and len(letters) >= 6))
            )
            in_compound = (
                len(letters) >= shortest_part
                and (not before or self._words[first].lemma is None)
                and (after <= longest_ending or self._words[stop - 1].lemma is None)
            )
            if respaced or in_compound:
                places.append((first, stop))
        return places

    def _separated_verb(self, wanted: Sequence[Word]) -> list[Place]:
        """German and Dutch move a verb's particle to the end of the clause: `legen … an` for `anlegen`."""
        verb = "".join(word.folded for word in wanted)
        for particle in _SEPARABLE_PARTICLES.get(self._base, ()):
            if verb.startswith(particle) and verb.endswith("n"):
                last = max(
                    (index for index, word in enumerate(self._words) if word.folded == particle), default=0
                )
                root = analyser_for(self._language).key(verb.removeprefix(particle))
                if places := [(first, stop) for first, stop in self.by_key(root) if stop <= last]:
                    return places
        return []

    def _same(self, word: Word, term_word: Word) -> bool:
        if word.key == term_word.key or word.folded == term_word.folded or word.lemma == term_word.folded:
            return True
        if word.stem and word.stem == term_word.stem:
            return True
        if term_word.key in word.other_keys or word.key in term_word.other_keys:
            return True
        if word.role != "content" or len(term_word.folded) < 3:
            return False
        if self._base in ("ar", "he") and has_attached_prefix(word.folded, term_word.folded):
            return True
        are_listed = word.lemma and term_word.lemma
        if word.lemma and term_word.lemma and self._base in _ASPECT_PREFIXES:
            shorter, longer = sorted((word.lemma, term_word.lemma), key=len)
            if (
                shorter.endswith(("ть", "ти", "ć"))
                and longer.removesuffix(shorter) in _ASPECT_PREFIXES[self._base]
            ):
                return True
        if word.folded[:3] != term_word.folded[:3] or (are_listed and self._base in ("de", "en", "fr")):
            return False
        # A dictionary may take a form for that of another word, or lack it. Then the spelling decides.
        stem = analyser_for(self._language).morphology.stem
        shared = shared_length(word.folded, term_word.folded)
        has_ending = (
            shared >= max(4, len(term_word.folded) - 2) and len(word.folded) - shared <= _LONGEST_ENDING
        )
        return stem(word.folded) == stem(term_word.folded) or (
            has_ending and not are_listed and self._base != "en"
        )


@lru_cache(maxsize=50_000)
def words_of(language: str, phrase: str) -> list[Word]:
    return analyser_for(language).analyse(phrase).words


def _is_filler(word: Word) -> bool:
    return word.role == "function" or word.folded == "'"


def _essential(words: Sequence[Word]) -> Sequence[Word]:
    """The words that carry a term. Single letters do, as in `type B`, unless they are elided articles."""
    essential = [
        word
        for word, following in zip(words, [*words[1:], None], strict=False)
        if not _is_filler(word)
        or (word.text.isupper() and not (following and following.folded == "'"))
        or word.folded in _NEGATIONS
    ]
    return essential or words
