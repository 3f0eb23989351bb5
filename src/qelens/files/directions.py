"""Which two of a file's languages are the source and the target."""

from collections.abc import Sequence

from qelens.errors import MissingLanguageError, SeveralLanguagesError
from qelens.files.reading import InputFile
from qelens.records import Languages
from qelens.text.languages import base_language, closest_tags, normalise_tag, script_of
from qelens.text.tags import look_up

_OPTIONS = ("--source-lang", "--target-lang")


def choose_languages(
    file: InputFile, offered: Sequence[str], declared_source: str | None = None
) -> Languages:
    """Two of the tags of a multilingual file: by the options, else the fallback pair, else the file."""
    offered = list(dict.fromkeys(offered))
    if len(offered) < 2:
        raise file.error(f"needs text in two languages, but has: {', '.join(offered) or 'none'}.")
    source, target = _wanted(file, offered)
    source = source and _closest(file, source, [tag for tag in offered if tag != target], _OPTIONS[0])
    target = target and _closest(file, target, [tag for tag in offered if tag != source], _OPTIONS[1])
    if not source and declared_source:
        fitting = closest_tags(declared_source, [tag for tag in offered if tag != target])
        source = fitting[0] if len(fitting) == 1 else None
    rest = [tag for tag in offered if tag not in (source, target)]
    missing = [option for option, tag in zip(_OPTIONS, (source, target), strict=True) if not tag]
    if missing and len(rest) > len(missing):
        problem = f"has the languages {', '.join(offered)}. Choose with {' and '.join(missing)}."
        raise SeveralLanguagesError(f"{file.name}: {problem}", source, rest)
    if len(missing) == 2:
        file.note(f"read as {rest[0]} to {rest[1]}, the file's order; --source-lang changes that.")
    return source or rest.pop(0), target or rest.pop(0)


def as_asked(file: InputFile, chosen: Languages) -> Languages:
    """The chosen languages under the tags that the user gave for them."""
    source, target = file.options.languages
    return source or chosen[0], target or chosen[1]


def is_reversed(
    file: InputFile, source: str | None, target: str | None, *, any_variety: bool = False
) -> bool | None:
    """Whether the options ask for a bilingual unit the other way round. None if for other languages."""
    asked = [file.options.source_lang, file.options.target_lang]
    if any_variety:
        asked = [tag and base_language(tag) for tag in file.options.languages]
    if all(map(_fits, asked, (source, target))):
        return False
    return True if all(map(_fits, asked, (target, source))) else None


def lacking(file: InputFile, wanted: str, offered: Sequence[str], option: str) -> MissingLanguageError:
    return MissingLanguageError(
        f"{file.name}: has no text in {wanted}. Give {option} one of: {', '.join(offered)}."
    )


def other_languages(source: str | None, target: str | None) -> str:
    return f"in other languages ({source or '?'} to {target or '?'})"


def _fits(asked: str | None, declared: str | None) -> bool:
    """`pt` fits `pt-PT`, and `pt-BR` fits `pt`; `pt-BR` does not fit `pt-PT`, nor `zh-CN` `zh-TW`."""
    if not asked or not declared:
        return True
    tag = normalise_tag(asked)
    regions = {look_up(tag).region, look_up(declared).region} - {None}
    same_variety = asked.isalpha() or (len(regions) < 2 and script_of(tag) == script_of(declared))
    return base_language(tag) == base_language(declared) and same_variety


def _wanted(file: InputFile, offered: list[str]) -> tuple[str | None, str | None]:
    source, target = file.options.languages
    fallback = [normalise_tag(tag) for tag in file.options.fallback_languages or ()]
    on_offer = fallback and all(closest_tags(tag, offered) for tag in fallback)
    if on_offer and all(map(_fits, (source, target), fallback)):
        if file.options.every_pair and len(offered) > 2:
            return source or fallback[0], target
        return source or fallback[0], target or fallback[1]
    return source, target


def _closest(file: InputFile, wanted: str, offered: list[str], option: str) -> str:
    fitting = closest_tags(wanted, offered)
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        raise lacking(file, wanted, offered, option)
    raise file.error(f"has several languages that fit {wanted}. Give {option} one of: {', '.join(fitting)}.")
