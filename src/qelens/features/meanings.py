"""The shipped estimator's reading of a pair."""

from collections.abc import Sequence

from qelens.alignment.encoder_links import EncoderLinks
from qelens.checks.meaning import Meaning
from qelens.features.pieces import estimator_input
from qelens.models.encoder import Encoder
from qelens.models.estimator import default_estimator
from qelens.records import Finding


def understand(
    encoder: Encoder, links: EncoderLinks, rule_findings: Sequence[Finding] = ()
) -> Meaning | None:
    """None if a side has nothing to read."""
    seen = estimator_input(links, rule_findings)
    return seen and Meaning(links, seen, default_estimator(encoder).judge(seen))
