"""Variables, tags, URLs and code that the translation changes, loses or adds."""

from qelens.checks.pair import Pair
from qelens.checks.variables.comparison import variable_faults
from qelens.records import NO_CONTEXT, Finding


def check(pair: Pair) -> list[Finding]:
    source = pair.source
    if not (source.markup or pair.translation.markup or "{" in source.text) and pair.context == NO_CONTEXT:
        return []
    return [fault.finding() for fault in variable_faults(pair) if fault.kind == "placeholder"]
