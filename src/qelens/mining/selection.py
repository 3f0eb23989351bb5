"""From projected counts to the translations worth keeping."""

import numpy as np

from qelens.mining.tallies import Array, Tally, combine, group_starts, mix, positions_in, ranks_within, select

MOST_TRANSLATIONS = 5
FEWEST_USES = 2
# Below this share of a term's uses, even its commonest translation is more likely the aligner's guess.
_LEAST_SHARE_OF_BEST = 0.25
_LEAST_SHARE_OF_OTHERS = 0.01


def frequent_terms(candidates: Tally, seeds: Array) -> Tally:
    return select(candidates, (candidates["count"] >= FEWEST_USES) | np.isin(candidates["key"], seeds))


def rank_translations(terms: Tally, projections: Tally, fewest_uses: Array) -> Tally:
    """Each term's most frequent translations, best first, each side in its plainest common spelling."""
    edges = combine(
        projections | {"key": mix(projections["source"], projections["target"])},
        _unfitness(projections, "target"),
    )
    spellings = combine(projections | {"key": projections["source"]}, _unfitness(projections, "source"))
    term_of = positions_in(terms["key"], edges["source"])
    edges["uses"] = terms["count"][term_of]
    edges = select(
        edges, edges["count"] >= np.maximum(fewest_uses[term_of], _LEAST_SHARE_OF_OTHERS * edges["uses"])
    )
    edges = select(edges, np.lexsort((edges["target_length"], -edges["count"], edges["source"])))
    ranks = ranks_within(edges["source"])
    best_counts = edges["count"][np.arange(len(ranks)) - ranks]
    edges = select(edges, (ranks < MOST_TRANSLATIONS) & (best_counts >= _LEAST_SHARE_OF_BEST * edges["uses"]))
    spelling_of = positions_in(spellings["key"], edges["source"])
    for name in ("chunk", "source_first", "source_length"):
        edges[f"spelt_{name}"] = spellings[name][spelling_of]
    return edges


def true_alternatives(edges: Tally, meetings: Array, unrivalled: Array) -> Tally:
    """Drop the lesser translations that are only a part or a neighbour of a better one."""
    is_best = np.zeros(len(meetings), bool)
    is_best[group_starts(edges["source"])] = True
    # A real alternative turns up where the better ones do not, and is mostly linked to the term when it does.
    return select(edges, is_best | ((unrivalled >= 0.5 * meetings) & (edges["count"] >= 0.4 * unrivalled)))


def _unfitness(projections: Tally, side: str) -> Array:
    """Each point of oddness halves the weight of a spelling's count."""
    return np.asarray(16 * (32 + projections[f"{side}_oddness"] - np.log2(projections["count"])))
