"""From projected counts to the translations worth keeping."""

import re

import numpy as np

from qelens.mining.chunks import Side
from qelens.mining.projection_loops import MOST_TRANSLATIONS
from qelens.mining.tallies import Array, Tally, combine, group_starts, mix, positions_in, ranks_within, select
from qelens.text.candidates import LONGEST_PHRASE

FEWEST_USES = 2
# Below this share of a term's uses, even its commonest translation is more likely the aligner's guess.
_LEAST_SHARE_OF_BEST = 0.25
_LEAST_SHARE_OF_OTHERS = 0.01
# A phrase that nearly always comes inside the same longer one is a fragment of it.
_FRAGMENT_SHARE = 0.9
_LARGE_MEMORY = 5000
# The share of a term's word links that must end in its best translation, and in any other.
_LEAST_LINKED_BEST, _LEAST_LINKED_OTHERS = 0.3, 0.55
_CLEARLY_LINKED = 0.7
# In words beyond the best length for an example.
_LONG_EXAMPLE = 9
_LEAST_NOUN = -0.6
_LINKED_MARGIN = 0.1
_OWNING_SHARE = 0.8
_RIVALS_COMPARED = 5
# Such as YYYY-MM-DD.
_PATTERN = re.compile(r"(?:(\w)\1++\W?)++")


def frequent_terms(candidates: Tally, seeds: Array, *, trusted_links: bool) -> Tally:
    is_seed = np.isin(candidates["key"], seeds)
    fewest_uses = 1 if trusted_links else FEWEST_USES
    return select(candidates | {"is_seed": is_seed}, (candidates["count"] >= fewest_uses) | is_seed)


def term_occurrences(terms: Tally, source: Side) -> Array:
    """Positions in `source.phrases` of the first use of each term in each pair."""
    phrases = source.phrases
    is_term = positions_in(terms["key"], phrases.hashes)[phrases.number] >= 0
    return np.flatnonzero(is_term & phrases.is_candidate & phrases.is_new)


def are_fragments(terms: Tally, source: Side, chosen: Array) -> Array:
    """Whether each occurrence stands inside a longer phrase that has nearly all the uses of its own."""
    phrases = source.phrases
    first, length = phrases.first[chosen], phrases.length[chosen]
    counts = terms["count"][positions_in(terms["key"], phrases.hashes)[phrases.number[chosen]]]
    is_fragment = np.zeros(len(chosen), bool)
    for anchor in (first, first + length - 1):
        sharing_an_end = np.zeros((LONGEST_PHRASE + 1, len(source.words)), np.int32)
        sharing_an_end[length - 1, anchor] = counts
        for size in reversed(range(1, LONGEST_PHRASE)):
            np.maximum(sharing_an_end[size], sharing_an_end[size + 1], out=sharing_an_end[size])
        is_fragment |= sharing_an_end[length, anchor] >= _FRAGMENT_SHARE * counts
    words_before = np.cumsum(~source.column("glued"))
    is_one_word = (words_before[first] == words_before[first + length - 1]) & (
        source.ends[first + length - 1] - source.starts[first] > 1
    )
    return np.asarray(is_fragment & ~is_one_word)


