"""A list of corrections written back: every file is checked first, and then all change or none does."""

import os
from pathlib import Path
from typing import NamedTuple

from qelens.errors import UsageError
from qelens.files.copies import Copies
from qelens.files.edit_lists import Correction, read_corrections
from qelens.files.jobs import existing_file
from qelens.files.output import packed_as_named, replace_together
from qelens.files.reading import InputFile, ReadOptions
from qelens.runs.corrections import Corrected, correct_file


class Outcome(NamedTuple):
    # By the file that takes them.
    applied: dict[Path, int]
    needless: int
    refused: list[tuple[Correction, str]]


def apply_corrections(edits: Path, directory: Path | None, options: ReadOptions, *, dry_run: bool) -> Outcome:
    """With no `directory`, the files are changed in place."""
    rows = read_corrections(existing_file(edits, ReadOptions()))
    paths = {name: _located(name or "", edits) for name in dict.fromkeys(row.segment.file for row in rows)}
    wanted = [row for row in rows if row.postedit.strip() and row.postedit != row.segment.translation]
    # Two names may lead to one file.
    real = {name: os.path.realpath(path) for name, path in paths.items()}
    by_file: dict[str, list[Correction]] = {}
    for row in wanted:
        by_file.setdefault(real[row.segment.file], []).append(row)
    results: dict[Path, Corrected] = {}
    for corrections in by_file.values():
        path = paths[corrections[0].segment.file]
        results[path] = correct_file(InputFile(path, options), corrections)
    changed = {path: result for path, result in results.items() if result.applied}
    if directory and changed:
        copies = Copies(directory, ".qelens-corrected.json", filter(Path.is_file, paths.values()))
        destinations = {path: copies.path_of(path) for path in changed}
    else:
        copies, destinations = None, {path: path for path in changed}
    contents = {destinations[path]: packed_as_named(path, result.content) for path, result in changed.items()}
    if copies:
        for original, copy in destinations.items():
            if not copies.may_replace(copy) and copy.read_bytes() not in (
                contents[copy],
                original.read_bytes(),
            ):
                raise UsageError(
                    f"{copy}: is another file, or a copy that has been edited, and the corrected copy of "
                    f"{original} would replace it. Give -o another folder, or move that file away."
                )
            copies.remember(copy, contents[copy])
        contents[copies.record_path] = copies.record()
    if not dry_run:
        replace_together(contents)
    order = {id(row): number for number, row in enumerate(wanted)}
    refused = [refusal for result in results.values() for refusal in result.refused]
    return Outcome(
        {destinations[path]: len(result.applied) for path, result in changed.items()},
        sum(len(result.needless) for result in results.values()),
        sorted(refused, key=lambda refusal: order[id(refusal[0])]),
    )


def _located(name: str, edits: Path) -> Path:
    """As `score` was given it: from this folder, or else from the list's own."""
    path = Path(name.replace("\0", ""))
    if path == Path("-"):
        return path.absolute()
    return next((found for found in (path, edits.parent / path) if found.is_file()), path)
