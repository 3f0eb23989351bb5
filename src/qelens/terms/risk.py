"""How likely it is that a mined term on one side only is an error, and not a translator's free choice.

A risk is in rough log-odds. It starts from how consistently the memory treats the term, and rises or falls
with what kind of term it is and with what the rest of the pair shows.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import inf, log, log1p
from typing import NamedTuple

from msgspec import Struct

from qelens.checks.pair import Pair
from qelens.graph.entries import Entry
from qelens.graph.matcher import Match, Matcher, TargetMatch
from qelens.graph.renderings import words_of
from qelens.graph.rows import Edge, Risks
from qelens.lazy import lazy
from qelens.terms.leftovers import Lexicon, LinkedWords, unaligned_keys
from qelens.terms.reading import TermReading
from qelens.terms.substitutes import substitute_for
from qelens.text.abbreviations import initials_of, letters_of, may_have_abbreviation
from qelens.text.analysis import analyser_for
from qelens.text.nouns import Cue, cue_of, is_name_at, noun_evidence
from qelens.text.words import Word

NO_RISK = Risks(-inf, -inf)
# Most missing terms are ordinary words that the memory treats freely. Below this, none is looked into.
_LEAST_STANDING = 2.0
# Below this, a word in the translation says little by containing the term's.
_SHORTEST_ROOT = 4
_FEWEST_USES_OF_A_WORD = 5
_LARGE_MEMORY = 30_000
_EVERYDAY_SHARE = 0.007


class _Traits(NamedTuple):
    """What the memory says of a term, whatever the pair."""

    usual: Edge
    # The words of its usual translation, and the content words among them.
    spelling: list[Word]
    expected: list[Word]
    standing: float
    # How far it is a name or a phrase, which other words cannot stand for.
    fixedness: float
    # Its excuses for being gone: always, and where nothing stands in its place.
    variety: float
    everydayness: float


class _Signs(Struct, gc=False):
    """What a pair says about a missing term. Each sign is at its worst until it has been looked into."""

    aligned_parts: float
    left_over_share: float
    lost_share: float
    # The translation has another term's translation in its place.
    swap: float
    # Other words stand in its place: a name, or its own words translated one by one.
    is_replaced: bool | None = None
    is_renamed: bool = True
    word_for_word: float = 1.0
    # The translation is a free one, or has a word that is near the term's.
    freedom: float = 0.0
    nearness: float = 0.0


class PairRisks:
    """The risks of each mined term that one side of a pair lacks."""

    def __init__(
        self, pair: Pair, reading: TermReading, matcher: Matcher, lexicon: Lexicon, memory_size: float
    ) -> None:
        self._pair, self._reading, self._lexicon = pair, reading, lexicon
        self._matcher, self._memory_size = matcher, memory_size

    @lazy
    def words(self) -> LinkedWords:
        aligned = self._reading.source_covered, self._reading.target_covered
        return LinkedWords.of(self._pair.source, self._pair.translation, aligned, self._lexicon)

    def of_missing(self, match: Match, least: Risks) -> Risks:
        """No risk where both are under `least`. The search ends as soon as the signs cannot reach that."""
        if not is_worth_looking_into(match.entry):
            return NO_RISK
        source, term = self._pair.source, range(match.first, match.stop)
        traits = _traits(match.entry, len(term), self._pair.translation.language, self._memory_size)
        # What looks like a verb here may be another word than the memory's noun.
        noun_here = min(noun_evidence(source, term[-1]), 0)
        if noun_here == -1 and traits.usual.noun >= 0.5 and len(term) == 1:
            return NO_RISK
        common = (
            traits.standing
            + noun_here
            - 2.5 * source.is_inside_word(match.first, match.stop)
            - (len(term) == 1 == len(source.words[match.first].text))
            # The memory has seen it in this very company.
            + ((match.first, match.stop) in self._inner_terms)
        )
        # A longer text has more words left over by chance.
        allowance = 0.5 * log(len(source.words))
        for signs in self._signs(term, traits):
            reworded = common + _of_rewording(traits, signs)
            lost = common + noun_here + allowance + _of_loss(traits, signs, _smallness(self._memory_size))
            if reworded < least.reworded and lost < least.lost:
                return NO_RISK
        return NO_RISK if self._is_there_in_another_form(match) else Risks(reworded, lost)

    def _signs(self, term: range, traits: _Traits) -> Iterator[_Signs]:
        """The same signs several times over, the cheapest first. They only ever get milder."""
        text, covered = self._pair.source.words, self._reading.source_covered
        content = [index for index, word in enumerate(text) if word.role == "content"]
        unaligned = unaligned_keys(text, covered, term)
        signs = _Signs(
            aligned_parts=len(covered.intersection(term)) / len(term),
            left_over_share=len(set(content) - covered) / (2 + len(content)),
            lost_share=bool(unaligned),
            swap=bool(self._settled_unprompted),
        )
        yield signs

        source, target = self.words, self.words.other
        lost = list(filter(source.is_left_over, unaligned))
        signs.left_over_share = len(source.left_over) / (2 + len(content))
        signs.lost_share = len(lost) / max(len(unaligned), 1)
        signs.freedom = 0.5 * log1p(len(source.left_over) - len(lost))
        other_terms = [place for place in self._settled_unprompted if place in target.left_over_places]
        signs.swap = bool(other_terms)
        yield signs

        said = substitute_for(source, term, traits.spelling) or range(0)
        translation, left_over = self._pair.translation, target.left_over_places.intersection(said)
        said_keys = {word.key for word in translation.words[said.start : said.stop] if word.role == "content"}
        signs.is_replaced = not said_keys <= {word.key for word in traits.expected}
        signs.is_renamed = any(is_name_at(translation, place) for place in left_over)
        signs.word_for_word = sum(source.owners.get(place) in term for place in said) / len(term)
        signs.freedom += 1.25 * log1p(len(target.left_over) - len(left_over))
        signs.swap = any(place in said for place in other_terms)
        yield signs

        kinship = source.kinship(lost)
        signs.swap *= 1 - kinship
        signs.nearness = 0.5 * kinship + 2 * target.likeness(traits.expected)
        yield signs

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
        highest = highest_risk_of_addition(match.commonest, match.stop - match.first, self._memory_size)
        if highest == -inf:
            return NO_RISK
        source, target = self.words, self.words.other
        keys = target.unaligned(range(match.first, match.stop))
        if not keys or not all(map(target.is_left_over, keys)):
            return NO_RISK
        freedom = 2 * log1p(len(source.left_over)) + 0.5 * log1p(len(target.left_over) - len(keys))
        return Risks(-inf, highest - freedom)

    def is_spelt_otherwise(self, entry: Entry) -> bool:
        """Within a longer word, with -ise for -ize, by its initials, or in full for an abbreviation."""
        language, letters = self._pair.translation.language, self._letters
        roots, has_abbreviation = _spellings(entry, language)
        for root in roots:
            if root in letters:
                return True
        return bool(has_abbreviation or self._abbreviations) and any(
            initials in self._abbreviations if is_phrase else self._spells_out(initials)
            for initials, is_phrase, is_abbreviated in _initials(entry, language)
            if is_abbreviated or self._abbreviations
        )

    def _spells_out(self, initials: str) -> bool:
        return initials in self._initials and initials in self._long_forms

    @lazy
    def _initials(self) -> str:
        return initials_of(self._pair.translation.words)

    @lazy
    def _letters(self) -> str:
        return _letters(self._pair.translation.folded)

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
        text = self._pair.translation
        return " ".join(filter(None, map(letters_of, text.words))) if may_have_abbreviation(text.text) else ""

    @lazy
    def _inner_terms(self) -> set[tuple[int, int]]:
        return set(_inner(self._reading.missing))

    @lazy
    def _settled_unprompted(self) -> list[int]:
        """The translation's words that nearly always translate some term which this source lacks."""
        return [match.stop - 1 for match in self._reading.unprompted if match.commonest.is_settled]


