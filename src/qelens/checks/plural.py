"""Plural forms that a translation lacks, and forms that leave out a count which they need."""

from collections.abc import Iterator

from qelens.checks.pair import Pair
from qelens.checks.variables.comparison import forms_of, has_branches, variable_faults
from qelens.checks.variables.faults import Fault
from qelens.checks.variables.missing_forms import is_optional, missing_forms
from qelens.records import Finding, Plural, Span
from qelens.text.plural_forms import Forms, cldr_forms


def check(pair: Pair) -> list[Finding]:
    plural, text = pair.context.plural, pair.translation.text
    faults: list[Fault] = []
    if (
        (plural and plural.general_source != pair.source.text)
        or has_branches(text)
        or has_branches(pair.source.text)
    ):
        faults += [fault for fault in variable_faults(pair) if fault.kind == "plural"]
    if plural and plural.form == plural.forms[-1]:
        faults += _of_whole_message(plural, pair.translation.language, Span(0, len(text), text))
    return [fault.finding() for fault in faults]


def _of_whole_message(plural: Plural, language: str, where: Span) -> Iterator[Fault]:
    forms = forms_of(plural, language)
    if plural.rule and not forms:
        yield Fault("major", "The file's Plural-Forms header is not valid.", None, where, "plural")
    elif missing := missing_forms(forms, plural.forms, language, where):
        # gettext has no form to fall back on.
        yield missing._replace(severity="major") if plural.rule else missing
    elif plural.rule:
        yield from _against_header(plural, forms, language, where)


def _against_header(plural: Plural, forms: Forms, language: str, where: Span) -> Iterator[Fault]:
    needed = [
        form for form, numbers in cldr_forms(language).items() if numbers and not is_optional(language, form)
    ]
    # By custom, gettext has fewer forms than CLDR for the languages that have the most.
    if max(len(forms), len(plural.forms)) < min(len(needed), 3):
        message = f"The language has {len(needed)} plural forms, and Plural-Forms gives {len(forms)}."
        yield Fault("major", message, None, where, "plural")
    elif set(plural.forms) != set(forms):
        message = (
            f"The entry has {len(plural.forms)} plural forms, and the Plural-Forms header gives {len(forms)}."
        )
        yield Fault("minor", message, None, where, "plural")
