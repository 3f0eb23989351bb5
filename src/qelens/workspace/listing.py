"""What a job's segments are listed by: the tags that each has, and the filter that asks for them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from qelens.records import Estimate, Languages, digest
from qelens.reports.patterns import TermLookup
from qelens.reports.summary import quality_band
from qelens.workspace.rows import Row

Show = Literal["todo", "done", "corrected", "dismissed", "passed", "sample", "all"]
Order = Literal["worst", "best", "terms", "file"]


class Filter(Struct, frozen=True):
    show: Show = "all"
    order: Order = "worst"
    text: str = ""
    kind: str = ""
    file: str = ""
    # As `en>de`.
    language: str = ""
    # What the overview links to: a bar of the histogram, a term, a term's alarms, or a whole source.
    band: str = ""
    term: str = ""
    failing: str = ""
    source: str = ""

    @property
    def tags(self) -> list[str]:
        """Those that a segment must have, apart from its kinds of finding."""
        values = {name: getattr(self, name) for name in ("file", "language", "band", "term", "failing")}
        values |= {"source": self.source and digest(self.source), "show": self.show != "all" and self.show}
        return [_tag(name, value) for name, value in values.items() if value]


def pair_name(languages: Languages) -> str:
    return ">".join(languages)


def tags_of(row: Row, estimate: Estimate, known_terms: TermLookup) -> str:
    return "".join(_tag(name, value) for name, value in dict.fromkeys(_facts(row, estimate, known_terms)))


def search_text(estimate: Estimate) -> str:
    expected = (word for alarm in estimate.alarms for word in alarm.expected)
    return "\n".join([estimate.source, estimate.translation, str(estimate.id), *expected]).casefold()


def _facts(row: Row, estimate: Estimate, known_terms: TermLookup) -> Iterator[tuple[str, object]]:
    yield "show", row.standing(estimate)
    shown = {"corrected": row.is_corrected, "dismissed": row.work.dismissed, "sample": row.triage.passed}
    yield from (("show", name) for name, holds in shown.items() if holds)
    yield "file", estimate.file
    yield "language", pair_name(estimate.languages)
    yield "band", quality_band(estimate.quality)
    yield "source", digest(estimate.source.strip())
    for finding in estimate.findings:
        if finding.source and finding.kind in ("aligned", "misaligned", "forbidden"):
            known = known_terms(finding.source.text, estimate.languages)
            headword = known[0].source if known else finding.source.text
            yield "term", headword
            if finding.is_alarm:
                yield "failing", headword


def _tag(name: str, value: object) -> str:
    return f"\x02{name}={value}\x03"