def rank_translations(terms: Tally, projections: Tally, memory_size: int, *, trusted_links: bool) -> Tally:
    """Each term's most frequent translations, best first, each side in its plainest common spelling.

    `trusted_links` do not rest on counts, so one use is enough to translate a single word.
    """
    pairs = mix(projections["source"], projections["target"])
    edges = combine(projections | {"key": pairs}, _unfitness(projections, "target"))
    term_of = positions_in(terms["key"], edges["source"])
    edges |= {"uses": terms["count"][term_of], "is_seed": terms["is_seed"][term_of]}
    is_rare_word = trusted_links & (edges["words"] == 1) & (edges["uses"] <= FEWEST_USES)
    edges["needs_no_count"] = edges["is_seed"] | is_rare_word
    is_repeated = edges["count"] >= np.maximum(FEWEST_USES, _LEAST_SHARE_OF_OTHERS * edges["uses"])
    edges = select(edges, is_repeated | edges["needs_no_count"] | (edges["defined"] > 0))
    edges = select(edges, np.lexsort((edges["target_length"], -edges["count"], edges["source"])))

    ranks = ranks_within(edges["source"])
    best = np.arange(len(ranks)) - ranks
    count, words = edges["count"], edges["words"]
    edges |= {
        "linked": edges["linked"] / count / 100,
        "noun": np.clip(edges["nouns"] / count / 100, -1, 1),
        "name": edges["names"] / count,
        "fragment": edges["fragments"] / count,
        # Words meet by chance, the more so in a large memory, and a long phrase is seldom a term.
        "fewest_uses": FEWEST_USES + (words > 1) * (memory_size >= _LARGE_MEMORY) + (words > 3),
    }
    is_common = count >= np.maximum(edges["fewest_uses"], _LEAST_SHARE_OF_BEST * edges["uses"])
    is_linked = edges["linked"] >= np.where(ranks > 0, _LEAST_LINKED_OTHERS, _LEAST_LINKED_BEST)
    # A phrase that recurs only inside a longer one is a term if either language shows where it ends.
    is_cut = np.minimum(edges["source_cuts"], edges["target_cuts"]) >= count / 2
    is_fragment = (edges["fragment"] >= 0.5) & is_cut
    is_clause = (words > 2) & (edges["noun"] < _LEAST_NOUN)
    # Where one long or recurring sentence is all there is, any of its words could be the translation.
    is_boilerplate = (np.bitwise_count(edges["contexts"]) == 1) & (
        (edges["cost"] > _LONG_EXAMPLE) | (count > FEWEST_USES)
    )
    is_clear = (
        (words > 1) & (words <= 5) & (edges["linked"] >= _CLEARLY_LINKED) & (edges["noun"] > 0) & ~is_cut
    )
    is_sound = (is_linked & (is_clear | ~is_boilerplate)) | ((ranks > 0) & (edges["defined"] > 0))
    is_term = (is_common & is_sound & ~is_fragment & ~is_clause)[best]
    edges = select(edges, (ranks < MOST_TRANSLATIONS) & (edges["needs_no_count"] | (is_term & is_sound)))

    spellings = combine(projections | {"key": projections["source"]}, _unfitness(projections, "source"))
    spelling_of = positions_in(spellings["key"], edges["source"])
    return edges | {
        f"spelt_{name}": spellings[name][spelling_of] for name in ("chunk", "source_first", "source_length")
    }


def true_alternatives(edges: Tally, meetings: Array, unrivalled: Array) -> Tally:
    """Drop the lesser translations that are only a part or a neighbour of a better one."""
    is_best = np.zeros(len(meetings), bool)
    is_best[group_starts(edges["source"])] = True
    # A real alternative turns up where the better ones do not.
    return select(edges, is_best | (edges["defined"] > 0) | (unrivalled >= 0.5 * meetings))


def without_junk(edges: Tally) -> Tally:
    """Judged on the spelt-out edges. A term goes with its best translation."""
    texts = zip(edges["source_text"], edges["target_text"], strict=True)
    # An identifier, a pattern or a lower-case word that is only ever copied is code or a quotation.
    is_junk = np.array(
        [
            source == target and (source.islower() or "_" in source or _PATTERN.fullmatch(source) is not None)
            for source, target in texts
        ],
        bool,
    )
    is_junk |= _is_borrowed(edges)
    is_junk |= is_junk[np.arange(len(is_junk)) - ranks_within(edges["source"])]
    return select(edges, ~is_junk | edges["is_seed"])


def _is_borrowed(edges: Tally) -> Array:
    """Of two sources with one translation, one inside the other, only one is what it translates.

    That is the longer if it is nearly always there, and is better bounded or has no word linked elsewhere.
    """
    order = np.lexsort((-edges["count"], edges["target"]))
    ranks = ranks_within(edges["target"][order])
    keys, counts, words, linked = (
        edges[name].tolist() for name in ("source_key", "count", "words", "linked")
    )
    cuts = (edges["source_cuts"] / edges["count"]).tolist()
    is_borrowed = np.zeros(len(order), bool)
    for distance in range(1, _RIVALS_COMPARED + 1):
        rows = np.flatnonzero(ranks >= distance)
        for rival, edge in zip(
            order[rows - ranks[rows] + distance - 1].tolist(), order[rows].tolist(), strict=True
        ):
            inner, outer = sorted((rival, edge), key=words.__getitem__)
            if words[inner] < words[outer] and f" {keys[inner]} " in f" {keys[outer]} ":
                says_more = linked[outer] < linked[inner] - _LINKED_MARGIN
                if counts[outer] >= _OWNING_SHARE * counts[inner] and (
                    cuts[outer] < cuts[inner] or not says_more
                ):
                    is_borrowed[inner] = True
                elif says_more or words[outer] > words[inner] + 1:
                    is_borrowed[outer] = True
    return is_borrowed


def _unfitness(projections: Tally, side: str) -> Array:
    """Each point of oddness halves the weight of a spelling's count."""
    return np.asarray(16 * (32 + projections[f"{side}_oddness"] - np.log2(projections["count"])))
