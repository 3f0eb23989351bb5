import pytest

from qelens import Scorer
from qelens.errors import UsageError
from qelens.records import Segment
from qelens.settings import Settings, load_settings


def test_the_file_in_the_current_folder_is_read_and_options_are_laid_over_it(tmp_path):
    assert load_settings() == Settings()
    (tmp_path / "qelens.toml").write_text('[checks]\nnumber = "off"\n', encoding="utf-8-sig")
    assert load_settings().updated({"checks": {"added": "info"}}).checks == {"number": "off", "added": "info"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pass_treshold = 5", "'pass_treshold' is not a setting"),
        ('[checks]\nnumbers = "off"', "'numbers' is not a check"),
        ('[checks]\nnumber = "loud"', "'loud' is not a level"),
        ("pass_threshold = 500", "<= 100"),
        ("[languages.german]", "'german' is not a language tag"),
        ("[languages.de]\npass_treshold = 5", r"\[languages.de\]: 'pass_treshold' is not a setting"),
        ("languages = 5", "must be tables"),
        ("pass_threshold = ", "line 1"),
    ],
)
def test_a_wrong_setting_is_an_error(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text + "\n")
    with pytest.raises(UsageError, match=f"bad.toml.*{cause}"):
        load_settings(tmp_path / "bad.toml")


def test_a_language_has_the_tables_that_cover_it():
    tables = {"pt": {"pass_threshold": 1, "checks": {"added": "off"}}, "pt_BR": {"pass_threshold": 2}}
    tables |= {"zh": {"pass_threshold": 3}, "zh-Hant": {"pass_threshold": 4}}
    settings = Settings().updated({"checks": {"number": "info"}, "languages": tables})
    thresholds = [
        settings.for_language(tag).pass_threshold for tag in ("pt-PT", "pt-BR", "zh", "zh-TW", "de")
    ]
    assert thresholds == [1, 2, 3, 4, None]
    assert settings.for_language("pt-BR").checks == {"number": "info", "added": "off"}
    assert settings.updated({"pass_threshold": 9}).for_language("pt-BR").pass_threshold == 9


def test_each_segment_is_scored_by_its_languages_settings():
    languages = {
        "de": {"checks": {"number": "major"}, "rules": {"length": {"limit": 5}}},
        "fr": {"checks": {"number": "minor"}, "pass_threshold": 50},
    }
    scorer = Scorer(fast=True, settings=Settings(checks={"number": "off"}, languages=languages))
    segments = [
        Segment("Line 20", "Linie 30", source_lang="en", target_lang=tag) for tag in ("de", "fr", "nl")
    ]
    results = [(each.verdict, [alarm.kind for alarm in each.alarms]) for each in scorer.score_all(segments)]
    assert results == [("review", ["number", "length"]), ("pass", ["number"]), ("pass", [])]
    assert "length.de.limit:5" in scorer.signature
