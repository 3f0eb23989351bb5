"""Which numbers each plural form of a language counts, by CLDR or by gettext's `Plural-Forms`."""

import gettext
from collections.abc import Collection, Mapping
from functools import lru_cache

from qelens.lazy import lazy_pattern
from qelens.text.languages import base_language
from qelens.text.locales import has_locale

CATEGORIES = ("zero", "one", "two", "few", "many", "other")

# Each form with its whole numbers up to 1,000. One that is only for fractions or millions has none.
Forms = Mapping[str, tuple[int, ...]]

_NUMBERS = range(1001)
_HEADER = lazy_pattern(r"\s*nplurals\s*=\s*([1-9][0-9]?)\s*;\s*plural\s*=([^;]+)")


@lru_cache(maxsize=256)
def cldr_forms(language: str, *, ordinal: bool = False) -> Forms:
    """Empty for a language whose rules CLDR lacks."""
    # Portugal is the one region with rules of its own.
    name = "pt_PT" if language == "pt-PT" else base_language(language)
    if not name or not has_locale(name):
        return {}
    from babel import Locale

    rule = Locale(*name.split("_")).ordinal_form if ordinal else Locale(*name.split("_")).plural_form
    chosen = [rule(number) for number in _NUMBERS]
    return {
        category: tuple(number for number in _NUMBERS if chosen[number] == category)
        for category in CATEGORIES
        if category in rule.tags or category == "other"
    }


def plural_categories(language: str, *, ordinal: bool = False) -> list[str]:
    """Those that everyday whole numbers fall in, and `other`. French has one more for millions."""
    forms = cldr_forms(language, ordinal=ordinal)
    return [name for name in CATEGORIES if forms.get(name) or name == "other"]


@lru_cache(maxsize=256)
def numbered_forms(language: str, header: str) -> Forms:
    """Empty if the header is not valid. With no header, CLDR's forms for whole numbers are numbered."""
    if not header:
        return {str(at): numbers for at, numbers in enumerate(filter(None, cldr_forms(language).values()))}
    if not (match := _HEADER.match(header)):
        return {}
    try:
        chosen = list(map(gettext.c2py(match[2].strip()), _NUMBERS))
    except (ValueError, ZeroDivisionError, SyntaxError):
        return {}
    forms = range(int(match[1]))
    if not set(chosen) <= set(forms):
        return {}
    return {str(form): tuple(number for number in _NUMBERS if chosen[number] == form) for form in forms}


def implies_count(forms: Forms, form: str, taken: Collection[int] = ()) -> bool:
    """Whether words alone can say the count, as in "one file". `taken` numbers have branches of their own.

    French "one" is for 0 too, and is let pass as gettext does. Russian "one" is for 21, and is not.
    """
    if form not in forms:
        return form != "other"
    numbers = {number for number in forms[form] if number not in taken}
    if not forms[form]:
        return form.isdigit()
    return len(numbers) <= 1 or numbers == {0, 1}


def examples(numbers: Collection[int]) -> str:
    """For a message: "1, 21, 31 and so on"."""
    shown = ", ".join(map(str, list(numbers)[:3]))
    return f"{shown} and so on" if len(numbers) > 3 else shown or "fractions or millions"
