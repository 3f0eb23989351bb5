"""The `[project]` table of `qelens.toml`: what `score` and `graph build` take when the options do not say."""

import os
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from qelens.errors import UsageError
from qelens.settings import SETTINGS_FILE, read_settings_file

FailOn = Literal["minor", "major", "critical", "review"]


class Project(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paths: list[Path] = []
    # Lines as in `.gitignore`.
    exclude: list[str] = []
    source_lang: str | None = None
    graph: Path | None = None
    glossary: Path | None = None
    baseline: Path | None = None
    cache: Path | None = None
    fast: bool = False
    fail_on: FailOn | None = None
    fail_under: Annotated[float, msgspec.Meta(ge=0)] | None = None


def load_project(config: Path | None = None) -> Project:
    """Its paths are written from the settings file's folder, and come back from the current one."""
    table, path = read_settings_file(config).get("project"), config or SETTINGS_FILE
    if table is None:
        return Project()

    def located(_: type, value: object) -> Path:
        if not isinstance(value, str):
            raise TypeError(f"Expected a path in quotes, got {value!r}")
        return Path(os.path.normpath(path.parent / value))

    try:
        return msgspec.convert({"paths": ["."]} | table, Project, dec_hook=located)
    except (msgspec.ValidationError, TypeError) as error:
        names = ", ".join(Project.__struct_fields__)
        raise UsageError(f"{path}: in [project]: {error}. It can have: {names}.") from error
