"""ICU and Java messages, compared branch by branch."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from qelens.checks.variables.faults import (
    MOST_FAULTS,
    Fault,
    count_needed,
    differences,
    is_number,
    may_be_count,
)
from qelens.checks.variables.missing_forms import missing_forms
from qelens.records import Severity, Span
from qelens.text.format_strings import FormatError, Quoting
from qelens.text.icu import PLURALS, TAG, Branch, Message, Placeholder, parse_message
from qelens.text.plural_forms import CATEGORIES, Forms, cldr_forms, examples, implies_count

# The branch that is taken of each placeholder, by name. Any other takes `other`.
_Path = dict[str, tuple[Placeholder, str]]

_GENDERS = {"male", "female", "masculine", "feminine", "neuter", "neutral", "m", "f", "man", "woman", "other"}
_SAME_BRANCH = {"=0": "zero", "=1": "one", "=2": "two", "zero": "=0", "one": "=1", "two": "=2"}
_VALUES = dict.fromkeys(("number", "spellout", "ordinal", "duration", "choice", *PLURALS), "number")
_VALUES |= {"date": "date", "time": "date", "select": "key"}


def message_faults(source: str, translation: str, language: str, quoting: Quoting) -> list[Fault] | None:
    """None if the source is no valid message."""
    old, old_quotes = parse_message(source, quoting)
    # A source such as "Can't open {0}" is filled in by something else.
    if isinstance(old, FormatError) or any(quote.text[-1] != "'" for quote in old_quotes):
        return None
    new, quotes = parse_message(translation, quoting)
    hiding = [quote for quote in quotes if not set(quote.text).isdisjoint("{}#")]
    if hiding and not any(
        "{" in quote.text or "}" in quote.text or "#" in quote.text for quote in old_quotes
    ):
        message = "This apostrophe starts quoted text, in which nothing is filled in. Write ’ or ''."
        return [Fault("critical", message, None, Span.of(translation, hiding[0].start, hiding[0].start + 2))]
    if isinstance(new, FormatError):
        return [Fault("critical", str(new), None, new.span)]
    faults = list(_renamed(old, new)) or [
        *_changed_placeholders(old, new, language, quoting),
        *_lost_in_branches(old, new, source, translation, language),
    ]
    if quoting == "none" and not any(each.type == "#" for each in old.placeholders):
        faults += _number_signs(new, translation)
    if len(new.strays) > len(old.strays):
        faults.append(Fault("major", "This brace closes nothing.", None, new.strays[-1]))
    if quoting == "java" and quotes and not old_quotes and old.placeholders:
        apostrophe = Span.of(translation, quotes[0].start, quotes[0].start + 1)
        faults.append(Fault("minor", "Java drops a single apostrophe. Write ’ or ''.", None, apostrophe))
    return list(dict.fromkeys(faults))[:MOST_FAULTS]


def _number_signs(message: Message, text: str) -> Iterator[Fault]:
    """One before a variable or a digit is meant to be shown."""
    for sign in message.placeholders:
        if sign.type == "#" and not re.match(r" ?[{\d]", text[sign.span.end : sign.span.end + 2]):
            yield Fault("critical", f"Flutter shows # as it is. Write {{{sign.name}}}.", None, sign.span)


def _by_name(message: Message) -> dict[str, Placeholder]:
    """One with branches comes after those inside it, and so stands for its name."""
    return {each.name: each for each in sorted(message.placeholders, key=lambda each: bool(each.branches))}


def _renamed(old: Message, new: Message) -> Iterator[Fault]:
    olds, news = _by_name(old), _by_name(new)
    if added := [each.span for name, each in news.items() if name not in olds]:
        yield from differences([each.span for name, each in olds.items() if name not in news], added)


def _changed_placeholders(old: Message, new: Message, language: str, quoting: Quoting) -> Iterator[Fault]:
    olds, news = _by_name(old), _by_name(new)
    same = {(each.name, each.type): each for each in old.placeholders}
    styles = {(each.name, each.type, each.style) for each in old.placeholders}
    numerals = {each.name for each in new.placeholders if not each.branches}
    for found in new.placeholders[: 4 * MOST_FAULTS]:
        wanted = same.get((found.name, found.type), olds[found.name])
        if found.type in PLURALS:
            yield from _plural_keys(wanted, found, language, shows_number=found.name in numerals)
        elif found.type == wanted.type == "select":
            yield from _select_keys(wanted, found)
        if (found.name, found.type, found.style) not in styles:
            yield from _changed_format(wanted, found, quoting)
    for name, wanted in olds.items():
        found = news.get(name, wanted._replace(branches={}))
        if wanted.type == "select" and not found.branches and not wanted.branches.keys() <= _GENDERS:
            yield Fault(
                "major", f"The choice {wanted.span.text} is missing from the translation.", wanted.span
            )
        elif wanted.type in PLURALS and name in news and not found.branches and len(wanted.branches) > 1:
            forms = _forms(wanted, language)
            if fault := missing_forms(forms, ["other"], language, found.span):
                yield fault._replace(severity="minor")


def _changed_format(wanted: Placeholder, found: Placeholder, quoting: Quoting) -> Iterator[Fault]:
    changed = f"The placeholder {wanted.span.text} has become {found.span.text}"
    values = [_VALUES.get(each.type) for each in (wanted, found)]
    if (all(values) and values[0] != values[1]) or values == [None, "date"] or not _has_valid_style(found):
        yield Fault("critical", f"{changed}, which cannot be filled in.", wanted.span, found.span)
    elif {wanted.type, found.type} in ({"date", "time"}, {"date", ""}, {"time", ""}, set(PLURALS)) or (
        "number" in (wanted.type, found.type)
        and not found.branches
        and wanted.style != found.style
        and any(style.isalpha() and style != "integer" for style in (wanted.style, found.style))
    ):
        yield Fault("major", f"{changed}, which shows something else.", wanted.span, found.span)
    elif quoting == "java" and values[0] != values[1]:
        yield Fault("minor", f"{changed}, which has another type.", wanted.span, found.span)


def _has_valid_style(found: Placeholder) -> bool:
    if not found.style:
        return True
    # ICU would take a translated keyword, such as "kurz", for a pattern of date fields.
    if _VALUES[found.type] == "date" and found.style.isalpha() and not set(found.style) <= set("yMLdEHhmsaz"):
        return found.style.lower() in ("short", "medium", "long", "full")
    from icu4py.messageformat import MessageFormat

    try:
        message = MessageFormat(f"{{a,{found.type},{found.style}}}", "en")
        message.format({"a": datetime(2000, 1, 1) if _VALUES[found.type] == "date" else 1})
    except (ValueError, RuntimeError):
        return False
    return True


def _select_keys(wanted: Placeholder, found: Placeholder) -> Iterator[Fault]:
    """A language may tell more genders apart than the source, or fewer."""
    lost = [branch.key for key, branch in wanted.branches.items() if key not in found.branches]
    added = [branch.key for key, branch in found.branches.items() if key not in wanted.branches]
    if lost and (added or not wanted.branches.keys() <= _GENDERS):
        yield from differences(lost, added, "key", "major", None)


def _plural_keys(
    wanted: Placeholder, found: Placeholder, language: str, *, shows_number: bool
) -> Iterator[Fault]:
    unknown = [
        branch.key for key, branch in found.branches.items() if key[0] != "=" and key not in CATEGORIES
    ]
    for span in unknown:
        message = (
            f"“{span.text}” is no plural form, so its text is never shown. Such keywords stay in English."
        )
        yield Fault("major", message, None, span, "plural")
    if wanted.type == found.type and float(wanted.offset) != float(found.offset):
        message = f"The offset is {found.offset}, and the source's is {wanted.offset}."
        yield Fault("major", message, wanted.span, found.span)
    if unknown:
        return
    for key, branch in wanted.branches.items():
        if key[0] == "=" and key not in found.branches and _SAME_BRANCH.get(key) not in found.branches:
            # A language with no singular can say "1 file" with its general form.
            message = f"The source has a text of its own for {key[1:]}, and the translation has none."
            yield Fault("info" if key == "=1" else "minor", message, branch.key, found.span, "plural")
    forms, taken = _forms(found, language), _taken(found)
    # Forms agree with a numeral. With none to agree with, a singular and `other` serve.
    if not shows_number and not any(is_number(each.span.text) for each in found.branches["other"].parts):
        forms = {"one": (1,)} if 1 in forms.get("one", ()) else {}
    # French says "0 fichiers" too.
    taken |= {0} & set(forms.get("one", ()))
    # A source with no singular is worded to need none.
    if not wanted.branches.keys() & {"one", "=1"}:
        taken.add(1)
    if len(wanted.branches) != 1 and (
        fault := missing_forms(forms, found.branches, language, found.span, taken)
    ):
        yield fault if fault.severity == "major" else fault._replace(severity="info")


def _forms(plural: Placeholder, language: str) -> Forms:
    return cldr_forms(language, ordinal=plural.type == "selectordinal")


def _taken(plural: Placeholder) -> set[int]:
    """Exact keys match before the offset is taken off, and categories after."""
    offset = int(plural.offset) if plural.offset.isdigit() and len(plural.offset) < 9 else 0
    return {
        int(key[1:]) - offset
        for key in plural.branches
        if key[1:].isdecimal() and key[0] == "=" and len(key) < 9
    }


def _lost_in_branches(
    old: Message, new: Message, source: str, translation: str, language: str
) -> Iterator[Fault]:
    variables = [each.span.text for each in old.placeholders[:MOST_FAULTS] if not each.branches]
    for path in islice(_paths(new.parts, {}), MOST_FAULTS):
        shown = _shown(new.parts, path)
        wanted = _shown(old.parts, path)
        plurals = {name: choice for name, choice in path.items() if choice[0].type in (*PLURALS, "choice")}
        where = next((found.branches[key].key for found, key in reversed(path.values())), None)
        implied = {name for name, (found, key) in plurals.items() if _implies_count(found, key, language)}
        severity: Severity = "critical"
        for name, (found, key) in plurals.items():
            general = _shown(old.parts, {**path, name: (found, "other")})
            if name in implied:
                # A text for none at all, which the source lacks, may well need none of the variables.
                severity = "minor" if key in ("=0", "zero") and wanted == general else severity
                wanted.pop(name, None)
            elif name in general and name not in shown and key != "other":
                wanted.pop(name, None)
                numbers = examples([n for n in _forms(found, language)[key] if n not in _taken(found)])
                message = count_needed(key, numbers, general[name].text)
                yield Fault("major", message, general[name], found.branches[key].key, "plural")
        place = f"the branch “{where.text}”" if where else "the translation"
        for name, span in islice(
            ((name, span) for name, span in wanted.items() if name not in shown), MOST_FAULTS
        ):
            if name[0] == TAG:
                # One that is lost everywhere is found by its look. One round the count may go with the count.
                if where and not implied and re.search(rf"{name}\b", translation):
                    yield Fault("major", f"The tag {name}> is missing from {place}.", span, where)
            # The count may come as a second argument, already formatted.
            elif not (implied and "#" not in variables and may_be_count(span, source, variables)):
                yield Fault(severity, f"The placeholder {span.text} is missing from {place}.", span, where)


def _implies_count(found: Placeholder, key: str, language: str) -> bool:
    if found.type == "choice":
        return key != "other"
    return implies_count(_forms(found, language), key, _taken(found))


def _paths(parts: list[Placeholder], path: _Path) -> Iterator[_Path]:
    """One for each innermost branch."""
    choices = [each for each in parts if each.branches]
    if not choices:
        yield path
    for each in choices:
        for key, branch in each.branches.items():
            yield from _paths(branch.parts, {**path, each.name: (each, key)})


def _shown(parts: list[Placeholder], path: _Path) -> dict[str, Span]:
    shown: dict[str, Span] = {}
    for each in parts:
        if each.branches:
            shown |= _shown(_branch(each, path).parts, path)
        else:
            shown[each.name] = each.span
    return shown


def _branch(placeholder: Placeholder, path: _Path) -> Branch:
    key = path[placeholder.name][1] if placeholder.name in path else "other"
    branches = placeholder.branches
    return branches.get(key) or branches.get(_SAME_BRANCH.get(key, "other")) or branches["other"]
