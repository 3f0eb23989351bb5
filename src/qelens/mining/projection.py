"""Aligning a shard of a memory, and projecting its candidate terms through the links."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np

from qelens.alignment.fast_align import FastAlign, Sentences
from qelens.alignment.symmetrise import Links
from qelens.mining.chunks import Chunk, Side
from qelens.mining.projection_loops import REACH, Targets, Uses, choose_translations
from qelens.mining.selection import are_fragments, term_occurrences
from qelens.mining.tallies import Array, Tally, combine, group_starts, mix, positions_in, stable_order
from qelens.text.candidates import LONGEST_PHRASE

_BEST_EXAMPLE_LENGTH = 10
_CONTEXT_WORDS = 3
_ONE_WAY_LINK = 0.5
_PARTS_FOR_A_THREAD = 16


def align_shard(chunks: Sequence[Chunk], threads: int) -> list[Links]:
    """Train one aligner on all the chunks, and give each its own links."""
    sources, targets = [chunk.source for chunk in chunks], [chunk.target for chunk in chunks]
    links = FastAlign(_sentences(sources), _sentences(targets), threads=threads).links()
    source_starts, target_starts = _token_starts(chunks)
    bounds = np.searchsorted(links.sources, source_starts)
    return [
        Links(
            links.sources[first:stop] - source_starts[index],
            links.targets[first:stop] - target_starts[index],
            links.mutual[first:stop],
        )
        for index, (first, stop) in enumerate(pairwise(bounds))
    ]


def project_shard(terms: Tally, chunks: Sequence[Chunk], links: Sequence[Links], threads: int) -> list[Tally]:
    """Each chunk's tally of its terms' translations, which are chosen from the whole shard."""
    source_starts, target_starts = _token_starts(chunks)
    with ThreadPoolExecutor(threads) as pool:
        targets = pool.submit(_targets, chunks, links, source_starts, target_starts)
        found = list(pool.map(partial(term_occurrences, terms), [chunk.source for chunk in chunks]))
        columns = pool.map(partial(_use_columns, terms), chunks, found, source_starts, target_starts)
        numbers, *rest = map(np.concatenate, zip(*columns, strict=True))
        order = stable_order(numbers)
        term_starts = np.append(group_starts(numbers[order]), len(order))
        source, translation, words, diagonal = (column.take(order, axis=0) for column in rest)
        uses = Uses(term_starts, source, _windows(source, translation, diagonal, targets.result()), words)
        chosen, linked = np.zeros((len(order), 2), np.int32), np.zeros(len(order), np.float32)
        is_alone = np.diff(term_starts) == 1
        for group, fewest in (np.flatnonzero(~is_alone), 2), (np.flatnonzero(is_alone), 1):
            if len(group):
                among = _with_phrases_in(fewest, targets.result())
                choose = partial(choose_translations, uses=uses, targets=among, chosen=chosen, linked=linked)
                list(pool.map(choose, _in_parts(group, uses, _PARTS_FOR_A_THREAD * threads)))
        rows = np.split(stable_order(order), np.cumsum([len(occurrences) for occurrences in found])[:-1])
        spans = [chosen[own] - start for own, start in zip(rows, target_starts, strict=False)]
        return list(
            pool.map(partial(tally_projections, terms), chunks, found, spans, [linked[own] for own in rows])
        )


def _in_parts(terms: Array, uses: Uses, parts: int) -> list[Array]:
    """With about as many uses each. In the memory's order, terms read what the processor has just read."""
    terms = terms[np.argsort(uses.source[uses.term_starts[terms], 0])]
    work = np.cumsum(np.diff(uses.term_starts)[terms])
    return np.split(terms, np.searchsorted(work, np.linspace(0, work[-1], parts + 1)[1:-1]))


def _with_phrases_in(fewest_pairs: int, targets: Targets) -> Targets:
    """Most phrases are in one pair alone, so they cannot be the translation of a term with several uses."""
    is_common = targets.phrase_pairs >= fewest_pairs
    kept = is_common[targets.phrase_numbers]
    return targets._replace(
        phrase_starts=np.append(np.int32(0), np.cumsum(kept, dtype=np.int32))[targets.phrase_starts],
        phrase_lengths=targets.phrase_lengths[kept],
        phrase_numbers=(np.cumsum(is_common, dtype=np.int32) - 1)[targets.phrase_numbers[kept]],
        phrase_pairs=targets.phrase_pairs[is_common],
    )


