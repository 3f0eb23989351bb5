"""KoBE (Gekhman et al.): the share of the source's entity mentions that the translation also has."""

import math
from collections import Counter
from typing import NamedTuple

from qelens.graph.matcher import Matcher, TargetMatch, longest_first
from qelens.text.words import Analysis


class Mentions(NamedTuple):
    """Counts that add up over segments."""

    matched: float
    source: float
    translation: float


def kobe_score(mentions: Mentions) -> float:
    """0-100, less a penalty for more than twice the source's mentions. NaN if the source has none."""
    matched, source, translation = mentions
    if not source:
        return math.nan
    return round(100 * matched / source, 2) * min(math.exp(1 - translation / (2 * source)), 1)


def count_mentions(matcher: Matcher, source: Analysis, translation: Analysis) -> Mentions:
    """An entity is a source term of the graph. The translation is linked by looking up what it translates."""
    terms = [
        match for match in matcher.source_terms(source) if match.entry.accepted and not match.entry.stopped
    ]
    unmatched = Counter(match.entry.key for match in longest_first(terms))
    in_source = unmatched.total()
    renderings = [match for match in matcher.target_terms(translation) if _entities(matcher, match)]
    mentions = [_entities(matcher, match) for match in longest_first(renderings)]
    # A mention that can stand for several entities takes one that the less ambiguous mentions have left.
    for entities in sorted(mentions, key=len):
        if entity := next((entity for entity in entities if unmatched[entity]), None):
            unmatched[entity] -= 1
    return Mentions(in_source - unmatched.total(), in_source, len(mentions))


def _entities(matcher: Matcher, match: TargetMatch) -> list[str]:
    """The source terms of which this is an accepted translation."""
    target_key = match.edges[0].target_key
    entries = filter(None, map(matcher.entry, sorted(match.source_keys)))
    return [
        entry.key
        for entry in entries
        if not entry.stopped and any(edge.target_key == target_key for edge in entry.accepted)
    ]
