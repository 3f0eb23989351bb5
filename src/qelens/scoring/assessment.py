"""Running the detectors over segments, and the record of what they measured."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import compress

from msgspec import Struct
from msgspec.structs import replace

from qelens.checks.pair import pairs_of
from qelens.checks.unreadable import blank, missing, too_long
from qelens.detectors.base import Detector, Draft, Prediction
from qelens.records import NO_CONTEXT, Context, Finding, Kind, Languages, Segment, digest, segment_key
from qelens.settings import Settings
from qelens.text.analysis import analyser_for
from qelens.version import __version__

FORMAT_VERSION = 1
# The name of the models when there are none.
NO_MODEL = "fast"

# All that an assessment depends on: its stamp, its key and its context.
Identity = tuple[str, str, Context]


class Assessment(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that was measured of a segment, and nothing decided. It can be stored, and judged again."""

    format_version: int
    # What was measured: `Segment.key`. Where the segment stands is no part of it.
    key: str
    # What measured it: a digest of the detectors' fingerprints.
    stamp: str
    context: Context = NO_CONTEXT
    findings: list[Finding] = []
    predictions: list[Prediction] = []
    # The models behind the predictions, under the name that their calibrated threshold has.
    model: str = NO_MODEL

    @property
    def identity(self) -> Identity:
        return self.stamp, self.key, self.context


class Assessor:
    """A kind that is switched off is not measured, so that no later detector gives way to it."""

    def __init__(self, detectors: Sequence[Detector], settings: Settings) -> None:
        self._detectors = detectors
        self._settings = settings
        self.pairs: list[Languages] = []
        self._labels: dict[Languages, tuple[str, str]] = {}
        self._off = cache(self._switched_off)

    def prepare(self, languages: Languages) -> None:
        if languages not in self.pairs:
            for detector in self._detectors:
                detector.prepare(languages)
            self.pairs.append(languages)

    def forget(self) -> None:
        """Call it when a detector's fingerprint has changed."""
        self._labels = {}

    def assess(self, segments: Sequence[Segment]) -> list[Assessment]:
        """The segments name their languages, which have been prepared."""
        obstacles = list(map(_obstacles, segments))
        readable = [segment for segment, found in zip(segments, obstacles, strict=True) if not found]
        drafts = list(map(Draft, pairs_of(readable, sources_recur=len(self.pairs) > 1)))
        for detector in self._detectors if drafts else ():
            results = list(detector.detect(drafts))
            # Most detectors have nothing to say of most segments.
            for at in compress(range(len(drafts)), results):
                self._take_in(drafts[at], results[at], detector.name)
        checked = iter(drafts)
        return [
            self._unchecked(segment, found) if found else self._checked(segment, next(checked))
            for segment, found in zip(segments, obstacles, strict=True)
        ]

    def identity(self, segment: Segment) -> Identity:
        """That of the assessment which it would get now."""
        return self.stamp(segment.languages), segment.key, segment.context.without_remarks

    def stamp(self, languages: Languages) -> str:
        return self._label(languages)[0]

    def model_name(self, languages: Languages | None = None) -> str:
        names = {d.name: name for d in self._detectors if (name := d.model_name(languages))}
        return "+".join(names.values() if "estimator" in names else [NO_MODEL, *names.values()])

    def fingerprint(self, pairs: Collection[Languages]) -> dict[str, str]:
        """Everything that can change an assessment in these pairs."""
        parts = {"qelens": __version__, "model": self.model_name()}
        parts |= {tag: analyser_for(tag).signature for pair in pairs for tag in pair}
        parts["pairs"] = ",".join(map(">".join, pairs))
        for detector in self._detectors:
            parts |= detector.fingerprint(pairs)
        return parts

    def _take_in(self, draft: Draft, results: Iterable[Finding | Prediction], detector: str) -> None:
        off, findings = self._off(draft.pair.languages), draft.findings
        for result in results:
            if result.detector != detector:
                result = replace(result, detector=detector)
            if type(result) is Prediction:
                draft.predictions.append(result)
            elif result.kind not in off:
                findings.append(result)

    def _switched_off(self, languages: Languages) -> set[Kind]:
        return self._settings.for_language(languages[1]).switched_off

    def _label(self, languages: Languages) -> tuple[str, str]:
        """The stamp and the name of the models."""
        if languages not in self._labels:
            self.prepare(languages)
            stamp = digest(repr([self.fingerprint([languages]), sorted(self._off(languages))]))
            self._labels[languages] = stamp, self.model_name(languages)
        return self._labels[languages]

    def _unchecked(self, segment: Segment, obstacles: list[Finding]) -> Assessment:
        off = self._off(segment.languages)
        findings = [replace(each, detector="reading") for each in obstacles if each.kind not in off]
        stamp, key, context = self.identity(segment)
        return Assessment(FORMAT_VERSION, key, stamp, context, findings)

    def _checked(self, segment: Segment, draft: Draft) -> Assessment:
        stamp, model = self._label(languages := segment.languages)
        key = segment_key(segment.source, segment.translation, languages)
        measured = draft.findings, draft.predictions, model if draft.predictions else NO_MODEL
        return Assessment(FORMAT_VERSION, key, stamp, draft.pair.context, *measured)


def _obstacles(segment: Segment) -> list[Finding]:
    """The findings that say why it cannot be checked."""
    source, translation = segment.source, segment.translation
    if segment.context.missing:
        return missing(source)
    return too_long(source, translation) or blank(source, translation)
