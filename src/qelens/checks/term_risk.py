"""How likely it is that a mined term on one side only is an error, and not a translator's free choice."""

from collections.abc import Callable
from math import exp, log, log1p

from qelens.checks.pair import Pair
from qelens.checks.term_reading import TermReading
from qelens.graph.matcher import Match, TargetMatch
from qelens.graph.rows import LexiconWord, Vetting
from qelens.graph.terminology import Side
from qelens.text.analysis import Analysis

Lexicon = Callable[[Side, str], LexiconWord | None]
Evidence = dict[str, float]

ERRORS_OF: dict[Side, tuple[str, ...]] = {"source": ("dropped", "swapped"), "target": ("added",)}

# Before any memory is seen: the less often translators depart from a term, the likelier an error, unless the
# translation has a word that they are known to use for it. A term used the same way three times is an alarm.
_PRIOR = {"bias": -1.0, "surprise": 1.0, "supported": -2.0}
PRIOR_VETTING = Vetting(
    {"dropped": _PRIOR, "swapped": _PRIOR, "added": _PRIOR | {"bias": -1.5}}, threshold=1.0
)


def risk(vetting: Vetting, side: Side, evidence: Evidence) -> float:
    """The log-odds of an error of any kind."""
    return log(
        sum(
            exp(min(sum([weight * evidence[name] for name, weight in vetting.weights[error].items()]), 50.0))
            for error in ERRORS_OF[side]
        )
        + 1e-30
    )


class _Words:
    """One side's content words that no aligned term accounts for, and what the other side has for each."""

    def __init__(self, text: Analysis, side: Side, covered: set[int], lexicon: Lexicon) -> None:
        self.text = text
        self.covered = covered
        self.entries = {word.key: lexicon(side, word.key) for word in text.words if word.role == "content"}
        self.free = {
            index: word.key
            for index, word in enumerate(text.words)
            if word.role == "content" and index not in covered
        }
        self.free_keys = set(self.free.values())
        # The strongest link to any word of the other side, and to one that is free too.
        self.support = dict.fromkeys(self.entries, 0.0)
        self.free_support = dict.fromkeys(self.entries, 0.0)
        self.stray: dict[int, float] = {}
        self.stray_weight = 0.0

    def link(self, key: str, strength: float, *, to_free_word: bool) -> None:
        self.support[key] = max(self.support[key], strength)
        if to_free_word:
            self.free_support[key] = max(self.free_support[key], strength)

    def weigh_strays(self) -> None:
        """A word with no counterpart weighs as much as that is unusual for it."""
        for index, key in self.free.items():
            if not self.free_support[key]:
                entry = self.entries[key]
                self.stray[index] = -log(entry.unlinked) if entry else 0.0
        self.stray_weight = sum(self.stray.values())
        self.heaviest_stray = max(self.stray.values(), default=0.0)


class Witnesses:
    """What the rest of a pair says about a term that only one side has."""

    def __init__(self, pair: Pair, reading: TermReading, lexicon: Lexicon) -> None:
        self._source = source = _Words(pair.source, "source", reading.source_covered, lexicon)
        self._target = target = _Words(pair.translation, "target", reading.target_covered, lexicon)
        for key, entry in source.entries.items():
            partners = entry.partners if entry else {}
            for other in (partners.keys() | {key}) & target.entries.keys():
                strength = partners.get(other, 1.0)
                source.link(key, strength, to_free_word=other in target.free_keys)
                target.link(other, strength, to_free_word=key in source.free_keys)
        source.weigh_strays()
        target.weigh_strays()

    def of_missing(self, match: Match) -> Evidence:
        entry = match.entry
        segments = entry.segments or sum(edge.term.count for edge in entry.accepted)
        return _evidence(self._source, self._target, match.first, match.stop, segments, entry.reliability)

    def of_unprompted(self, match: TargetMatch) -> Evidence:
        edge = max(match.edges, key=lambda edge: edge.target_segments)
        return _evidence(
            self._target, self._source, match.first, match.stop, edge.target_segments, edge.target_reliability
        )


def _evidence(
    own: _Words, other: _Words, first: int, stop: int, segments: int, reliability: float | None
) -> Evidence:
    words = own.text.words
    free = [index for index in range(first, stop) if index in own.free]
    keys = [own.free[index] for index in free] or [words[first].key]
    support = min(own.support.get(key, 0.0) for key in keys)
    strays = [own.stray[index] for index in free if index in own.stray]
    misses = segments * (1 - (1.0 if reliability is None else reliability))
    others_astray = len(own.stray) - len(strays)
    return {
        "bias": 1.0,
        "surprise": log((segments + 1) / (misses + 0.5)),
        "segments": log1p(segments),
        "supported": float(support > 0),
        "support": support**0.5,
        "all_stray": float(len(strays) == len(keys)),
        "no_stray": float(not strays),
        "stray_weight": max(strays, default=0.0),
        "partly_covered": float(not own.covered.isdisjoint(range(first, stop))),
        "words": log(stop - first),
        "inside_word": float(own.text.is_inside_word(first, stop)),
        "nominal": float(words[stop - 1].nominal),
        "own_strays": log1p(others_astray),
        "own_stray_weight": log1p(max(own.stray_weight - sum(strays), 0.0)),
        "other_strays": log1p(len(other.stray)),
        "other_has_stray": float(bool(other.stray)),
        "other_heaviest_stray": other.heaviest_stray,
        "other_free": log1p(len(other.free)),
        "own_length": log(len(words)),
        "other_length": log1p(len(other.text.words)),
    }
