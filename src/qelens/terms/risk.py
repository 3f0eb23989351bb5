"""How likely it is that a mined term on one side only is an error, and not a translator's free choice."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice
from math import exp, fsum, log, log1p, sqrt
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from qelens.checks.pair import Pair
from qelens.graph.matcher import Match, TargetMatch
from qelens.graph.rows import LexiconWord, Vetting
from qelens.graph.terminology import Side
from qelens.terms.reading import TermReading
from qelens.text.analysis import Analysis

if TYPE_CHECKING:
    from qelens.terms.encoder_opinion import EncoderOpinion

Lexicon = Callable[[Side, str], LexiconWord | None]


class Evidence(NamedTuple):
    """What is known of a term on one side only. Graphs store weights by these names: never redefine one."""

    bias: float
    # How seldom the memory lacks the counterpart (minus the log of that share), and the log of its uses.
    surprise: float
    segments: float
    is_flawless: float
    # The log of the number of its known counterparts: the more there are, the likelier one more.
    counterparts: float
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
    is_wholly_stray: float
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


class Opinion(NamedTuple):
    """What the encoder says of such a term. Graphs store weights by these names too."""

    # Log-odds that the other side has nothing for the term, and that it has a spare word.
    unmatched: float
    unmatched_opposite: float
    # The log of the number of this side's other words that are unmatched: many mean a free translation.
    unmatched_beside: float
    # Some words stand for the term; how far they are its synonym; or they are known as another term.
    is_replaced: float
    synonymy: float
    is_other_term: float
    quality: float


class Suspect(NamedTuple):
    side: Side
    evidence: Evidence
    opinion: Opinion | None = None

    @property
    def features(self) -> tuple[float, ...]:
        return self.evidence + (self.opinion or ())


FEATURES = Evidence._fields + Opinion._fields
ERRORS_OF: dict[Side, tuple[str, ...]] = {"source": ("dropped", "swapped"), "target": ("added",)}

# For a memory too small to learn from: a noun that was translated the same way four times out of four is an
# alarm, and any other word needs ten, unless the translation has a word that was once used for it.
_PRIOR = {
    "bias": -2.7,
    "surprise": 1.0,
    "counterparts": -1.2,
    "is_nominal": 0.8,
    "is_one_character": -1.5,
    "is_supported": -2.0,
}
# The encoder is heard in part only: the memory knows the user's terms, and has said much the same already.
_PRIOR_ON_MISSING = _PRIOR | {"unmatched": 0.2, "synonymy": -20.0, "is_other_term": 0.3}
PRIOR_VETTING = Vetting(
    {"dropped": _PRIOR_ON_MISSING, "swapped": _PRIOR_ON_MISSING, "added": _PRIOR | {"unmatched": 0.6}},
    threshold=1.0,
)

_UNSEEN = LexiconWord(0, 1.0)
_NEW_WORD_COUNT = 5
LEAST_RELIABILITY = 0.8
# A word is a stray unless it has at least this share of the strongest claim on some word of the other side.
_LEAST_CLAIM = 0.3
_MOST_STRAYS_COMPARED = 30


class RiskModel:
    def __init__(self, vetting: Vetting) -> None:
        self.threshold = vetting.threshold
        self._weights = {
            side: [[vetting.weights[error].get(name, 0.0) for name in FEATURES] for error in errors]
            for side, errors in ERRORS_OF.items()
        }

    def is_alarm(self, suspect: Suspect | None) -> bool:
        return suspect is not None and self.risk(suspect) >= self.threshold

    def risk(self, suspect: Suspect) -> float:
        """The log-odds of an error of any kind. With no opinion, its weights go unused."""
        features = suspect.features
        odds = [exp(min(sum(map(mul, weights, features)), 50.0)) for weights in self._weights[suspect.side]]
        return log(sum(odds) + 1e-30)


class _Record(NamedTuple):
    """A term's record in the memory, read from the side that has it."""

    segments: int
    reliability: float | None
    variety: float
    counterparts: int
    counterpart: str
    reverse_reliability: float | None


class _Words:
    """One side's content words, and their links to the other side's."""

    def __init__(self, text: Analysis, side: Side, aligned: set[int], lexicon: Lexicon) -> None:
        self.text = text
        self.side = side
        self.aligned = aligned
        self.keys = {word.key for word in text.words if word.role == "content"}
        self.other = self
        self._lexicon = lexicon
        self._links: dict[str, dict[str, float]] = {}

    def entry(self, key: str) -> LexiconWord:
        return self._lexicon(self.side, key) or _UNSEEN

    def unaligned(self, positions: range) -> list[str]:
        words, aligned = self.text.words, self.aligned
        return [
            words[index].key for index in positions if index not in aligned and words[index].role == "content"
        ]

    def links(self, key: str) -> dict[str, float]:
        links = self._links.get(key)
        if links is None:
            partners, others = self.entry(key).partners, self.other.keys
            links = self._links[key] = {partner: partners[partner] for partner in partners.keys() & others}
            if key in others:
                links[key] = 1.0
        return links

    def is_stray(self, key: str) -> bool:
        for partner, strength in self.links(key).items():
            if strength >= _LEAST_CLAIM or strength >= _LEAST_CLAIM * max(
                self.other.links(partner).values(), default=0
            ):
                return False
        return True

    @cached_property
    def loose_ends(self) -> "_LooseEnds":
        unaligned = self.unaligned(range(len(self.text.words)))
        strays = list(filter(self.is_stray, unaligned))
        entries = list(map(self.entry, strays[:_MOST_STRAYS_COMPARED]))
        return _LooseEnds(
            len(unaligned),
            len(strays),
            entries,
            f" {' '.join(set(strays))} ",
            f" {' '.join(set(unaligned))} ",
        )