def _token_starts(chunks: Sequence[Chunk]) -> Array:
    """The number that each chunk's first source and target token have in the shard."""
    sizes = [(len(chunk.source.words), len(chunk.target.words)) for chunk in chunks]
    return np.cumsum([(0, 0), *sizes], axis=0).T


def _use_columns(
    terms: Tally, chunk: Chunk, found: Array, source_start: int, target_start: int
) -> tuple[Array, ...]:
    source, target, phrases = chunk.source, chunk.target, chunk.source.phrases
    first, pair = phrases.first[found], phrases.pair[found]
    stop = first + phrases.length[found]
    heights, widths = np.diff(source.offsets)[pair], np.diff(target.offsets)[pair]
    translation = np.column_stack([target.offsets[pair], target.offsets[pair + 1]]) + target_start
    words = np.maximum(_span_sums(source.column("content") & ~source.column("glued"), first, stop), 1)
    diagonal = translation[:, 0] + (first - source.offsets[pair]) * widths // heights
    columns = np.column_stack([first, stop]) + source_start, translation, words, diagonal
    numbers = positions_in(terms["key"], phrases.hashes)[phrases.number[found]]
    return numbers, *(column.astype(np.int32) for column in columns)


def _windows(source: Array, translation: Array, diagonal: Array, targets: Targets) -> Array:
    """The tokens to search: around a use's middle link or, if it has none, where the diagonal crosses."""
    first_link, stop_link = targets.link_starts[source].T
    is_linked = stop_link > first_link
    middle = diagonal.copy()
    middle[is_linked] = targets.link_targets[(first_link + stop_link)[is_linked] // 2]
    return np.column_stack(
        [np.maximum(translation[:, 0], middle - REACH), np.minimum(translation[:, 1], middle + REACH)]
    )


def _targets(
    chunks: Sequence[Chunk], links: Sequence[Links], source_starts: Array, target_starts: Array
) -> Targets:
    def joined(columns: Iterable[Array], starts: Array | None = None) -> Array:
        shifted = columns if starts is None else map(np.add, columns, starts.astype(np.int32))
        return np.concatenate(list(shifted))

    def counted_before(tokens: Array, size: int) -> Array:
        return np.append(0, np.cumsum(np.bincount(tokens, minlength=size))).astype(np.int32)

    sides = [chunk.target for chunk in chunks]
    sources, ends = (
        joined((own.sources for own in links), source_starts),
        joined((own.targets for own in links), target_starts),
    )
    content = joined(side.column("content") for side in sides)
    mutual = joined(own.mutual for own in links)
    # A particle or an article counts only if both directions say so.
    usable = (
        np.where(
            mutual,
            joined(side.column("bounds_translation") for side in sides)[ends],
            content[ends],
        )
        & joined(chunk.source.column("bounds_translation") for chunk in chunks)[sources]
    )
    weights = np.where(mutual[usable], 1, _ONE_WAY_LINK).astype(np.float32)
    _, distinct = np.unique(joined(side.phrases.hashes for side in sides), return_inverse=True)
    phrase_starts = np.cumsum([0, *(len(side.phrases.hashes) for side in sides)])
    numbers = distinct[joined((side.phrases.number for side in sides), phrase_starts)].astype(np.int32)
    return Targets(
        link_starts=counted_before(sources[usable], source_starts[-1]),
        link_targets=ends[usable].astype(np.int32),
        link_weights=weights,
        weights=np.bincount(ends[usable], weights, len(content)).astype(np.float32),
        content_before=counted_before(np.flatnonzero(content), len(content)),
        bonds=np.append(joined(side.bonds[:-1] for side in sides), 0),
        nominal=joined(side.column("nominal") for side in sides),
        phrase_starts=counted_before(
            joined((side.phrases.first for side in sides), target_starts), len(content)
        ),
        phrase_lengths=joined(side.phrases.length for side in sides),
        phrase_numbers=numbers,
        phrase_pairs=np.bincount(numbers[joined(side.phrases.is_new for side in sides)]).astype(np.int32),
    )


def tally_projections(terms: Tally, chunk: Chunk, chosen: Array, spans: Array, linked: Array) -> Tally:
    """How often each term is translated by each phrase, in each spelling, with an example.

    `spans` are each chosen occurrence's first and stop target token, and `linked` its share of links in them.
    """
    source, target, phrases = chunk.source, chunk.target, chunk.source.phrases
    defining, other_forms = _other_forms(target, spans)
    spans = np.vstack([spans, other_forms])
    lengths = spans[:, 1] - spans[:, 0]
    fits = np.flatnonzero((lengths > 0) & (lengths <= LONGEST_PHRASE))
    numbers = target.phrase_table()[spans[fits, 0], lengths[fits] - 1]
    fits, numbers = fits[numbers >= 0], numbers[numbers >= 0]
    rows = np.append(np.arange(len(chosen)), defining)[fits]
    uses = chosen[rows]
    first, stop = phrases.first[uses], phrases.first[uses] + phrases.length[uses]
    pair_lengths = np.diff(source.offsets)[phrases.pair[uses]]
    tally = {
        "source": phrases.hashes[phrases.number[uses]],
        "target": target.phrases.hashes[numbers],
        "count": np.ones(len(fits), np.int32),
        "linked": (100 * linked[rows]).astype(np.int32),
        "defined": fits >= len(chosen),
        "fragments": are_fragments(terms, source, chosen)[rows],
        "nouns": np.zeros(len(fits), np.int32),
        "names": np.zeros(len(fits), bool),
        "words": _span_sums(~source.column("glued"), first, stop).astype(np.int8),
        "contexts": _context_bits(source, first, stop, phrases.pair[uses]),
        "chunk": np.full(len(fits), chunk.number, np.int32),
        "cost": np.minimum(abs(pair_lengths - _BEST_EXAMPLE_LENGTH), 255).astype(np.uint8),
    }
    tally["key"] = mix(tally["source"], tally["target"])
    _describe_spans(tally, "source", source, first, stop)
    _describe_spans(tally, "target", target, *spans[fits].T)
    return combine(tally)


def _describe_spans(tally: Tally, name: str, side: Side, first: Array, stop: Array) -> None:
    """Add one side's part to each row: where it is, how it is spelt, and what kind of phrase it is."""
    glued = np.append(side.column("glued"), False)
    has_capital = _span_sums(side.column("capital"), first, stop) > 0
    oddness = (
        _span_sums(side.column("oddness"), first, stop) + 2 * has_capital + 6 * (glued[first] | glued[stop])
    )
    tally[f"{name}_first"] = first.astype(np.int32)
    tally[f"{name}_length"] = (stop - first).astype(np.int8)
    tally[f"{name}_oddness"] = oddness.astype(np.int8)
    tally[f"{name}_cuts"] = side.bonds[first] + side.bonds[stop]
    tally["key"] = mix(tally["key"], _span_sums(side.column("spelling"), first, stop) + oddness)
    # A phrase with a verb in it is no noun phrase, whatever it ends with.
    tally["nouns"] += np.where(_span_sums(side.nouns == -100, first, stop), -100, side.nouns[stop - 1])
    tally["names"] |= side.names[first] & side.names[stop - 1]


def _other_forms(target: Side, spans: Array) -> tuple[Array, Array]:
    """The spans that are one half of a `Long Form (LF)`, and the other half of each."""
    first, short = target.definitions.T.astype(np.int64)
    halves = np.column_stack([first, short - 1, short, short + 1]).reshape(-1, 2)
    order = np.argsort(packed := halves[:, 0] << 32 | halves[:, 1])
    found = positions_in(packed[order], spans[:, 0].astype(np.int64) << 32 | spans[:, 1])
    rows = np.flatnonzero(found >= 0)
    return rows, halves[order[found[rows]] ^ 1]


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
