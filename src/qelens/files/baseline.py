"""The baseline: a file of dismissed alarms, made to be committed.

Its rows are estimates cut down to what identifies an alarm, so an earlier run's JSON Lines serve too. Each
row has its format version, so that files merge line by line. Format 1 names no languages or files.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from qelens.errors import InputError, place
from qelens.files.output import replacing
from qelens.records import ALARMS, Dismissal, Estimate, Finding, Kind, Severity, digest, segment_key

FORMAT_VERSION = 2


class _Span(msgspec.Struct):
    text: str


class _Alarm(msgspec.Struct, omit_defaults=True):
    kind: Kind
    source: _Span | None = None
    translation: _Span | None = None
    severity: Severity = "major"


class _Row(msgspec.Struct, omit_defaults=True):
    source: str
    translation: str
    findings: list[_Alarm]
    source_lang: str | None = None
    target_lang: str | None = None
    # Where the alarm was seen, from the baseline's folder. Only an update reads this.
    files: list[str] = []
    format_version: int = 1
    # Only results have one.
    verdict: str | None = None

    @property
    def dismissal(self) -> Dismissal:
        (alarm,) = self.findings
        key = segment_key(self.source, self.translation, (self.source_lang or "", self.target_lang or ""))
        return Dismissal.of(
            key, alarm.kind, *(s.text if s else "" for s in (alarm.source, alarm.translation))
        )


class Baseline:
    """Show it each estimate of a run, then `finish`. While `updating`, it takes in their alarms."""

    def __init__(self, path: Path, *, updating: bool = False) -> None:
        self.path, self._updating = path, updating
        self._rows: dict[Dismissal, _Row] = {}
        # Read even when it is to be rewritten, so that a file of another sort is never replaced.
        for row in self._read() if path.exists() or not updating else ():
            self._add(row)
        self.dismissals = self._rows.keys()
        self._sources = {row.source for row in self._rows.values()}
        self._used: set[Dismissal] = set()
        # The keys that this run has for a source of the baseline, in one file and language pair.
        self._seen: dict[tuple[str, str | None, str | None, str], set[str]] = {}

    def take_in(self, estimate: Estimate) -> bool:
        """Whether alarms were newly dismissed, so that the segment must be judged again."""
        if not self._updating:
            return False
        alarms = estimate.alarms
        for alarm in alarms:
            self._add(self._row_of(estimate, alarm))
        return bool(alarms)

    def note(self, estimate: Estimate) -> None:
        """Count the rows that a finished estimate has used."""
        for finding in estimate.findings:
            for dismissal in Dismissal.matching(estimate, finding) if finding.severity == "info" else ():
                if dismissal in self._rows:
                    self._used.add(dismissal)
                    if self._updating and self._rows[dismissal].source_lang:
                        self._add(self._row_of(estimate, finding))
        if self._updating and estimate.source in self._sources:
            where = self._name_of(estimate.file), *estimate.languages, estimate.source
            self._seen.setdefault(where, set()).add(estimate.key)

    @property
    def fingerprint(self) -> str:
        """Of the rows that an update would leave, so that the next run has the same."""
        return digest(repr(sorted(self._standing())))

    def finish(self) -> str:
        """Rewrite the file if asked, and say what the baseline did."""
        standing = self._standing()
        if self._updating:
            # One alarm a line, sorted, so that a change to it reads well in a diff.
            with replacing(self.path) as scratch, scratch.open("wb") as file:
                file.writelines(sorted(msgspec.json.encode(row) + b"\n" for row in standing.values()))
        remark = f"{self.path} dismisses {len(self._used):,} of the alarms"
        if unused := len(standing.keys() - self._used):
            remark += f"; {unused:,} of its rows match none"
        if dropped := len(self._rows) - len(standing):
            remark += f"; dropped {dropped:,} whose translation has changed"
        return f"{remark}."

    def _standing(self) -> dict[Dismissal, _Row]:
        """A row leaves a file that now has another translation of its source, and goes with its last file."""
        standing = {}
        for dismissal, row in self._rows.items():
            files = [
                file
                for file in row.files
                if (keys := self._seen.get((file, row.source_lang, row.target_lang, row.source))) is None
                or dismissal.key in keys
            ]
            if files or not row.files:
                standing[dismissal] = replace(row, files=files)
        return standing

    def _add(self, row: _Row) -> None:
        known = self._rows.setdefault(row.dismissal, row)
        known.files = sorted({*known.files, *row.files})

    def _row_of(self, estimate: Estimate, alarm: Finding) -> _Row:
        source, translation = (_Span(s.text) if s else None for s in (alarm.source, alarm.translation))
        findings, files = [_Alarm(alarm.kind, source, translation)], [self._name_of(estimate.file)]
        return _Row(
            estimate.source, estimate.translation, findings, *estimate.languages, files, FORMAT_VERSION
        )

    def _name_of(self, file: str | None) -> str:
        # Windows has no relative path from one drive to another.
        with suppress(ValueError):
            file = os.path.relpath(file or "", self.path.parent)
        return Path(file or "").as_posix()

    def _read(self) -> Iterator[_Row]:
        """A row for each alarm."""
        if not self.path.is_file():
            raise InputError(f"{self.path}: no such baseline. Add --update-baseline to create it.")
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in enumerate(file, 1):
                if not line.isspace():
                    row = self._parse(line, place(self.path, number))
                    yield from (replace(row, findings=[f]) for f in row.findings if f.severity in ALARMS)

    def _parse(self, line: str, where: str) -> _Row:
        try:
            row = msgspec.json.decode(line, type=_Row)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(
                f"{where}: not a row of a baseline: {error}. "
                "Mend the line, or delete the file and write it anew with --update-baseline."
            ) from error
        if row.format_version > FORMAT_VERSION:
            raise InputError(
                f"{where}: has baseline format {row.format_version}, and this qelens reads up to "
                f"{FORMAT_VERSION}. Upgrade qelens."
            )
        if row.verdict and self._updating:
            raise InputError(
                f"{where}: holds results, which an update would erase. Give --baseline another name."
            )
        return row
