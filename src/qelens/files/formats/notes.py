"""What a developer's comment tells the checks."""

import re

from qelens.records import Context

# Android's `[CHAR LIMIT=30]`, .NET's `{MaxLength=30}`, SAP's `XBUT,30:`, and the same in words.
_LIMIT = re.compile(
    r"(?i:\b(?:char(?:acter)?[ _-]?limit|max(?:imum)?\.?[ _-]?(?:length|len|chars))"
    r"\s*[=:]\s*(\d{1,9})\b(?! ?p[xt])"
    r"|\bmax(?:imum)?\.?(?: of|:)? (\d{1,9}) char)|^[XY][A-Z]{3}, ?(\d{1,9})\b"
)


def noted(comment: str | None, plain: Context) -> Context:
    """`plain` is the context of a text that has no comment."""
    if not comment or not (note := " ".join(comment.split())):
        return plain
    limit = _LIMIT.search(note)
    return Context(plain.flags, (note,), int(limit[limit.lastindex or 0]) or None if limit else None)
