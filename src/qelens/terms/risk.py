"""How likely it is that a mined term on one side only is an error, and not a translator's free choice.

A risk is in rough log-odds. It starts from how consistently the memory treats the term, and rises or falls
with what kind of term it is and with what the rest of the pair shows.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf, log, log1p
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry
from qelens.graph.matcher import Match, Matcher, TargetMatch
from qelens.graph.renderings import words_of
from qelens.graph.rows import Edge, Risks
from qelens.lazy import lazy
from qelens.terms.leftovers import Lexicon, LinkedWords
from qelens.terms.reading import TermReading
from qelens.terms.substitutes import substitute_for
from qelens.text.abbreviations import initials_of, letters_of
from qelens.text.analysis import Word
from qelens.text.nouns import Cue, cue_of, is_name_at, noun_evidence

NO_RISK = Risks(-inf, -inf)
# A translation that is this often its term's is that term's and no other's.
SETTLED_SHARE = 0.8
FEWEST_SETTLED_SEGMENTS = 3
# Most missing terms are ordinary words that the memory treats freely. Below this, none is looked into.
_LEAST_STANDING = 2.0
# Below this, a word in the translation says little by containing the term's.
_SHORTEST_ROOT = 4
_FEWEST_USES_OF_A_WORD = 5
_LARGE_MEMORY = 30_000
_EVERYDAY_SHARE = 0.007


class _Gap(NamedTuple):
    """A term that the translation lacks, and the positions of the words that stand in its place."""

    term: range
    usual: Edge
    expected: list[Word]
    said: range


class PairRisks:
    """The risks of each mined term that one side of a pair lacks."""

    def __init__(
        self, pair: Pair, reading: TermReading, matcher: Matcher, lexicon: Lexicon, memory_size: float
    ) -> None:
        self._pair, self._reading, self._lexicon = pair, reading, lexicon
        self._matcher, self._memory_size = matcher, memory_size
        self._smallness = (
            min(0.5 * log(_LARGE_MEMORY / memory_size), 1.5) if memory_size < _LARGE_MEMORY else 0
        )

    @lazy
    def words(self) -> LinkedWords:
        aligned = self._reading.source_covered, self._reading.target_covered
        return LinkedWords.of(self._pair.source, self._pair.translation, aligned, self._lexicon)

    def of_missing(self, match: Match) -> Risks:
        source, usual, term = self._pair.source, match.entry.mined[0], range(match.first, match.stop)
        if not is_worth_looking_into(match.entry):
            return NO_RISK
        # What looks like a verb here may be another word than the memory's noun.
        noun_here = min(noun_evidence(source, term[-1]), 0)
        is_other_word = noun_here == -1 and usual.noun >= 0.5 and len(term) == 1
        if is_other_word or self._is_there_in_another_form(match):
            return NO_RISK
        expected = words_of(self._pair.translation.language, usual.term.target)
        said = substitute_for(self.words, term, expected) or range(0)
        gap = _Gap(term, usual, [word for word in expected if word.role == "content"], said)
        common = (
            _standing(match.entry)
            + noun_here
            - 2.5 * source.is_inside_word(match.first, match.stop)
            - (source.ends[term[-1]] - source.starts[term[0]] == 1)
            # A word's first few translations may agree by chance, or share one sense.
            - 1.5 * (len(term) == 1 and usual.term.count < _FEWEST_USES_OF_A_WORD)
            # A word that has several translations has several senses.
            - 0.75 * log(_senses(match.entry)) * (not usual.is_name)
            # The memory has seen it in this very company.
            + ((match.first, match.stop) in self._inner_terms)
        )
        return Risks(common + self._of_rewording(gap), common + noun_here + self._of_loss(gap))

    def _of_rewording(self, gap: _Gap) -> float:
        """A name or a phrase said in other words. Neither a synonym nor its parts excuse that."""
        words, usual, size = self.words, gap.usual, len(gap.term)
        kind = (
            1.25 * log(min(size, len(initials_of(gap.expected)) or 1))
            + usual.name
            - 2.5 * (len(gap.expected) < 2 and not usual.is_name)
            # Signs that mining took too much: the translation is far longer, or is used for other terms too.
            - 1.25 * max(log(max(len(gap.expected), 1) / size), 0)
            - 2 * (1 - (usual.target_reliability or 0))
            + 0.5 * log(max(usual.term.segments, 1))
        )
        is_renamed = any(
            is_name_at(self._pair.translation, place) and place in words.other.left_over_places
            for place in gap.said
        )
        word_for_word = sum(words.owners.get(place) in gap.term for place in gap.said) / size
        aligned_parts = sum(index in words.aligned for index in gap.term) / size
        substitute = (
            self._is_replaced(gap) + 1.5 * is_renamed * usual.name + 2 * word_for_word - 1.5 * aligned_parts
        )
        # A translator's free choice leaves the rest of the source translated.
        return -7.75 + kind + substitute + 4 * words.left_over_share

    def _of_loss(self, gap: _Gap) -> float:
        """Any term whose meaning is gone, from a translation that is otherwise close."""
        source, target = self.words, self.words.other
        unaligned = source.unaligned(gap.term)
        lost = list(filter(source.is_left_over, unaligned))
        spare = len(target.left_over) - len(target.left_over_places.intersection(gap.said))
        freedom = 0.5 * log1p(len(source.left_over) - len(lost)) + 1.25 * log1p(spare)
        kinship, is_replaced = source.kinship(lost), self._is_replaced(gap)
        swap = (1 - kinship) * (not self._other_terms.isdisjoint(gap.said))
        usual = gap.usual.term
        # Verbs and adjectives have many synonyms, and a word that the memory is full of goes without saying.
        wordiness = 2 * (1 - swap) * max(0.5 - gap.usual.noun, 0)
        everydayness = 1.5 * log(max(usual.segments / self._memory_size / _EVERYDAY_SHARE, 1))
        excuses = (
            (0.25 + wordiness if is_replaced else everydayness)
            + 0.5 * kinship
            + 2 * target.likeness(gap.expected)
            # Where the memory has several translations, one more is no surprise.
            + log((usual.segments + 1) / (usual.count + 1))
            # A small memory has yet to show how freely translators treat a word, above all a non-noun.
            + self._smallness * (1 - swap) * (1.25 if not is_replaced or gap.usual.noun < 0.4 else 0.5)
        )
        # A longer text has more words left over by chance.
        allowance = 0.5 * log(len(source.text.words))
        return -4.75 + 1.5 * len(lost) / max(len(unaligned), 1) + 1.75 * swap - excuses - freedom + allowance

    def _is_replaced(self, gap: _Gap) -> bool:
        said = self._pair.translation.words[gap.said.start : gap.said.stop]
        return not {word.key for word in said if word.role == "content"} <= {
            word.key for word in gap.expected
        }

    def _is_there_in_another_form(self, match: Match) -> bool:
        """The translation has a variant or a derivation, or else the source has another word after all."""
        source = self._pair.source
        spelt = words_of(source.language, match.entry.mined[0].term.source)[-1:]
        # To the dictionary, formatting is a form of format. The memory says nothing about it.
        if any(
            _is_participle(word, source.language)
            != _is_participle(source.words[match.stop - 1], source.language)
            for word in spelt
        ):
            return True
        return self.is_spelt_otherwise(match.entry) or any(
            map(self._reading.finder.leniently, match.entry.accepted)
        )

    def of_unprompted(self, match: TargetMatch) -> Risks:
        """Content that the source lacks. Any source word with no translation may be what it stands for."""
        edge = match.commonest
        uses = round((edge.target_reliability or 0) * edge.target_segments)
        standing = (
            _consistency(uses, edge.target_segments - uses)
            + edge.noun
            + edge.name
            + log(match.stop - match.first)
            # A small memory has seen few of the source words that a translation can stand for.
            - 2 * self._smallness
        )
        if standing < _LEAST_STANDING or not is_settled(edge):
            return NO_RISK
        source, target = self.words, self.words.other
        keys = target.unaligned(range(match.first, match.stop))
        if not keys or not all(map(target.is_left_over, keys)):
            return NO_RISK
        freedom = 2 * log1p(len(source.left_over)) + 0.5 * log1p(len(target.left_over) - len(keys))
        return Risks(-inf, standing - 3.5 - freedom)

    def is_spelt_otherwise(self, entry: Entry) -> bool:
        """Within a longer word, with -ise for -ize, by its initials, or in full for an abbreviation."""
        for edge in entry.accepted:
            root, initials, is_phrase = _short_forms(self._pair.translation.language, edge.term.target)
            if root and root in self._letters:
                return True
            if len(initials) > 1 and initials in (self._abbreviations if is_phrase else self._long_forms):
                return True
        return False

    @lazy
    def _letters(self) -> str:
        return _letters(self._pair.translation.words)

    @lazy
    def _long_forms(self) -> set[str]:
        """The initials of the known translations. Other words may have the same by chance, or be wrong."""
        words = self._pair.translation.words
        return {
            initials_of(words[match.first : match.stop])
            for match in self._matcher.target_terms(self._pair.translation)
        }

    @lazy
    def _abbreviations(self) -> str:
        return " ".join(filter(None, map(letters_of, self._pair.translation.words)))

    @lazy
    def _inner_terms(self) -> set[tuple[int, int]]:
        return set(_inner(self._reading.missing))

    @lazy
    def _other_terms(self) -> set[int]:
        """The translation's words that nearly always translate some term which this source lacks."""
        return {
            match.stop - 1
            for match in self._reading.unprompted
            if is_settled(match.commonest) and match.stop - 1 in self.words.other.left_over_places
        }


