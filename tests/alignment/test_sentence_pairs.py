import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.alignment.encoder_links import link_words
from qelens.alignment.sentence_pairs import pair_sentences
from qelens.models.encoder_store import load_encoder
from qelens.text.analysis import analyser_for
from qelens.text.sentences import general_form, sentences

TEXTS = st.lists(
    st.sampled_from(
        ["Dog ", "cat ", "Katze ", "Hund ", "Bear ", ". ", "! ", "\n\n", "%s", "<b>", "😀", "\ud800"]
    ),
    max_size=25,
).map("".join)


def paired(source, translation):
    pair = analyser_for("en").analyse(source), analyser_for("de").analyse(translation)
    return pair, pair_sentences(link_words(load_encoder(), [pair])[0])


def text_of(side):
    words = side.analysis.words
    return side.analysis.span(0, len(words)).text if words else ""


@pytest.mark.parametrize(
    "passages",
    [
        [("dog chases cat!", "Hund jagt Katze!"), ("bear eats fish!", "Bär frisst Fisch!")],
        [("dog chases cat! bear eats fish!", "Hund jagt Katze, Bär frisst Fisch!"), ("horse!", "Pferd!")],
        [("dog chases cat!", "Hund jagt Katze!"), ("bear eats fish!", ""), ("horse, bird!", "Pferd, Vogel!")],
        [("", "Bär frisst Fisch!"), ("dog chases cat!", "Hund jagt Katze!")],
        # Neither is linked, so they are paired by their place.
        [("dog chases cat!", "Hund jagt Katze!"), ("bear, fish!", "Pferd, Vogel!")],
    ],
)
def test_sentences_are_paired_merged_or_left_alone(passages):
    _, found = paired(*(" ".join(filter(None, side)) for side in zip(*passages, strict=True)))
    assert [(text_of(part.source), text_of(part.translation)) for part in found] == passages


@given(TEXTS, TEXTS)
def test_every_word_is_in_one_passage(source, translation):
    pair, found = paired(source, translation)
    assert [start for part in found for start in part.source.analysis.starts] == pair[0].starts
    assert [start for part in found for start in part.translation.analysis.starts] == pair[1].starts


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "😀 It is\nwrapped. See https://a.b/c?D now!",
            ["😀 It is\nwrapped.", "See https://a.b/c?D now!"],
        ),
        ("zh", "好。走吧！", ["好。", "走吧！"]),
        ("th", "เปิดไฟล์ ปิดโปรแกรม", ["เปิดไฟล์", "ปิดโปรแกรม"]),
    ],
)
def test_sentences(language, text, expected):
    analysis = analyser_for(language).analyse(text)
    assert [analysis.span(words.start, words.stop).text for words in sentences(analysis)] == expected


def test_only_the_general_branch_of_a_message_is_read():
    text = "Got {n, plural, =0 {no dog} other {{g, select, f {her cat} other {# cats}}} one {a dog}} now"
    general = general_form(analyser_for("en").analyse(text))
    assert [word.text for word in general.words if word.role != "markup"] == ["Got", "cats", "now"]
    assert len(general.masked) == len(text) and "dog" not in general.masked
