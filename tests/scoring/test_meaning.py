"""Changed meanings, paragraphs and reasons for review. The tiny reader knows "nunca" and "niemals"."""

import numpy as np
import pytest

from qelens import Scorer, Settings, Term, open_terms
from qelens.estimator import meaning
from qelens.estimator.network import Estimator
from qelens.estimator.passages import Opinion
from qelens.records import Dismissal, Span
from qelens.scoring.judge import judge

SOURCE, SOUND = "The dog chases the cat.", "Der Hund jagt die Katze."
FLIPPED = "Der Hund jagt niemals die Katze."


def alarms(estimate):
    return [
        (f.kind, f.severity, (f.translation or f.source).text)
        for f in estimate.alarms
        if f.kind != "doubtful"
    ]


def score(source, translation, **options):
    return Scorer("en", "de", **options).score(source, translation)


def test_a_flipped_meaning_is_a_major_alarm_on_its_word():
    flipped, sound = score(SOURCE, FLIPPED), score(SOURCE, SOUND)
    assert alarms(flipped) == [("mistranslated", "major", "niemals")]
    assert flipped.verdict == "review" and flipped.quality < 0.6 * sound.quality
    assert alarms(score("The dog nunca chases the cat.", SOUND)) == [("mistranslated", "major", "nunca")]
    assert score("The dog nunca chases the cat.", FLIPPED).verdict == "pass"


def test_a_flip_beside_a_right_term_stands():
    estimate = score(SOURCE, FLIPPED, glossary=[Term("chases", "jagt"), Term("cat", "Katze")])
    assert alarms(estimate) == [("mistranslated", "major", "niemals")]


def test_a_flip_within_a_prescribed_translation_is_none():
    assert alarms(score(SOURCE, FLIPPED, glossary=[Term("chases", "jagt niemals")])) == []


def test_switching_the_check_off_leaves_the_reader_out():
    on, off = (Scorer("en", "de", settings=Settings(checks=c)) for c in ({}, {"mistranslated": "off"}))
    assert off.score(SOURCE, FLIPPED).verdict == "pass"
    assert ("mdeberta" in on.model_name, "mdeberta" in off.model_name) == (True, False)


def test_one_bad_sentence_counts_in_full_and_length_for_nothing():
    sound, flipped = (score(SOURCE, translation).quality for translation in (SOUND, FLIPPED))
    source, before = f"{SOURCE} " * 11 + SOURCE, f"{SOUND} " * 11
    assert score(source, before + SOUND).quality == pytest.approx(sound, abs=1)
    estimate = score(source, before + FLIPPED)
    assert estimate.quality == pytest.approx(flipped, abs=1)
    assert [alarm.translation.start for alarm in estimate.alarms] == [len(before) + FLIPPED.index("niemals")]


def test_a_sentence_that_one_side_lacks_is_marked_whole():
    assert alarms(score(f"The bear eats. {SOURCE}", SOUND)) == [("omitted", "major", "The bear eats.")]
    assert alarms(score(SOURCE, f"{SOUND} Der Bär frisst.")) == [("added", "major", "Der Bär frisst.")]


def test_plural_branches_that_the_source_lacks_add_nothing():
    source = "{n, plural, one {# dog} other {# dog}}"
    estimate = score(source, "{n, plural, =0 {niemals Bär frisst Fisch} one {# Hund} other {# Hund}}")
    assert [finding for finding in estimate.findings if finding.detector == "estimator"] == []


def test_suspected_words_explain_a_low_score_and_can_be_dismissed():
    scorer = Scorer("en", "de")
    ((segment, assessment),) = scorer.assess_all(scorer.prepare_all([("bird", "Katze")]))
    lenient, strict = (judge(segment, assessment, Settings(pass_threshold=limit)) for limit in (0, 70))
    assert [finding.severity for finding in lenient.findings] == ["info", "info"]
    assert alarms(strict) == [("omitted", "minor", "bird"), ("added", "minor", "Katze")]
    assert strict.quality == lenient.quality
    dismissals = {Dismissal.matching(segment, alarm)[0] for alarm in strict.alarms}
    assert [alarm.kind for alarm in judge(segment, assessment, Settings(), dismissals).alarms] == ["doubtful"]


