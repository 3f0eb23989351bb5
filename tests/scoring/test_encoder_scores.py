"""Scoring with the encoder: the tiny one, but for the last test."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Scorer
from qelens.errors import ModelError
from qelens.estimator import network as estimator
from qelens.models.directory import writing_model
from qelens.parallel import start_workers
from qelens.records import Term

SOURCE = "The dog chases the cat."
SOUND = "Der Hund jagt die Katze."
TEXTS = st.lists(
    st.sampled_from(["dog", "Katze", "狗", "the", "%s", "<b>", "😀", "12", "…", "-", " ", " "])
).map("".join)


def alarms(estimate):
    return [(f.kind, f.severity, (f.source or f.translation).text) for f in estimate.alarms]


def test_a_sound_translation_passes_with_no_findings():
    estimate = Scorer("en", "de").score(SOURCE, SOUND)
    assert (estimate.findings, estimate.verdict) == ([], "pass")
    assert estimate.quality > 90 and estimate.effort < 0.1


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        (SOURCE, "Der Hund jagt.", ("omitted", "minor", "cat")),
        (SOURCE, "Der Hund jagt die Katze und das Pferd.", ("added", "minor", "Pferd")),
        (f"{SOURCE[:-1]} and the bear eats the fish.", SOUND, ("omitted", "major", "bear eats the fish")),
    ],
)
def test_unmatched_content_is_marked_and_lowers_quality(source, translation, expected):
    scorer = Scorer("en", "de")
    estimate = scorer.score(source, translation)
    assert alarms(estimate) == [expected]
    assert estimate.quality < scorer.score(SOURCE, SOUND).quality


@pytest.mark.parametrize(("source", "translation"), [("bird", "Katze"), ("Tiger bear", "Fisch")])
def test_a_short_text_with_no_matched_word_is_only_doubted(source, translation):
    estimate = Scorer("en", "de").score(source, translation)
    found = {(f.kind, f.severity) for f in estimate.findings}
    assert found == {("omitted", "minor"), ("added", "minor")}
    assert all("may be" in f.message or "seems" in f.message for f in estimate.findings)


def test_a_translation_about_something_else_is_one_critical_finding():
    estimate = Scorer("en", "de").score(
        "The dog chases the cat and the horse.", "Der Bär frisst Fisch und Schaf."
    )
    assert [(f.kind, f.severity) for f in estimate.findings] == [("added", "critical")]
    assert estimate.verdict == "review"


def test_a_missing_known_term_is_misaligned_and_not_omitted():
    estimate = Scorer("en", "de", glossary=[Term("cat", "Katze")]).score(SOURCE, "Der Hund jagt.")
    assert alarms(estimate) == [("misaligned", "major", "cat")]


def test_an_omission_at_the_end_of_a_long_text_is_found():
    estimate = Scorer("en", "de").score(f"{SOURCE} " * 400 + "The horse.", f"{SOUND} " * 400)
    assert ("omitted", "minor", "horse") in alarms(estimate)


def test_estimates_do_not_depend_on_neighbours_or_workers():
    pairs = [
        (SOURCE, SOUND),
        (SOURCE, ""),
        ("bear eats fish", "Bär frisst"),
        ("<br/>", "<br/>"),
        ("dog", "Katze"),
    ]
    scorer = Scorer("en", "de")
    alone = [(e.quality, e.effort, e.findings) for e in (scorer.score(*pair) for pair in pairs)]
    with start_workers(2) as workers:
        assert [(e.quality, e.effort, e.findings) for e in scorer.score_all(pairs, workers)] == alone


def test_a_language_that_the_encoder_lacks_is_named_and_gets_no_prediction(caplog):
    estimates = list(Scorer("en", "qu").score_all([(SOURCE, "Allqu.")] * 2))
    assert [estimate.effort for estimate in estimates] == [None, None]
    assert caplog.text.count("lacks the language 'qu'") == 1


def test_an_estimator_runs_only_on_its_own_encoder(tmp_path):
    with writing_model(tmp_path / "model", estimator.KIND, estimator.EstimatorConfig("another-encoder")):
        pass
    with pytest.raises(ModelError, match="another-encoder"):
        Scorer("en", "de", model=tmp_path / "model").score(SOURCE, SOUND)
    with pytest.raises(ModelError, match="--fast"):
        Scorer("en", "de", model=tmp_path / "model", fast=True)


@given(TEXTS, TEXTS)
def test_any_text_gives_scores_in_range_and_true_spans(source, translation):
    estimate = Scorer("zh", "en").score(source, translation)
    assert 0 <= estimate.quality <= 100 and 0 <= (estimate.effort or 0) <= 1
    for finding in estimate.findings:
        for text, span in ((source, finding.source), (translation, finding.translation)):
            assert span is None or text[span.start : span.end] == span.text


@pytest.mark.pretrained
def test_the_real_encoder_and_the_shipped_estimator():
    source = "请先关闭电源，然后更换基站的风扇和电池。"
    sound, dropped, halved, unrelated = Scorer("zh", "en").score_all(
        [
            (source, "Turn off the power first, then replace the fan and the battery of the base station."),
            (source, "Turn off the power first, then replace the fan of the base station."),
            (source, "Turn off the power first."),
            (source, "The committee will meet again in spring to discuss farm subsidies."),
        ]
    )
    assert (sound.alarms, sound.verdict) == ([], "pass")
    assert [(kind, text) for kind, _, text in alarms(dropped)] == [("omitted", "电池")]
    assert dropped.verdict == "review"
    assert alarms(halved) == [("omitted", "major", "更换基站的风扇和电池")]
    assert sound.quality > dropped.quality > halved.quality > 30 > unrelated.quality
