import pytest

from qelens import Scorer, Settings
from qelens.errors import UsageError
from qelens.records import Term
from qelens.settings import load_settings


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "de_DE.aff").write_text("SET ISO8859-1\nSFX N Y 1\nSFX N 0 n .\n", encoding="latin-1")
    (tmp_path / "de_DE.dic").write_text("5\ndie\nStraße/N\nund\nbzw.\nKarte/N\n", encoding="latin-1")
    (tmp_path / "de_CH.aff").write_text("SET UTF-8\n")
    (tmp_path / "de_CH.dic").write_text("2\ndie\nStrasse\n")
    return tmp_path


def misspelt(folder, translation, source="The street", language="de", glossary=None, **options):
    settings = Settings(rules={"spelling": {"dictionary": str(folder), **options}})
    estimate = Scorer("en", language, fast=True, settings=settings, glossary=glossary).score(
        source, translation
    )
    return [alarm.translation.text for alarm in estimate.alarms if alarm.kind == "spelling"]


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ("Die Straßen bzw. die &Karte und Kar_ten", []),
        ("Die Strasse und die Strasse, die Kаrte", ["Strasse", "Kаrte"]),
        ("<b>Karte</b> %s {name}s `karrte` https://a.org/karrte", []),
        ("USB und iKarte, karrte.txt, --karrte, 5te", []),
        ("Die Street-Karte und die Street-Karrte", ["Street-Karrte"]),
    ],
)
def test_words(folder, translation, expected):
    assert misspelt(folder, translation) == expected


def test_each_language_has_its_own_dictionary_or_a_note(folder, caplog):
    assert misspelt(folder, "die Straße", language="de-CH") == ["Straße"]
    assert misspelt(folder, "die Straße", language="de-AT") == []
    assert "no dictionary for 'de-AT'" in caplog.text
    assert misspelt(folder / "de_DE.dic", "la rue", language="fr") == []
    assert "no dictionary for 'fr'" in caplog.text


def test_the_users_words_and_allowed_terms_are_known(folder):
    glossary = [Term("path", "Gasse"), Term("path", "Stiege", "forbidden")]
    assert misspelt(folder, "Acme Gassen Stiege", glossary=glossary, words=["acme"]) == ["Stiege"]


def test_a_changed_dictionary_changes_the_signature(folder):
    def signature(name):
        settings = Settings(rules={"spelling": {"dictionary": str(folder / name)}})
        return Scorer("en", "de", fast=True, settings=settings).signature

    assert signature("") == signature("de_DE.dic") != signature("de_CH.dic")


def test_the_path_starts_at_the_settings_file(folder):
    (folder / "a.toml").write_text('[languages.de.rules.spelling]\ndictionary = "de_DE.dic"\n')
    scorer = Scorer("en", "de", fast=True, settings=load_settings(folder / "a.toml"))
    assert [alarm.kind for alarm in scorer.score("Map", "Karrte").alarms] == ["spelling"]


def test_a_missing_file_is_an_error(folder):
    with pytest.raises(UsageError, match="no file or folder"):
        misspelt(folder / "none", "die")
    (folder / "de_DE.aff").unlink()
    with pytest.raises(UsageError, match=r"\.aff file"):
        misspelt(folder, "die")
