"""Jobs and memories in any format, as one stream of segments."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from qelens.errors import InputError, SeveralLanguagesError, UsageError
from qelens.files.directions import is_reversed, other_languages
from qelens.files.discovery import Exclusions, pairs_among, search
from qelens.files.formats import Format, format_named, format_of
from qelens.files.layouts import language_in_path, languages_of_pair
from qelens.files.locale_pairs import LocalePair
from qelens.files.pairing import joined_if_keyed, paired
from qelens.files.reading import DEFAULT_OPTIONS, InputFile, ReadOptions
from qelens.files.syntax import refuse_foreign
from qelens.parallel import collect_garbage_if_due
from qelens.records import Segment
from qelens.text.fit import is_other_language
from qelens.text.languages import base_language, closest_tags

__all__ = ["Job", "ReadOptions", "open_job", "open_parallel"]

_NO_EXCLUSIONS = Exclusions()
_SEGMENTS_SAMPLED = 200


class _Part(NamedTuple):
    """One file of translations."""

    file: InputFile
    read: Callable[[], Iterator[Segment]]
    # Its sources, if they have a file of their own.
    sources: InputFile | None = None
    inherits: bool = False
    exists: bool = True


class _Group(NamedTuple):
    """The parts behind one argument, of which one at least must have a segment."""

    name: str
    parts: list[_Part]
    found: Sequence[str] = ()


class Job:
    """Segments, read afresh each time they are iterated. The counts and notes are whole after one pass.

    With `list_missing`, what a file lacks follows its segments, unless a wider locale stands in for it.
    """

    def __init__(self, groups: Sequence[_Group]) -> None:
        self._groups = groups
        self._parts = [part for group in groups for part in group.parts]
        sources = {part.sources.path: part.sources for part in self._parts if part.sources}
        self.files = [*sources.values(), *(part.file for part in self._parts if part.exists)]
        # With `list_missing`: the keys and plural forms that have no translation, by their languages.
        self.missing: Counter[tuple[str | None, str | None]] = Counter()

    def __iter__(self) -> Iterator[Segment]:
        self.missing.clear()
        for group in self._groups:
            found = False
            for part in group.parts:
                collect_garbage_if_due()
                part.file.passed_over.clear()
                part.file.missing.clear()
                try:
                    for segment in part.read():
                        found = True
                        yield segment
                except InputError as error:
                    if group.found:
                        error.args = (f"{error} If it is no translation, --exclude leaves it out.",)
                    raise
                yield from self._missing_in(part)
            if not found:
                advice = why_nothing(_passed_over_in(group.parts))
                raise InputError(
                    " ".join([f"{group.name or part.file.name}: has no segment to read.", advice])
                )

    @property
    def paths(self) -> list[Path]:
        return [file.path for file in self.files]

    @property
    def passed_over(self) -> Counter[str]:
        """How many units were left out, by a reason that reads well after the number: `3 locked`."""
        return _passed_over_in(self._parts)

    @property
    def notes(self) -> list[str]:
        """What was found in a folder, and what was assumed about a file, for the user to see."""
        found = [line for group in self._groups for line in group.found]
        return found + [note for file in self.files for note in file.notes]

    def _missing_in(self, part: _Part) -> Iterator[Segment]:
        missing, part.file.missing = part.file.missing, []
        for segment in missing:
            source_lang, target_lang = segment.source_lang, segment.target_lang
            # A catalogue in the source language is a template.
            if segment.source.strip() and (source_lang or "en") != target_lang:
                is_variety = base_language(source_lang or "en") == base_language(target_lang or "")
                self.missing[source_lang or ("en" if is_variety else None), target_lang] += 1
                if not (part.inherits or is_variety):
                    yield replace(segment, context=replace(segment.context, missing=True))


def open_job(
    paths: Iterable[Path | str] | Path | str,
    options: ReadOptions = DEFAULT_OPTIONS,
    exclusions: Exclusions = _NO_EXCLUSIONS,
) -> Job:
    """Files of any job or memory format, folders of them, or `-` for standard input."""
    given = [Path(paths)] if isinstance(paths, Path | str) else list(dict.fromkeys(map(Path, paths)))
    # A file that is named alone is read in one pair, unless only its source language is settled.
    is_open = bool(options.source_lang and not options.fallback_languages)
    alone = replace(options, every_pair=options.every_pair and is_open)
    files = {path: existing_file(path, alone) for path in given if not path.is_dir()}
    monolingual = [path for path in files if (named := format_named(path)) and not named.bilingual]
    pairs = pairs_among(monolingual, options) if options.every_pair else []
    paired_paths = {path for pair in pairs for path in pair[:2]}
    groups = [_Group("", [_paired_part(pair, options) for pair in pairs])] if pairs else []
    for path in given:
        if path not in files:
            groups.append(_folder_group(path, options, exclusions))
        elif path not in paired_paths:
            groups.append(_Group("", [_Part(files[path], partial(_read_whole, files[path]))]))
    return Job(groups)


def open_parallel(
    sources: Path | str,
    translations: Iterable[Path | str] | Path | str,
    options: ReadOptions = DEFAULT_OPTIONS,
) -> Job:
    """Texts joined line by line, or resource files joined by key, each with the same sources."""
    given = [translations] if isinstance(translations, Path | str) else dict.fromkeys(map(Path, translations))
    original, files = existing_file(sources, options), [existing_file(path, options) for path in given]
    named = {base_language(tag) for file in files if (tag := language_in_path(file.path))}
    if options.target_lang and len(named) > 1:
        raise UsageError(
            f"--target-lang names one language, but -t has {', '.join(sorted(named))}. Leave it out."
        )
    return Job(
        [_Group("", [_Part(file, partial(_read_parallel, original, file), original) for file in files])]
    )


def describe_passed_over(passed_over: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in passed_over.most_common())


def why_nothing(passed_over: Counter[str]) -> str:
    return (
        f"Passed over: {describe_passed_over(passed_over)}." if passed_over else "It holds no rows or units."
    )


def existing_file(path: Path | str, options: ReadOptions) -> InputFile:
    file = InputFile(path, options)
    if not file.head:
        raise file.error("is empty, so there is nothing to read.")
    return file


def _passed_over_in(parts: Iterable[_Part]) -> Counter[str]:
    return sum((part.file.passed_over for part in parts), Counter())


def _folder_group(folder: Path, options: ReadOptions, exclusions: Exclusions) -> _Group:
    found = search(folder, options, exclusions)
    if not (found.bilingual or found.pairs):
        problem = "has no catalogue, and no resource file with a translation. Check the path."
        raise InputError("\n".join([f"{folder}: {problem}", *found.describe()]))
    files = [InputFile(path, options) for path in found.bilingual]
    parts = [_Part(file, partial(_read_whole, file, in_folder=True)) for file in files]
    parts += [_paired_part(pair, options) for pair in found.pairs]
    return _Group(str(folder), parts, list(found.describe()))


def _paired_part(pair: LocalePair, options: ReadOptions) -> _Part:
    options = replace(options, source_lang=pair.source_lang, target_lang=pair.target_lang)
    sources, file = InputFile(pair.source, options), InputFile(pair.translation, options)

    def read() -> Iterator[Segment]:
        # A copy, so that no locale's part holds on to the source's bytes.
        original = InputFile(pair.source, options)
        if pair.exists:
            yield from _read_parallel(original, file)
        else:
            for message in format_of(original).messages(original):
                if not message.left_out:
                    lacking = Segment(message.text, "", file.name, None, message.key, context=message.context)
                    file.lacks(_under(options, lacking))
        sources.notes = original.notes

    return _Part(file, read, sources, pair.inherits, pair.exists)


def _read_whole(file: InputFile, *, in_folder: bool = False) -> Iterator[Segment]:
    options = file.options
    try:
        segments = _selected(file, read_segments(file))
        yield from _from_english(file, segments) if in_folder else segments
    except SeveralLanguagesError as several:
        if not options.every_pair or options.target_lang:
            raise
        english = closest_tags("en", several.offered)
        source = several.source or options.source_lang or (english[0] if len(english) == 1 else None)
        if not (source and several.offered):
            raise
        for target in [tag for tag in several.offered if tag != source]:
            file.options = replace(options, source_lang=source, target_lang=target)
            yield from _selected(file, read_segments(file))
        del file.passed_over["texts in other languages"]
    finally:
        file.options = options
    asked = [segment for segment in file.missing if is_reversed(file, *_tags(segment)) is False]
    file.missing = [_under(options, segment) for segment in asked]


def _from_english(file: InputFile, segments: Iterator[Segment]) -> Iterator[Segment]:
    """A catalogue into English names no source language. Beside others, it is mostly English too."""
    head = list(islice(segments, _SEGMENTS_SAMPLED))
    is_open = head and not head[0].source_lang and base_language(head[0].target_lang or "") == "en"
    if not is_open or file.suffix != ".po" or not _are_alike(head):
        return chain(head, segments)
    return (replace(segment, source_lang="en") for segment in chain(head, segments))


def _are_alike(segments: list[Segment]) -> bool:
    sources = {word for segment in segments for word in segment.source.casefold().split()}
    words = [word for segment in segments for word in segment.translation.casefold().split()]
    return 2 * sum(word in sources for word in words) >= len(words) and not is_other_language(sources, "en")


def _tags(segment: Segment) -> tuple[str | None, str | None]:
    return segment.source_lang, segment.target_lang


def _under(options: ReadOptions, segment: Segment) -> Segment:
    source_lang, target_lang = options.languages
    return replace(
        segment,
        source_lang=source_lang or segment.source_lang,
        target_lang=target_lang or segment.target_lang,
    )


def read_segments(file: InputFile) -> Iterator[Segment]:
    return joined_if_keyed(file, format_of(file))


def _read_parallel(sources: InputFile, translations: InputFile) -> Iterator[Segment]:
    files = sources, translations
    formats = [_format_in_pair(file) for file in files]
    if formats[0] and formats[1]:
        yield from paired(sources, formats[0], translations, formats[1], partial(_languages_of, *files))
    elif any(formats):
        keyed, plain = files if formats[0] else files[::-1]
        raise plain.error(f"is plain text by its name, so it has no keys to pair with those of {keyed.name}.")
    else:
        yield from _parallel_lines(*files)


def _languages_of(
    sources: InputFile, translations: InputFile, *, both_or_none: bool = False
) -> tuple[str | None, str | None]:
    files = sources, translations
    in_paths = languages_of_pair(sources.path, translations.path) or [language_in_path(f.path) for f in files]
    named = [file.language or tag for file, tag in zip(files, in_paths, strict=True)]
    if named[0] == named[1] or (both_or_none and not all(named)):
        named = [None, None]
    source_lang, target_lang = sources.options.languages
    return source_lang or named[0], target_lang or named[1]


def _format_in_pair(file: InputFile) -> Format | None:
    """None for plain text. A line of prose may start like JSON or XML, so only the name says otherwise."""
    named = format_named(file.path)
    if named and named.root:
        return format_of(file)
    refuse_foreign(file)
    return None if file.suffix in (".csv", ".tsv") else named


def _selected(file: InputFile, segments: Iterator[Segment]) -> Iterator[Segment]:
    """The segments that the options ask for, in the direction and with the tags that they give."""
    options = file.options
    skipped = {"approved": options.skip_approved, "fuzzy": options.skip_fuzzy, "translated": False}
    source_lang, target_lang = options.languages
    directions: dict[tuple[str | None, str | None], bool | None] = {}
    for segment in segments:
        declared = segment.source_lang, segment.target_lang
        if declared not in directions:
            directions[declared] = is_reversed(file, *declared)
        if skipped[segment.state]:
            file.passed_over[segment.state] += 1
        elif directions[declared] is None:
            file.passed_over[other_languages(*declared)] += 1
        elif directions[declared]:
            file.note("read the other way round, as the language options ask.")
            yield replace(
                segment,
                source=segment.translation,
                translation=segment.source,
                source_lang=source_lang or segment.target_lang,
                target_lang=target_lang or segment.source_lang,
                context=replace(segment.context, max_length=None),
            )
        elif (languages := (source_lang or declared[0], target_lang or declared[1])) != declared:
            yield replace(segment, source_lang=languages[0], target_lang=languages[1])
        else:
            yield segment


def _parallel_lines(sources: InputFile, translations: InputFile) -> Iterator[Segment]:
    files = sources, translations
    languages = zip(files, sources.options.languages, strict=True)
    encodings = [file.encoding([tag] if tag else ()) for file, tag in languages]
    # Counted first, so that nothing is scored against the wrong line.
    counts = list(map(_last_text_and_length, map(InputFile.lines, files, encodings)))
    length = min(length for _, length in counts)
    if max(last for last, _ in counts) > length:
        raise InputError(
            f"{sources.name} has {counts[0][1]:,} lines, but {translations.name} has {counts[1][1]:,}. "
            "Each line must be the translation of the same line of the other file."
        )
    tags = _languages_of(*files, both_or_none=True)
    for number, pair in enumerate(zip(*map(InputFile.lines, files, encodings), strict=False), 1):
        source, translation = (line.removesuffix("\n").removesuffix("\r") for line in pair)
        yield Segment(source, translation, translations.name, number, number, "translated", *tags)


def _last_text_and_length(lines: Iterable[str]) -> tuple[int, int]:
    last = length = 0
    for length, line in enumerate(lines, 1):
        last = last if line.isspace() else length
    return last, length
