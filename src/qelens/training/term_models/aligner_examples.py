"""Examples for the entity aligner, made from known terms and a memory."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from qelens.errors import InputError
from qelens.files.aligned_terms import AlignedTerm
from qelens.graph.matcher import longest_first
from qelens.records import Languages, Span, Term
from qelens.text.analysis import analyser_for
from qelens.training.term_models.known_terms import matcher_for
from qelens.training.term_models.options import hold_out

# A longer pair costs more and teaches no more.
_LONGEST_TEXT = 300
_DEV_TERMS = 50


def locate_terms(
    pairs: Iterable[tuple[str, str]],
    terms: Sequence[Term],
    languages: Languages,
    per_term: int,
    seed: int = 1,
) -> list[AlignedTerm]:
    """Up to `per_term` pairs for each term in which it and a known translation of it occur just once."""
    matcher = matcher_for(terms, languages)
    source_analyser, target_analyser = map(analyser_for, languages)
    pool = [pair for pair in dict.fromkeys(pairs) if max(map(len, pair)) <= _LONGEST_TEXT]
    random.Random(seed).shuffle(pool)
    seen: Counter[str] = Counter()
    examples = []
    for source_text, target_text in pool:
        source = source_analyser.analyse(source_text)
        matches = matcher.source_terms(source)
        counts = Counter(match.entry.key for match in matches)
        wanted = [
            m for m in longest_first(matches) if counts[m.entry.key] == 1 and seen[m.entry.key] < per_term
        ]
        if not wanted:
            continue
        target = target_analyser.analyse(target_text)
        known = matcher.target_terms(target)
        for match in wanted:
            found = longest_first(other for other in known if match.entry.key in other.source_keys)
            if len(found) == 1:
                seen[match.entry.key] += 1
                term, rendering = (
                    source.span(match.first, match.stop),
                    target.span(found[0].first, found[0].stop),
                )
                examples.append(AlignedTerm(source_text, term, target_text, rendering))
    if not examples:
        raise InputError(
            f"None of the {len(terms):,} known terms is in the memory with its translation. "
            f"Check that both are {languages[0]} to {languages[1]}."
        )
    return examples


def with_negatives(examples: Sequence[AlignedTerm], seed: int = 1) -> list[AlignedTerm]:
    """Add examples whose answer is none, a fifth of the whole, unless there are some already."""
    positives = [(example, example.rendering) for example in examples if example.rendering]
    if len(positives) < len(examples):
        return list(examples)
    chooser = random.Random(seed)
    negatives = []
    for number, (example, rendering) in enumerate(chooser.sample(positives, len(positives) // 4)):
        unrelated = chooser.choice(examples).translation
        text = unrelated if number % 2 else _without(example.translation, rendering)
        if text.strip() and rendering.text.casefold()[:4] not in text.casefold():
            negatives.append(replace(example, translation=text, rendering=None))
    return [*examples, *negatives]


def split_by_term(
    examples: Sequence[AlignedTerm], seed: int = 1
) -> tuple[list[AlignedTerm], list[AlignedTerm]]:
    """Training and dev examples that share no term, or the dev score would measure memory."""
    _, held_out = hold_out(sorted({example.term.text.casefold() for example in examples}), seed, _DEV_TERMS)
    dev = [example for example in examples if example.term.text.casefold() in held_out]
    return [example for example in examples if example.term.text.casefold() not in held_out], dev


def _without(text: str, span: Span) -> str:
    return text[: span.start] + text[span.end :].removeprefix(" ")
