"""Explainable machine-translation quality estimation with no reference."""

from typing import TYPE_CHECKING

from qelens.errors import QelensError
from qelens.records import Context, Estimate, Finding, Segment, Span, Term
from qelens.settings import Settings
from qelens.telemetry import switch_off_telemetry
from qelens.version import __version__

if TYPE_CHECKING:
    from qelens.graph.opening import open_terms
    from qelens.scoring.scorer import Scorer

__all__ = [
    "Context",
    "Estimate",
    "Finding",
    "QelensError",
    "Scorer",
    "Segment",
    "Settings",
    "Span",
    "Term",
    "__version__",
    "open_terms",
]

switch_off_telemetry()


def __getattr__(name: str) -> object:
    # Imported on demand, so that `qelens --help` loads no language data.
    if name == "Scorer":
        from qelens.scoring.scorer import Scorer

        return Scorer
    if name == "open_terms":
        from qelens.graph.opening import open_terms

        return open_terms
    raise AttributeError(f"module 'qelens' has no attribute {name!r}")
