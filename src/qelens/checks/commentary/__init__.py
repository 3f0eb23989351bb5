"""What a chat model puts round a translation, or in its place."""

import re

from qelens.checks.commentary import alternatives, asides, replies, wrappers
from qelens.checks.pair import Pair
from qelens.records import Finding, Span
from qelens.text.words import Analysis

# What is added to a translation brings more of these than the source has.
_JOINTS = ":：\n(（[【※/|`{<→>.!?。！？"
_JOINT = re.compile(f"[{re.escape(_JOINTS)}]")


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.text, pair.translation.text
    if not (source and text):
        return []
    remark = wrappers.quotes(pair) if text[0] in wrappers.MARKS else None
    if (joints := _joints(pair.translation)) and joints > _joints(pair.source):
        remark = wrappers.code(source, text) or remark or asides.before(pair) or asides.after(pair)
        remark = remark or alternatives.offered(pair)
    elif len(text) > 2 * len(source):
        remark = remark or alternatives.offered(pair)
    remark = remark or replies.refusal(pair) or (replies.answer(pair) if source[-1] in "?？؟;" else None)
    if not remark:
        return []
    severity, message, start, end = remark
    span = Span.of(text, start, end)
    return [Finding(kind="commentary", severity=severity, translation=span, message=message)]


def _joints(text: Analysis) -> int:
    return len(_JOINT.findall(text.signs)) - (text.text[-1] in _JOINTS)
