"""Aligning a shard of a memory, and projecting its candidate terms through the links."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from qelens.alignment.fast_align import FastAlign, Sentences
from qelens.alignment.symmetrise import Links
from qelens.mining.chunks import Chunk, Side
from qelens.mining.selection import term_occurrences
from qelens.mining.tallies import Array, Tally, combine, mix
from qelens.text.candidates import LONGEST_CANDIDATE

_BEST_EXAMPLE_LENGTH = 10
_CONTEXT_WORDS = 3
_NOWHERE = 2**30


def align_shard(chunks: Sequence[Chunk], threads: int) -> list[Links]:
    """Train one aligner on all the chunks, and give each its own links."""
    sources, targets = [chunk.source for chunk in chunks], [chunk.target for chunk in chunks]
    links = FastAlign(_sentences(sources), _sentences(targets), threads=threads).links()
    source_starts, target_starts = (
        np.cumsum([0, *(len(side.words) for side in sides)]) for sides in (sources, targets)
    )
    bounds = np.searchsorted(links.sources, source_starts)
    return [
        Links(
            links.sources[first:stop] - source_starts[index],
            links.targets[first:stop] - target_starts[index],
            links.mutual[first:stop],
        )
        for index, (first, stop) in enumerate(pairwise(bounds))
    ]


def count_projections(terms: Tally, chunk: Chunk, links: Links) -> Tally:
    chosen = term_occurrences(terms, chunk.source)
    first, length = chunk.source.phrases.first[chosen], chunk.source.phrases.length[chosen]
    return tally_projections(chunk, chosen, *project(chunk, links, first, first + length))


def tally_projections(chunk: Chunk, chosen: Array, target_first: Array, target_stop: Array) -> Tally:
    """How often each term is translated by each phrase, in each spelling, with an example."""
    source, target, phrases = chunk.source, chunk.target, chunk.source.phrases
    first, stop = phrases.first[chosen], phrases.first[chosen] + phrases.length[chosen]
    fits = np.flatnonzero((target_stop > target_first) & (target_stop - target_first <= LONGEST_CANDIDATE))
    numbers = target.phrase_table()[target_first[fits], target_stop[fits] - target_first[fits] - 1]
    fits, numbers = fits[numbers >= 0], numbers[numbers >= 0]
    pairs = phrases.pair[chosen[fits]]
    tally = {
        "source": phrases.hashes[phrases.number[chosen[fits]]],
        "target": target.phrases.hashes[numbers],
        "count": np.ones(len(fits), np.int32),
        "held_out": chunk.held_out[pairs],
        "contexts": _context_bits(source, first[fits], stop[fits], pairs),
        "chunk": np.full(len(fits), chunk.number, np.int32),
        "cost": np.minimum(abs(np.diff(source.offsets)[pairs] - _BEST_EXAMPLE_LENGTH), 255).astype(np.uint8),
    }
    whole_words = _span_sums(~source.column("glued"), first[fits], stop[fits])
    tally["words"] = whole_words.astype(np.int8)
    tally["key"] = mix(tally["source"], tally["target"])
    for name, side, side_first, side_stop in (
        ("source", source, first, stop),
        ("target", target, target_first, target_stop),
    ):
        side_first, side_stop = side_first[fits], side_stop[fits]
        glued = np.append(side.column("glued"), False)
        oddness = _span_sums(side.column("oddness"), side_first, side_stop) + 6 * (
            glued[side_first] | glued[side_stop]
        )
        tally[f"{name}_first"] = side_first.astype(np.int32)
        tally[f"{name}_length"] = (side_stop - side_first).astype(np.int8)
        tally[f"{name}_oddness"] = oddness.astype(np.int8)
        tally["key"] = mix(tally["key"], _span_sums(side.column("spelling"), side_first, side_stop) + oddness)
    return combine(tally)


def project(chunk: Chunk, links: Links, first: Array, stop: Array) -> tuple[Array, Array]:
    """The target tokens that each source span is linked to; an empty range where the links disagree."""
    source, target = chunk.source, chunk.target
    # A particle or an article belongs to a translation only if both directions say so.
    content = source.column("content")[links.sources] & target.column("content")[links.targets]
    usable = np.where(
        links.mutual,
        target.column("bounds_translation")[links.targets],
        source.column("bounds_translation")[links.sources] & target.column("content")[links.targets],
    )
    lowest, highest = np.full(len(source.words), _NOWHERE), np.full(len(source.words), -1)
    np.minimum.at(lowest, links.sources[usable], links.targets[usable])
    np.maximum.at(highest, links.sources[usable], links.targets[usable])
    owners = np.full(len(target.words) + 1, -1)
    owners[links.targets[links.mutual & content]] = links.sources[links.mutual & content]

    target_first, target_last = lowest[first], highest[first]
    for step in range(1, LONGEST_CANDIDATE):
        token = np.minimum(first + step, stop - 1)
        target_first, target_last = (
            np.minimum(target_first, lowest[token]),
            np.maximum(target_last, highest[token]),
        )
    whole_word = np.cumsum(~source.column("glued"))
    is_linked = np.bincount(whole_word, highest >= 0)[whole_word] > 0
    sound = is_linked[first] & is_linked[stop - 1]
    for step in range(LONGEST_CANDIDATE):
        owner = owners[np.minimum(target_first + step, target_last)]
        sound &= (owner < 0) | ((owner >= first) & (owner < stop))
    return target_first, np.where(sound, target_last + 1, target_first)


def _context_bits(side: Side, first: Array, stop: Array, pairs: Array) -> Array:
    """One of 64 bits, chosen by the words around each span: boilerplate keeps setting the same one."""
    first = np.maximum(first - _CONTEXT_WORDS, side.offsets[pairs])
    stop = np.minimum(stop + _CONTEXT_WORDS, side.offsets[pairs + 1])
    surroundings = _span_sums(side.column("hash") >> np.uint64(32), first, stop)
    return np.asarray(np.uint64(1) << (surroundings % 64).astype(np.uint64))


def _span_sums(values: Array, first: Array, stop: Array) -> Array:
    sums = np.concatenate([[0], np.cumsum(values, dtype=np.int64)])
    return np.asarray(sums[stop] - sums[first])


def _sentences(sides: Sequence[Side]) -> Sentences:
    """Words are aligned by key, so inflections share their counts."""
    hashes = np.unique(np.concatenate([side.vocabulary["hash"] for side in sides]))
    words = [np.searchsorted(hashes, side.vocabulary["hash"]).astype(np.int32)[side.words] for side in sides]
    lengths = np.concatenate([[0], *(np.diff(side.offsets) for side in sides)])
    return Sentences(np.concatenate(words), np.cumsum(lengths, dtype=np.int64))
