"""`qelens apply`: write reviewers' corrections back into the files."""

from pathlib import Path
from typing import Annotated

from qelens.cli.console import note, show
from qelens.cli.options import Encoding, SourceColumn, TranslationColumn
from qelens.cli.parameters import Argument, Option

Edits = Annotated[
    Path,
    Argument(
        metavar="EDITS",
        help="A sheet or JSON Lines from `score -o` with corrections in `postedit`, or its XLIFF, corrected.",
    ),
]
Directory = Annotated[
    Path | None,
    Option("-o", "--output", metavar="DIR", help="Write corrected copies here. Default: in place."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Check every row, and write nothing.")]


def apply(
    edits: Edits,
    *,
    directory: Directory = None,
    dry_run: DryRun = False,
    source_column: SourceColumn = None,
    translation_column: TranslationColumn = None,
    encoding: Encoding = None,
) -> None:
    """Write corrections back into the files that were scored. Exit 1 if any is refused."""
    from qelens.files.reading import ReadOptions
    from qelens.printable import printable
    from qelens.runs.applying import apply_corrections

    options = ReadOptions(
        source_column=source_column, translation_column=translation_column, encoding=encoding
    )
    applied, needless, refused = apply_corrections(edits, directory, options, dry_run=dry_run)
    for (segment, _, origin), reason in refused:
        note(printable(f"{origin}: refused, for id {segment.id} of {segment.file}: {reason}."))
    for path, count in applied.items():
        show(f"{'Would write' if dry_run else 'Wrote'} {path}: {count:,} corrected")
    if not (applied or needless or refused):
        note(f"{edits}: has no corrections. They go in `postedit`; a changed `translation` is not one.")
        return
    done = "can be applied" if dry_run else "applied"
    show(f"{sum(applied.values()):,} {done}, {needless:,} already there, {len(refused):,} refused.")
    if refused:
        raise SystemExit(1)
