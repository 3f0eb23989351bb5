"""What the estimator sees of a pair: one row for each word piece, the source's first."""

from collections.abc import Sequence
from typing import Final, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from qelens.alignment.encoder_links import EncodedText, EncoderLinks
from qelens.alignment.piece_matches import Floats, Indices, Matches
from qelens.estimator.network import EstimatorInput
from qelens.records import Finding, Span

Float = TypeVar("Float", np.float16, np.float32)

FEATURE_COUNT = 29
# The rules whose alarms it was shown in training.
RULES_SHOWN = ("number", "placeholder", "untranslated", "repetition")
# The groups of `train features` that take seconds to learn. The encoder stands in for the neural ones.
CORPUS_GROUPS: Final = ("baseline", "ratios", "edits")

_RULE_GROUPS = (("number", "placeholder"), ("untranslated",), ("repetition",))
_NEIGHBOURS = np.array([-1, 1, -2, 2])
# Training saw few longer texts, so past this nothing grows with the length.
_LONGEST = 120


def estimator_input(links: EncoderLinks, findings: Sequence[Finding]) -> EstimatorInput | None:
    """None if a side has nothing to read. `findings` are those of `RULES_SHOWN`."""
    if links.matches is None:
        return None
    source, translation = links.source, links.translation
    forward, backward, _ = links.matches
    length = len(forward.partner)
    alarms = [[f for f in findings if f.is_alarm and f.kind in kinds] for kinds in _RULE_GROUPS]
    sides = [
        _side(source, translation, forward, backward, [[f.source for f in group] for group in alarms]),
        _side(translation, source, backward, forward, [[f.translation for f in group] for group in alarms]),
    ]
    is_translation = np.arange(length + len(backward.partner)) >= length
    return EstimatorInput(
        states=np.concatenate([source.encoding.states, translation.encoding.states]),
        features=np.column_stack([is_translation, np.concatenate(sides)]).astype(np.float32),
        related=np.concatenate([_related(forward.partner, 0, length), _related(backward.partner, length, 0)]),
    )


def with_corpus_features(features: NDArray[Float], values: NDArray[np.floating]) -> NDArray[Float]:
    """Every piece gets the features of its pair, with their long tails drawn in."""
    return np.hstack([features, np.tile(np.arcsinh(values), (len(features), 1))], dtype=features.dtype)


def _side(
    own: EncodedText,
    other: EncodedText,
    matches: Matches,
    returns: Matches,
    alarms: list[list[Span | None]],
) -> Floats:
    ids, partner = own.encoding.ids, matches.partner
    length, other_length = len(ids), len(other.encoding.ids)
    places = np.arange(length)
    steps = np.diff(partner, prepend=-1)
    columns = [
        # How well the piece is matched, and how well its whole word and its whole text are.
        4 * (matches.similarity - 0.6),
        4 * (matches.centred - 0.4),
        6 * (matches.contrast - 0.3),
        2 * matches.confidence - 1,
        np.log(matches.coverage + 0.1),
        returns.partner[partner] == places,
        2 * _of_words(own, own.word_means(matches.confidence)) - 1,
        np.full(length, 8 * (matches.similarity.mean() - 0.6)),
        # Word order.
        4 * np.abs((places + 0.5) / length - (partner + 0.5) / other_length),
        np.log1p(np.minimum(np.abs(steps - 1), 20)),
        steps == 0,
        steps < 0,
        # Copies and repeats.
        other.encoding.ids[partner] == ids,
        *_repeats(ids),
        *_word_traits(own),
        *(_covered(own, spans) for spans in alarms),
        np.full(length, np.log(min(length, _LONGEST) / 20)),
        np.full(length, np.clip(2 * np.log(length / other_length), -3, 3)),
    ]
    return np.array(columns, np.float32).T


def _repeats(ids: Indices) -> list[ArrayLike]:
    """Whether each piece came just before, and whether it and the one before it came together lately."""
    earlier = np.lib.stride_tricks.sliding_window_view(np.concatenate([np.full(12, -1), ids[:-1]]), 12)
    same = earlier == ids[:, None]
    twice = np.concatenate([[False], (same[1:] & same[:-1]).any(1)])
    return [same[:, -1], same[:, -4:].sum(1) / 2, twice]


def _word_traits(text: EncodedText) -> list[ArrayLike]:
    traits = [
        (
            word.role == "content",
            word.role == "number",
            word.role == "punctuation",
            word.text[0].isupper(),
            word.role == "content" and word.lemma is None,
        )
        for word in text.analysis.words
    ]
    of_pieces = _of_words(text, np.array(traits, np.float32).reshape(-1, 5))
    continues_word = np.diff(text.first_word, prepend=-1) == 0
    # The vocabulary is in order of frequency.
    rarity = np.log(np.maximum(text.encoding.ids - 14_000, 500) / 20_000) / 2
    return [*of_pieces.T, continues_word, rarity]


def _of_words(text: EncodedText, values: Floats) -> Floats:
    """Each piece gets the value of its word, or 0 if it is in none."""
    padded = np.concatenate([values, np.zeros((1, *values.shape[1:]), np.float32)])
    return padded[np.where(text.first_word < text.stop_word, text.first_word, -1)]


def _covered(text: EncodedText, spans: list[Span | None]) -> Floats:
    covered = np.zeros(len(text.encoding.ids), np.float32)
    for span in filter(None, spans):
        covered[text.pieces_in(span.start, span.end)] = 1
    return covered


def _related(partner: Indices, own_start: int, other_start: int) -> Indices:
    neighbours = np.clip(np.arange(len(partner))[:, None] + _NEIGHBOURS, 0, len(partner) - 1)
    return np.column_stack([partner + other_start, neighbours + own_start])
