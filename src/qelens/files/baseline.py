"""The baseline: a file of dismissed alarms, made to be committed.

Its rows are estimates cut down to what identifies an alarm, so an earlier run's JSON Lines serve too.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from qelens.errors import InputError, place
from qelens.files.output import replacing
from qelens.records import ALARMS, Estimate, Finding, Kind, Severity


class Dismissal(NamedTuple):
    """An alarm by its texts and kind, with no position that reordering a job could change."""

    source: str
    translation: str
    kind: Kind
    source_span: str
    translation_span: str

    @classmethod
    def of(cls, segment: "Estimate | _Row", alarm: "Finding | _Alarm") -> "Dismissal":
        source_span = alarm.source.text if alarm.source else ""
        translation_span = alarm.translation.text if alarm.translation else ""
        return cls(segment.source, segment.translation, alarm.kind, source_span, translation_span)


class _Span(msgspec.Struct):
    text: str


class _Alarm(msgspec.Struct, omit_defaults=True):
    kind: Kind
    source: _Span | None = None
    translation: _Span | None = None
    severity: Severity = "major"


class _Row(msgspec.Struct):
    source: str
    translation: str
    findings: list[_Alarm]


def read_baseline(path: Path) -> set[Dismissal]:
    if not path.is_file():
        raise InputError(f"{path}: no such baseline. Add --update-baseline to create it.")
    dismissals: set[Dismissal] = set()
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            try:
                row = msgspec.json.decode(line, type=_Row)
            except (msgspec.DecodeError, RecursionError) as error:
                raise InputError(
                    f"{place(path, number)}: not a row of a baseline: {error}. "
                    "Mend the line, or delete the file and write it anew with --update-baseline."
                ) from error
            dismissals.update(Dismissal.of(row, alarm) for alarm in row.findings if alarm.severity in ALARMS)
    return dismissals


def write_baseline(path: Path, dismissals: Iterable[Dismissal]) -> None:
    """One alarm a line, sorted, so that a change to it reads well in a diff."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        for source, translation, kind, *texts in sorted(dismissals):
            source_span, translation_span = (_Span(text) if text else None for text in texts)
            row = _Row(source, translation, [_Alarm(kind, source_span, translation_span)])
            file.write(msgspec.json.encode(row) + b"\n")
