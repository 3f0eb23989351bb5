"""From findings to numbers and a verdict."""

import math
from collections.abc import Iterable, Sequence

from qelens.records import Finding, Verdict
from qelens.settings import Settings

# What one alarm leaves of a segment's quality: MQM's weights of 1, 5 and 10, compounded.
_KEPT_BY_SEVERITY = {"minor": 0.9, "major": 0.6, "critical": 0.3}
FAST_PASS_THRESHOLD = 95.0
PASS_THRESHOLD = 70.0


def term_weights(findings: Iterable[Finding], settings: Settings) -> tuple[float, float]:
    """The numerator and the denominator of equation 1 in KG-IQES. They add up over segments."""
    aligned = wrong = 0.0
    unknown = 0
    for finding in findings:
        weight = settings.type_weights.get(finding.type or "", 1.0)
        if finding.kind == "aligned":
            aligned += weight
        elif finding.kind == "out_of_kg":
            unknown += 1
        elif finding.kind in ("misaligned", "forbidden") and finding.is_alarm:
            wrong += weight
    return aligned - settings.out_of_kg_penalty * unknown, aligned + wrong


def term_score(findings: Iterable[Finding], settings: Settings) -> float | None:
    right, judged = term_weights(findings, settings)
    return round(100 * max(right / judged, 0.0), 2) if judged else None


def share_left(findings: Iterable[Finding]) -> float:
    """The share of a segment's quality that its alarms leave, 0-1."""
    share = 1.0
    for finding in findings:
        share *= (
            0.0
            if finding.kind == "empty" and finding.is_alarm
            else _KEPT_BY_SEVERITY.get(finding.severity, 1.0)
        )
    return share


def lowered(quality: float, findings: Iterable[Finding]) -> float:
    """A model's quality after alarms. It has felt most errors already, so an alarm costs half as much."""
    return quality * math.sqrt(share_left(findings))


def verdict(quality: float, findings: Sequence[Finding], threshold: float) -> Verdict:
    """A serious alarm, or text that went unchecked, needs a person whatever the score."""
    serious = any(
        finding.severity in ("major", "critical") or finding.kind == "too_long" for finding in findings
    )
    return "review" if serious or quality < threshold else "pass"
