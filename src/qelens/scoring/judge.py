"""The only place where an assessment, settings, dismissals, scores and the verdict meet."""

import math
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from qelens.records import Dismissal, Estimate, Finding, Segment
from qelens.scoring.assessment import NO_MODEL, Assessment
from qelens.settings import Settings

# What one alarm leaves of a segment's quality: MQM's weights of 1, 5 and 10, compounded.
_KEPT_BY_SEVERITY = {"minor": 0.9, "major": 0.6, "critical": 0.3}
# MQM weighs a minor slip in punctuation at a tenth. All of a segment's count as one.
_KEPT_BY_COSMETIC = 0.99
_FAST_PASS_THRESHOLD = 95.0
_PASS_THRESHOLD = 70.0
# The detectors whose doubts can explain a low score.
_MODELS = ("estimator", "suspects")


def judge(
    segment: Segment, assessment: Assessment, settings: Settings, dismissals: Collection[Dismissal] = ()
) -> Estimate:
    """Pure. A dismissed alarm stays as `info`, and the segment scores as if it had never been raised."""
    settings = settings.for_language(segment.target_lang or "")
    findings = _all_settled(assessment.findings, segment, settings, dismissals)
    quality, effort = _quality_and_effort(assessment, findings)
    threshold = pass_threshold(settings, assessment.model)
    if quality < threshold and _is_low_by_the_models(assessment, findings, threshold):
        findings = _all_settled(map(_as_a_reason, assessment.findings), segment, settings, dismissals)
    elif assessment.predictions:
        findings = [finding for finding in findings if finding.detector != "suspects"]
    excuse = next((f for f in findings if f.kind == "doubtful"), None) if assessment.predictions else None
    if excuse:
        findings.remove(excuse)
    if switched_off := settings.checks and settings.switched_off:
        findings = [finding for finding in findings if finding.kind not in switched_off]
    if len(findings) > 1:
        findings.sort(key=_reading_order)
    review = quality < threshold or needs_a_person(findings)
    if review and not _has_a_reason(findings):
        # Every review has an alarm, so a segment passes once this one is dismissed too.
        doubt = excuse or _settled(_doubtful(quality, threshold), segment, settings, dismissals)
        review = doubt.is_alarm
        findings += [] if doubt.kind in settings.switched_off else [doubt]
    (source_lang, target_lang), context = segment.languages, segment.context
    return Estimate(
        source=segment.source,
        translation=segment.translation,
        source_lang=source_lang,
        target_lang=target_lang,
        file=segment.file,
        line=segment.line,
        id=segment.id,
        key=assessment.key,
        term_score=term_score(findings, settings),
        quality=quality,
        effort=effort,
        verdict="review" if review else "pass",
        findings=findings,
        notes=(context.sense, *context.notes) if context.sense else context.notes,
        max_length=context.max_length,
    )


def pass_threshold(settings: Settings, model: str) -> float:
    if settings.pass_threshold is not None:
        return settings.pass_threshold
    return settings.calibrated.get(model, _FAST_PASS_THRESHOLD if model == NO_MODEL else _PASS_THRESHOLD)


def needs_a_person(findings: Iterable[Finding]) -> bool:
    """A serious alarm, or text that went unchecked, means `review` whatever the threshold."""
    for finding in findings:
        if finding.kind == "too_long" or (
            finding.severity in ("major", "critical") and finding.kind != "doubtful"
        ):
            return True
    return False


def _has_a_reason(findings: Iterable[Finding]) -> bool:
    return any(finding.is_alarm and not finding.is_cosmetic for finding in findings)


def _is_low_by_the_models(assessment: Assessment, findings: list[Finding], threshold: float) -> bool:
    """Whether no rule explains a low score.

    Term alarms and the models' own are set aside, so that an acceptance cannot bring up other words.
    """
    rest = [
        replace(each, severity="info") if each.detector in ("terms", *_MODELS) else each for each in findings
    ]
    return not _has_a_reason(rest) and _quality_and_effort(assessment, rest)[0] < threshold


