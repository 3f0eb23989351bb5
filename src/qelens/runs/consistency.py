"""Sources that a job translates in more than one way. No estimate says so, as it depends on the whole job."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from msgspec import msgpack

from qelens.errors import place
from qelens.records import ALARMS, Finding, Segment, Span
from qelens.settings import Settings

_LONGEST_QUOTE = 200


class Consistency:
    """`add` each segment, then read `alarms` once. It keeps only those whose settings ask for the check."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # A database with no name is SQLite's own temporary file, so a job of any size takes little memory.
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE uses (source, translation, segment)")

    def add(self, segment: Segment) -> None:
        level = self._settings.for_language(segment.target_lang or "").checks.get("inconsistent")
        if level in ALARMS and (translation := segment.translation.strip()):
            # Plural forms differ by nature, and so do texts that the file tells apart.
            plural, sense = segment.context.plural, segment.context.sense
            form = plural and (plural.form, plural.ordinal, plural.general_source)
            source = repr((segment.languages, segment.source.strip(), form, sense))
            self._database.execute(
                "INSERT INTO uses VALUES (?, ?, ?)", (source, translation, msgpack.encode(segment))
            )

    def alarms(self) -> Iterator[tuple[Segment, Finding]]:
        """For each segment that lacks the commonest translation; in a tie, the first by the alphabet."""
        with closing(self._database) as database:
            rows = database.execute(
                "SELECT source, translation, segment, count(*) OVER (PARTITION BY source, translation)"
                " AS times FROM uses ORDER BY source, times DESC, translation, rowid"
            )
            for _, uses in groupby(rows, itemgetter(0)):
                usual = None
                for row in uses:
                    usual = usual or row
                    if row[1] != usual[1]:
                        segment = msgpack.decode(row[2], type=Segment)
                        yield segment, _alarm(segment, msgpack.decode(usual[2], type=Segment), usual[3])


def _alarm(segment: Segment, usual: Segment, times: int) -> Finding:
    others = f" and {times - 1:,} more" if times > 1 else ""
    where = f"{place(usual.file, usual.line)}{others}"
    return Finding(
        kind="inconsistent",
        severity="minor",
        translation=Span(0, len(segment.translation), segment.translation),
        expected=[usual.translation],
        message=f"The same source is “{usual.translation[:_LONGEST_QUOTE]}” at {where}.",
        detector="consistency",
    )
