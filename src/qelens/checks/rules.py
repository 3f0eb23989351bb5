"""The checks that need no graph and no model."""

from collections.abc import Callable, Iterable

from qelens.checks.length import empty, too_long
from qelens.checks.number import check_numbers
from qelens.checks.pair import Pair
from qelens.checks.placeholder import check_placeholders
from qelens.checks.repetition import check_repetition
from qelens.checks.untranslated import check_untranslated
from qelens.records import Finding, Kind

__all__ = ["RULES", "empty", "too_long"]

# `too_long` and `empty` stand apart: they take plain strings, and where one fires nothing else is run.
RULES: dict[Kind, Callable[[Pair], Iterable[Finding]]] = {
    "number": check_numbers,
    "placeholder": check_placeholders,
    "untranslated": check_untranslated,
    "repetition": check_repetition,
}
