from hypothesis import given
from hypothesis import strategies as st

from qelens.records import SEVERITIES, Finding, Span
from qelens.reports.marks import marked_runs


def finding(text, start, end, severity):
    return Finding(kind="added", severity=severity, source=Span.of(text, start, end), message="")


def test_the_graver_finding_shows_where_spans_overlap():
    text = "one two three"
    findings = [finding(text, 0, 13, "info"), finding(text, 0, 7, "none"), finding(text, 4, 9, "major")]
    assert list(marked_runs(text, findings, "source")) == [("one ", 1), ("two t", 2), ("hree", 0)]
    assert list(marked_runs(text, findings, "translation")) == [(text, None)]


@given(st.text(max_size=20), st.data())
def test_runs_join_to_the_text_and_mark_just_what_the_spans_cover(text, data):
    edge = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(edge, edge, st.sampled_from(SEVERITIES)), max_size=5))
    findings = [finding(text, min(a, b), max(a, b), severity) for a, b, severity in spans]
    runs = list(marked_runs(text, findings, "source"))
    assert "".join(run for run, _ in runs) == text
    for offset, owner in enumerate(owner for run, owner in runs for _ in run):
        covering = [n for n, found in enumerate(findings) if found.source.start <= offset < found.source.end]
        assert owner in (covering or [None])
