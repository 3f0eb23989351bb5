"""The words of a pair that nothing on the other side accounts for, by the memory's word links."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import islice
from math import fsum, sqrt
from weakref import proxy

from qelens.graph.rows import LexiconWord, Side
from qelens.lazy import lazy
from qelens.text.words import Analysis, Word

Lexicon = Callable[[Side, str], LexiconWord | None]

_UNSEEN = LexiconWord(0, 1.0)
# A word is left over unless it has at least this share of the strongest claim on a word of the other side.
_LEAST_CLAIM = 0.3
_MOST_WORDS_COMPARED = 30


def unaligned_keys(words: list[Word], aligned: Container[int], positions: range) -> list[str]:
    return [words[at].key for at in positions if at not in aligned and words[at].role == "content"]


class LinkedWords:
    """One side's content words, and their links to the other side's."""

    other: "LinkedWords"

    def __init__(
        self, text: Analysis, other: Analysis, side: Side, aligned: Container[int], lexicon: Lexicon
    ) -> None:
        self.text = text
        self.aligned = aligned
        self._side: Side = side
        self._other_keys = {word.key for word in other.words if word.role == "content"}
        self._lexicon = lexicon
        self._links: dict[str, dict[str, float]] = {}

    @classmethod
    def of(
        cls,
        source: Analysis,
        translation: Analysis,
        aligned: tuple[Container[int], Container[int]],
        lexicon: Lexicon,
    ) -> "LinkedWords":
        """The source's words. `aligned` has each side's positions that a term found on both accounts for."""
        words, others = (
            cls(source, translation, "source", aligned[0], lexicon),
            cls(translation, source, "target", aligned[1], lexicon),
        )
        # A circle would keep both texts in memory until the collector came.
        words.other, others.other = others, proxy(words)
        return words

    def record(self, key: str) -> LexiconWord:
        return self._lexicon(self._side, key) or _UNSEEN

    def links(self, key: str) -> dict[str, float]:
        """How strongly a word is linked to each word that the other side has."""
        if key in self._links:
            return self._links[key]
        partners, others = self.record(key).partners, self._other_keys
        links = self._links[key] = {}
        for partner in partners.keys() & others:
            links[partner] = partners[partner]
        if key in others:
            links[key] = 1.0
        return links

    @lazy
    def partners(self) -> dict[int, int]:
        """Positions here and on the other side, one to one: the strongest links first, near the diagonal."""
        words, others = self.text.words, self.other.text.words
        places: dict[str, list[int]] = {}
        for place, word in enumerate(others):
            places.setdefault(word.key, []).append(place)
        links = []
        for index, word in enumerate(words):
            if word.role != "content" and word.role != "number":
                continue
            diagonal = index * len(others) / len(words)
            own = self.links(word.key) if word.role == "content" else {word.key: 1.0}
            for key, strength in own.items():
                nearest = places.get(key, [])
                if len(nearest) > 2:
                    near = bisect_left(nearest, diagonal)
                    nearest = nearest[max(near - 2, 0) : near + 2]
                for place in nearest:
                    links.append((-strength / (1 + 3 * abs(place - diagonal) / len(others)), index, place))
        partners: dict[int, int] = {}
        taken = set()
        for _, index, place in sorted(links):
            if index not in partners and place not in taken:
                partners[index] = place
                taken.add(place)
        return partners

    def linked_by(self, links: Iterable[tuple[int, int]]) -> "LinkedWords":
        """A copy whose `partners` and `owners` are a model's links, in place of the memory's."""
        words, others = self.text.words, self.other.text.words
        links = [
            (index, place) for index, place in links if words[index].role == others[place].role != "function"
        ]
        linked = self.of(self.text, self.other.text, (self.aligned, self.other.aligned), self._lexicon)
        linked.partners, linked.owners = dict(links), {place: index for index, place in links}
        return linked

    @lazy
    def owners(self) -> dict[int, int]:
        return {place: index for index, place in self.partners.items()}

    def unaligned(self, positions: range) -> list[str]:
        return unaligned_keys(self.text.words, self.aligned, positions)

    def is_left_over(self, key: str) -> bool:
        for partner, strength in self.links(key).items():
            if strength >= _LEAST_CLAIM:
                return False
            if strength >= _LEAST_CLAIM * max(self.other.links(partner).values(), default=0):
                return False
        return True

    @lazy
    def left_over_places(self) -> set[int]:
        return {
            place
            for place, word in enumerate(self.text.words)
            if place not in self.aligned and word.role == "content" and self.is_left_over(word.key)
        }

    @lazy
    def left_over(self) -> list[str]:
        return [self.text.words[place].key for place in sorted(self.left_over_places)]

    def likeness(self, wanted: Sequence[Word]) -> float:
        """1 if a left-over word starts like one of `wanted` or shares a character; half if only unaligned."""
        units = [unit for word in wanted for unit in word.key.split(" ")]
        starts = [f" {unit[:4]}" if len(unit) > 3 else f" {unit} " for unit in units]
        return sum(0.5 for keys in self._loose_keys if any(start in keys for start in starts))

    @lazy
    def _loose_keys(self) -> list[str]:
        return [
            f" {' '.join(set(keys))} "
            for keys in (self.left_over, self.unaligned(range(len(self.text.words))))
        ]

    def kinship(self, keys: list[str]) -> float:
        """How far a word left over on the other side is a near-synonym of the translations of `keys`."""
        others = [self.other.record(key).partners for key in self.other.left_over[:_MOST_WORDS_COMPARED]]
        overlap = 0.0
        for key in keys if others else ():
            for partner, strength in islice(self.record(key).partners.items(), 3):
                meanings = self.other.record(partner).partners
                for theirs in others:
                    if shared := meanings.keys() & theirs.keys():
                        agreement = fsum([sqrt(meanings[word] * theirs[word]) for word in shared])
                        overlap = max(overlap, sqrt(strength) * agreement)
        return sqrt(min(overlap, 1.0))
