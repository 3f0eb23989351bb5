import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Term
from qelens.graph import branches, matcher
from qelens.graph.matcher import Matcher
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology

phrases = st.lists(st.sampled_from(["pump", "valve", "seal", "pumpkin"]), min_size=1, max_size=4).map(
    " ".join
)


@given(
    st.sets(phrases, max_size=60), st.lists(phrases, max_size=4).map(" ".join), st.sampled_from([1, 3, 999])
)
def test_every_term_is_found_whether_keys_are_asked_for_or_read_at_once(terms, text, questions):
    terminology = Terminology(Graph(None), ("en", "de"), create=True)
    terminology.import_terms(Term(source, "Teil") for source in sorted(terms))
    words = text.split()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(branches, "_FEWEST_QUESTIONS", questions)
        patch.setattr(branches, "_ROWS_FOR_A_QUESTION", 10)
        patch.setattr(matcher, "_LARGEST_BRANCH", 4)
        found = Matcher([terminology]).source_terms(terminology.source_analyser.analyse(text))
    assert [(match.first, match.stop) for match in found] == [
        (first, stop)
        for first in range(len(words))
        for stop in range(first + 1, len(words) + 1)
        if " ".join(words[first:stop]) in terms
    ]
