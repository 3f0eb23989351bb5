"""The options for reading files, shared by every command. Each default is None, or False for a flag."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msgspec.structs import replace

from qelens.cli.console import note
from qelens.cli.parameters import Argument, Option
from qelens.errors import UsageError
from qelens.project import Project
from qelens.records import Languages
from qelens.settings import SETTINGS_FILE

if TYPE_CHECKING:
    from qelens.files.discovery import Exclusions
    from qelens.files.glossaries import Glossary
    from qelens.files.jobs import Job, ReadOptions


def _option(*names: str, help: str, metavar: str | None = None) -> object:
    return Option(*names, help=help, metavar=metavar, panel="Reading")


Files = Annotated[
    list[Path] | None,
    Argument(
        metavar="FILE...",
        help="Files, a project's folder, or - for standard input. Default: the paths in qelens.toml.",
    ),
]
Sources = Annotated[
    Path | None,
    _option(
        "-s", "--sources", metavar="FILE", help="Source texts: one a line, or a resource or subtitle file."
    ),
]
Translations = Annotated[
    list[Path] | None,
    _option("-t", "--translations", metavar="FILE", help="Their translations, in the same form. Repeatable."),
]
Exclude = Annotated[
    list[str] | None,
    _option(
        "--exclude", metavar="PATTERN", help="What to leave out of a folder, as in .gitignore. Repeatable."
    ),
]
SourceLang = Annotated[
    str | None, _option("--source-lang", metavar="TAG", help="Such as en or zh-CN. Default: from the file.")
]
TargetLang = Annotated[
    str | None, _option("--target-lang", metavar="TAG", help="Such as de or pt-BR. Default: from the file.")
]
SourceColumn = Annotated[
    str | None, _option("--source-column", metavar="NAME", help="The column that holds the source.")
]
TranslationColumn = Annotated[
    str | None, _option("--translation-column", metavar="NAME", help="The column that holds the translation.")
]
Encoding = Annotated[
    str | None,
    _option("--encoding", metavar="NAME", help="Of text files, such as cp1252. Default: detected."),
]
SkipApproved = Annotated[bool, _option("--skip-approved", help="Leave out segments that are signed off.")]


class Reading(NamedTuple):
    source_lang: SourceLang = None
    target_lang: TargetLang = None
    source_column: SourceColumn = None
    translation_column: TranslationColumn = None
    encoding: Encoding = None

    def options(
        self, fallback: Languages | None = None, *, skip_approved: bool = False, skip_fuzzy: bool = False
    ) -> "ReadOptions":
        from qelens.files.reading import ReadOptions

        return ReadOptions(
            **self._asdict(), fallback_languages=fallback, skip_approved=skip_approved, skip_fuzzy=skip_fuzzy
        )


class Inputs(NamedTuple):
    """`FILE...`, or `-s SOURCES -t TRANSLATIONS`, or else the project's paths."""

    files: list[Path] | None
    sources: Path | None
    translations: list[Path] | None
    exclude: list[str] | None

    def open(
        self, options: "ReadOptions", project: Project, config: Path | None, in_use: Iterable[Path | None]
    ) -> "Job":
        """`in_use` are the run's other files, which a folder may hold too."""
        from qelens.files.jobs import open_job, open_parallel

        options = replace(options, every_pair=True)
        if self.sources and self.translations and not self.files:
            return open_parallel(self.sources, self.translations, options)
        if self.sources or self.translations:
            raise UsageError("Give either FILE..., or both -s SOURCES and -t TRANSLATIONS.")
        if not (self.files or project.paths):
            raise UsageError(
                "Give either FILE... or a folder, such as `.`; or both -s SOURCES and -t TRANSLATIONS; "
                "or `paths` under [project] in qelens.toml."
            )
        return open_job(
            self.files or project.paths, options, exclusions(self.exclude, project, config, in_use)
        )


def exclusions(
    exclude: list[str] | None, project: Project, config: Path | None, in_use: Iterable[Path | None]
) -> "Exclusions":
    from qelens.files.discovery import Exclusions
    from qelens.files.walking import Patterns

    given = (Path(), exclude), ((config or SETTINGS_FILE).parent, project.exclude)
    return Exclusions(
        [Patterns.of(folder, lines) for folder, lines in given if lines], list(filter(None, in_use))
    )


def report_reading(*read: "Job | Glossary") -> None:
    """Say what was assumed and what was passed over. Call it once a job has been read through.

    A glossary is read for each pair of a job, and what recurs is said once.
    """
    from qelens.files.jobs import describe_passed_over

    for remark in dict.fromkeys(remark for one in read for remark in one.notes):
        note(remark)
    if passed_over := reduce(or_, (one.passed_over for one in read), Counter[str]()):
        note(f"Passed over: {describe_passed_over(passed_over)}.")
