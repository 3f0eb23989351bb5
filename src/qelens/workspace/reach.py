"""Which segments a decision can change, so that only those are scored again."""

from typing import NamedTuple

from qelens.graph.terminology import Terminology
from qelens.records import Estimate
from qelens.text.analysis import analyser_for
from qelens.text.readings import other_readings


class Keys(NamedTuple):
    """A segment's two texts as the keys of their words, in every way that the source can be read."""

    source: str
    translation: str

    @classmethod
    def of(cls, estimate: Estimate) -> "Keys":
        source_lang, target_lang = estimate.languages
        source = analyser_for(source_lang).analyse(estimate.source)
        readings = [[word.key for word in source.words], *(keys for keys, _ in other_readings(source))]
        return cls("\n".join(map(" ".join, readings)), analyser_for(target_lang).key(estimate.translation))


class Reach(NamedTuple):
    """A segment is reached if its `Keys` have any of these in them."""

    source_keys: frozenset[str]
    # Every translation of the term, since any of them may be, or cease to be, an `added` alarm.
    target_keys: frozenset[str]

    @classmethod
    def of(cls, terminology: Terminology, source: str) -> "Reach":
        source_key = terminology.source_analyser.key(source)
        family = terminology.family(source_key)
        target_keys = {edge.target_key for edge in [*family.mined, *(line.edge for line in family.decisions)]}
        return cls(frozenset({source_key} - {""}), frozenset(target_keys - {""}))


# The empty key is in every text.
EVERYTHING = Reach(frozenset({""}), frozenset())
