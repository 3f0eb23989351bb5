"""What a chat model puts round a translation, or in its place."""

import re

from qelens.checks.commentary import alternatives, asides, replies, wrappers
from qelens.checks.pair import Pair
from qelens.records import Finding, Span

# What is added to a translation brings more of these than the source has.
_JOINT = re.compile(r"[:：\n(（\[【※/|`{<→>.!?。！？](?!\Z)")


def check(pair: Pair) -> list[Finding]:
    source, text = pair.source.text, pair.translation.text
    if not (source and text):
        return []
    remark = wrappers.quotes(pair) if text[0] in wrappers.MARKS else None
    if (joints := _JOINT.findall(text)) and len(joints) > len(_JOINT.findall(source)):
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
