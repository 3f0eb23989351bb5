"""Variables, tags, URLs and code that the translation changes, loses or adds."""

from qelens.checks.pair import Pair
from qelens.checks.variables.comparison import variable_faults
from qelens.checks.variables.guessed import pieces
from qelens.records import NO_CONTEXT, Finding


def check(pair: Pair) -> list[Finding]:
    source, translation = pair.source, pair.translation
    if "{" not in source.text and pair.context == NO_CONTEXT:
        if not (source.markup or translation.markup):
            return []
        if "{" not in translation.text and pieces(source) == pieces(translation):
            return []
    return [fault.finding() for fault in variable_faults(pair) if fault.kind == "placeholder"]
