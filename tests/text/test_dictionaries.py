import pytest
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from qelens.text.dictionaries import VERSION, lemmas

uncached = lemmas.__wrapped__


def test_a_dictionary_is_stored_whole_and_read_back(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    original = DefaultDictionaryFactory().get_dictionary("ms")
    for made_then_read in uncached("ms"), uncached("ms"):
        for form, lemma in original.items():
            if form in (form.lower(), form.capitalize()):
                assert made_then_read.get(form.lower(), capital=form != form.lower()) == lemma
        assert made_then_read.get("no such word") is None
    assert [path.name for path in (tmp_path / "qelens" / VERSION).rglob("*")] == ["ms.forms"]


def test_a_capital_chooses_only_where_both_spellings_are_listed():
    german = lemmas("de")
    assert [german.get("pumpen"), german.get("pumpen", capital=True)] == ["pumpen", "Pumpe"]
    assert german.get("ventile") == german.get("ventile", capital=True) == "Ventil"


@pytest.mark.parametrize("length", [0, 5, 1001, -9])
def test_a_file_that_is_cut_short_is_made_again(tmp_path, monkeypatch, length):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    uncached("ms")
    path = tmp_path / "qelens" / VERSION / "ms.forms"
    whole = path.read_bytes()
    path.write_bytes(whole[:length])
    assert uncached("ms").get("bukunya") == "buku"
    assert path.stat().st_size == len(whole)


def test_no_cache_folder_is_needed(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert uncached("en").get("mice") == "mouse"


def test_a_language_with_no_dictionary_has_an_empty_one():
    assert not lemmas("xh")
    assert lemmas("xh").get("mice") is None