class _LooseEnds(NamedTuple):
    """The words of one side that no aligned term accounts for, and the strays among them."""

    unaligned: int
    strays: int
    stray_entries: list[LexiconWord]
    stray_keys: str
    unaligned_keys: str


class Witnesses:
    """What the rest of a pair says about a term that only one side has.

    There is no evidence, so no alarm, against an unreliable term or one whose words all have counterparts.
    """

    def __init__(
        self, pair: Pair, reading: TermReading, lexicon: Lexicon, encoder: "EncoderOpinion | None" = None
    ) -> None:
        self._encoder = encoder
        self._source = _Words(pair.source, "source", reading.source_covered, lexicon)
        self._target = _Words(pair.translation, "target", reading.target_covered, lexicon)
        self._source.other, self._target.other = self._target, self._source

    def of_missing(self, match: Match) -> Suspect | None:
        entry, edge = match.entry, match.entry.accepted[0]
        segments = entry.segments or sum(accepted.term.count for accepted in entry.accepted)
        record = _Record(
            segments,
            entry.reliability,
            edge.variety,
            len(entry.accepted),
            edge.target_key,
            edge.target_reliability,
        )
        evidence = self._evidence(self._source, range(match.first, match.stop), record)
        opinion = self._encoder.on_missing(match) if evidence and self._encoder else None
        return evidence and Suspect("source", evidence, opinion)

    def of_unprompted(self, match: TargetMatch) -> Suspect | None:
        edge = match.commonest
        record = _Record(
            edge.target_segments,
            edge.target_reliability,
            edge.variety,
            len(match.source_keys),
            edge.source_key,
            edge.term.reliability,
        )
        evidence = self._evidence(self._target, range(match.first, match.stop), record)
        opinion = self._encoder.on_unprompted(match) if evidence and self._encoder else None
        return evidence and Suspect("target", evidence, opinion)

    def _evidence(self, own: _Words, positions: range, record: _Record) -> Evidence | None:
        reliability = 1.0 if record.reliability is None else record.reliability
        if reliability < LEAST_RELIABILITY:
            return None
        keys = own.unaligned(positions)
        strays = list(filter(own.is_stray, keys))
        if not strays:
            return None
        text, other = own.text, own.other.loose_ends
        support = min([max(own.links(key).values(), default=0.0) for key in keys])
        # Boilerplate repeats one choice many times over, which is less evidence than many choices.
        segments = record.segments * sqrt(record.variety)
        characters = text.ends[positions[-1]] - text.starts[positions[0]]
        return Evidence(
            bias=1.0,
            surprise=log((segments + 1) / (segments * (1 - reliability) + 0.5)),
            segments=log1p(segments),
            counterparts=log(record.counterparts),
            is_flawless=reliability == 1,
            reverse_surprise=-log(1 - 0.98 * (record.reverse_reliability or 0.0)),
            words=log(len(positions)),
            characters=log(characters),
            is_one_character=characters == 1,
            is_nominal=text.words[positions[-1]].nominal,
            is_inside_word=text.is_inside_word(positions.start, positions.stop),
            is_partly_aligned=not own.aligned.isdisjoint(positions),
            is_supported=support > 0,
            support=sqrt(support),
            is_wholly_stray=len(strays) == len(keys),
            stray_weight=-log(min([own.entry(key).unlinked for key in strays])),
            kinship=_kinship(own, strays, other.stray_entries) if other.strays else 0.0,
            likeness=_likeness(record.counterpart, other),
            own_strays=log1p(own.loose_ends.strays - len(strays)),
            other_strays=log1p(other.strays),
            other_has_stray=other.strays > 0,
            other_heaviest_stray=-log(min([entry.unlinked for entry in other.stray_entries], default=1.0)),
            other_has_new_word=any(entry.count < _NEW_WORD_COUNT for entry in other.stray_entries),
            other_unaligned=log1p(other.unaligned),
            length=log(len(text.words)),
            length_ratio=log((len(own.other.text.text) + 3) / (len(text.text) + 3)),
            share_of_text=characters / len(text.text),
        )


def _kinship(own: _Words, keys: list[str], other_strays: list[LexiconWord]) -> float:
    """Two words are kin as far as they translate the same words."""
    overlap = 0.0
    for key in keys:
        for partner, strength in islice(own.entry(key).partners.items(), 3):
            meanings = own.other.entry(partner).partners
            for stray in other_strays:
                if shared := meanings.keys() & stray.partners.keys():
                    agreement = fsum([sqrt(meanings[word] * stray.partners[word]) for word in shared])
                    overlap = max(overlap, sqrt(strength) * agreement)
    return sqrt(min(overlap, 1.0))


def _likeness(counterpart: str, other: _LooseEnds) -> float:
    pieces = [unit[:4] if len(unit) > 3 else f" {unit} " for unit in counterpart.split(" ")]
    if any(piece in other.stray_keys for piece in pieces):
        return 1.0
    return 0.5 if any(piece in other.unaligned_keys for piece in pieces) else 0.0
