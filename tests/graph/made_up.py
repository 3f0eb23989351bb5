"""Graphs with made-up mined rows, and what scoring makes of them."""

from qelens import Term
from qelens.graph.rows import Edge


def mine(terms, translations, free=()):
    """As a build would, from a memory that keeps to these translations for all but the `free` terms."""
    edges = []
    for source, targets in translations.items():
        reliability = 0.3 if source in free else 1.0
        for rank, target in enumerate(targets, 1):
            status = "preferred" if rank == 1 else "admitted"
            count = int(reliability * 400 / len(targets))
            term = Term(
                source,
                target,
                status,
                origin="mined",
                rank=rank,
                count=count,
                segments=400,
                reliability=reliability,
            )
            keys = terms.source_analyser.key(source), terms.target_analyser.key(target)
            edges.append(Edge(term, *keys, target_segments=count, target_reliability=reliability))
    terms.replace_mined(edges, [], None)


def alarms(estimate):
    """Each as `kind source text>translation text`."""
    return [
        f"{f.kind} {f.source.text if f.source else ''}>{f.translation.text if f.translation else ''}"
        for f in estimate.alarms
    ]