def term_weights(findings: Iterable[Finding], settings: Settings) -> tuple[float, float]:
    """The numerator and the denominator of equation 1 in KG-IQES. They add up over segments."""
    aligned = wrong = 0.0
    unknown = 0
    weights = settings.type_weights
    for finding in findings:
        if finding.kind == "aligned":
            aligned += weights.get(finding.type or "", 1.0) if weights else 1.0
        elif finding.kind == "out_of_kg":
            unknown += 1
        elif finding.kind in ("misaligned", "forbidden") and finding.is_alarm:
            wrong += weights.get(finding.type or "", 1.0)
    return aligned - settings.out_of_kg_penalty * unknown, aligned + wrong


def term_score(findings: Iterable[Finding], settings: Settings) -> float | None:
    right, judged = term_weights(findings, settings)
    return _percent(max(right / judged, 0.0)) if judged else None


def _percent(share: float) -> float:
    # Rounding is slow, and most segments are faultless.
    return 100.0 if share == 1 else round(100 * share, 2)


def _all_settled(
    findings: Iterable[Finding], segment: Segment, settings: Settings, dismissals: Collection[Dismissal]
) -> list[Finding]:
    if not (settings.checks or dismissals):
        return list(findings)
    return [_settled(finding, segment, settings, dismissals) for finding in findings]


def _settled(
    finding: Finding, segment: Segment, settings: Settings, dismissals: Collection[Dismissal]
) -> Finding:
    """With the severity that the user gives it. One that is switched off is no alarm."""
    if not finding.is_alarm:
        return finding
    level = settings.checks.get(finding.kind, finding.severity)
    if level == "off" or (dismissals and any(d in dismissals for d in Dismissal.matching(segment, finding))):
        level = "info"
    return finding if level == finding.severity else replace(finding, severity=level)


def _quality_and_effort(assessment: Assessment, findings: list[Finding]) -> tuple[float, float | None]:
    """`findings` are the assessment's, settled and in its order."""
    predictions = assessment.predictions
    if not predictions:
        return _percent(_share_left(findings)), None
    # Of the last model's predictions, the one that was made without the most of the alarms that are gone.
    prediction = max(
        (
            prediction
            for prediction in predictions
            if prediction.detector == predictions[-1].detector
            and not any(findings[at].is_alarm for at in prediction.without)
        ),
        key=lambda prediction: len(prediction.without),
    )
    # A model's own findings are in its score already. It has felt most other errors, so they cost half.
    models = {prediction.detector for prediction in predictions}
    share = math.sqrt(_share_left(finding for finding in findings if finding.detector not in models))
    effort = None if prediction.effort is None else round(prediction.effort, 4)
    return round(prediction.quality * share, 2), effort


def _share_left(findings: Iterable[Finding]) -> float:
    """The share of a segment's quality that its alarms leave, 0-1."""
    share = cosmetic = 1.0
    for finding in findings:
        if finding.severity not in _KEPT_BY_SEVERITY:
            continue
        if finding.is_cosmetic:
            cosmetic = _KEPT_BY_COSMETIC
        else:
            share *= 0.0 if finding.kind in ("empty", "missing") else _KEPT_BY_SEVERITY[finding.severity]
    return share * cosmetic


def _as_a_reason(finding: Finding) -> Finding:
    """The words that the estimator suspects are the reason for a low score that nothing else explains."""
    return (
        replace(finding, severity="minor")
        if finding.detector in _MODELS and not finding.is_alarm
        else finding
    )


def _doubtful(quality: float, threshold: float) -> Finding:
    message = "The segment is too long to check."
    if quality < threshold:
        message = f"The quality, {quality:g}, is under the threshold of {threshold:g}, with no sure cause."
    return Finding(kind="doubtful", severity="minor", message=message, detector="score")


def _reading_order(finding: Finding) -> tuple[int, int, bool]:
    """Of two findings that start together, a term's comes first."""
    span = finding.source or finding.translation
    return not finding.source, span.start if span else 0, finding.detector != "terms"
