import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Scorer
from qelens.checks.rules import RULES
from qelens.checks.unreadable import blank, too_long
from qelens.records import MAX_SEGMENT_LENGTH
from tests.checks.rule_helpers import findings

PIECES = [
    *"0159.,:-% 万十三点〇½²Ⅻ٣🙂\n{}`İ",
    *(" million", " two ", " drei ", " the ", " file ", " pm", " miles", "%s", "%1$d", "<b>", "</b>", "{a}"),
    *(
        " mg",
        "$",
        " March",
        "Note:",
        '"',
        "(",
        "?",
        "。",
        "/",
        "Ã¤",
        "HX-",
        " €",
        "```",
        "月",
        "ж",
        "這",
        "。",
    ),
    *("{n, plural, one {", "https://a.org/1", "基站", "万亿"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
pairs = st.sampled_from(["en de", "zh en", "en zh", "es ru", "fa ja"])


@pytest.mark.parametrize("kind", RULES)
@given(languages=pairs, source=texts, translation=texts)
def test_every_finding_has_a_span_that_fits_its_text(kind, languages, source, translation):
    for finding in findings(kind, languages, source, translation):
        assert finding.kind == RULES[kind].kind
        assert finding.source or finding.translation
        for span, text in ((finding.source, source), (finding.translation, translation)):
            assert span is None or text[span.start : span.end] == span.text != ""


@pytest.mark.parametrize("kind", "number placeholder repetition measure product_code spacing garbled".split())
@given(text=texts)
def test_a_text_agrees_with_itself(kind, text):
    assert findings(kind, "en en-GB", text, text) == []


@pytest.mark.parametrize("nothing", ["", " \n", "\u200b\u3000"])
def test_a_blank_translation_is_empty(nothing):
    assert [finding.source.text for finding in blank("Start.", nothing)] == ["Start."]
    assert blank(" ", nothing) == []


def test_punctuation_is_not_blank():
    assert blank("Start.", ".") == []


def test_too_long_points_at_what_is_past_the_limit():
    full = "a" * MAX_SEGMENT_LENGTH
    assert too_long(full, full) == []
    [finding] = too_long(full, full + "bc")
    assert (finding.source, finding.translation.text) == (None, "bc")
    assert "translation has 50,002 characters" in finding.message


@pytest.mark.parametrize(("source", "verdict"), [("th", "pass"), ("rd", "pass"), ("to", "review")])
def test_only_an_ordinal_ending_may_be_left_blank(source, verdict):
    assert Scorer("en", "sw", fast=True).score(source, " ").verdict == verdict
