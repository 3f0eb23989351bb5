import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Term
from qelens.graph import keyed_rows, packed
from qelens.graph.matcher import Matcher
from qelens.graph.rows import Edge
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

phrases = st.lists(st.sampled_from(["pump", "valve", "seal", "pumpkin"]), min_size=1, max_size=4).map(
    " ".join
)
texts = st.lists(phrases, max_size=4).map(" ".join)


def places_of(terms, text):
    words = text.split()
    spans = [(first, stop) for first in range(len(words)) for stop in range(first + 1, len(words) + 1)]
    return [(first, stop) for first, stop in spans if " ".join(words[first:stop]) in terms]


@given(st.sets(phrases, max_size=60), texts, st.sampled_from([0, 10, 999]))
def test_every_decided_term_is_found_whether_keys_are_asked_for_or_read_at_once(terms, text, keys):
    terminology = Terminology(Graph(None), ("en", "de"), create=True)
    terminology.import_terms(Term(source, "Teil") for source in sorted(terms))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keyed_rows, "_KEYS_FOR_A_QUESTION", keys)
        patch.setattr(keyed_rows, "_WIDEST_BRANCH", 4)
        found = Matcher([terminology]).source_terms(terminology.source_analyser.analyse(text))
    assert [(match.first, match.stop) for match in found] == places_of(terms, text)


@given(st.lists(phrases, max_size=60, unique=True), texts, st.sampled_from([1, 7, 999]))
def test_every_mined_term_is_found_on_both_sides_however_full_the_buckets(terms, text, keys_in_a_bucket):
    terminology = Terminology(Graph(None), ("en-US", "en-GB"), create=True)
    analyser = terminology.source_analyser
    settled = terms[::2]
    edges = [
        Edge(Term(term, term, origin="mined"), key, key, False, 5, 0.9 if term in settled else 0.3)
        for term, key in zip(terms, map(analyser.key, terms), strict=True)
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packed, "_KEYS_IN_A_BUCKET", keys_in_a_bucket)
        terminology.replace_mined(edges, [], None)
    matcher, analysis = Matcher([terminology]), analyser.analyse(text)
    for found, wanted in [
        (matcher.source_terms(analysis), terms),
        (matcher.target_terms(analysis), terms),
        (matcher.telling_terms(analysis, ()), settled),
    ]:
        assert [(match.first, match.stop) for match in found] == places_of(wanted, text)


def test_a_translation_that_people_have_ruled_on_keeps_its_record_though_it_is_not_settled():
    terminology = Terminology(Graph(None), ("en", "de"), create=True)
    key = terminology.target_analyser.key("Teil")
    terminology.replace_mined(
        [Edge(Term("part", "Teil", origin="mined"), "part", key, False, 50, 0.3)], [], None
    )
    terminology.add(Term("piece", "Teil"))
    (match,) = Matcher([terminology]).telling_terms(terminology.target_analyser.analyse("ein Teil"), ())
    assert [edge.term.source for edge in match.edges] == ["part", "piece"]


def test_a_large_graph_is_not_packed_and_finds_its_terms(monkeypatch):
    monkeypatch.setattr(packed, "_MOST_EDGES", 100)
    terminology = Terminology(Graph(None), ("en", "de"), create=True)
    keys = [f"pump {number}" for number in range(5000)]
    edges = [Edge(Term(key, "Teil", origin="mined"), key, "teil", False, 5, 0.9) for key in keys]
    terminology.replace_mined(edges, [], None)
    assert not terminology.packed("source")
    matcher = Matcher([terminology])
    (match,) = matcher.source_terms(terminology.source_analyser.analyse("pump 4321 pump"))
    (translation,) = matcher.telling_terms(terminology.target_analyser.analyse("ein Teil"), ())
    assert (match.entry.key, len(translation.edges)) == ("pump 4321", 5000)


def test_a_short_text_does_not_have_a_large_table_counted(monkeypatch):
    terminology = Terminology(Graph(None), ("en", "de"), create=True)
    terminology.import_terms(Term(f"pump{number}", "Teil") for number in range(2000))
    counts, count = [], terminology.rows_up_to
    monkeypatch.setattr(terminology, "rows_up_to", lambda *asked: counts.append(count(*asked)) or counts[-1])
    (match,) = Matcher([terminology]).source_terms(terminology.source_analyser.analyse("Use pump7."))
    assert match.first == 1
    assert sum(counts) < 1000
