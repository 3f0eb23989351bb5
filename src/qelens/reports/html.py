"""The HTML report of a job, and the overview that the workbench shows too."""

import codecs
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup

from qelens.records import Estimate, Languages
from qelens.reports.marks import Side
from qelens.reports.overview import Overview, overview_of
from qelens.reports.pages import write_page
from qelens.reports.patterns import MOST_LISTED, TermLookup
from qelens.reports.views import TermView, segment_views

# The data is written a piece at a time, since as one string it takes four bytes a character.
_PIECE = 1 << 20


def write_html(path: Path, listed: Sequence[Estimate], overview: Overview, known_terms: TermLookup) -> None:
    def describe(side: Side, words: str, languages: Languages) -> TermView | None:
        terms = known_terms(words, languages) if side == "source" else []
        return TermView.of(terms, languages) if terms else None

    is_whole = len(listed) == overview.summary.total.segments
    shown = overview if is_whole else overview_of(listed, known_terms, {}, "")
    data = msgspec.json.encode(
        {"overview": overview_view(overview, shown), "views": segment_views(enumerate(listed, 1), describe)}
    )
    # With no "<" in it, no text can end the script element that holds the data.
    embedded = (data[at : at + _PIECE].replace(b"<", rb"\u003c") for at in range(0, len(data), _PIECE))
    pieces = codecs.iterdecode(embedded, "utf-8")
    write_page(
        path, "report.html", title=overview.title, signature=overview.signature, data=map(Markup, pieces)
    )


def overview_view(overview: Overview, shown: Overview) -> Mapping[str, Any]:
    """The totals are the whole job's. What can be clicked counts only the segments that are `shown`."""
    summary = overview.summary
    varied = shown.patterns.inconsistencies
    return {
        "total": summary.total,
        "listed": shown.summary.total.segments,
        "alarms": summary.alarms.total(),
        "quality": summary.mean_quality,
        "term_score": summary.mean_term_score,
        "files": [{"file": file, **msgspec.structs.asdict(load)} for file, load in summary.files.items()],
        "languages": [
            {
                "name": name,
                "language": ">".join(pair),
                "quality": totals.mean_quality,
                "has_terms": pair in overview.with_terms,
                **msgspec.structs.asdict(totals),
            }
            for name, pair, totals in summary.by_language
        ],
        "histogram": shown.summary.histogram,
        "kinds": [
            {"kind": kind, "segments": count} for kind, count in shown.summary.alarmed_segments.most_common()
        ],
        "failing_terms": shown.patterns.failing_terms,
        "varied": [
            {
                "what": entry.what,
                "source": entry.source,
                "translations": [{"text": text, "count": count} for text, count in entry.translations],
            }
            for entry in varied
        ],
        "most_listed": MOST_LISTED,
        "passed_over": overview.passed_over,
    }
