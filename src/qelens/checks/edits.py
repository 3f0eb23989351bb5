"""Whether an edited translation would break a tag or a variable."""

from msgspec.structs import replace

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, load_rule
from qelens.records import Finding, Segment


def broken_by_edit(segment: Segment, edited: str) -> list[Finding]:
    """The serious placeholder alarms of `edited`, less those that the segment's own translation has too."""
    before = {(finding.message, finding.source) for finding in _serious(segment)}
    return [f for f in _serious(replace(segment, translation=edited)) if (f.message, f.source) not in before]


def _serious(segment: Segment) -> list[Finding]:
    pair = Pair.of(segment)
    checks = (load_rule(name) for name, rule in RULES.items() if rule.kind == "placeholder")
    return [
        finding for check in checks for finding in check(pair) if finding.severity in ("major", "critical")
    ]
