"""Finding where a translation uses a given rendering of a term, in any inflection."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, wraps
from itertools import accumulate
from typing import TypeVar, cast

from msgspec.structs import replace

from qelens.graph.entries import Entry, is_mined
from qelens.graph.rows import Edge
from qelens.lazy import lazy
from qelens.records import Languages
from qelens.text.analysis import analyser_for
from qelens.text.compounds import COMPOUNDING_LANGUAGES
from qelens.text.kinship import Kinship, clues
from qelens.text.languages import base_language
from qelens.text.morphology import plain, shared_length
from qelens.text.phrases import essential_positions, is_another_term, is_filler, may_be_verb
from qelens.text.words import Analysis, Word

Place = tuple[int, int]
Use = tuple[Edge, Place]
Found = TypeVar("Found")

_SEPARABLE_PARTICLES = {
    "de": """zusammen herunter zurück hinzu weiter bereit durch fest fort frei heraus hoch nach auf aus dar
        ein mit vor weg ab an um zu""".split(),
    "nl": "samen terug door vast aan toe uit weg af in na om op".split(),
}
_WIDEST_GAP = 3
# No key has it, since it is white space.
_BETWEEN_WORDS = "\n"
_SENTENCE_ENDS = (".", "!", "?", "¿", "¡")


def is_verb_of_noun(entry: Entry, words: Sequence[Word], languages: Languages) -> bool:
    """English `accounting` is not the `account` that a glossary translates with a noun."""
    verb_endings = ("ing", "ed")
    source_lang, target_lang = languages
    if not (
        words[-1].folded.endswith(verb_endings) and base_language(source_lang) == "en" and entry.accepted
    ):
        return False
    return not any(
        edge.term.source.lower().removesuffix("s").endswith(verb_endings)
        or may_be_verb(base_language(target_lang), words_of(target_lang, edge.term.target))
        for edge in entry.accepted
    )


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

    def __init__(self, pieces: list[str]) -> None:
        self._text = "".join(pieces)
        self._starts = list(accumulate(map(len, pieces), initial=0))

    def find(self, needle: str) -> list[tuple[int, int, int, int]]:
        """The words that each occurrence touches, and how many characters it leaves over at either end."""
        found, end, starts = [], 0, self._starts
        while (start := self._text.find(needle, end)) >= 0:
            end = start + len(needle)
            first, stop = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
            found.append((first, stop, start - starts[first], starts[stop] - end))
        return found


def _once_an_edge(
    search: Callable[["RenderingFinder", Edge], Found],
) -> Callable[["RenderingFinder", Edge], Found]:
    """A long text may have one term a thousand times, and each search reads all of it."""

    @wraps(search)
    def remembered(finder: "RenderingFinder", edge: Edge) -> Found:
        if (found := finder.searched.get((search, edge))) is None:
            found = finder.searched[search, edge] = search(finder, edge)
        return cast(Found, found)

    return remembered


class RenderingFinder:
    """Searches one translation."""

    def __init__(self, translation: Analysis) -> None:
        self._words = translation.words
        self._language = translation.language
        self._base, self._spells_keys, self._kinship = _traits(translation.language)
        self._translation = translation
        self._keys = translation.keys
        self._marked_key_text = f"{_BETWEEN_WORDS}{_BETWEEN_WORDS.join(self._keys)}{_BETWEEN_WORDS}"
        self._key_text = self._marked_key_text.replace(_BETWEEN_WORDS, " ")
        self._accepted: dict[Entry, list[Use]] = {}

    def accepted(self, entry: Entry) -> list[Use]:
        if entry not in self._accepted:
            self.search([entry], self._accepted, every=True)
        return self._accepted[entry]

    def search(self, entries: Iterable[Entry], found: dict[Entry, list[Use]], every: bool = False) -> None:
        """Add to `found` where their accepted renderings are. Mined ones are found as they were counted.

        Unless `every`, it stops at the best mined one that is there: a rarer one is mostly another term's.
        """
        keys, text = self._keys, self._key_text
        for entry in entries:
            if entry in found:
                continue
            uses = found[entry] = []
            for edge in entry.accepted:
                if edge.decided and not is_mined(edge):
                    uses += [(edge, place) for place in self._as_prescribed(edge)]
                elif (key := edge.target_key) in text:
                    if key in keys and text.count(key) == 1:
                        first = keys.index(key)
                        uses.append((edge, (first, first + 1)))
                    else:
                        for place in self.by_key(key):
                            uses.append((edge, place))
                    if uses and not every:
                        break

    def in_every_form(self, entry: Entry) -> list[Use]:
        """`accepted` stops at the first form that it finds. A term that recurs may have another as well."""
        uses = list(self.accepted(entry))
        for edge in entry.accepted:
            if wanted := words_of(self._language, edge.term.target or edge.term.source):
                places = [place for search in (*self._searches, self._by_root) for place in search(wanted)]
                places = [place for place in places if place not in self._altered(edge)]
                uses += [(edge, place) for place in self._in_letter_case(edge, places, wanted)]
        return uses

    def banned(self, entry: Entry) -> list[Use]:
        return [(edge, place) for edge in entry.forbidden for place in self.strictly(edge)]

    def by_key(self, key: str, *, ends_inside: int = 1) -> list[Place]:
        """Some keys run letter by letter. Only so many ends of a match may then be inside words."""
        text, marked, padded = self._key_text, self._marked_key_text, f" {key} "
        places: list[Place] = []
        stop = end = 0
        while (start := text.find(padded, end)) >= 0:
            first = stop + marked.count(_BETWEEN_WORDS, end, start + 1) - 1
            end = start + len(key) + 1
            stop = first + marked.count(_BETWEEN_WORDS, start + 1, end) + 1
            if (marked[start] == " ") + (marked[end] == " ") <= ends_inside:
                places.append((first, stop))
        return places

    @_once_an_edge
    def strictly(self, edge: Edge) -> list[Place]:
        """Only this very word or phrase, as a ban needs. Either may be inflected."""
        wanted = words_of(self._language, edge.term.target)
        places = {
            (first, stop)
            for first, stop in self.by_key(edge.target_key, ends_inside=0)
            if stop - first != len(wanted)
        }
        for first in self._candidates(wanted[0]) if wanted else ():
            found = self._words[first : first + len(wanted)]
            if len(found) == len(wanted) and all(map(self._kinship.is_form, found, wanted)):
                places.add((first, first + len(wanted)))
        return self._in_letter_case(edge, sorted(places), wanted)

    @_once_an_edge
    def leniently(self, edge: Edge) -> list[Place]:
        """Every place that a reader would accept as this rendering."""
        wanted = words_of(self._language, edge.term.target or edge.term.source)
        if not wanted:
            return []
        places = self.by_key(edge.target_key)
        for search in () if places else self._searches:
            if places := search(wanted):
                break
        return self._in_letter_case(edge, places, wanted)

    @_once_an_edge
    def scattered(self, edge: Edge) -> bool:
        """Whether a longer rendering's words all stand close together, though not as the term has them."""
        term = words_of(self._language, edge.term.target)
        wanted = [term[at] for at in essential_positions(term)]
        if len(wanted) < 2:
            return False
        first, *others = (
            [
                at
                for at in self._candidates(term_word)
                if self._kinship.is_akin(self._words[at], term_word)
                and not self._modifies_another(at, term_word, wanted)
            ]
            for term_word in wanted
        )
        if not all(others):
            return False
        altered = {at for place in self._altered(edge) for at in range(*place)}
        reach = len(term) + 2
        return any(
            all(_has_near(places, at, reach) for places in others) for at in first if at not in altered
        )

    def _modifies_another(self, at: int, term_word: Word, wanted: Sequence[Word]) -> bool:
        """The first part of `Listenansicht` is spoken for, and is no part of a `Listensicht`."""
        following = self._words[at + 1 : at + 2]
        return not (self._spells_keys or term_word is wanted[-1]) and any(
            word.glued and not any(self._kinship.is_akin(word, other) for other in wanted)
            for word in following
        )

    def _in_letter_case(self, edge: Edge, places: list[Place], wanted: Sequence[Word]) -> list[Place]:
        """Where case matters, a sentence's start or a compound may still change the first letter's."""
        if not edge.term.case_sensitive:
            return places
        kept = []
        for first, stop in places:
            head, *rest = self._words[first:stop]
            starts_sentence = first == 0 or self._words[first - 1].text in _SENTENCE_ENDS
            if (starts_sentence and wanted[0].text.islower()) or (head.glued and wanted[0].text.istitle()):
                head = replace(head, text=wanted[0].text[0] + head.text[1:])
            if same_letter_case([head, *rest], wanted):
                kept.append((first, stop))
        return kept

    def _as_prescribed(self, edge: Edge) -> list[Place]:
        places = self.leniently(edge)
        # Accepting a mined translation must not make the search for it any stricter.
        if not places or " " not in edge.target_key or edge.term.status == "admitted":
            return places
        altered = set(self._altered(edge))
        return [place for place in places if place not in altered]

    @_once_an_edge
    def _altered(self, edge: Edge) -> list[Place]:
        """Where a rendering's words stand in order, but make another term."""
        term = words_of(self._language, edge.term.target)
        if not term or self._spells_keys:
            return []
        wanted = [term[at].key for at in essential_positions(term)]
        places = []
        for first, _ in self.by_key(wanted[0]):
            found = [first]
            for key in wanted[1:]:
                ahead = [word.key for word in self._words[found[-1] + 1 : found[-1] + _WIDEST_GAP + 2]]
                if key not in ahead:
                    break
                found.append(found[-1] + 1 + ahead.index(key))
            else:
                if is_another_term(self._base, self._words, found, term):
                    places.append((first, found[-1] + 1))
        return places

    @property
    def _searches(self) -> tuple[Callable[[Sequence[Word]], list[Place]], ...]:
        return self._word_by_word, self._spaced_otherwise, self._separated_verb

    @lazy
    def _clues(self) -> list[frozenset[str]]:
        return list(map(clues, self._words))

    def _candidates(self, term_word: Word) -> list[int]:
        """The positions of the words that are worth comparing with a term's."""
        is_unlike = clues(term_word).isdisjoint
        return [at for at, word_clues in enumerate(self._clues) if not is_unlike(word_clues)]

    @lazy
    def _letters(self) -> _Joined:
        return _Joined(self._translation.folded)

    @lazy
    def searched(self) -> dict[tuple[object, Edge], object]:
        return {}

    def _word_by_word(self, wanted: Sequence[Word]) -> list[Place]:
        """Where a term has articles or prepositions, they may change with its inflection."""
        essential = [wanted[at] for at in essential_positions(wanted)]
        may_skip = len(essential) < len(wanted)
        places = []
        for first in self._candidates(essential[0]):
            if not self._kinship.is_akin(self._words[first], essential[0]):
                continue
            stop = first + 1
            for term_word in essential[1:]:
                while may_skip and stop < len(self._words) and is_filler(self._words[stop]):
                    stop += 1
                if stop == len(self._words) or not self._kinship.is_akin(self._words[stop], term_word):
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
                and (not before or self._may_hide_a_part(self._words[first], before))
                and (after <= longest_ending or self._words[stop - 1].lemma is None)
            )
            if respaced or in_compound:
                places.append((first, stop))
        return places

    def _by_root(self, wanted: Sequence[Word]) -> list[Place]:
        """Words that start as a one-word term does. Too loose, unless the term itself is there too."""
        root = wanted[0].folded[: max(len(wanted[0].folded) - 3, 5)]
        starts = self._candidates(wanted[0]) if len(wanted) == 1 and len(root) >= 5 else ()
        return [(at, at + 1) for at in starts if self._words[at].folded.startswith(root)]

    def _may_hide_a_part(self, word: Word, start: int) -> bool:
        """The dictionary's cut need not be the true one, and it leaves short first parts on: End-benutzer."""
        splitter = analyser_for(self._language).splitter
        if splitter is None:
            # Where words are not joined, what goes before is a prefix, and may reverse the meaning.
            return word.lemma is None and not analyser_for(self._language).morphology.dictionary
        return word.lemma is None or word.glued or splitter.may_start(word.text[:start])

    def _separated_verb(self, wanted: Sequence[Word]) -> list[Place]:
        """German and Dutch move a verb's particle to the end of the clause: `legen … an` for `anlegen`."""
        verb = "".join(word.folded for word in wanted)
        for particle in _SEPARABLE_PARTICLES.get(self._base, ()) if verb.endswith("n") else ():
            if verb.startswith(particle):
                last = max(
                    (index for index, word in enumerate(self._words) if word.folded == particle), default=0
                )
                root = analyser_for(self._language).key(verb.removeprefix(particle))
                if places := [(first, stop) for first, stop in self.by_key(root) if stop <= last]:
                    return places
        return []


def _has_near(places: list[int], at: int, reach: int) -> bool:
    return bisect_left(places, at - reach) < bisect_right(places, at + reach)


@cache
def _traits(language: str) -> tuple[str, bool, Kinship]:
    return base_language(language), analyser_for(language).spells_keys, Kinship(language)


@lru_cache(maxsize=50_000)
def words_of(language: str, phrase: str) -> list[Word]:
    return analyser_for(language).analyse(phrase).words
