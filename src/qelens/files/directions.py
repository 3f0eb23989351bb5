"""Which two of a file's languages are the source and the target."""

from collections.abc import Sequence

from qelens.files.reading import InputFile
from qelens.records import Languages
from qelens.text.languages import base_language, closest_tags, normalise_tag

OTHER_LANGUAGES = "in other languages"
_OPTIONS = ("--source-lang", "--target-lang")


def choose_languages(
    file: InputFile, offered: Sequence[str], declared_source: str | None = None
) -> Languages:
    """Two of the tags of a multilingual file: by the options, else the fallback pair, else the file."""
    offered = list(dict.fromkeys(offered))
    source, target = _wanted(file, offered)
    if source and source not in offered and target in offered:
        source = _closest(file, source, [tag for tag in offered if tag != target], _OPTIONS[0])
    source = source and _closest(file, source, offered, _OPTIONS[0])
    target = target and _closest(file, target, [tag for tag in offered if tag != source], _OPTIONS[1])
    if not source and declared_source in offered and declared_source != target:
        source = declared_source
    rest = [tag for tag in offered if tag not in (source, target)]
    missing = [option for option, tag in zip(_OPTIONS, (source, target), strict=True) if not tag]
    if len(rest) < len(missing):
        raise file.error(f"needs text in two languages, and has it in: {', '.join(offered) or 'none'}.")
    if missing and len(rest) > len(missing):
        raise file.error(f"has several languages: {', '.join(offered)}. Choose with {' and '.join(missing)}.")
    if len(missing) == 2:
        file.note(f"read as {rest[0]} to {rest[1]}, the file's order; --source-lang changes that.")
    return source or rest.pop(0), target or rest.pop(0)


def is_reversed(file: InputFile, source: str | None, target: str | None) -> bool | None:
    """Whether the options ask for a bilingual unit the other way round. None: they ask for other languages."""
    wanted = file.options.languages
    if all(map(_fits, wanted, (source, target))):
        return False
    return True if all(map(_fits, wanted, (target, source))) else None


def _fits(wanted: str | None, declared: str | None) -> bool:
    return not wanted or not declared or base_language(wanted) == base_language(declared)


def _wanted(file: InputFile, offered: list[str]) -> tuple[str | None, str | None]:
    source, target = file.options.languages
    fallback = [normalise_tag(tag) for tag in file.options.fallback_languages or ()]
    on_offer = fallback and all(closest_tags(tag, offered) for tag in fallback)
    if on_offer and all(map(_fits, (source, target), fallback)):
        return source or fallback[0], target or fallback[1]
    return source, target


def _closest(file: InputFile, wanted: str, offered: list[str], option: str) -> str:
    match closest_tags(wanted, offered):
        case [tag]:
            return tag
        case []:
            raise file.error(f"has no text in {wanted}. Give {option} one of: {', '.join(offered)}.")
        case several:
            raise file.error(
                f"several languages fit {wanted}: {', '.join(several)}. Give {option} one of them."
            )
