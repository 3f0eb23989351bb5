import pytest

from qelens.errors import UsageError
from qelens.settings import Settings, load_settings


def test_the_file_in_the_current_folder_is_read_and_options_are_laid_over_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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
        ("pass_threshold = ", "line 1"),
    ],
)
def test_a_wrong_setting_is_an_error(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text + "\n")
    with pytest.raises(UsageError, match=f"bad.toml.*{cause}"):
        load_settings(tmp_path / "bad.toml")
