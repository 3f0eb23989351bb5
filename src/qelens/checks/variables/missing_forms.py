"""The plural forms that a translation lacks, in any format."""

from collections.abc import Collection

from qelens.checks.variables.faults import Fault
from qelens.records import Span
from qelens.text.languages import base_language
from qelens.text.plural_forms import Forms, examples

# A noun has one form after every numeral, so one text often serves, whatever forms CLDR lists.
_NOUN_STAYS_SINGULAR = frozenset(
    "am as az bn br ceb ckb cy eu fa fil hu hy ka kk ku ky mn ne os tk tr tt ug uz vi".split()
)


def is_optional(language: str, form: str) -> bool:
    """Hebrew has a dual for only a few nouns, and Latvian may use its plain plural for "zero"."""
    return base_language(language) in _NOUN_STAYS_SINGULAR or f"{base_language(language)} {form}" in (
        "he two",
        "lv zero",
    )


def missing_forms(
    forms: Forms, present: Collection[str], language: str, where: Span, taken: Collection[int] = ()
) -> Fault | None:
    """Forms for fractions and millions alone are not asked for. `taken` numbers have their own branches."""
    left = {
        form: [n for n in numbers if n not in taken] for form, numbers in forms.items() if form not in present
    }
    if not (missing := {form: numbers for form, numbers in left.items() if numbers}):
        return None
    listed = ", ".join(f"“{form}” (for {examples(numbers)})" for form, numbers in missing.items())
    message = f"The plural lacks the form{'s' if len(missing) > 1 else ''} {listed}."
    is_serious = any(form == "other" or not is_optional(language, form) for form in missing)
    return Fault("major" if is_serious else "minor", message, None, where, "plural", forms=tuple(missing))
