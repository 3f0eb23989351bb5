"""The arguments of a format string whose dialect the file names."""

from collections.abc import Iterator

from qelens.checks.variables.faults import MOST_FAULTS, Fault, differences
from qelens.records import Severity
from qelens.text.format_strings import Argument, Dialect, FormatError


def source_arguments(dialect: Dialect, source: str) -> list[Argument] | None:
    """None if the source is no format string of this dialect, whatever its flag says."""
    try:
        arguments = list(dialect.read(source))
    except FormatError:
        return None
    # "50% discount" reads as `% d`.
    if dialect.presumed and all(" " in argument.span.text[:2] for argument in arguments):
        return None
    return arguments


def argument_faults(dialect: Dialect, wanted: list[Argument], translation: str) -> Iterator[Fault]:
    """A percent sign before a word is the commonest cause of any of these, and gets its own message."""
    for fault in _faults(dialect, wanted, translation):
        if fault.translation and fault.translation.text.startswith("% ") and fault.severity == "critical":
            message = f"“{fault.translation.text}” starts a placeholder. Close the gap, or write %% for %."
            yield fault._replace(message=message)
        else:
            yield fault


def _faults(dialect: Dialect, wanted: list[Argument], translation: str) -> Iterator[Fault]:
    try:
        found = list(dialect.read(translation))
    except FormatError as error:
        yield Fault("critical", str(error), None, error.span)
        return
    olds, news = ({each.key: each for each in reversed(side)} for side in (wanted, found))
    lost = [old for old in wanted if old.key not in news and olds[old.key] is old][:MOST_FAULTS]
    added = [new for new in found if new.key not in olds and news[new.key] is new]
    types = {(old.key, old.type) for old in wanted}
    changed = [new for new in found if new.key in olds and (new.key, new.type) not in types]
    # One unnumbered argument too many or too few shifts all that follow it, and is still one fault.
    if changed and (lost or added) and isinstance(changed[0].key, int):
        old, new = olds[changed[0].key].span, changed[0].span
        message = (
            f"A placeholder is {'missing' if lost else 'added'}, so {new.text} gets the value of {old.text}."
        )
        yield Fault("critical", message, old, new)
        return
    is_needed = any(dialect.needs(old, found) for old in lost)
    for fault in differences([old.span for old in lost], [new.span for new in added]):
        if is_needed and fault.is_omission:
            yield fault._replace(message=f"{fault.message} Formatting fails without it.", is_omission=False)
        else:
            yield fault
    for argument in changed[:MOST_FAULTS]:
        yield _changed_type(dialect, olds[argument.key], argument)
    unnumbered = [
        new.span for new in found if new.span.text == "{}" and olds.get(new.key, new).span.text != "{}"
    ]
    for span in unnumbered[:1]:
        yield Fault("minor", "This placeholder has lost its number, which gettext refuses.", None, span)
    if not (lost or added or changed) and not any(" " in old.span.text for old in wanted):
        # "% des" has the right type, and loses its first letter.
        for span in [new.span for new in found if " " in new.span.text and dialect.sign == "%"][:1]:
            severity: Severity = "major" if translation[span.end : span.end + 1].isalpha() else "minor"
            yield Fault(severity, f"The placeholder “{span.text}” has a space in it.", None, span)


def _changed_type(dialect: Dialect, old: Argument, new: Argument) -> Fault:
    if dialect.sign == "{":
        message = f"The placeholder {old.span.text} has another format in {new.span.text}."
        is_broken = any(letter.isalpha() for letter in set(new.type.partition(":")[2]) - set(old.type))
        return Fault("major" if is_broken else "minor", message, old.span, new.span)
    message = f"{new.span.text} takes its value as {new.type}, but gets the {old.type} of {old.span.text}."
    if isinstance(new.key, int) and "$" not in new.span.text:
        message += " Unnumbered placeholders are filled in order."
    # It runs, though gettext refuses it.
    is_harmless = dialect.converts and new.type.split()[0] in ("string", old.type)
    return Fault("minor" if is_harmless else "critical", message, old.span, new.span)