@pytest.fixture
def doubting(monkeypatch):
    """The estimator gives every sentence 60, and doubts the last piece before its full stop."""
    run = Estimator.run

    def doubt(estimator, seen):
        wrong = np.full(len(seen.features), 0.01, np.float32)
        wrong[-2] = 0.4
        return run(estimator, seen)._replace(quality=0.6, wrong=wrong, edited=wrong)

    monkeypatch.setattr(Estimator, "run", doubt)


def test_the_least_trusted_word_is_shown_only_to_explain_a_review(doubting):
    assert alarms(score(SOURCE, SOUND)) == [("mistranslated", "minor", "Katze")]
    assert score(SOURCE, SOUND, settings=Settings(pass_threshold=50)).findings == []
    assert [alarm.kind for alarm in score(f"15 {SOURCE}", SOUND).alarms] == ["number"]


def test_a_major_alarm_explains_its_own_sentence_and_no_other(doubting):
    assert alarms(score(SOURCE, FLIPPED)) == [("mistranslated", "major", "niemals")]
    found = alarms(score(f"{SOURCE} {SOURCE} {SOURCE} {SOURCE}", f"{FLIPPED} {SOUND} {SOUND} {SOUND}"))
    assert found == [("mistranslated", "major", "niemals"), ("mistranslated", "minor", "Katze")]


@pytest.mark.parametrize("sentences", [2, 7, 40])
def test_suspected_words_cover_little_of_a_paragraph(doubting, sentences):
    estimate = score(f"{SOURCE} " * sentences, f"{SOUND} " * sentences)
    assert 0 < sum(len(text) for *_, text in alarms(estimate)) <= min(0.15 * len(estimate.translation), 5 * 5)


def test_a_doubt_about_meaning_leaves_an_omission_on_the_same_word(monkeypatch):
    monkeypatch.setattr(Opinion, "flip", -1)
    monkeypatch.setattr(meaning, "likeliest_words", lambda *_: (Span.of(SOURCE, 19, 22), None))
    assert [(f.kind, f.source.text) for f in score(SOURCE, "Der Hund jagt.").findings] == [("omitted", "cat")]


def test_an_accepted_translation_is_not_mistranslated(doubting, tmp_path):
    with open_terms(tmp_path / "terms.db", "en", "de", create=True) as terms:
        terms.add(Term("cat", "Katze", "admitted"))
    estimate = Scorer(graph=tmp_path / "terms.db").score(SOURCE, SOUND)
    assert (estimate.verdict, estimate.alarms) == ("pass", [])
    assert estimate.findings[-1].kind == "doubtful"
    lenient = Scorer(graph=tmp_path / "terms.db", settings=Settings(pass_threshold=50))
    assert lenient.score(SOURCE, SOUND).findings == estimate.findings[:-1]


@pytest.mark.pretrained
@pytest.mark.parametrize(
    ("language", "source", "sound", "flipped", "marked"),
    [
        (
            "de",
            "Turn it to close the valve.",
            "Drehen Sie es, um das Ventil zu schließen.",
            "schließen>öffnen",
            "öffnen",
        ),
        ("ru", "Take the tablet before meals.", "Принимайте таблетку до еды.", "до>после", "после"),
    ],
)
def test_the_real_reader(language, source, sound, flipped, marked):
    right, wrong = Scorer("en", language).score_all(
        [(source, sound), (source, sound.replace(*flipped.split(">")))]
    )
    assert (right.verdict, alarms(wrong)) == ("pass", [("mistranslated", "major", marked)])


def test_accepting_a_translation_brings_up_no_other_alarm(tmp_path):
    graph = tmp_path / "terms.db"
    with open_terms(graph, "en", "de", create=True) as terms:
        terms.add(Term("dog", "Hund"))

    def alarms_now():
        scorer = Scorer(graph=graph, settings=Settings(pass_threshold=99))
        return set(alarms(scorer.score("dog bird", "Pferd Katze")))

    before = alarms_now()
    with open_terms(graph) as terms:
        terms.add(Term("dog", "Pferd", "admitted"))
    assert ("omitted", "minor", "bird") in alarms_now() < before
