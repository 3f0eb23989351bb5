"""Joining the links of the two directions by grow-diag-final-and."""

from typing import NamedTuple

import numpy as np

from qelens.alignment.fast_align_loops import Flags, Ints, grow_diagonally


class Links(NamedTuple):
    """Token numbers on each side, in (source, target) order."""

    sources: Ints
    targets: Ints
    # Both directions chose this link.
    mutual: Flags


def grow_diag_final_and(source_choices: Ints, target_choices: Ints, source_offsets: Ints) -> Links:
    """Each token's choice is a token of the other side, or negative. `source_offsets` bounds the pairs."""
    choosing_sources, choosing_targets = (
        np.flatnonzero(source_choices >= 0),
        np.flatnonzero(target_choices >= 0),
    )
    one_way = choosing_targets[source_choices[target_choices[choosing_targets]] != choosing_targets]
    packed = np.concatenate(
        [choosing_sources << 32 | source_choices[choosing_sources], target_choices[one_way] << 32 | one_way]
    )
    packed.sort()
    sources, targets = packed >> 32, packed & 0xFFFFFFFF
    forward, backward = target_choices[targets] == sources, source_choices[sources] == targets
    kept = forward & backward
    source_linked, target_linked = np.zeros(len(source_choices), bool), np.zeros(len(target_choices), bool)
    source_linked[sources[kept]] = target_linked[targets[kept]] = True
    grow_diagonally(
        sources, targets, np.searchsorted(sources, source_offsets), kept, source_linked, target_linked
    )
    for direction, contested in ((forward, sources), (backward, targets)):
        open_links = np.flatnonzero(direction & ~source_linked[sources] & ~target_linked[targets])
        # Of several links to one unlinked word, a sweep in order takes the first.
        added = open_links[np.unique(contested[open_links], return_index=True)[1]]
        kept[added] = source_linked[sources[added]] = target_linked[targets[added]] = True
    return Links(sources[kept], targets[kept], (forward & backward)[kept])


def filled_in(trusted: Links, others: Links) -> Links:
    """`trusted`, and those of `others` that join two words which it leaves unlinked."""
    free = ~np.isin(others.sources, trusted.sources) & ~np.isin(others.targets, trusted.targets)
    joined = Links._make(np.append(old, new[free]) for old, new in zip(trusted, others, strict=True))
    order = np.lexsort((joined.targets, joined.sources))
    return Links._make(column[order] for column in joined)