def _of_rewording(traits: _Traits, signs: _Signs) -> float:
    """A name or a phrase said in other words. Neither a synonym nor its parts excuse that."""
    substitute = (
        (signs.is_replaced is not False)
        + 1.5 * signs.is_renamed * traits.usual.name
        + 2 * signs.word_for_word
        - 1.5 * signs.aligned_parts
    )
    # A translator's free choice leaves the rest of the source translated.
    return -7.75 + traits.fixedness + substitute + 4 * signs.left_over_share


def _of_loss(traits: _Traits, signs: _Signs, smallness: float) -> float:
    """Any term whose meaning is gone, from a translation that is otherwise close."""
    noun, no_swap = traits.usual.noun, 1 - signs.swap
    # A small memory has yet to show how freely translators treat a word, above all a non-noun.
    doubt = smallness * no_swap
    # Verbs and adjectives have many synonyms, and a word that the memory is full of goes without saying.
    if_replaced = 0.25 + 2 * no_swap * max(0.5 - noun, 0) + doubt * (1.25 if noun < 0.4 else 0.5)
    if_dropped = traits.everydayness + 1.25 * doubt
    if signs.is_replaced is None:
        excuse = min(if_replaced, if_dropped)
    else:
        excuse = if_replaced if signs.is_replaced else if_dropped
    excuses = excuse + traits.variety + signs.nearness + signs.freedom
    return -4.75 + 1.5 * signs.lost_share + 1.75 * signs.swap - excuses


