"""The shipped estimator as a detector: first its predictions, and later the words that it blames."""

import logging
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations

from qelens.alignment.encoder_links import EncoderLinks, link_words
from qelens.alignment.sentence_pairs import pair_sentences
from qelens.detectors.base import Detector, Draft, Prediction, Results
from qelens.estimator.head import head_folder
from qelens.estimator.meaning import Meaning, check_meaning
from qelens.estimator.network import EstimatorOutput, default_estimator, estimator_folder
from qelens.estimator.passages import Opinion, Passage, quality_of, second_opinions
from qelens.estimator.pieces import RULES_SHOWN, estimator_input
from qelens.estimator.suspects import suspects
from qelens.models import encoder, reader
from qelens.models.directory import fingerprint, read_config
from qelens.models.encoder import Encoder, EncoderConfig
from qelens.models.encoder_store import install_encoder, load_encoder
from qelens.models.reader import Reader, ReaderConfig
from qelens.models.reader_store import find_reader, load_reader
from qelens.records import Finding, Languages
from qelens.text.sentences import general_form

# Each further one doubles the runs of the network.
_MOST_ALARMS_TOLD_APART = 4


class EstimatorDetector(Detector):
    """The models are opened on first use, so that a mistake in the input is reported before any download."""

    name = "estimator"

    def __init__(self, *, second_reader: bool) -> None:
        self._wants_reader = second_reader
        self._unknown_languages: set[str] = set()

    def model_name(self, languages: Languages | None = None) -> str | None:
        return self._model_name if all(map(self._config.knows, languages or ())) else None

    def detect(self, drafts: Sequence[Draft]) -> Results:
        readable = [self._can_read(draft.pair.languages) for draft in drafts]
        pairs = [draft.pair for draft, read in zip(drafts, readable, strict=True) if read]
        wholes = link_words(self._encoder, [(p.source, p.translation) for p in pairs]) if pairs else []
        split = [pair_sentences(self._general(whole)) for whole in wholes]
        parts = list(chain.from_iterable(split))
        opinions = iter(second_opinions(self._reader, parts) if parts and self._reader else [])
        linked = zip(wholes, split, strict=True)
        for draft, read in zip(drafts, readable, strict=True):
            yield self._predict(draft, *next(linked), opinions) if read else ()

    def _general(self, whole: EncoderLinks) -> EncoderLinks:
        texts = whole.source.analysis, whole.translation.analysis
        general = general_form(texts[0]), general_form(texts[1])
        return whole if general == texts else link_words(self._encoder, [general])[0]

    def _predict(
        self, draft: Draft, whole: EncoderLinks, parts: list[EncoderLinks], opinions: Iterator[Opinion | None]
    ) -> list[Prediction]:
        """Quality comes from the passages. Effort, and what the term check hears, come from the whole."""
        read = [(part, next(opinions, None)) for part in parts]
        predictions = []
        for without, alarms in choices_of_alarms(draft.findings):
            if not (output := self._run(whole, alarms)):
                break
            passages = [
                Passage(part, output if part is whole else self._run(part, alarms), opinion)
                for part, opinion in read
            ]
            predictions.append(Prediction(100 * quality_of(passages), output.effort, without))
            if not without:
                draft.meaning = Meaning(whole, output, passages)
        return predictions

    def _run(self, links: EncoderLinks, alarms: Sequence[Finding]) -> EstimatorOutput | None:
        seen = estimator_input(links, alarms)
        return seen and default_estimator(self._encoder).run(seen)

    @cached_property
    def _encoder(self) -> Encoder:
        return load_encoder()

    @cached_property
    def _reader(self) -> Reader | None:
        return load_reader() if self._wants_reader else None

    @cached_property
    def _config(self) -> EncoderConfig:
        return read_config(install_encoder(), encoder.KIND, EncoderConfig)

    @cached_property
    def _model_name(self) -> str:
        """From the folders alone, so that a run which the cache answers opens no model."""
        name = f"{self._config.name}-{fingerprint(estimator_folder(install_encoder()))}"
        if self._wants_reader and (folder := find_reader()):
            name += (
                f"-{read_config(folder, reader.KIND, ReaderConfig).name}-{fingerprint(head_folder(folder))}"
            )
        return name

    def _can_read(self, languages: Languages) -> bool:
        unknown = {tag for tag in languages if not self._config.knows(tag)}
        for tag in sorted(unknown - self._unknown_languages):
            self._unknown_languages.add(tag)
            logging.getLogger("qelens").warning(
                "The encoder lacks the language '%s': its segments get only the checks of --fast.", tag
            )
        return not unknown


class MeaningDetector(Detector):
    """Changed meanings, omissions and additions, among the words that no other finding has spoken for."""

    name = EstimatorDetector.name

    def detect(self, drafts: Sequence[Draft]) -> Results:
        for draft in drafts:
            yield check_meaning(draft.meaning, draft.findings) if draft.meaning else ()


class SuspectDetector(Detector):
    """Words to blame, should the segment's score be too low."""

    name = "suspects"

    def detect(self, drafts: Sequence[Draft]) -> Results:
        for draft in drafts:
            yield list(suspects(draft.meaning, draft.findings)) if draft.meaning else ()


def choices_of_alarms(findings: Sequence[Finding]) -> Iterator[tuple[tuple[int, ...], list[Finding]]]:
    """The places of the rules' alarms to leave out, and the rest: first none, then each choice of them.

    An alarm moves the estimator's prediction, so one is kept for whatever a person may dismiss. Where the
    alarms are many, those of one rule go together.
    """
    shown = {at: f for at, f in enumerate(findings) if f.is_alarm and f.detector in RULES_SHOWN}
    groups = [[at] for at in shown]
    if len(groups) > _MOST_ALARMS_TOLD_APART:
        by_rule = ([at for at in shown if shown[at].detector == rule] for rule in RULES_SHOWN)
        groups = list(filter(None, by_rule))
    for size in range(len(groups) + 1):
        for chosen in combinations(groups, size):
            without = tuple(chain.from_iterable(chosen))
            yield without, [shown[at] for at in shown if at not in without]