def _consistency(uses: int, departures: int) -> float:
    """The log-odds of the usual translation, bounded for thin evidence.

    Departures weigh more than uses do: a term that translators often leave will raise many false alarms.
    """
    return 1.25 * log(uses + 1) - 1.75 * log(departures + 0.5)


@lru_cache(maxsize=50_000)
def is_worth_looking_into(entry: Entry) -> bool:
    return _standing(entry) + entry.mined[0].name >= _LEAST_STANDING


@lru_cache(maxsize=50_000)
def _short_forms(language: str, translation: str) -> tuple[str, str, bool]:
    """Its root, if that is long enough to tell; its initials; and whether it has several words."""
    words = words_of(language, translation)
    letters = _letters(words)
    root = letters[: max(len(letters) - 1, _SHORTEST_ROOT)] if len(letters) >= _SHORTEST_ROOT else ""
    return root, initials_of(words), len(words) > 1


def _standing(entry: Entry) -> float:
    """How far the memory treats some words as a term."""
    usual = entry.mined[0]
    departures = round(entry.segments * (1 - (entry.reliability or 1)))
    return _consistency(usual.term.count, departures) + usual.noun - 2 * usual.fragment


def _senses(entry: Entry) -> int:
    """Translations that start alike are one word's derivations."""
    return len({edge.target_key[:4] for edge in entry.mined})


def is_settled(edge: Edge) -> bool:
    """Whether the memory uses a translation for its own terms and little else."""
    return edge.target_segments >= FEWEST_SETTLED_SEGMENTS and (edge.target_reliability or 0) >= SETTLED_SHARE


def _letters(words: Sequence[Word]) -> str:
    return "".join([word.folded for word in words]).replace("iz", "is")


def _is_participle(word: Word, language: str) -> bool:
    return cue_of(word, language) == Cue.PARTICIPLE


def _inner(matches: Iterable[Match]) -> Iterator[tuple[int, int]]:
    """The places of those that stand inside another."""
    reach = 0
    for first, stop in sorted(
        {(match.first, match.stop) for match in matches}, key=lambda at: (at[0], -at[1])
    ):
        if stop <= reach:
            yield first, stop
        reach = max(reach, stop)
