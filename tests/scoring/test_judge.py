"""Dismissals, settings and the verdict, on assessments that are made once."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Context, Scorer, Segment, Settings, Term
from qelens.estimator.network import Estimator
from qelens.records import MAX_SEGMENT_LENGTH, Dismissal
from qelens.scoring.assessment import Assessment
from qelens.scoring.judge import judge

SOURCE = "The dog chases the cat."
SOUND = "Der Hund jagt die Katze."


def assessed(source, translation, scorer=None, **details):
    scorer = scorer or Scorer("en", "de")
    return next(scorer.assess_all(scorer.prepare_all([Segment(source, translation, **details)])))


def dismissing(segment, alarms):
    return {Dismissal.matching(segment, alarm)[0] for alarm in alarms}


def kinds(estimate):
    return [alarm.kind for alarm in estimate.alarms]


@pytest.fixture
def heeding(monkeypatch):
    """The estimator takes off a tenth for each piece under a number or placeholder alarm."""
    run = Estimator.run

    def heed(estimator, seen):
        return run(estimator, seen)._replace(quality=0.9 ** float(seen.features[:, -5].sum()))

    monkeypatch.setattr(Estimator, "run", heed)


@pytest.mark.parametrize("numbers", ["15", "15, 16, 17, 18, 19, 25"])
def test_a_baseline_and_both_settings_give_the_score_without_the_alarm(heeding, numbers):
    source, translation = f"{SOURCE} {numbers} %s", SOUND
    segment, assessment = assessed(source, translation)
    alarmed = judge(segment, assessment, Settings())
    dismissals = dismissing(segment, [alarm for alarm in alarmed.alarms if alarm.kind == "number"])
    never_raised = Scorer("en", "de", settings=Settings(checks={"number": "off"})).score(source, translation)
    assert alarmed.quality < never_raised.quality < 50
    for estimate in (
        judge(segment, assessment, Settings(), dismissals),
        judge(segment, assessment, Settings(checks={"number": "info"})),
        judge(segment, assessment, Settings(checks={"number": "off"})),
    ):
        assert (estimate.quality, kinds(estimate)) == (never_raised.quality, kinds(never_raised))


def test_one_of_two_alarms_of_a_rule_can_be_dismissed(heeding):
    source = SOURCE.replace("cat", "cat 15, 16")
    segment, assessment = assessed(source, SOUND)
    first, _ = (alarm for alarm in assessment.findings if alarm.kind == "number")
    one_left = Scorer("en", "de").score(source, SOUND.replace("Katze", "Katze 15"))
    assert judge(segment, assessment, Settings(), dismissing(segment, [first])).quality == one_left.quality


@pytest.mark.parametrize("translation", [SOUND, "Der Hund jagt."])
def test_a_glossary_alarm_lowers_quality_until_it_is_dismissed(translation):
    plain = Scorer("en", "de").score(SOURCE, translation)
    segment, assessment = assessed(SOURCE, translation, Scorer("en", "de", glossary=[Term("cat", "Kater")]))
    alarmed = judge(segment, assessment, Settings())
    assert alarmed.quality < 0.8 * plain.quality
    assert (
        judge(segment, assessment, Settings(), dismissing(segment, alarmed.alarms)).quality == plain.quality
    )


def test_dismissing_the_estimators_own_alarm_refunds_nothing():
    segment, assessment = assessed(SOURCE, "Der Hund jagt.")
    alarmed = judge(segment, assessment, Settings())
    assert [(alarm.kind, alarm.detector) for alarm in alarmed.alarms] == [("omitted", "estimator")]
    assert (
        judge(segment, assessment, Settings(), dismissing(segment, alarmed.alarms)).quality == alarmed.quality
    )


def test_a_term_that_is_not_checked_can_still_be_omitted():
    settings = Settings(checks={"misaligned": "off"})
    scorer = Scorer("en", "de", glossary=[Term("cat", "Katze")], settings=settings)
    assert kinds(scorer.score(SOURCE, "Der Hund jagt.")) == ["omitted"]


def test_a_low_score_with_no_alarm_is_doubtful_and_costs_nothing():
    segment, assessment = assessed(SOURCE, SOUND)
    strict = Settings(pass_threshold=100)
    passed, doubted = (judge(segment, assessment, settings) for settings in (Settings(), strict))
    assert (doubted.verdict, kinds(doubted), doubted.quality) == ("review", ["doubtful"], passed.quality)
    dismissed = judge(segment, assessment, strict, dismissing(segment, doubted.alarms))
    assert (dismissed.verdict, dismissed.alarms, dismissed.quality) == ("pass", [], passed.quality)


def test_text_that_went_unchecked_keeps_an_alarm():
    scorer = Scorer("en", "de", fast=True, settings=Settings(checks={"too_long": "info"}))
    estimate = scorer.score("a" * (MAX_SEGMENT_LENGTH + 1), "b")
    assert (estimate.verdict, kinds(estimate)) == ("review", ["doubtful"])


@given(
    translation=st.lists(st.sampled_from([*SOUND.split(), "Pferd", "15", "%s", "<b>"])).map(" ".join),
    checks=st.dictionaries(
        st.sampled_from(["number", "placeholder", "omitted", "added", "empty", "doubtful"]),
        st.sampled_from(["off", "info", "minor", "critical"]),
    ),
    threshold=st.sampled_from([None, 0, 100]),
    dismissed=st.integers(0, 3),
)
def test_every_review_has_an_alarm_and_a_stored_assessment_is_judged_alike(
    translation, checks, threshold, dismissed
):
    segment, assessment = assessed(f"{SOURCE} 15", translation)
    stored = msgspec.json.decode(msgspec.json.encode(assessment), type=Assessment)
    settings = Settings(checks=checks, pass_threshold=threshold)
    dismissals = dismissing(segment, assessment.findings[:dismissed])
    estimate = judge(segment, assessment, settings, dismissals)
    assert estimate.verdict == "pass" or estimate.alarms
    assert 0 <= estimate.quality <= 100
    assert all(finding.detector for finding in estimate.findings)
    assert judge(segment, stored, settings, dismissals) == estimate


@pytest.mark.parametrize("settings", [Settings(), Settings(calibrated={"fast": 85})])
def test_a_language_that_the_encoder_lacks_gets_the_estimates_of_fast(settings):
    pairs = [("Open it.", "Kichay <b>chayta</b>"), ("Open it.", "Kichay 25 chayta.")]
    default, fast = (Scorer("en", "qu", fast=fast, settings=settings) for fast in (False, True))
    estimates = list(default.score_all(pairs))
    assert estimates == list(fast.score_all(pairs))
    assert (estimates[1].quality, estimates[1].verdict) == (90, "pass" if settings.calibrated else "review")


@pytest.mark.parametrize("fast", [True, False])
@pytest.mark.parametrize(
    ("source", "translation", "kind", "detector"),
    [
        (" ", SOUND, "added", "reading"),
        (
            "Restart the service.",
            "Redémarrez le service avant d'ouvrir la vanne.",
            "untranslated",
            "language",
        ),
        (
            "Open the valve before you start.",
            "Open the valve before you start.",
            "untranslated",
            "untranslated",
        ),
    ],
)
def test_what_needs_no_model_is_found_with_or_without_one(source, translation, kind, detector, fast):
    estimate = Scorer("en", "de", fast=fast).score(source, translation)
    found = [(alarm.kind, alarm.severity, alarm.detector) for alarm in estimate.alarms]
    assert [alarm for alarm in found if alarm[2] != "estimator"] == [(kind, "critical", detector)]


def test_the_key_is_the_languages_and_texts_wherever_they_stand():
    scorer = Scorer("en", fast=True)
    here, moved, japanese, cut_elsewhere = scorer.score_all(
        [
            Segment("ab", "c", "a.po", 1, target_lang="de"),
            {"source": "ab", "translation": "c", "target_lang": "DE", "context": "a menu"},
            Segment("ab", "c", target_lang="ja"),
            Segment("a", "bc", target_lang="de"),
        ]
    )
    assert (here.source_lang, here.target_lang, here.key) == ("en", "de", "932107d35831204917a7")
    assert here.key == moved.key
    assert len({here.key, japanese.key, cut_elsewhere.key}) == 3


def test_a_stored_assessment_is_valid_only_while_all_that_made_it_is_the_same():
    def scorer(**changes):
        return Scorer("en", "de", **{"glossary": [Term("cat", "Katze")], "fast": True} | changes)

    segment, stored = assessed(SOURCE, SOUND, scorer())
    moved = msgspec.structs.replace(segment, file="other.po", id=7)
    judged_otherwise = scorer(settings=Settings(pass_threshold=5, checks={"number": "minor"}))
    assert judged_otherwise.is_valid(stored, moved)
    for other in (
        scorer(fast=False),
        scorer(glossary=[Term("cat", "Kater")]),
        scorer(settings=Settings(checks={"number": "off"})),
        scorer(settings=Settings(rules={"length": {"limit": 9}})),
    ):
        assert not other.is_valid(stored, segment)
        assert other.signature != scorer().signature
    for changes in {"translation": "Der Hund."}, {"target_lang": "fr"}, {"context": Context(max_length=9)}:
        assert not scorer().is_valid(stored, msgspec.structs.replace(segment, **changes))
    assert not scorer().is_valid(msgspec.structs.replace(stored, format_version=2), segment)


def test_cosmetic_alarms_alone_are_no_reason_for_review():
    estimate = Scorer("en", "de", fast=True).score("Name (full): ", " Name  (voll")
    assert len(estimate.alarms) == 5
    assert (estimate.quality, estimate.verdict) == (99, "pass")


def test_a_cosmetic_alarm_does_not_explain_a_low_score():
    estimate = Scorer("en", "de", fast=True, settings=Settings(pass_threshold=100)).score("Name:", "Name")
    assert [alarm.kind for alarm in estimate.alarms] == ["punctuation", "doubtful"]


def test_a_cosmetic_kind_can_be_made_serious():
    scorer = Scorer("en", "de", fast=True, settings=Settings(checks={"spacing": "major"}))
    assert scorer.score("Next ", "Weiter").verdict == "review"