@lru_cache(maxsize=50_000)
def _traits(entry: Entry, size: int, language: str, memory_size: float) -> _Traits:
    usual = entry.mined[0]
    spelling = words_of(language, usual.term.target)
    expected = [word for word in spelling if word.role == "content"]
    standing = (
        _standing(entry)
        # A word's first few translations may agree by chance, or share one sense.
        - 1.5 * (size == 1 and usual.term.count < _FEWEST_USES_OF_A_WORD)
        # A word that has several translations has several senses.
        - 0.75 * log(_senses(entry)) * (not usual.is_name)
    )
    fixedness = (
        1.25 * log(min(size, len(initials_of(expected)) or 1))
        + usual.name
        - 2.5 * (len(expected) < 2 and not usual.is_name)
        # Signs that mining took too much: the translation is far longer, or is used for other terms too.
        - 1.25 * max(log(max(len(expected), 1) / size), 0)
        - 2 * (1 - (usual.target_reliability or 0))
        + 0.5 * log(max(usual.term.segments, 1))
    )
    # Where the memory has several translations, one more is no surprise.
    variety = log((usual.term.segments + 1) / (usual.term.count + 1))
    everydayness = 1.5 * log(max(usual.term.segments / memory_size / _EVERYDAY_SHARE, 1))
    return _Traits(usual, spelling, expected, standing, fixedness, variety, everydayness)


@lru_cache(maxsize=50_000)
def highest_risk_of_addition(edge: Edge, size: int, memory_size: float) -> float:
    """That of a translation of `size` words, in a pair that has no other word left over."""
    if not edge.is_settled:
        return -inf
    uses = round((edge.target_reliability or 0) * edge.target_segments)
    standing = (
        _consistency(uses, edge.target_segments - uses)
        + edge.noun
        + edge.name
        + log(size)
        # A small memory has seen few of the source words that a translation can stand for.
        - 2 * _smallness(memory_size)
    )
    return standing - 3.5 if standing >= _LEAST_STANDING else -inf


@cache
def _smallness(memory_size: float) -> float:
    return min(0.5 * log(_LARGE_MEMORY / memory_size), 1.5) if memory_size < _LARGE_MEMORY else 0


def _consistency(uses: int, departures: int) -> float:
    """The log-odds of the usual translation, bounded for thin evidence.

    Departures weigh more than uses do: a term that translators often leave will raise many false alarms.
    """
    return 1.25 * log(uses + 1) - 1.75 * log(departures + 0.5)


@lru_cache(maxsize=50_000)
def is_worth_looking_into(entry: Entry) -> bool:
    return _standing(entry) + entry.mined[0].name >= _LEAST_STANDING


@lru_cache(maxsize=50_000)
def _spellings(entry: Entry, language: str) -> tuple[tuple[str, ...], bool]:
    """Its translations' roots that are long enough to tell, and whether one may have an abbreviation."""
    texts, fold = [edge.term.target for edge in entry.accepted], analyser_for(language).morphology.fold
    spelt = [_letters(fold(text).replace("-", " ").split()) for text in texts]
    roots = [each[: max(len(each) - 1, _SHORTEST_ROOT)] for each in spelt if len(each) >= _SHORTEST_ROOT]
    return tuple(roots), may_have_abbreviation(" ".join(texts))


@lru_cache(maxsize=50_000)
def _initials(entry: Entry, language: str) -> tuple[tuple[str, bool, bool], ...]:
    """Of each translation that has several: whether it is a phrase, and whether it may be abbreviated."""
    found = []
    for edge in entry.accepted:
        words = words_of(language, edge.term.target)
        if len(initials := initials_of(words)) > 1:
            found.append((initials, len(words) > 1, may_have_abbreviation(edge.term.target)))
    return tuple(found)


def _standing(entry: Entry) -> float:
    """How far the memory treats some words as a term."""
    usual = entry.mined[0]
    departures = round(entry.segments * (1 - (entry.reliability or 1)))
    return _consistency(usual.term.count, departures) + usual.noun - 2 * usual.fragment


def _senses(entry: Entry) -> int:
    """Translations that start alike are one word's derivations."""
    return len({edge.target_key[:4] for edge in entry.mined})


def _letters(folded: list[str]) -> str:
    return "".join(folded).replace("iz", "is")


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
