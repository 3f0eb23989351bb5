"""The held-out pairs and their planted errors, as a run with the encoder sees them."""

from collections.abc import Iterator, Sequence

from qelens.alignment.encoder_links import link_words
from qelens.estimator.meaning import Meaning, check_meaning, understand
from qelens.graph.store import Graph
from qelens.mining.chunks import TextPair
from qelens.mining.planting import Case, Observation, check_of, observation, plant
from qelens.models.encoder import Encoder
from qelens.parallel import chunked
from qelens.terms.check import TermCheck
from qelens.terms.encoder_opinion import EncoderOpinion

_CASES_AT_A_TIME = 256


def observe_with(encoder: Encoder, trial: Graph, texts: Sequence[TextPair]) -> list[Observation]:
    check = check_of(trial)
    # Sorted, so that a source is encoded once for all its translations.
    cases = sorted(plant(check, texts), key=lambda case: case.pair.source.text)
    return [seen for chunk in chunked(cases, _CASES_AT_A_TIME) for seen in _observe(chunk, check, encoder)]


def _observe(cases: list[Case], check: TermCheck, encoder: Encoder) -> Iterator[Observation]:
    linked = link_words(encoder, [(case.pair.source, case.pair.translation) for case in cases])
    for case, links in zip(cases, linked, strict=True):
        if meaning := understand(encoder, links):
            seen = observation(case, check, EncoderOpinion(case.pair, case.reading, meaning))
            yield seen._replace(is_doubted=case.error is None and _is_doubted(case, meaning, check))


def _is_doubted(case: Case, meaning: Meaning, check: TermCheck) -> bool:
    # Which terms raise an alarm is yet to be learnt, so only those that settle words count here.
    settled = [finding for finding in check.judge(case.pair, case.reading) if finding.kind != "added"]
    return any(finding.is_alarm for finding in check_meaning(meaning, settled)[len(settled) :])
