"""From rows of counts back to terms that people can read."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from qelens.graph.rows import Edge
from qelens.mining.chunks import Side
from qelens.mining.corpus import Corpus
from qelens.mining.selection import FEWEST_USES
from qelens.mining.tallies import Array, Tally, ranks_within, select
from qelens.mining.usage import OUTCOMES
from qelens.records import Term
from qelens.text.markup import find_markup, mask_markup
from qelens.text.morphology import plain

_EXAMPLE_CONTEXT = 100


def spell_out(edges: Tally, corpus: Corpus) -> Tally:
    """Add each edge's texts, keys and example, taken from the pairs that the counts point to."""
    names = (
        "source_text",
        "source_key",
        "target_text",
        "target_key",
        "example_source",
        "example_translation",
    )
    columns = {name: np.empty(len(edges["key"]), object) for name in names}
    for chunk, texts in zip(corpus, corpus.texts, strict=True):
        sources, targets = [pair[0] for pair in texts], [pair[1] for pair in texts]
        rows = np.flatnonzero(edges["spelt_chunk"] == chunk.number)
        first, length = edges["spelt_source_first"][rows], edges["spelt_source_length"][rows]
        columns["source_text"][rows] = [
            _as_term(*place) for place in _places(chunk.source, sources, first, length)
        ]
        columns["source_key"][rows] = _keys(chunk.source, first, length)
        rows = np.flatnonzero(edges["chunk"] == chunk.number)
        places = _places(chunk.source, sources, edges["source_first"][rows], edges["source_length"][rows])
        columns["example_source"][rows] = [_excerpt(*place) for place in places]
        first, length = edges["target_first"][rows], edges["target_length"][rows]
        places = _places(chunk.target, targets, first, length)
        columns["example_translation"][rows] = [_excerpt(*place) for place in places]
        glued = np.append(chunk.target.column("glued"), False)
        columns["target_text"][rows] = list(map(_as_rendering, places, glued[first], glued[first + length]))
        columns["target_key"][rows] = _keys(chunk.target, first, length)
    return edges | columns


def as_edges(edges: Tally) -> Iterator[Edge]:
    """Each term's translations, commonest first."""
    edges = select(edges, np.lexsort((-edges["count"], edges["source"])))
    ranks = ranks_within(edges["source"]) + 1
    terms = map(
        Term,
        edges["source_text"],
        edges["target_text"],
        ("preferred" if is_best else "admitted" for is_best in ranks == 1),
        repeat(False),
        edges["type"],
        repeat("mined"),
        ranks.tolist(),
        edges["count"].tolist(),
        *_record(edges["hits"], edges["misses"]),
        edges["example_source"],
        edges["example_translation"],
    )
    keys = edges["source_key"], edges["target_key"]
    reverse = _record(edges["target_hits"], edges["target_misses"])
    kinds = (edges[name].round(2).tolist() for name in ("noun", "name", "fragment"))
    return map(Edge, terms, *keys, repeat(False), *reverse, *kinds)


def trial_edges(edges: Tally) -> Iterator[Edge]:
    """The edges that the held-out pairs touch, as they would stand had those pairs never been seen."""
    touched = np.any([edges[f"held_out_{name}"] for name in OUTCOMES], axis=0)
    edges = edges | {name: edges[name] - edges[f"held_out_{name}"] for name in OUTCOMES}
    edges |= dict.fromkeys(("example_source", "example_translation"), np.full(len(touched), None))
    is_known = (edges["count"] >= FEWEST_USES) | (edges["needs_no_count"] & (edges["count"] > 0))
    is_term = edges["hits"] >= np.where(edges["needs_no_count"], 1, edges["fewest_uses"])
    return as_edges(select(edges, touched & is_term & (is_known | (edges["defined"] > 0))))


def _record(hits: Array, misses: Array) -> tuple[list[int], list[float]]:
    """Segments and reliability, which is exact enough to give the hits back."""
    segments = hits + misses
    return segments.tolist(), (hits / np.maximum(segments, 1)).round(8).tolist()


def _places(side: Side, texts: list[str], first: Array, length: Array) -> list[tuple[str, int, int]]:
    pairs = np.searchsorted(side.offsets, first, side="right") - 1
    starts, ends = side.starts[first].tolist(), side.ends[first + length - 1].tolist()
    return list(zip([texts[pair] for pair in pairs.tolist()], starts, ends, strict=True))


def _keys(side: Side, first: Array, length: Array) -> list[str]:
    return [
        " ".join(map(side.keys.__getitem__, side.words[start : start + size].tolist()))
        for start, size in zip(first.tolist(), length.tolist(), strict=True)
    ]


def _as_term(text: str, start: int, end: int) -> str:
    term = text[start:end]
    if term.isalnum():
        return plain(term)
    words = mask_markup(term, find_markup(term)).split()
    # One underscore may mark an accelerator key. In an identifier they are part of the name.
    return " ".join(word if word.count("_") > (not word.isupper()) else plain(word) for word in words)


def _as_rendering(place: tuple[str, int, int], follows_a_part: bool, precedes_a_part: bool) -> str:
    """What occurs only inside compounds is written as dictionaries write it: `Verbindungs-`."""
    rendering = _as_term(*place)
    hyphen = "" if rendering.lower() == rendering.upper() else "-"
    return hyphen * bool(follows_a_part) + rendering + hyphen * bool(precedes_a_part)


def _excerpt(text: str, start: int, end: int) -> str:
    start, end = max(start - _EXAMPLE_CONTEXT, 0), end + _EXAMPLE_CONTEXT
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
