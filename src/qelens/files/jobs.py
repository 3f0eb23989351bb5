"""Jobs and memories in any format, as one stream of segments."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from qelens.errors import InputError
from qelens.files.directions import is_reversed, other_languages
from qelens.files.formats import FORMATS, Format, format_found, format_named, format_of
from qelens.files.headings import language_in_path
from qelens.files.pairing import joined_if_keyed, paired
from qelens.files.reading import DEFAULT_OPTIONS, InputFile, ReadOptions
from qelens.files.syntax import refuse_foreign
from qelens.records import Segment

__all__ = ["Job", "ReadOptions", "open_job", "open_parallel"]


class Job:
    """Segments, read afresh each time they are iterated. The counts and notes are whole after one pass."""

    def __init__(self, files: Sequence[InputFile], read: Callable[[], Iterator[Segment]]) -> None:
        self.files = files
        self._read = read

    def __iter__(self) -> Iterator[Segment]:
        for file in self.files:
            file.passed_over.clear()
            file.missing.clear()
        return self._read()

    @property
    def paths(self) -> list[Path]:
        return [file.path for file in self.files]

    @property
    def passed_over(self) -> Counter[str]:
        """How many units were left out, by a reason that reads well after the number: `3 locked`."""
        return sum((file.passed_over for file in self.files), Counter())

    @property
    def notes(self) -> list[str]:
        """What was assumed about a file, for the user to see."""
        return [note for file in self.files for note in file.notes]


def open_job(paths: Iterable[Path | str] | Path | str, options: ReadOptions = DEFAULT_OPTIONS) -> Job:
    """Files of any job or memory format, folders of them, or `-` for standard input."""
    given = [Path(paths)] if isinstance(paths, Path | str) else list(dict.fromkeys(map(Path, paths)))
    groups = [(path, _files_at(path, options)) for path in given]

    def read() -> Iterator[Segment]:
        for path, files in groups:
            found = False
            for file in files:
                for segment in _selected(file, read_segments(file)):
                    found = True
                    yield segment
            if not found:
                raise _nothing_in(str(path) if path.is_dir() else files[0].name, files)

    return Job([file for _, files in groups for file in files], read)


def open_parallel(
    sources: Path | str, translations: Path | str, options: ReadOptions = DEFAULT_OPTIONS
) -> Job:
    """Two texts joined line by line, or two resource files joined by key."""
    files = [existing_file(sources, options), existing_file(translations, options)]

    def read() -> Iterator[Segment]:
        found = False
        for segment in _read_parallel(*files):
            found = True
            yield segment
        if not found:
            raise _nothing_in(files[1].name, files)

    return Job(files, read)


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


def _files_at(path: Path, options: ReadOptions) -> list[InputFile]:
    if not path.is_dir():
        return [existing_file(path, options)]
    visible = (
        InputFile(found, options)
        for found in sorted(path.rglob("*"))
        if found.is_file() and not any(part.startswith((".", "~$")) for part in found.relative_to(path).parts)
    )
    files = [file for file in visible if (found := format_found(file)) and found.bilingual]
    if not files:
        endings = sorted(name[1:] for known in FORMATS if known.bilingual for name in known.names)
        raise InputError(f"{path}: the folder has no file ending in {', '.join(endings)}.")
    return files


def read_segments(file: InputFile) -> Iterator[Segment]:
    return joined_if_keyed(file, format_of(file))


def _read_parallel(sources: InputFile, translations: InputFile) -> Iterator[Segment]:
    files = sources, translations
    formats = [_format_in_pair(file) for file in files]
    resources = any(formats)
    if formats[0] and formats[1]:
        segments = paired(sources, formats[0], translations, formats[1])
    elif resources:
        keyed, plain = files if formats[0] else files[::-1]
        raise plain.error(f"is plain text by its name, so it has no keys to pair with those of {keyed.name}.")
    else:
        segments = _parallel_lines(*files)
    named = [file.language or language_in_path(file.path) for file in files]
    if named[0] == named[1] or (not resources and not all(named)):
        named = [None, None]
    source_lang, target_lang = sources.options.languages
    tags = {"source_lang": source_lang or named[0], "target_lang": target_lang or named[1]}
    translations.missing[:] = [replace(segment, **tags) for segment in translations.missing]
    for segment in segments:
        yield replace(segment, **tags)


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
    for number, pair in enumerate(zip(*map(InputFile.lines, files, encodings), strict=False), 1):
        source, translation = (line.removesuffix("\n").removesuffix("\r") for line in pair)
        yield Segment(source, translation, translations.name, number, number)


def _last_text_and_length(lines: Iterable[str]) -> tuple[int, int]:
    last = length = 0
    for length, line in enumerate(lines, 1):
        last = last if line.isspace() else length
    return last, length


def _nothing_in(name: str, files: Sequence[InputFile]) -> InputError:
    passed_over = sum((file.passed_over for file in files), Counter[str]())
    return InputError(f"{name}: has no segment to read. {why_nothing(passed_over)}")
