"""Which word pieces of two encoded texts stand for each other.

Two pieces are linked when each is likely given the other, as in "Word Alignment by Fine-tuning Embeddings
on Parallel Corpora". Taking away each text's mean, and trusting links that have company, cut the errors.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

_SHARPNESS = 20
_LEAST_CONFIDENCE = 0.25
# What a sure link adds to the similarity of the pieces up to `_REACH` away from it on both sides.
_COMPANY = 0.05
_REACH = 2
# The mean of a few pieces is mostly their meaning, so it is shrunk as if this many zeros were among them.
_MEAN_PRIOR = 3
# In a long pair, a piece is sought no further than about this from its place on the other side.
_BAND = 600


class Matches(NamedTuple):
    """For each piece of one text, its best partner in the other and how good that is."""

    partner: Indices
    confidence: Floats
    similarity: Floats
    # The same without the texts' means, and by how much that beats the average candidate.
    centred: Floats
    contrast: Floats
    # How many of the other text's pieces choose this one, in expectation.
    coverage: Floats


class PieceMatches(NamedTuple):
    source: Matches
    translation: Matches
    # Rows of (source piece, translation piece).
    links: Indices


def match_pieces(source: Floats, translation: Floats) -> PieceMatches:
    """Both texts must have pieces. The cost grows with their length, not with its square."""
    blocks = -(-max(len(source), len(translation)) // _BAND)
    if blocks <= 2:
        return _match_all(source, translation)
    sources, translations, links = [], [], []
    for block in range(blocks):
        rows, own_rows = _band(len(source), block, blocks)
        columns, own_columns = _band(len(translation), block, blocks)
        part = _match_all(source[rows], translation[columns])
        sources.append(_shifted(part.source, own_rows, columns.start))
        translations.append(_shifted(part.translation, own_columns, rows.start))
        own = (own_rows.start <= part.links[:, 0]) & (part.links[:, 0] < own_rows.stop)
        links.append(part.links[own] + (rows.start, columns.start))
    return PieceMatches(_joined(sources), _joined(translations), np.concatenate(links))


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, np.float32(1e-9))[..., None]  # type: ignore[no-any-return]


def _match_all(source: Floats, translation: Floats) -> PieceMatches:
    similarity = _cosines(source, translation)
    centred = _cosines(_centred(source), _centred(translation))
    first_guess = _softmax(centred, 0) * _softmax(centred, 1)
    scores = centred.copy()
    scores += _COMPANY * (_neighbourhood_sums(first_guess) - first_guess)
    of_column, of_row = _softmax(scores, 0), _softmax(scores, 1)
    confidence = of_column * of_row
    return PieceMatches(
        _best(confidence, similarity, centred, of_column),
        _best(confidence.T, similarity.T, centred.T, of_row.T),
        np.argwhere(confidence > _LEAST_CONFIDENCE),
    )


def _best(confidence: Floats, similarity: Floats, centred: Floats, chosen: Floats) -> Matches:
    partner = confidence.argmax(1)
    cells = np.arange(len(partner)), partner
    contrast = similarity[cells] - similarity.mean(1)
    return Matches(partner, confidence[cells], similarity[cells], centred[cells], contrast, chosen.sum(1))


def _cosines(rows: Floats, columns: Floats) -> Floats:
    # A matrix product would wake BLAS's own threads, which fight the encoder's and the other workers'.
    return np.vecdot(unit(rows)[:, None], unit(columns))  # type: ignore[no-any-return]


def _centred(states: Floats) -> Floats:
    return states - states.sum(0) / np.float32(len(states) + _MEAN_PRIOR)  # type: ignore[no-any-return]


def _softmax(scores: Floats, axis: int) -> Floats:
    weights = np.exp(_SHARPNESS * scores)
    return weights / weights.sum(axis, keepdims=True)  # type: ignore[no-any-return]


def _neighbourhood_sums(cells: Floats) -> Floats:
    for _ in range(2):
        sums = cells.copy()
        for step in range(1, _REACH + 1):
            sums[step:] += cells[:-step]
            sums[:-step] += cells[step:]
        cells = sums.T
    return cells


def _band(length: int, block: int, blocks: int) -> tuple[slice, slice]:
    """A block of pieces with its margins, and the block's own place within those."""
    start, end = length * block // blocks, length * (block + 1) // blocks
    first = max(0, start - _BAND)
    return slice(first, end + _BAND), slice(start - first, end - first)


def _shifted(matches: Matches, rows: slice, offset: int) -> Matches:
    return Matches(matches.partner[rows] + offset, *(values[rows] for values in matches[1:]))


def _joined(parts: list[Matches]) -> Matches:
    return Matches(*map(np.concatenate, zip(*parts, strict=True)))
