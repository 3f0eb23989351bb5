"""How likely it is that a mined term on one side only is an error, and not a translator's free choice."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from math import exp, log, log1p, sqrt
from operator import mul
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.checks.term_reading import TermReading
from qelens.graph.matcher import Match, TargetMatch
from qelens.graph.rows import LexiconWord, Vetting
from qelens.graph.terminology import Side
from qelens.text.analysis import Analysis

Lexicon = Callable[[Side, str], LexiconWord | None]


class Evidence(NamedTuple):
    """What is known of a term on one side only. Graphs store weights under these names: never redefine one."""

    bias: float
    # How seldom the memory lacks the counterpart (minus the log of that share), and the log of its uses.
    surprise: float
    segments: float
    is_flawless: float
    # The same for the counterpart, read from its own side.
    reverse_surprise: float
    # The term itself.
    words: float
    characters: float
    is_one_character: float
    is_nominal: float
    is_inside_word: float
    is_partly_aligned: float
    # The other side has words that the memory links to the term's, however rarely.
    is_supported: float
    support: float
    is_stray: float
    stray_weight: float
    # The other side has a near-synonym of the counterpart, or a word with some of its characters.
    kinship: float
    likeness: float
    # Words with no counterpart. Many mean a free translation; one opposite the term, a swap.
    own_strays: float
    other_strays: float
    other_has_stray: float
    other_heaviest_stray: float
    other_has_new_word: float
    other_unaligned: float
    length: float
    length_ratio: float
    share_of_text: float


ERRORS_OF: dict[Side, tuple[str, ...]] = {"source": ("dropped", "swapped"), "target": ("added",)}

# For a memory too small to learn from: a noun that was translated the same way four times out of four is an
# alarm, and any other word needs ten, unless the translation has a word that was once used for it.
_PRIOR = {"bias": -2.7, "surprise": 1.0, "is_nominal": 0.8, "is_one_character": -1.5, "is_supported": -2.0}
PRIOR_VETTING = Vetting({"dropped": _PRIOR, "swapped": _PRIOR, "added": _PRIOR}, threshold=1.0)

_UNSEEN = LexiconWord(0, 1.0)
_NEW_WORD_COUNT = 5
# A word is a stray unless it has at least this share of the strongest claim on some word of the other side.
_LEAST_CLAIM = 0.3
_MOST_STRAYS_COMPARED = 30


class RiskModel:
    def __init__(self, vetting: Vetting) -> None:
        self.threshold = vetting.threshold
        self._weights = {
            side: [[vetting.weights[error].get(name, 0.0) for name in Evidence._fields] for error in errors]
            for side, errors in ERRORS_OF.items()
        }

    def risk(self, side: Side, evidence: Evidence) -> float:
        """The log-odds of an error of any kind."""
        odds = [exp(min(sum(map(mul, weights, evidence)), 50.0)) for weights in self._weights[side]]
        return log(sum(odds) + 1e-30)


class _Words:
    """One side's content words, and their links to the other side's."""

    def __init__(self, text: Analysis, side: Side, aligned: set[int], lexicon: Lexicon) -> None:
        self.text = text
        self.side = side
        self.aligned = aligned
        content = {index: word.key for index, word in enumerate(text.words) if word.role == "content"}
        self.entries = {key: lexicon(side, key) or _UNSEEN for key in content.values()}
        self.unaligned = {index: key for index, key in content.items() if index not in aligned}
        self.strays: dict[int, str] = {}
        self._links: dict[str, dict[str, float]] = {}
        self.other = self

    def links(self, key: str) -> dict[str, float]:
        links = self._links.get(key)
        if links is None:
            partners, others = self.entries[key].partners, self.other.entries
            links = self._links[key] = {
                partner: partners[partner] for partner in partners.keys() & others.keys()
            }
            if key in others:
                links[key] = 1.0
        return links

    def find_strays(self) -> None:
        for index, key in self.unaligned.items():
            for partner, strength in self.links(key).items():
                if strength >= _LEAST_CLAIM or strength >= _LEAST_CLAIM * max(
                    self.other.links(partner).values(), default=0
                ):
                    break
            else:
                self.strays[index] = key

    @cached_property
    def stray_entries(self) -> list[LexiconWord]:
        return [self.entries[key] for key in islice(self.strays.values(), _MOST_STRAYS_COMPARED)]

    @cached_property
    def unaligned_keys(self) -> tuple[str, str]:
        """Those of the strays, then those of all, each as one string to search."""
        return f" {' '.join(set(self.strays.values()))} ", f" {' '.join(set(self.unaligned.values()))} "


class Witnesses:
    """What the rest of a pair says about a term that only one side has."""

    def __init__(self, pair: Pair, reading: TermReading, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._source = source = _Words(pair.source, "source", reading.source_covered, lexicon)
        self._target = target = _Words(pair.translation, "target", reading.target_covered, lexicon)
        source.other, target.other = target, source
        source.find_strays()
        target.find_strays()

    def of_missing(self, match: Match) -> Evidence:
        entry = match.entry
        segments = entry.segments or sum(edge.term.count for edge in entry.accepted)
        positions = range(match.first, match.stop)
        return self._evidence(
            self._source,
            positions,
            segments,
            entry.reliability,
            entry.accepted[0].target_key,
            entry.accepted[0].target_reliability,
        )

    def of_unprompted(self, match: TargetMatch) -> Evidence:
        edge = match.commonest
        positions = range(match.first, match.stop)
        return self._evidence(
            self._target,
            positions,
            edge.target_segments,
            edge.target_reliability,
            edge.source_key,
            edge.term.reliability,
        )

    def _evidence(
        self,
        own: _Words,
        positions: range,
        segments: int,
        reliability: float | None,
        counterpart: str,
        reverse: float | None,
    ) -> Evidence:
        text, other = own.text, own.other
        keys = [own.unaligned[index] for index in positions if index in own.unaligned]
        support = min([max(own.links(key).values(), default=0.0) for key in keys], default=0.0)
        stray_keys = [own.strays[index] for index in positions if index in own.strays]
        strays = len(stray_keys)
        misses = 0.0 if reliability is None else segments * (1 - reliability)
        characters = text.ends[positions[-1]] - text.starts[positions[0]]
        return Evidence(
            bias=1.0,
            surprise=log((segments + 1) / (misses + 0.5)),
            segments=log1p(segments),
            words=log(len(positions)),
            is_one_character=characters == 1,
            is_nominal=text.words[positions[-1]].nominal,
            is_inside_word=text.is_inside_word(positions.start, positions.stop),
            is_partly_aligned=not own.aligned.isdisjoint(positions),
            is_supported=support > 0,
            support=sqrt(support),
            is_stray=strays == len(keys),
            stray_weight=-log(min([own.entries[key].unlinked for key in stray_keys], default=1.0)),
            characters=log(characters),
            reverse_surprise=-log(1 - 0.98 * (reverse or 0.0)),
            is_flawless=misses < 0.5,
            kinship=self._kinship(own, keys) if other.strays else 0.0,
            likeness=_likeness(counterpart, *other.unaligned_keys),
            own_strays=log1p(len(own.strays) - strays),
            other_strays=log1p(len(other.strays)),
            other_has_stray=bool(other.strays),
            other_heaviest_stray=-log(min([entry.unlinked for entry in other.stray_entries], default=1.0)),
            other_has_new_word=any([entry.count < _NEW_WORD_COUNT for entry in other.stray_entries]),
            other_unaligned=log1p(len(other.unaligned)),
            length=log(len(text.words)),
            length_ratio=log((len(other.text.text) + 3) / (len(text.text) + 3)),
            share_of_text=characters / len(text.text),
        )

    def _kinship(self, own: _Words, keys: list[str]) -> float:
        """Two words are kin as far as they translate the same words."""
        overlap = 0.0
        for key in keys:
            for partner, strength in islice(own.entries[key].partners.items(), 3):
                meanings = (self._lexicon(own.other.side, partner) or _UNSEEN).partners
                for stray in own.other.stray_entries:
                    if shared := meanings.keys() & stray.partners.keys():
                        agreement = sum(
                            [sqrt(meanings[word] * stray.partners[word]) for word in sorted(shared)]
                        )
                        overlap = max(overlap, sqrt(strength) * agreement)
        return sqrt(min(overlap, 1.0))


def _likeness(counterpart: str, stray_keys: str, unaligned_keys: str) -> float:
    pieces = [unit[:4] if len(unit) > 3 else f" {unit} " for unit in counterpart.split(" ")]
    if any(piece in stray_keys for piece in pieces):
        return 1.0
    return 0.5 if any(piece in unaligned_keys for piece in pieces) else 0.0
