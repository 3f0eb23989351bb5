"""The shipped estimator's reading of a pair."""

from qelens.alignment.encoder_links import EncoderLinks
from qelens.checks.meaning import Meaning
from qelens.features.pieces import estimator_input
from qelens.models.encoder import Encoder
from qelens.models.estimator import default_estimator


def understand(encoder: Encoder, links: EncoderLinks) -> Meaning | None:
    """None if a side has nothing to read."""
    seen = estimator_input(links, ())
    return seen and Meaning(links, default_estimator(encoder).judge(seen))
