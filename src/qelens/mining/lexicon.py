"""Word-by-word evidence: every translation that the aligner found for a word, however rare."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from qelens.alignment.symmetrise import Links
from qelens.graph.rows import LexiconWord, Side
from qelens.mining.chunks import Chunk
from qelens.mining.tallies import Array, Tally, combine, mix, positions_in, ranks_within, select

_MOST_PARTNERS = 24
# A link that is this rare for both its words is the aligner's noise.
_WEAKEST_LINK = 0.004


class WordCounts(NamedTuple):
    source: Tally
    target: Tally
    links: Tally


def count_words(chunk: Chunk, links: Links) -> WordCounts:
    words, hashes, content, held_out = [], [], [], []
    for side in (chunk.source, chunk.target):
        hashes.append(side.column("hash"))
        content.append(side.column("content"))
        held_out.append(np.repeat(chunk.held_out, np.diff(side.offsets)))
        size = len(side.vocabulary)
        tally = {
            "key": side.vocabulary["hash"],
            "count": np.bincount(side.words, minlength=size),
            "held_out": np.bincount(side.words[held_out[-1]], minlength=size),
        }
        words.append(combine(select(tally, side.vocabulary["content"])))
    kept = content[0][links.sources] & content[1][links.targets]
    sources, targets = links.sources[kept], links.targets[kept]
    link_counts = {
        "key": mix(hashes[0][sources], hashes[1][targets]),
        "source": hashes[0][sources],
        "target": hashes[1][targets],
        "count": np.ones(len(sources), np.int32),
        "held_out": held_out[0][sources],
    }
    return WordCounts(words[0], words[1], combine(link_counts))


def lexicon_words(
    counts: WordCounts, keys: Mapping[int, str], *, trial: bool
) -> Iterator[tuple[Side, str, LexiconWord]]:
    """For a trial: just the words of the held-out pairs, as the other pairs have them."""

    def totals(tally: Tally) -> Array:
        return np.asarray(tally["count"] - tally["held_out"] if trial else tally["count"])

    links = totals(counts.links)
    source_of = positions_in(counts.source["key"], counts.links["source"])
    target_of = positions_in(counts.target["key"], counts.links["target"])
    source_totals, target_totals = totals(counts.source), totals(counts.target)
    strengths = links / (np.minimum(source_totals[source_of], target_totals[target_of]) + 1)
    strong = np.flatnonzero(strengths >= _WEAKEST_LINK)
    sides: list[tuple[Side, Tally, Array, Array, Array]] = [
        ("source", counts.source, source_totals, source_of, counts.links["target"]),
        ("target", counts.target, target_totals, target_of, counts.links["source"]),
    ]
    for side, tally, total, word_of, partner_hashes in sides:
        is_wanted = (total > 0) & (tally["held_out"] > 0) if trial else total > 0
        # A link seen once would be unknown if its own pair were left out, so it explains nothing yet.
        regular = strong[links[strong] > 1]
        linked = np.minimum(np.bincount(word_of[regular], links[regular], len(total)), total)
        unlinked = np.maximum((total - linked + 1) / (total + 1), 1e-5).round(5).tolist()
        kept = strong[is_wanted[word_of[strong]]]
        kept = kept[np.lexsort((-links[kept], word_of[kept]))]
        kept = kept[ranks_within(word_of[kept]) < _MOST_PARTNERS]
        partners = list(
            zip(
                [keys[value] for value in partner_hashes[kept].tolist()],
                np.minimum(strengths[kept], 1).round(3).tolist(),
                strict=True,
            )
        )
        bounds = np.searchsorted(word_of[kept], np.arange(len(total) + 1)).tolist()
        hashes, uses = tally["key"].tolist(), total.tolist()
        for index in np.flatnonzero(is_wanted).tolist():
            word = LexiconWord(
                uses[index], unlinked[index], dict(partners[bounds[index] : bounds[index + 1]])
            )
            yield side, keys[hashes[index]], word
