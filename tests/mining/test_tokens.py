import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.mining import tokens
from qelens.mining.tallies import stable_order
from qelens.text.analysis import analyser_for

FRAGMENTS = [
    "Aufgabenprotokoll",
    "plug-in",
    "(file)",
    "用户名",
    "，",
    "ไฟล์",
    "<b>",
    "%s",
    "3.5",
    " ",
    " ",
    "\n",
]
texts = st.lists(
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=8).map("".join), min_size=1
)


@pytest.mark.parametrize("language", ["en", "de", "zh", "th"])
@given(texts=texts, most_kept=st.sampled_from([0, 1000]))
def test_arrays_hold_what_analysing_each_text_gives(language, texts, most_kept):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "_MOST_PIECES_KEPT", most_kept)
        found = tokens.tokens_of(texts, language)
    for number, text in enumerate(map(analyser_for(language).analyse, texts)):
        own = slice(*found.offsets[number : number + 2])
        described = found.vocabulary[found.words[own]]
        assert [found.keys[word] for word in found.words[own]] == text.keys
        assert (found.starts[own].tolist(), found.ends[own].tolist()) == (text.starts, text.ends)
        assert described["hash"].tolist() == [tokens.key_hash(key)[0] for key in text.keys]
        assert described["glued"].tolist() == [word.glued for word in text.words]


@given(st.lists(st.sampled_from([0, 1, 7, 2**31 - 1])))
def test_equal_numbers_keep_their_order(numbers):
    assert stable_order(np.array(numbers, np.int32)).tolist() == np.argsort(numbers, kind="stable").tolist()
