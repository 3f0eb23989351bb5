"""A translation that is longer than its place in the product allows."""

from typing import Annotated

from msgspec import Meta, Struct

from qelens.checks.pair import Pair
from qelens.records import Finding, Span


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    # For segments whose file gives no limit.
    limit: Annotated[int, Meta(ge=1)] | None = None


def check(pair: Pair, options: Options) -> list[Finding]:
    limit, text = pair.context.max_length or options.limit, pair.translation.text
    if limit is None or len(text) <= limit:
        return []
    # Tags are not shown, and of an ICU message only one branch is.
    if any(kind == "syntax" for _, _, kind in pair.translation.markup):
        return []
    in_tags = {
        at for start, end, kind in pair.translation.markup if kind == "tag" for at in range(start, end)
    }
    shown = [at for at in range(len(text)) if at not in in_tags]
    if len(shown) <= limit:
        return []
    message = f"The translation has {len(shown):,} characters, and the limit is {limit:,}."
    excess = Span.of(text, shown[limit], shown[-1] + 1)
    return [Finding(kind="length", severity="minor", translation=excess, message=message)]
