"""Distant supervision: labelled sentences made from raw text and known terms."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from qelens.errors import InputError
from qelens.files.entities import Entity, Sentence
from qelens.graph.matcher import Match, longest_first
from qelens.records import MAX_SEGMENT_LENGTH, Term
from qelens.term_models.recogniser import UnitKind, join_units, split_units, unit_kind
from qelens.text.analysis import analyser_for
from qelens.text.candidates import LONGEST_CANDIDATE, may_end_term, may_join_term, may_start_term
from qelens.text.words import Analysis
from qelens.training.term_models.known_terms import matcher_for

DEFAULT_TYPE = "term"


def label_texts(
    texts: Iterable[str],
    terms: Sequence[Term],
    language: str,
    labelled: Sequence[Sentence] = (),
    per_term: int = 5,
    seed: int = 1,
) -> list[Sentence]:
    """About `per_term` sentences a term, in the units and types of `labelled`, and none of them in it."""
    kind = unit_kind(labelled) if labelled else "words"
    default_type = _default_type(terms, labelled)
    matcher, analyse = matcher_for(terms, (language, language)), analyser_for(language).analyse
    taken = {"".join(join_units(sentence).split()) for sentence in labelled}
    pool = [text for text in dict.fromkeys(texts) if "".join(text.split()) not in taken]
    random.Random(seed).shuffle(pool)
    seen: Counter[str] = Counter()
    sentences = []
    for text in pool:
        analysis = analyse(text if len(text) <= MAX_SEGMENT_LENGTH else "")
        matches = longest_first(matcher.source_terms(analysis))
        matches = [match for match in matches if not analysis.is_inside_word(match.first, match.stop)]
        if any(seen[match.entry.key] < per_term for match in matches):
            seen.update({match.entry.key for match in matches})
            sentences.append(_sentence(analysis, matches, kind, default_type))
    if not sentences:
        raise InputError(
            f"None of the {len(terms):,} known terms is in the {len(pool):,} unlabelled texts. "
            f"Check that both are in the language of --lang ({language})."
        )
    return sentences


def _default_type(terms: Sequence[Term], labelled: Sequence[Sentence]) -> str:
    types = sorted({entity.type for sentence in labelled for entity in sentence.entities}) or [DEFAULT_TYPE]
    untyped = next((term for term in terms if not term.type), None)
    if untyped and len(types) > 1:
        raise InputError(
            f"The term {untyped.source!r} has no type, and the labels have several: {', '.join(types)}. "
            "Give each term one in the glossary's type column."
        )
    return types[0]


def _sentence(analysis: Analysis, matches: list[Match], kind: UnitKind, default_type: str) -> Sentence:
    units = split_units(analysis, kind)
    starting = {unit.start: number for number, unit in enumerate(units)}
    ending = {unit.end: number for number, unit in enumerate(units)}

    def bounds(first: int, stop: int) -> tuple[int, int]:
        return starting[analysis.starts[first]], ending[analysis.ends[stop - 1]]

    entities = []
    for match in sorted(matches, key=lambda match: match.first):
        first, last = bounds(match.first, match.stop)
        entities.append(Entity(tuple(range(first, last + 1)), match.entry.type or default_type))
    undecided = [bounds(first, stop) for first, stop in _possible_terms(analysis, matches)]
    return Sentence([unit.text for unit in units], entities, undecided)


def _possible_terms(analysis: Analysis, matches: list[Match]) -> Iterator[tuple[int, int]]:
    """Word ranges that the glossary may simply lack.

    The rest is what teaches "not a term": ranges that cut a word or a known term, that start or end
    with a function word, or that cross punctuation.
    """
    words = analysis.words
    cuts = {position for match in matches for position in range(match.first + 1, match.stop)}
    known = {(match.first, match.stop) for match in matches}
    for first, word in enumerate(words):
        if not may_start_term(word) or first in cuts:
            continue
        for stop in range(first + 1, min(first + LONGEST_CANDIDATE, len(words)) + 1):
            if not may_join_term(words[stop - 1]):
                break
            whole = stop not in cuts and not analysis.is_inside_word(first, stop)
            if whole and may_end_term(words[stop - 1]) and (first, stop) not in known:
                yield first, stop
