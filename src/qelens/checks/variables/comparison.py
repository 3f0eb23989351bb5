"""Choosing how a pair's variables are read, and allowing for its plural form."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from qelens.checks.pair import Pair
from qelens.checks.variables.declared import argument_faults, source_arguments
from qelens.checks.variables.faults import Fault, count_needed, may_be_count
from qelens.checks.variables.guessed import guessed_faults, is_singular_form, may_be_pattern, pieces
from qelens.lazy import lazy_pattern
from qelens.records import Plural, Span
from qelens.text.analysis import analyser_for
from qelens.text.format_strings import DIALECTS, QUOTING_BY_FLAG, Dialect, Quoting
from qelens.text.plural_forms import Forms, cldr_forms, examples, implies_count, numbered_forms
from qelens.text.words import Analysis

# Unlike markup, it may run over lines.
_ICU_HEAD = re.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_SIGNS = frozenset("%{}$")
_PLAIN_OR_SIGN = lazy_pattern(r"%(?:\(\w++\))?[sd%]|\{\w*+\}|[%{}$]")


class _Syntax(NamedTuple):
    dialects: list[Dialect]
    quoting: Quoting | None
    # The starts of what only looks like a variable, as `no-c-format` says.
    literal: tuple[str, ...]


def variable_faults(pair: Pair) -> list[Fault]:
    if plural := pair.context.plural:
        return _of_plural_form(pair, plural)
    faults = _compare(pair.source, pair)
    if len(faults) == 1 and not _syntax(pair.context.flags).dialects:
        return [] if is_singular_form(faults[0], pair.source, pair.translation) else faults
    return faults


def has_branches(text: str) -> bool:
    return "{" in text and bool(_ICU_HEAD.search(text))


def forms_of(plural: Plural, language: str) -> Forms:
    if plural.form.isdigit():
        return numbered_forms(language, plural.rule)
    return cldr_forms(language, ordinal=plural.ordinal)


@lru_cache(maxsize=256)
def _syntax(flags: tuple[str, ...]) -> _Syntax:
    dialects = list(dict.fromkeys(DIALECTS[flag] for flag in flags if flag in DIALECTS))
    quoting = next((QUOTING_BY_FLAG[flag] for flag in flags if flag in QUOTING_BY_FLAG), None)
    denied = (DIALECTS.get(flag.removeprefix("no-")) for flag in flags if flag.startswith("no-"))
    return _Syntax(dialects, quoting, tuple(dialect.sign for dialect in denied if dialect))


def _compare(source: Analysis, pair: Pair) -> list[Fault]:
    old, new = source.text, pair.translation.text
    dialects, quoting, settled = _syntax(pair.context.flags)
    faults: list[Fault] = []
    for dialect in dialects if dialects and not _are_plainly_alike(source, pair.translation) else ():
        if dialect.sign not in old and dialect.sign not in new:
            continue
        if (wanted := source_arguments(dialect, old)) is not None:
            faults += argument_faults(dialect, wanted, new)
            settled += (dialect.sign, "%{") if dialect.sign == "{" else (dialect.sign,)
    if (quoting and ("{" in old or "{" in new)) or has_branches(old) or has_branches(new):
        from qelens.checks.variables.messages import message_faults

        in_message = message_faults(old, new, pair.translation.language, quoting or "icu")
        if in_message is not None:
            faults += in_message
            settled += ("{", "#", "${", "%{")
    if source.markup or pair.translation.markup:
        guessed = [
            fault._replace(severity="minor") if may_be_pattern(fault, old) else fault
            for fault in guessed_faults(source, pair.translation, settled, pair.context)
        ]
        # A variable inside a tag or an address is reported once.
        faults += [fault for fault in guessed if not any(_overlap(fault, other) for other in faults)]
    return faults


def _are_plainly_alike(source: Analysis, translation: Analysis) -> bool:
    """As most pairs are, which then need no parsing."""
    tokens = _PLAIN_OR_SIGN.findall(source.text)
    is_same = tokens == _PLAIN_OR_SIGN.findall(translation.text) and pieces(source) == pieces(translation)
    return is_same and _SIGNS.isdisjoint(tokens)


def _overlap(first: Fault, second: Fault) -> bool:
    sides = (first.source, second.source), (first.translation, second.translation)
    return any(one and other and one.overlaps(other) for one, other in sides)


def _of_plural_form(pair: Pair, plural: Plural) -> list[Fault]:
    """A program passes the same arguments to every form, so the general source says which there are."""
    own = general = pair.source
    if plural.general_source != own.text:
        general = analyser_for(own.language).analyse(plural.general_source, pair.context.protected)
    if not (faults := _compare(general, pair)):
        return []
    forms = forms_of(plural, pair.translation.language)
    # Where the rules are unknown, only the last form is sure to be a general one.
    is_implied = (
        implies_count(forms, plural.form) if forms else plural.form not in ("other", plural.forms[-1])
    )
    is_gettext = plural.form.isdigit() and _syntax(pair.context.flags).dialects
    if is_implied and own is not general and not is_gettext and not _compare(own, pair):
        return []
    faults = list(_without_count(faults, general, own, plural, None if is_implied else forms))
    if is_implied and (plural.form == "zero" or forms.get(plural.form) == (0,)):
        # "Nothing was changed" may well need none of the variables.
        faults = [fault._replace(severity="minor") if fault.is_omission else fault for fault in faults]
    return faults if own is general else [_pointing_into(own, fault, pair) for fault in faults]


def _without_count(
    faults: list[Fault], general: Analysis, own: Analysis, plural: Plural, forms: Forms | None
) -> Iterator[Fault]:
    """`forms` is None if this form may say its count in words."""
    variables = [piece for piece in pieces(general) if piece[0] != "<"]
    has_found_count = False
    for fault in faults:
        if not (fault.is_omission and fault.source):
            yield fault
        elif forms is None and fault.source.text not in own.text:
            continue
        elif has_found_count or not may_be_count(fault.source, general.text, variables):
            yield fault
        else:
            has_found_count = True
            if forms is not None and own is general:
                yield fault
            elif forms is not None:
                message = count_needed(plural.form, examples(forms.get(plural.form, ())), fault.source.text)
                yield Fault("major", message, fault.source, None, "plural")


def _pointing_into(own: Analysis, fault: Fault, pair: Pair) -> Fault:
    """A fault's place in the general source is no place in this segment."""
    if not fault.source:
        return fault
    if (start := own.text.find(fault.source.text)) >= 0:
        return fault._replace(source=Span.of(own.text, start, start + len(fault.source.text)))
    whole = Span.of(pair.translation.text, 0, len(pair.translation.text))
    return fault._replace(source=None, translation=fault.translation or whole)
