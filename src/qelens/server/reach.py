"""Which segments a decision can change, so that only those are scored again."""

from typing import NamedTuple

from qelens.graph.terminology import Terminology
from qelens.records import Estimate
from qelens.text.analysis import analyser_for


class Keys(NamedTuple):
    """A segment's two texts as the keys of their words."""

    source: str
    translation: str

    @classmethod
    def of(cls, estimate: Estimate) -> "Keys":
        source_lang, target_lang = estimate.languages
        return cls(
            analyser_for(source_lang).key(estimate.source),
            analyser_for(target_lang).key(estimate.translation),
        )


class Reach(NamedTuple):
    source_keys: frozenset[str]
    # Every translation of the term, since any of them may be, or cease to be, an `added` alarm.
    target_keys: frozenset[str]

    @classmethod
    def of(cls, terminology: Terminology, source: str) -> "Reach":
        source_key = terminology.source_analyser.key(source)
        family = terminology.family(source_key)
        target_keys = {edge.target_key for edge in [*family.mined, *(line.edge for line in family.decisions)]}
        return cls(frozenset({source_key} - {""}), frozenset(target_keys - {""}))

    def touches(self, keys: Keys) -> bool:
        return any(key in keys.source for key in self.source_keys) or any(
            key in keys.translation for key in self.target_keys
        )


# The empty key is in every text.
EVERYTHING = Reach(frozenset({""}), frozenset())
