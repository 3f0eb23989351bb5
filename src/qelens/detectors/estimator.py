"""The shipped estimator as a detector: first its predictions, and later the words that it blames."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations

from qelens.alignment.encoder_links import EncoderLinks, link_words
from qelens.detectors.base import Detector, Draft, Prediction, Results
from qelens.estimator.meaning import Meaning, check_meaning
from qelens.estimator.network import EstimatorInput, default_estimator
from qelens.estimator.pieces import RULES_SHOWN, estimator_input
from qelens.models.directory import fingerprint
from qelens.models.encoder import Encoder
from qelens.models.encoder_store import load_encoder
from qelens.records import Finding, Languages

# Each further one doubles the runs of the network.
_MOST_ALARMS_TOLD_APART = 4


class EstimatorDetector(Detector):
    """The encoder is opened on first use, so that a mistake in the input is reported before any download."""

    name = "estimator"

    def __init__(self) -> None:
        self._unknown_languages: set[str] = set()

    def model_name(self, languages: Languages | None = None) -> str | None:
        return self._model_name if all(map(self._encoder.knows, languages or ())) else None

    def detect(self, drafts: Sequence[Draft]) -> Results:
        readable = [self._can_read(draft.pair.languages) for draft in drafts]
        pairs = [draft.pair for draft, read in zip(drafts, readable, strict=True) if read]
        links = iter(link_words(self._encoder, [(p.source, p.translation) for p in pairs]) if pairs else ())
        for draft, read in zip(drafts, readable, strict=True):
            yield self._predict(draft, next(links)) if read else ()

    def _predict(self, draft: Draft, links: EncoderLinks) -> list[Prediction]:
        predictions = []
        for without, seen in inputs_without_alarms(links, draft.findings):
            output = default_estimator(self._encoder).run(seen)
            predictions.append(Prediction(100 * output.quality, output.effort, without))
            if not without:
                draft.meaning = Meaning(links, output)
        return predictions

    @cached_property
    def _encoder(self) -> Encoder:
        return load_encoder()

    @cached_property
    def _model_name(self) -> str:
        return f"{self._encoder.config.name}-{fingerprint(default_estimator(self._encoder).directory)}"

    def _can_read(self, languages: Languages) -> bool:
        unknown = {tag for tag in languages if not self._encoder.knows(tag)}
        for tag in sorted(unknown - self._unknown_languages):
            self._unknown_languages.add(tag)
            logging.getLogger("qelens").warning(
                "The encoder lacks the language '%s': its segments get only the checks of --fast.", tag
            )
        return not unknown


class MeaningDetector(Detector):
    """Omissions and additions, among the words that no other finding has spoken for."""

    name = EstimatorDetector.name

    def detect(self, drafts: Sequence[Draft]) -> Results:
        for draft in drafts:
            found = draft.findings
            yield check_meaning(draft.meaning, found)[len(found) :] if draft.meaning else ()


def inputs_without_alarms(
    links: EncoderLinks, findings: Sequence[Finding]
) -> Iterator[tuple[tuple[int, ...], EstimatorInput]]:
    """The estimator's input with all the rules' alarms, then without each choice of them.

    An alarm moves its prediction, so one is kept for whatever a person may dismiss. Where the alarms are
    many, those of one rule go together.
    """
    shown = {at: f for at, f in enumerate(findings) if f.is_alarm and f.detector in RULES_SHOWN}
    groups = [[at] for at in shown]
    if len(groups) > _MOST_ALARMS_TOLD_APART:
        by_rule = ([at for at in shown if shown[at].detector == rule] for rule in RULES_SHOWN)
        groups = list(filter(None, by_rule))
    for size in range(len(groups) + 1):
        for chosen in combinations(groups, size):
            without = tuple(chain.from_iterable(chosen))
            if seen := estimator_input(links, [shown[at] for at in shown if at not in without]):
                yield without, seen
